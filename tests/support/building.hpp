#pragma once

#include "core/coords.hpp"
#include "support/testing.hpp"

namespace talus {

/// A flat world, solid up to y = 0, in which blocks go by name.
class BuildingTest : public testing::Test {
protected:
    Block block(std::string_view name) { return must(world.block(name)); }
    void set(BlockPos at, std::string_view name) { must(world.set(at, block(name))); }
    void fill(BlockPos a, BlockPos b, std::string_view name) {
        must(world.fill(Box::spanning(a, b), block(name)));
    }
    std::string at(BlockPos cell) { return world.name(must(world.get(cell))); }

    World world = must(World::open({.preset = "flat", .workers = 0}));
    Camera camera{.position = {0, 10, 0}, .distance = 100, .detail = 64};
};

}  // namespace talus
