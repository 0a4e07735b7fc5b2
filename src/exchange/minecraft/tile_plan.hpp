// A conversion's units of work. A tile is a node of 128 × 128 blocks, or 8 × 8 chunks.
#pragma once

#include <talus/minecraft.hpp>

#include "core/coords.hpp"
#include "formats/anvil/java_world.hpp"

namespace talus {

inline constexpr int tile_lod = 2;
inline constexpr int tile_chunks = (section_size << tile_lod) / chunk_size;  ///< Along a side.

struct Tile {
    NodeKey key;
    std::uint64_t chunks = 0;  ///< A bit for each one to read, x fastest.

    /// Its place on the Z-order curve, which finishes each node of a quadtree before the next.
    [[nodiscard]] std::uint64_t order() const;
};

struct TilePlan {
    std::vector<Tile> tiles;  ///< In order.
    std::vector<std::string> notices;
    /// A square that can be seen at once, around where most chunks are. Outposts lie beyond it.
    Box main_land;
};

/// Reads the table of every region.
TilePlan plan_tiles(const JavaWorld& world, const std::optional<Box>& area);

}  // namespace talus
