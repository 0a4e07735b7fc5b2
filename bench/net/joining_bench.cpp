// What one or two whole clients cost and wait for.
#include <fmt/format.h>

#include <talus/edits.hpp>
#include <utility>

#include "figures/figures.hpp"
#include "net/served_world.hpp"

namespace talus::bench {
namespace {

constexpr int city_side = 50, plot_size = 24;

/// It has walls, floors, rows of windows and a roof, in sizes and materials of its own.
void build_house(World& world, std::mt19937& random, int x, int z) {
    const auto between = [&](int low, int high) {
        return low + static_cast<int>(random() % (high - low + 1U));
    };
    const auto one_of = [&](std::initializer_list<const char*> names) {
        return must(world.block(names.begin()[random() % names.size()]));
    };
    const Block wall = one_of(
        {"bricks", "planks", "cobblestone", "stone", "sandstone", "log", "white_wool", "red_wool"});
    const Block roof = one_of({"bricks", "planks", "stone", "blue_wool"});
    const int storeys = between(1, 4) * between(1, 4);
    const int width = between(8, 20);
    const int depth = between(8, 20);
    const int spacing = between(2, 4);
    const BlockPos low{x + between(0, plot_size - 2 - width),
                       std::max(world.ground(x + 12, z + 12), 0) + 1,
                       z + between(0, plot_size - 2 - depth)};
    const auto fill = [&](BlockPos from, BlockPos to, Block block) {
        must(world.fill({low + from, low + to}, block));
    };
    fill({0, -4, 0}, {width, 4 * storeys, depth}, wall);
    for (int y = 0; y < 4 * storeys; y += 4) {
        for (int along = 2; along < width - 2; along += spacing)
            fill({along, y + 1, 0}, {along + 1, y + 3, depth}, one_of({"glass"}));
        for (int along = 2; along < depth - 2; along += spacing)
            fill({0, y + 1, along}, {width, y + 3, along + 1}, one_of({"glass"}));
        fill({1, y, 1}, {width - 1, y + 3, depth - 1}, Block::air);
    }
    for (int step = 0, steps = between(1, 4); step < steps; ++step)
        fill({step, 4 * storeys + step, step}, {width - step, 4 * storeys + step + 1, depth - step},
             roof);
}

void build_city(World& world, BlockPos corner) {
    std::mt19937 random(1);
    for (int plot = 0; plot < city_side * city_side; ++plot) {
        must(Editor(world).transact(
            [&] {
                build_house(world, random, corner.x + plot / city_side * plot_size,
                            corner.z + plot % city_side * plot_size);
                return Status();
            },
            Undoable::no));
    }
    must(world.save());
}

std::size_t meshes_in_view(World& world, const Camera& eye) {
    must(world.settle(eye));
    require(world.stats().complete && world.file_status(), "the view is whole");
    return world.stats().mesh_bytes;
}

/// In both directions, with TLS, from an empty cache until the whole view is meshed.
double bytes_to_join(bool has_city, std::vector<PropModel> own_models, std::size_t& mesh_bytes) {
    const ScratchFolder folder;
    ServedWorld served(folder, "wilds");
    const BlockPos spawn = block_at(served.host->world().viewpoint().position);
    if (has_city)
        build_city(served.host->world(), spawn + BlockPos{2'000, 0, -city_side * plot_size / 2});
    const std::jthread running = served.run_aside();
    ConnectionDesc joiner = folder.client(served.invitation, "joiner");
    joiner.models = std::move(own_models);
    Connection client = must(Connection::open(joiner));
    Camera eye = client.client().self().eye();
    eye.distance = 16'384;
    mesh_bytes = meshes_in_view(client.world(), eye);
    return static_cast<double>(client.traffic().received + client.traffic().sent);
}

}  // namespace

void measure_joining(Report& report) {
    std::size_t plain_meshes = 0;
    std::size_t city_meshes = 0;
    // The sandbox has the animals, and a program of someone else's does not.
    const std::vector<PropModel> animals = figures::animal_models();
    report.push_back({"join_bytes", bytes_to_join(false, animals, plain_meshes)});
    report.push_back({"join_without_models_bytes", bytes_to_join(false, {}, plain_meshes)});
    report.push_back({"join_city_bytes", bytes_to_join(true, animals, city_meshes)});
    require(city_meshes > plain_meshes, "the city is in view");
}

/// Both clients run a frame every millisecond, and the edits fall anywhere in the server's tick.
void measure_edit_latency(Report& report) {
    using Clock = std::chrono::steady_clock;
    const ScratchFolder folder;
    ServedWorld served(folder, "wilds");
    const std::jthread running = served.run_aside();
    Connection builder = must(Connection::open(folder.client(served.invitation, "builder")));
    Connection watcher = must(Connection::open(folder.client(served.invitation, "watcher")));
    Clock::time_point last = Clock::now();
    const auto frame = [&] {
        const Clock::time_point now = Clock::now();
        const double seconds =
            std::chrono::duration<double>(now - std::exchange(last, now)).count();
        for (Connection* client : {&builder, &watcher}) {
            must(client->advance(seconds, {}));
            must(client->world().update());
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    };

    std::mt19937 random(1);
    const BlockPos corner = block_at(builder.client().self().body.position) + BlockPos{0, 30, 0};
    const Block bricks = must(watcher.world().block("bricks"));
    std::vector<double> latencies;
    for (int edit = 0; edit < 100; ++edit) {
        for (auto pause = 20 + random() % 17; pause > 0; --pause) frame();
        const BlockPos at = corner + BlockPos{edit % 10, 0, edit / 10};
        require(watcher.world().get(at) != bricks, "the place is free");
        const Clock::time_point start = Clock::now();
        builder.client().send(
            sandbox::RunLine{fmt::format("set {} {} {} bricks", at.x, at.y, at.z)});
        while (watcher.world().get(at) != bricks) {
            frame();
            require(Clock::now() - start < std::chrono::seconds(10), "the edit arrives");
        }
        latencies.push_back(
            std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    report.push_back({"edit_latency_ms", percentile(latencies, 0.5)});
}

}  // namespace talus::bench
