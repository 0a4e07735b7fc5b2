#pragma once

#include <talus/block_body.hpp>
#include <talus/changes.hpp>
#include <talus/interest.hpp>

#include "../../examples/airship/shipyard.hpp"
#include "support/building.hpp"

namespace talus {

/// A flat world with block bodies, all measured from a home that may be far from the origin.
class ShippingTest : public BuildingTest, public testing::WithParamInterface<int> {
protected:
    BlockBodies bodies() { return BlockBodies(world); }
    Entities entities() { return Entities(world); }

    void build(BlockPos a, BlockPos b, std::string_view name) { fill(home + a, home + b, name); }
    void build(BlockPos cell, std::string_view name) { set(home + cell, name); }
    /// Its cells are its blocks' places from `origin`.
    Entity lift(BlockPos a, BlockPos b, BlockPos origin) {
        return must(
            bodies().lift({.box = Box::spanning(home + a, home + b), .origin = home + origin}));
    }
    /// A deck of 17 by 17 with its top at cell height 0, and at 11 in the world.
    Entity raft() {
        build({-8, 10, -8}, {8, 10, 8}, "planks");
        return lift({-8, 10, -8}, {8, 20, 8}, {0, 11, 0});
    }

    [[nodiscard]] Vec3d from_home(Vec3d offset) const { return to_vec3d(home) + offset; }
    void place(Entity body, Vec3d offset, Rotation rotation = {}) {
        must(entities().move(body, {from_home(offset), rotation}));
    }
    Vec3d place_of(Entity entity) {
        return must(entities().get(entity)).transform.position - to_vec3d(home);
    }
    std::string aboard(Entity body, BlockPos cell) {
        return world.name(must(bodies().get(body, cell)));
    }

    static Rotation yaw(double degrees) { return Rotation::about({0, 1, 0}, -degrees); }

    const BlockPos home{GetParam(), 0, -GetParam()};
};

inline const auto near_and_far = testing::Values(0, 900'000'000);

}  // namespace talus
