// The plan of the dungeon, as boxes. Its floors lie one under another on a grid of rooms, and each
// is entered at one end and left by stairs at the other.
#pragma once

#include <talus/types.hpp>
#include <vector>

namespace delve {

struct Room {
    talus::Box air;
    talus::BlockPos middle;  ///< On the floor. The ways out line up with it.
    bool has_chest = false;

    [[nodiscard]] talus::BlockPos chest() const { return air.min + talus::BlockPos{1, 0, 1}; }
};

/// Three blocks wide. It goes down one block with each step.
struct Flight {
    talus::BlockPos top, way;
    int steps;

    [[nodiscard]] talus::BlockPos step(int number) const {
        return top + (way - talus::BlockPos{0, 1, 0}) * number;
    }
    [[nodiscard]] talus::BlockPos side() const { return {std::abs(way.z), 0, std::abs(way.x)}; }
    [[nodiscard]] talus::Box tread(int number) const {
        return talus::Box::spanning(step(number) - side(), step(number) + side());
    }
};

struct Floor {
    Flight way_in;
    std::vector<Room> rooms;  ///< The first is the one that is entered.
    std::vector<talus::Box> passages;
};

struct Dungeon {
    static constexpr int floor_count = 4;

    /// `gate` is where one stands at the head of the first stairs.
    Dungeon(std::uint64_t seed, talus::BlockPos its_gate);

    /// From 1 downwards, or 0 outside.
    [[nodiscard]] int floor_at(talus::Vec3d feet) const;
    [[nodiscard]] talus::BlockPos throne() const { return floors.back().rooms.back().middle; }

    talus::BlockPos gate;
    std::vector<Floor> floors;
    talus::Box bounds;  ///< Of the floors, with their walls.
};

/// The middle of the bottom of a block.
inline talus::Vec3d feet_in(talus::BlockPos block) {
    return to_vec3d(block) + talus::Vec3d{0.5, 0, 0.5};
}

}  // namespace delve
