// A model as generators draw it: a list of cells for each LOD, so that every node that it reaches
// can draw its own part.
#pragma once

#include <algorithm>

#include "blocks/registry.hpp"
#include "generate/stamps/sketch.hpp"

namespace talus {

struct SchematicData;
struct VoxScene;

/// What gives way to what. A cell is drawn only over one of a lower rank.
enum class Firmness : std::uint8_t { open, soft, solid, forced };

/// Air and plants are open; leaves and liquids are soft.
Firmness firmness_of(const BlockType& type);

constexpr BlockPos turned_clockwise(BlockPos at, int quarter_turns) {
    for (int turn = 0; turn < (quarter_turns & 3); ++turn) at = {-at.z, at.y, at.x};
    return at;
}

/// It never changes, and is safe on any thread.
class Stamp {
public:
    static constexpr int last_lod = 6;

    struct Cell {
        std::int16_t x, y, z;
        Firmness firmness;
        std::array<BlockId, 4> ids;  ///< By quarter turns.

        [[nodiscard]] BlockPos at(int quarter_turns) const {
            return turned_clockwise({x, y, z}, quarter_turns);
        }
    };

    struct Options {
        bool replaces = false;  ///< It is drawn over solid ground too.
        int roots = 0;          ///< How far its lowest layer goes on down, until it meets ground.
    };

    Stamp(const Sketch& sketch, const BlockRegistry& blocks, Options options);

    /// Those in some layers, counted in cells from the one that holds its foot.
    [[nodiscard]] std::span<const Cell> cells(int lod, Range layers) const;
    [[nodiscard]] Range layers(int lod) const;
    /// Its blocks that give light, at LOD 0.
    [[nodiscard]] std::span<const Cell> lamps() const { return lamps_; }
    /// No block lies further east, west, north or south of its foot.
    [[nodiscard]] int reach() const { return reach_; }
    /// How many columns it covers, and its commonest block from above.
    [[nodiscard]] int footprint() const { return footprint_; }
    [[nodiscard]] BlockId crown() const { return crown_; }

private:
    void measure_from_above(const Sketch& sketch);
    void downsample(int lod, const Box& box, const BlockRegistry& blocks);
    void add_roots(int lod, int depth);

    std::array<std::vector<Cell>, last_lod + 1> lods_;  ///< Each from the bottom up.
    std::vector<Cell> lamps_;
    int reach_ = 0, footprint_ = 0;
    BlockId crown_ = air_id;
};

/// Each adds its blocks to the registry, and fails if it is too large for a Sketch.
Result<Sketch> sketch_of(const VoxScene& scene, BlockRegistry& blocks);
Result<Sketch> sketch_of(const SchematicData& build, BlockRegistry& blocks);

}  // namespace talus
