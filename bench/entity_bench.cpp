#include <numeric>
#include <random>
#include <talus/entity.hpp>
#include <talus/interest.hpp>
#include <talus/prop.hpp>

#include "bench.hpp"

namespace talus::bench {
namespace {

/// 5,000 walkers wander without a pause over 320 × 320 blocks of `wilds`, in a world with a file,
/// while a block is changed four times a second. A tick is timed with the update that saves it.
void measure_walkers(Report& report, const std::filesystem::path& file) {
    constexpr int count = 5000, warm_up = 60, ticks = 300;
    World world = must(World::open({.file = file, .seed = 1}));
    Entities entities(world);
    const Vec3d middle = world.viewpoint().position;
    const Interest around = must(Interest::create(world, middle, 280));
    std::mt19937 random(1);
    std::uniform_real_distribution<double> spread(-160, 160);
    const auto any_place = [&] {
        const BlockPos at = block_at(middle + Vec3d{spread(random), 0, spread(random)});
        return Vec3d{at.x + 0.5, std::max(world.ground(at.x, at.z) + 1.0, 0.0), at.z + 0.5};
    };
    must(world.settle());
    for (int i = 0; i < count; ++i) {
        Character body{.position = any_place()};
        must(body.climb_out(world));
        must(entities.spawn({.kind = "walker",
                             .transform = {.position = body.position},
                             .body = body,
                             .steering = {.mode = Steering::wander, .range = 16, .pause = 0}}));
    }

    std::vector<double> times;
    for (int tick = 0; tick < warm_up + ticks; ++tick) {
        if (tick % 5 == 0) must(world.set(block_at(any_place()), must(world.block("stone"))));
        const double start = thread_seconds();
        must(world.tick());
        must(world.update());
        if (tick >= warm_up) times.push_back(1000 * (thread_seconds() - start));
    }
    double speed = 0;
    for (const Entity id : entities.awake())
        speed += length(must(entities.get(id)).body->last_move) * 20 / count;
    require(speed > 2.5, "the walkers hardly walked");
    std::ranges::sort(times);
    report.push_back({"entities_5000_tick_ms", std::reduce(times.begin(), times.end()) / ticks});
    report.push_back({"entities_5000_tick_ms_p99", times[ticks * 99 / 100]});
    report.push_back({"entities_blocks_per_s", speed});
}

/// Both worlds have one edit. The second also has a million entities, a hundred to a column.
void measure_sleepers(Report& report, const std::filesystem::path& folder) {
    const std::array files{folder / "none.talus", folder / "million.talus"};
    Entity last = Entity::none;
    for (const auto& file : files) {
        World world = must(World::open({.file = file, .preset = "flat", .workers = 0}));
        must(world.set({0, 5, 0}, must(world.block("stone"))));
        for (int i = 0; file == files[1] && i < 1'000'000; ++i) {
            const BlockPos column{4 + i / 100 % 100, 0, i / 10'000};
            last = must(Entities(world).spawn(
                {.kind = "sleeper",
                 .transform = {.position = to_vec3d(column * 32) + Vec3d{i % 100 * 0.3, 1, 9}}}));
            if (i % 100'000 == 0) must(world.save());
        }
    }
    const auto open = [&](const std::filesystem::path& file) {
        World world = must(World::open({.file = file, .mode = FileMode::open, .workers = 0}));
        const Interest around = must(Interest::create(world, {}, 32));
        must(world.settle());
        must(world.tick());
        return world;
    };
    const auto [none, million] = race(15, [&] { open(files[0]); }, [&] { open(files[1]); });
    World world = open(files[1]);
    require(must(Entities(world).get(last)).kind == "sleeper", "the world lacks its entities");
    report.push_back({"open_million_entities_ms", 1000 * million});
    report.push_back({"open_million_entities_vs_none", million / none});
}

double seconds_to_remove_children(int count) {
    World world = must(World::open({.preset = "void", .workers = 0}));
    Props props(world);
    const Prop parent = must(props.add({}));
    std::vector<Prop> children(count);
    for (Prop& child : children) child = must(props.add({.parent = parent}));
    const double start = thread_seconds();
    for (const Prop child : children) must(props.remove(child));
    return thread_seconds() - start;
}

}  // namespace

void measure_entities(Report& report) {
    in_scratch_folder(
        [&](const std::filesystem::path& folder) { measure_walkers(report, folder / "w.talus"); });
    report.push_back({"props_remove_100000_vs_10000",
                      seconds_to_remove_children(100'000) / seconds_to_remove_children(10'000)});
}

void measure_sleeping_entities(Report& report) {
    in_scratch_folder(
        [&](const std::filesystem::path& folder) { measure_sleepers(report, folder); });
}

}  // namespace talus::bench
