// Builds an airship out of ordinary blocks, with its bow to the north.
#pragma once

#include <talus/behaviour.hpp>
#include <talus/edits.hpp>

/// `keel` is the middle of its underside. Returns the box around it.
inline talus::Box build_airship(talus::World& world, talus::BlockPos keel) {
    using talus::BlockPos;
    const auto fill = [&](BlockPos from, BlockPos to, const char* name) {
        must(world.fill(talus::Box::spanning(keel + from, keel + to), must(world.block(name))));
    };
    const auto set = [&](BlockPos at, const char* name) { fill(at, at, name); };
    const auto half_beam = [](int z) { return std::min(z + 10, 4); };

    for (int z = -9; z <= 7; ++z) {
        const int half = half_beam(z);
        fill({1 - half, 0, z}, {half - 1, 0, z}, "dark_planks");
        fill({-half, 1, z}, {half, 1, z}, "planks");
        fill({-half, 2, z}, {half, 2, z}, "dark_fence");
        if (z > -9 && z < 7) {
            const int inside = half_beam(z - 1) - 1;
            fill({-inside, 2, z}, {inside, 2, z}, "air");
        }
    }

    // The cabin, with a ladder to its roof.
    fill({-2, 2, 2}, {2, 4, 6}, "birch_planks");
    fill({-1, 2, 3}, {1, 4, 5}, "air");
    fill({-2, 5, 2}, {2, 5, 6}, "dark_planks");
    for (const int x : {-2, 2}) fill({x, 3, 3}, {x, 3, 5}, "blue_glass");
    fill({0, 2, 2}, {0, 3, 2}, "air");
    set({0, 2, 2}, "door[facing=south]");
    fill({2, 2, 1}, {2, 5, 1}, "ladder[facing=north]");
    set({0, 2, 5}, "chest[facing=north]");
    must(set_block_data(world, keel + BlockPos{0, 2, 5}, "three apples"));
    set({0, 5, 4}, "lamp");
    for (const BlockPos post : {BlockPos{0, 3, -9}, {-4, 3, -2}, {4, 3, -2}}) set(post, "lantern");

    // The envelope is a striped ellipsoid, on four posts.
    for (const int x : {-4, 4}) {
        for (const int z : {-5, 4}) fill({x, 3, z}, {x, 14, z}, "dark_fence");
    }
    for (int z = -14; z <= 12; ++z) {
        for (int y = -5; y <= 5; ++y) {
            const double room = 30 * (1 - (z + 1) * (z + 1) / 190.0) - y * y;
            if (room < 0) continue;
            const int half = static_cast<int>(std::sqrt(room));
            fill({-half, 14 + y, z}, {half, 14 + y, z},
                 (z + 15) / 3 % 2 == 0 ? "red_wool" : "white_wool");
        }
    }
    return {keel + BlockPos{-5, 0, -14}, keel + BlockPos{6, 20, 13}};
}
