#include "rules/site.hpp"

#include <talus/generator.hpp>

namespace delve {
namespace {

using talus::BlockPos;

BlockPos on_ground(const talus::World& world, talus::Vec3d place) {
    const BlockPos at = block_at(place);
    return {at.x, world.ground(at.x, at.z) + 1, at.z};
}

/// Inland water, which `wilds` does not have.
bool is_in_fresh_water(const talus::World& world, BlockPos place) {
    return world.biome(place.x, place.z) == "fresh water";
}

/// How badly a place suits building on.
double unevenness(const talus::World& world, BlockPos place, int radius) {
    double cost = place.y < 3 || place.y > 200 || is_in_fresh_water(world, place) ? 1000 : 0;
    for (const BlockPos way : {BlockPos{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const BlockPos beside = on_ground(world, to_vec3d(place + way * radius));
        cost += 4 * std::abs(beside.y - place.y) +
                (beside.y < 1 || is_in_fresh_water(world, beside) ? 50 : 0);
    }
    return cost;
}

/// Climbing costs most, and swimming a little.
double hardship(const talus::World& world, BlockPos from, BlockPos to) {
    constexpr int strides = 60;
    double cost = 0;
    for (int stride = 1, height = from.y; stride <= strides; ++stride) {
        const int next =
            on_ground(world, to_vec3d(from) + to_vec3d(to - from) * (1.0 * stride / strides)).y;
        const int rise = std::max(next, 0) - height;
        cost += rise * rise / 12.0 + (next < 0 ? 3 : 0);
        height += rise;
    }
    return cost;
}

}  // namespace

Sites choose_sites(const talus::World& world) {
    constexpr int tries = 200;
    constexpr double journey = 720;
    const talus::Camera view = world.viewpoint();
    Sites best;
    double least = 1e30;
    for (int i = 0; i < tries; ++i) {
        const auto bearing = [&](int which, unsigned spread) {
            const double aside = talus::hash(world.seed(), {i, which, 0}) % spread - spread / 2.0;
            return talus::Camera{.yaw = view.yaw + aside}.forward();
        };
        // With the beacon in the fine view if that can be had, and further and further afield if
        // not.
        const bool is_in_view = i < tries / 4;
        const BlockPos camp =
            on_ground(world, view.position + bearing(2, 360) * (is_in_view ? 0 : i * i / 32.0));
        const BlockPos gate =
            on_ground(world, to_vec3d(camp) + bearing(3, is_in_view ? 140 : 360) * journey);
        double cost =
            (is_in_view ? 0 : 50) + 2 * unevenness(world, camp, 9) + unevenness(world, gate, 12);
        if (cost < least) cost += hardship(world, camp, gate);
        // The floors should lie under the ground.
        if (cost < least) cost += 3 * std::max(gate.y - 6 - world.ground(gate.x + 55, gate.z), 0);
        if (cost >= least) continue;
        least = cost;
        best = {camp, gate, is_in_view};
    }
    return best;
}

}  // namespace delve
