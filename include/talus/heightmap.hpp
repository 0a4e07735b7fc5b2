// Real landscapes, as the ground of a world.
//
//     auto alps = must(talus::Heightmap::read("alps.png"));
//     auto world = must(talus::World::open({.heightmap = talus::HeightmapDesc{.map = alps}}));
//
// Column 0 is at x = 0 and row 0 at z = 0, so north is up. A Heightmap never changes, copies share
// their data, and it may be used on any thread.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <talus/types.hpp>

namespace talus {

struct HeightSamples;

/// How a PNG holds its heights. The last two pack metres into red, green and blue.
enum class HeightEncoding : std::uint8_t { grey, terrarium, terrain_rgb };

/// What some files do not say about themselves.
struct HeightmapFormat {
    HeightEncoding encoding = HeightEncoding::grey;
    /// Of a file with no header. Unset: it is a square of 16-bit samples.
    std::optional<Size> raw_size = {};
};

class Heightmap {
public:
    /// Reads a PNG, a GeoTIFF, an SRTM `.hgt`, or a raw `.r16` or `.raw`, of up to 16,384 samples
    /// a side. Voids are filled from their surroundings. See docs/heightmaps.md.
    [[nodiscard]] static Result<Heightmap> read(const std::filesystem::path& file,
                                                const HeightmapFormat& format = {});

    // Moving copies, so that it is never left empty.
    Heightmap(const Heightmap&) = default;
    Heightmap& operator=(const Heightmap&) = default;

    [[nodiscard]] Size size() const;
    /// In the file's own units, or in metres where they are packed into colour.
    [[nodiscard]] double min() const;
    [[nodiscard]] double max() const;
    /// How many samples had no data.
    [[nodiscard]] std::size_t voids() const;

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
