#include "exchange/minecraft/tile_plan.hpp"

#include <fmt/format.h>

#include <bit>
#include <map>

namespace talus {
namespace {

/// The blocks of a square of chunks, at every height.
Box box_of_chunks(GridPos first, int side) {
    const BlockPos corner{first.x * chunk_size, world_box.min.y, first.z * chunk_size};
    return {corner, {corner.x + side * chunk_size, world_box.max.y, corner.z + side * chunk_size}};
}

bool touches_area(const Box& chunks, const std::optional<Box>& area) {
    return !area || (chunks.min.x < area->max.x && area->min.x < chunks.max.x &&
                     chunks.min.z < area->max.z && area->min.z < chunks.max.z);
}

void add_tiles(GridPos region, const std::bitset<1024>& stored, const std::optional<Box>& area,
               std::vector<Tile>& tiles) {
    constexpr int across = region_chunks / tile_chunks;
    for (int place = 0; place < across * across; ++place) {
        Tile tile{
            {tile_lod, region.x * across + place % across, region.z * across + place / across}};
        for (int bit = 0; bit < tile_chunks * tile_chunks; ++bit) {
            const GridPos chunk{tile.key.x * tile_chunks + bit % tile_chunks,
                                tile.key.z * tile_chunks + bit / tile_chunks};
            if (stored[slot_of_chunk(chunk)] && touches_area(box_of_chunks(chunk, 1), area))
                tile.chunks |= std::uint64_t{1} << bit;
        }
        if (tile.chunks != 0) tiles.push_back(tile);
    }
}

/// The squares that it compares are 4,096 blocks wide, and it takes in two more on every side.
Box find_main_land(std::span<const Tile> tiles) {
    constexpr int lod = 7, shift = lod - tile_lod;
    std::map<NodeKey, int> chunks;
    for (const Tile& tile : tiles)
        chunks[{lod, tile.key.x >> shift, tile.key.z >> shift}] += std::popcount(tile.chunks);
    if (chunks.empty()) return {};
    const NodeKey fullest =
        std::ranges::max_element(chunks, {}, [](const auto& entry) { return entry.second; })->first;
    const Range heights{world_box.min.y, world_box.max.y};
    return enclosing(fullest.beside(-2, -2).box(heights), fullest.beside(2, 2).box(heights));
}

}  // namespace

std::uint64_t Tile::order() const {
    // Adding a large power of two keeps the quadtree's lines, and makes both positive.
    constexpr int bias = 1 << 30;
    const auto x = static_cast<std::uint64_t>(key.x) + bias,
               z = static_cast<std::uint64_t>(key.z) + bias;
    std::uint64_t code = 0;
    for (int bit = 0; bit < 31; ++bit) code |= ((x >> bit & 1) | (z >> bit & 1) << 1) << (2 * bit);
    return code;
}

TilePlan plan_tiles(const JavaWorld& world, const std::optional<Box>& area) {
    TilePlan plan;
    for (const GridPos region : world.regions) {
        const GridPos first{region.x * region_chunks, region.z * region_chunks};
        if (!touches_area(box_of_chunks(first, region_chunks), area)) continue;
        if (const auto stored = RegionFile(world.region_folder, region).stored_chunks()) {
            add_tiles(region, *stored, area, plan.tiles);
        } else {
            plan.notices.push_back(
                fmt::format("{} is left out: {}", region_name(region), stored.error().message));
        }
    }
    std::ranges::sort(plan.tiles, {}, &Tile::order);
    plan.main_land = find_main_land(plan.tiles);
    return plan;
}

}  // namespace talus
