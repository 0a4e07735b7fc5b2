// Many small writes, many interests and many machines: what a server does all day.
#include <filesystem>
#include <numeric>
#include <random>
#include <talus/behaviour.hpp>
#include <talus/block_catalog.hpp>
#include <talus/edits.hpp>
#include <talus/interest.hpp>
#include <thread>

#include "bench.hpp"
#include "core/coords.hpp"
#include "core/file.hpp"
#include "formats/byte_writer.hpp"

namespace talus::bench {
namespace {

template <class Work>
double own_seconds(Work work) {
    const double start = thread_seconds();
    work();
    return thread_seconds() - start;
}

double mean_ms(const std::vector<double>& seconds) {
    return 1000 * std::reduce(seconds.begin(), seconds.end()) / static_cast<double>(seconds.size());
}

double p99_ms(std::vector<double> seconds) {
    std::ranges::sort(seconds);
    return 1000 * seconds[seconds.size() * 99 / 100];
}

BlockPos random_cell(std::mt19937& random, const Box& box) {
    BlockPos cell;
    for (int axis = 0; axis < 3; ++axis)
        cell[axis] = box.min[axis] + static_cast<int>(random() % (box.max - box.min)[axis]);
    return cell;
}

/// Single sets of four kinds of block, scattered through 128 × 64 × 128 blocks of loaded `wilds`.
double dense_sets(int count, bool as_one) {
    World world = must(World::open({.workers = 0}));
    const BlockPos eye = block_at(world.viewpoint().position);
    const Box box{eye - BlockPos{64, 32, 64}, eye + BlockPos{64, 32, 64}};
    const Interest interest = must(Interest::create(world, to_vec3d(eye), 96));
    require(world.settle());
    std::vector<Block> kinds;
    for (const char* name : {"bricks", "glass", "planks", "marble"})
        kinds.push_back(must(world.block(name)));
    std::mt19937 random(1);
    BlockPos last;
    const auto write = [&] {
        for (int i = 0; i < count; ++i)
            must(world.set(last = random_cell(random, box), kinds[i % 4]));
        return Status();
    };
    const double seconds = own_seconds([&] {
        require(as_one ? Editor(world).transact(write) : write());
        require(world.update());
    });
    require(world.peek(last) == kinds[(count - 1) % 4], "the last set is missing");
    return seconds;
}

/// A solid cube of 128 voxels a side.
Model solid_model(int colours) {
    constexpr int side = 128;
    ByteWriter out;
    const auto chunk = [&](const char* name, int own, int children) {
        out.text(name);
        out.integer(own);
        out.integer(children);
    };
    constexpr int voxel_bytes = 4 + 4 * side * side * side;
    out.text("VOX ");
    out.integer(150);
    chunk("MAIN", 0, 24 + 12 + voxel_bytes);
    chunk("SIZE", 12, 0);
    for (int axis = 0; axis < 3; ++axis) out.integer(side);
    chunk("XYZI", voxel_bytes, 0);
    out.integer(side * side * side);
    std::mt19937 random(1);
    for_each_cell({{}, {side, side, side}}, [&](BlockPos at) {
        out.integer(at.x | at.z << 8 | at.y << 16 | (1 + random() % colours) << 24);
    });
    const auto file = std::filesystem::temp_directory_path() /
                      ("talus-bench-" + std::to_string(std::random_device()()) + ".vox");
    require(write_file(file, out.bytes));
    const auto model = Model::read(file);
    std::filesystem::remove(file);
    return must(model);
}

double paste_seconds(const Model& model) {
    World world = must(World::open({.preset = "flat", .workers = 0}));
    return own_seconds([&] { require(world.paste(model, {5, 1, 9})); });
}

template <class Measure>
double least_of(int rounds, Measure measure) {
    double least = HUGE_VAL;
    for (int round = 0; round < rounds; ++round) least = std::min(least, measure());
    return least;
}

}  // namespace

/// In a whole default view of `wilds`: 50 blocks on the ground within 128 of the viewer, each
/// frame.
void measure_fifty_writes(Report& report) {
    World world = must(World::open({.workers = 1}));
    const Camera camera = world.viewpoint();
    require(world.settle(camera));
    const BlockPos eye = block_at(camera.position);
    const Block bricks = must(world.block("bricks"));
    std::mt19937 random(1);
    std::vector<double> frames(200);
    for (double& seconds : frames) {
        std::array<BlockPos, 50> cells;
        for (BlockPos& cell : cells) {
            cell = random_cell(random, grown(box_of(eye), 128));
            cell.y = must(world.height(cell.x, cell.z)).value() + 1;
        }
        seconds = own_seconds([&] {
            for (const BlockPos cell : cells) must(world.set(cell, bricks));
            require(world.update(camera));
        });
        // The worker has the rest of a frame at 60 a second.
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    report.push_back({"fifty_writes_frame_ms", mean_ms(frames)});
}

void measure_sets(Report& report) {
    const double few = least_of(5, [] { return dense_sets(10'000, false); });
    const double many = least_of(3, [] { return dense_sets(100'000, false); });
    report.push_back({"dense_sets_100000_ms", 1000 * many});
    report.push_back({"dense_sets_10x", many / few});
    report.push_back(
        {"batch_100000_ms", 1000 * least_of(3, [] { return dense_sets(100'000, true); })});
}

void measure_pastes(Report& report) {
    const Model plain = solid_model(1);
    const Model colourful = solid_model(200);
    const double plain_seconds = least_of(5, [&] { return paste_seconds(plain); });
    report.push_back({"plain_paste_ms", 1000 * plain_seconds});
    report.push_back({"colourful_paste_vs_plain",
                      least_of(5, [&] { return paste_seconds(colourful); }) / plain_seconds});
}

/// Scattered over `wilds`, each walking its own way over the ground at 4.3 blocks a second.
void measure_interests(Report& report) {
    const double memory_before = allocated_bytes();
    World world = must(World::open({.workers = 1}));
    std::mt19937 random(1);
    std::vector<Vec3d> places;
    std::vector<Interest> interests;
    const auto on_ground = [&](Vec3d place) {
        place.y = world.ground(block_at(place).x, block_at(place).z) + 1;
        return place;
    };
    for (int i = 0; i < 100; ++i) {
        places.push_back(on_ground(to_vec3d(random_cell(random, grown(box_of({}), 15'000)))));
        interests.push_back(must(Interest::create(world, places.back(), 64)));
    }
    report.push_back({"interests_100_load_s", wall_seconds([&] { require(world.settle()); })});
    std::vector<double> updates(600);
    double memory = 0;
    for (double& seconds : updates) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            const auto bearing = static_cast<double>(i);
            places[i] =
                on_ground(places[i] + Vec3d{std::sin(bearing), 0, std::cos(bearing)} * (4.3 / 20));
        }
        seconds = own_seconds([&] {
            for (std::size_t i = 0; i < places.size(); ++i) must(interests[i].move(places[i]));
            require(world.update());
        });
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        memory = std::max(memory, allocated_bytes() - memory_before);
    }
    require(world.settle());
    require(std::ranges::all_of(interests, &Interest::is_loaded), "an interest is not loaded");
    report.push_back({"interests_100_update_ms", mean_ms(updates)});
    report.push_back({"interests_100_update_ms_p99", p99_ms(updates)});
    report.push_back({"interests_100_mib", memory / (1 << 20)});
}

/// Each changes its state and its data once a second, in a world that is being saved.
void measure_machines(Report& report) {
    const auto file = std::filesystem::temp_directory_path() /
                      ("talus-bench-" + std::to_string(std::random_device()()) + ".talus");
    std::vector<double> ticks(200);
    {
        World world = must(World::open({.file = file, .preset = "flat", .workers = 1}));
        const Block machine =
            must(world.add_block({.name = "machine",
                                  .textures = {"stone"},
                                  .properties = {BlockProperty::flag("lit")},
                                  .cases = {{.when = "lit=true", .light = {{12, 8, 3}}}}}));
        const BlockCatalog catalog(world);
        std::size_t turns = 0;
        const auto work = [&](const BlockEvent& event) {
            const int made = std::stoi(must(block_data(world, event.position)).value_or("0")) + 1;
            must(world.set(event.position, must(catalog.with(event.block, "lit",
                                                             made % 2 == 0 ? "false" : "true"))));
            must(set_block_data(world, event.position, std::to_string(made)));
            ++turns;
            return schedule_tick(world, event.position, 20);
        };
        require(set_behaviour(world, machine, {.on_tick = work}));
        std::mt19937 random(1);
        for_each_cell({{-50, 1, -50}, {50, 2, 50}}, [&](BlockPos cell) {
            const BlockPos at{2 * cell.x, 1, 2 * cell.z};
            require(world.set(at, machine));
            require(schedule_tick(world, at, 1 + static_cast<int>(random() % 20)));
        });
        const Interest interest = must(Interest::create(world, {}, 150));
        require(world.settle());
        for (double& seconds : ticks) {
            seconds = own_seconds([&] {
                require(world.tick());
                require(world.update());
            });
        }
        require(turns == ticks.size() * 10'000 / 20, "some machines missed their turns");
    }
    std::filesystem::remove(file);
    report.push_back({"machines_10000_tick_ms", mean_ms(ticks)});
}

}  // namespace talus::bench
