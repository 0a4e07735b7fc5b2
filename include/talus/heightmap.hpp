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

class Heightmap {
public:
    /// Reads a grey PNG, or a square of little-endian 16-bit samples named `.r16` or `.raw`, of up
    /// to 16,384 samples a side.
    [[nodiscard]] static Result<Heightmap> read(const std::filesystem::path& file);

    [[nodiscard]] Size size() const;
    /// In the file's own units.
    [[nodiscard]] double min() const;
    [[nodiscard]] double max() const;

private:
    friend class World;
    explicit Heightmap(std::shared_ptr<const HeightSamples> samples)
        : samples_(std::move(samples)) {}

    std::shared_ptr<const HeightSamples> samples_;
};

struct HeightmapDesc {
    Heightmap map;
    /// Blocks for each unit: the top block is at floor(value × scale). Unset: a scale that gives
    /// mountains natural slopes.
    std::optional<double> vertical_scale = {};
    /// Blocks for each sample, from 1 to 1,024. Unset: the map is a few thousand blocks across.
    std::optional<double> horizontal_scale = {};
    /// Only the ground: no water, caves, trees or grass.
    bool bare = false;
    /// Draws the ground as triangles. Such a world is for looking at: it has no file and no caves,
    /// and refuses edits.
    bool smooth = false;
};

}  // namespace talus
