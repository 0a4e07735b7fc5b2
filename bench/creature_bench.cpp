#include <numeric>
#include <random>
#include <talus/route.hpp>

#include "bench.hpp"

namespace talus::bench {

/// 500 creatures roam a wood in `wilds` at 20 ticks a second. Each finds a fresh route every second
/// to a place up to 16 blocks off, and a block is changed four times a second, which makes them all
/// check theirs.
void measure_creatures(Report& report) {
    constexpr int count = 500, ticks = 400, ticks_a_second = 20;
    World world = must(World::open({.seed = 1}));
    Camera camera = world.viewpoint();
    camera.distance = 256;
    const Vec3d middle = camera.position;
    std::mt19937 random(1);
    std::uniform_real_distribution<double> spread(-1, 1);
    const auto place_near = [&](Vec3d from, double reach) {
        const BlockPos at = block_at(from + Vec3d{spread(random), 0, spread(random)} * reach);
        return Vec3d{at.x + 0.5, std::max(world.ground(at.x, at.z) + 1.0, 0.0), at.z + 0.5};
    };
    struct Creature {
        Character body;
        Route route;
        Vec3d goal;
    };
    std::vector<Creature> creatures(count);
    for (Creature& creature : creatures) {
        creature.body.position = place_near(middle, 80);
        must(creature.body.climb_out(world));
    }

    std::vector<double> times;
    double walked = 0, routes = 0, arriving = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        if (tick % 5 == 0)
            must(world.set(block_at(place_near(middle, 80)), must(world.block("stone"))));
        must(world.settle(camera));
        for (int i = tick % ticks_a_second; i < count; i += ticks_a_second)
            creatures[i].goal = place_near(creatures[i].body.position, 16);

        const double start = thread_seconds();
        for (int i = 0; i < count; ++i) {
            auto& [body, route, goal] = creatures[i];
            if (i % ticks_a_second == tick % ticks_a_second) {
                route = must(find_route(world, body, goal, {.within = 1, .work = 400}));
                routes += 1;
                arriving += route.arrives ? 1 : 0;
            }
            must(body.step(world, must(route.follow(world, body)), 1.0 / ticks_a_second));
            walked += length(body.last_move);
        }
        times.push_back(1000 * (thread_seconds() - start));
    }
    const double speed = walked / count / ticks * ticks_a_second;
    require(speed > 2.5, "the creatures hardly walked");
    std::ranges::sort(times);
    report.push_back({"creatures_500_tick_ms", std::reduce(times.begin(), times.end()) / ticks});
    report.push_back({"creatures_500_tick_ms_p99", times[ticks * 99 / 100]});
    report.push_back({"creatures_blocks_per_s", speed});
    report.push_back({"creatures_routes_arriving", arriving / routes});
}

}  // namespace talus::bench
