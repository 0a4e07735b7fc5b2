// Real landscapes, as the ground of a world.
//
//     auto alps = must(talus::Heightmap::read("alps.png"));
//     auto world = must(talus::World::open({.heightmap = talus::HeightmapDesc{.map = alps}}));
//
// Column 0 is at x = 0 and row 0 at z = 0, so north is up. A Heightmap never changes, copies share
// their data, and it may be used on any thread.
#pragma once

#include <bit>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus {

struct HeightSamples;

/// How a PNG holds its heights. The last two pack metres into red, green and blue.
enum class HeightEncoding : std::uint8_t { grey, terrarium, terrain_rgb };

/// The samples of a file with no header.
enum class RawType : std::uint8_t { uint8, int16, uint16, int32, float32, float64 };

/// What some files do not say about themselves.
struct HeightmapFormat {
    HeightEncoding encoding = HeightEncoding::grey;
    /// Of a file with no header. Unset: it is a square.
    std::optional<Size> raw_size = {};
    /// Of a file with no header. Unset: little-endian and `uint16`, unless the file's name or
    /// length says otherwise, or another reading looks far more like land.
    std::optional<RawType> raw_type = {};
    std::optional<std::endian> byte_order = {};
};

struct SampleSpacing {
    double metres_per_column = 0, metres_per_row = 0;
};

class Heightmap {
public:
    /// Reads a PNG, a GeoTIFF, an SRTM `.hgt`, or raw samples with or without a `.hdr`, of up to
    /// 16,384 a side. Voids are filled from their surroundings. See docs/playing/heightmaps.md.
    [[nodiscard]] static Result<Heightmap> read(const std::filesystem::path& file,
                                                const HeightmapFormat& format = {});

    // Moving copies, so that it is never left empty.
    Heightmap(const Heightmap&) = default;
    Heightmap& operator=(const Heightmap&) = default;

    [[nodiscard]] Size size() const;
    /// In the file's own units, after its scale and offset, or in metres if packed into colour.
    [[nodiscard]] double(min)() const;  // bracketed against the macros of windows.h
    [[nodiscard]] double(max)() const;
    /// How many samples had no data.
    [[nodiscard]] std::size_t voids() const;

    /// The length of a unit of height. Like the next two, it is unset if the file does not tell.
    [[nodiscard]] std::optional<double> metres_per_unit() const;
    /// On the ground, at the middle of the map.
    [[nodiscard]] std::optional<SampleSpacing> spacing() const;
    /// Of the middle of the map, in degrees north. It sets the tree line and the snow line.
    [[nodiscard]] std::optional<double> latitude() const;
    /// What had to be assumed in reading it, fit to show to a user.
    [[nodiscard]] const std::vector<std::string>& notices() const;

private:
    friend class World;
    explicit Heightmap(std::shared_ptr<const HeightSamples> samples)
        : samples_(std::move(samples)) {}

    std::shared_ptr<const HeightSamples> samples_;
};

struct HeightmapDesc {
    Heightmap map;
    /// Blocks for each unit: the top block is at floor(value × scale). Unset: true proportions if
    /// the file is georeferenced, and otherwise a scale that gives mountains natural slopes.
    std::optional<double> vertical_scale = {};
    /// Blocks for each sample, from 1 to 1,024. Unset: a block is a metre if the file is
    /// georeferenced, and otherwise the map is a few thousand blocks across.
    std::optional<double> horizontal_scale = {};
    /// Only the ground: no water, caves, trees or grass.
    bool bare = false;
    /// Draws the ground as triangles. Such a world is for looking at: it has no file and no caves,
    /// and refuses edits.
    bool smooth = false;
    /// Sand and banded red rock in place of grass and forest, except near the tree line.
    bool arid = false;
};

}  // namespace talus
