#include <talus/block_body.hpp>
#include <talus/interest.hpp>

#include "../examples/airship/shipyard.hpp"
#include "bench.hpp"

namespace talus::bench {

/// The example's airship scrapes along the ground, with a walker aboard and a camera on it.
void measure_bodies(Report& report) {
    World world = must(World::open({.preset = "flat", .workers = 0}));
    BlockBodies bodies(world);
    const BlockPos keel{0, 1, 0};
    const Entity ship = must(bodies.lift({.box = build_airship(world, keel), .origin = keel}));
    const Camera camera{.position = {0, 10, 0}, .distance = 100};
    must(world.settle(camera));
    Character walker{.position = {0.5, 3, -2.5}};
    const std::array blocks{must(world.block("lamp")), Block::air};
    constexpr int times = 100;
    const auto repeated = [](auto work) {
        return [=] {
            for (int i = 0; i < times; ++i) work(i);
        };
    };
    const auto [drive, step, edit] =
        race(5, repeated([&](int /*i*/) { must(bodies.drive_by(ship, {0, -0.1, -0.5}, 3.6)); }),
             repeated([&](int i) {
                 must(walker.step(world, {.forward = 1, .yaw = 7.0 * i}, 1.0 / 60));
             }),
             repeated([&](int i) {
                 must(bodies.set(ship, {0, 6, 4}, blocks[i % 2]));
                 must(world.update(camera));
             }));
    require(walker.ride.on == ship, "the walker has fallen off");
    report.push_back({"body_drive_ms", 1e3 * drive / times});
    report.push_back({"body_walk_step_us", 1e6 * step / times});
    report.push_back({"body_edit_ms", 1e3 * edit / times});

    const Box largest = Box::spanning({200, 1, 0}, {327, 128, 127});
    must(world.fill(largest, must(world.block("planks"))));
    const double start = thread_seconds();
    must(bodies.set_down(must(bodies.lift({.box = largest}))));
    report.push_back({"body_largest_lift_and_set_down_ms", 1e3 * (thread_seconds() - start)});
}

}  // namespace talus::bench
