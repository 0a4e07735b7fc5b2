// Land: the dungeon's plan, as blocks.
#include "rules/land.hpp"

namespace delve {
namespace {

using talus::Block;
using talus::BlockPos;
using talus::Box;

constexpr BlockPos up{0, 1, 0};

Box with_skirts(const Box& air) {
    return {air.min - BlockPos{1, 1, 1}, air.max + BlockPos{1, 1, 1}};
}

Box over_step(const Flight& flight, int step) {
    return {flight.tread(step).min, flight.tread(step).max + up * 4};
}

std::vector<Box> spaces_of(const Floor& floor) {
    std::vector<Box> spaces = floor.passages;
    for (const Room& room : floor.rooms) spaces.push_back(room.air);
    for (int step = 0; step < floor.way_in.steps; ++step)
        spaces.push_back(over_step(floor.way_in, step));
    return spaces;
}

}  // namespace

void Land::furnish(talus::Chunk& chunk, const Room& room, int floor) const {
    const auto [min, max] = room.air;
    chunk.fill({min - up, {max.x, min.y, max.z}}, blocks_.paving);
    if (room.has_chest) chunk.set(room.chest(), blocks_.chest);
    const bool is_hall = floor == Dungeon::floor_count - 1;
    const std::uint32_t luck = talus::hash(seed_, room.middle);
    const int spread = max.x - min.x > 20 ? 6 : 3;
    for (int i = 0; i < 4; ++i) {
        const BlockPos at = room.middle + BlockPos{i % 2 * 2 - 1, 0, i / 2 * 2 - 1} * spread;
        // Lamps give out with depth, though the last floor has its own.
        const bool is_lit = is_hall || static_cast<int>(luck >> 4 * i & 15) < 9 - 3 * floor;
        if (!Box{min + BlockPos{2, 0, 2}, max - BlockPos{1, 0, 1}}.contains(at)) continue;
        chunk.fill(Box::spanning(at, {at.x, max.y - 1, at.z}), blocks_.pillar);
        if (is_lit) chunk.set(at + up * 2, blocks_.lamps[floor]);
    }
    if (is_hall || static_cast<int>(luck >> 16 & 3) >= floor)
        chunk.set({room.middle.x, max.y - 1, room.middle.z}, blocks_.lamps[floor]);
}

void Land::draw_dungeon(talus::Chunk& chunk) const {
    const std::array walls{blocks_.mossy_wall, blocks_.wall, blocks_.wall, blocks_.deep_wall};
    // Every wall goes up before anything is hollowed out, so that spaces join where they meet.
    for (int floor = 0; floor < Dungeon::floor_count; ++floor) {
        for (Box space : spaces_of(dungeon_->floors[floor])) {
            space.max.y = std::min(space.max.y, dungeon_->gate.y - 1);
            chunk.fill(with_skirts(space), walls[floor]);
        }
    }
    for (const Floor& floor : dungeon_->floors) {
        for (const Box& space : spaces_of(floor)) chunk.fill(space, Block::air);
    }
    for (int floor = 0; floor < Dungeon::floor_count; ++floor) {
        for (const Room& room : dungeon_->floors[floor].rooms) furnish(chunk, room, floor);
        const Flight& flight = dungeon_->floors[floor].way_in;
        for (int step = 0; step < flight.steps; ++step) {
            chunk.fill(flight.tread(step),
                       blocks_.stairs[flight.way.x != 0 ? 0 : (flight.way.z > 0 ? 1 : 2)]);
            if (step % 4 == 3)
                chunk.set(flight.step(step) + flight.side() * 2 + up * 2, blocks_.stair_lamp);
        }
    }
}

}  // namespace delve
