// Replication alone: no sockets, no players' movement, and every job on the measuring thread.
#include <deque>
#include <filesystem>
#include <random>
#include <talus/net/replication.hpp>

#include "bench.hpp"

namespace talus::bench {
namespace {

/// A client with a view of 16,384 blocks and no World, and the server's end of its link.
struct Watcher {
    Watcher(Publisher& publisher, Vec3d its_place)
        : place(its_place), subscriber(publisher.subscribe(place)) {
        replica.connect();
    }
    void serve() {
        subscriber.move(place);
        for (const std::string& message : std::exchange(up, {}))
            require(subscriber.receive(message));
        down = subscriber.take(64 << 10);
    }
    void listen() {
        replica.watch({.position = place});
        for (const std::string& message : down) require(replica.receive(message));
        up = replica.take();
        for (const auto* messages : {&up, &down}) {
            for (const std::string& message : *messages)
                bytes += static_cast<double>(message.size());
        }
    }

    Vec3d place;
    Subscriber subscriber;
    Replica replica = must(Replica::create());
    std::vector<std::string> up, down;
    double bytes = 0;
};

void catch_up(Publisher& publisher, Watcher& watcher) {
    do {
        require(publisher.update());
        watcher.serve();
        watcher.listen();
    } while (!watcher.replica.is_caught_up());
}

/// Hollow, with floors and rows of windows, and each of its own size and materials.
void build_town(World& world, BlockPos corner) {
    std::mt19937 random(1);
    const auto between = [&](int low, int high) {
        return low + static_cast<int>(random() % (high - low + 1U));
    };
    const std::array walls{"bricks", "planks", "stone", "cobblestone", "marble", "sand"};
    const Block glass = must(world.block("glass"));
    for (int plot = 0; plot < 2'500; ++plot) {
        BlockPos foot = corner + BlockPos{plot % 50 * 24, 0, plot / 50 * 24};
        foot.y = world.ground(foot.x, foot.z);
        const int width = between(8, 20);
        const int depth = between(8, 20);
        const Block wall = must(world.block(walls[between(0, walls.size() - 1)]));
        for (int floors = between(2, 14); floors > 0; --floors, foot.y += 4) {
            const auto layers = [&](int low, int high, int inset) {
                return Box{foot + BlockPos{inset, low, inset},
                           foot + BlockPos{width - inset, high, depth - inset}};
            };
            require(world.fill(layers(0, 5, 0), wall));
            require(world.fill(layers(2, 3, 0), glass));
            require(world.fill(layers(1, 4, 1), Block::air));
        }
    }
}

void measure_joins(Report& report) {
    World world = must(World::open({.workers = 0}));
    const auto join = [&](const char* key, Vec3d place) {
        Publisher publisher = must(Publisher::create(world));
        Watcher watcher(publisher, place);
        catch_up(publisher, watcher);
        report.push_back({key, watcher.bytes});
    };
    join("replica_unedited_bytes", {});
    build_town(world, {2'000, 0, -600});
    join("replica_town_far_bytes", {});
    join("replica_town_inside_bytes", {2'600, 0, 0});
}

void measure_crowd(Report& report, const std::filesystem::path& file) {
    constexpr int players = 500, seconds = 20, updates_in_a_second = 60;
    // With an edit in it, so that reads go to the disk.
    require(must(World::open({.file = file})).set({}, Block::air));
    World world = must(World::open({.file = file, .workers = 0}));
    const Block bricks = must(world.block("bricks"));
    std::optional<Publisher> publisher = must(Publisher::create(world));
    std::mt19937 random(1);
    std::deque<Watcher> watchers;
    for (int player = 0; player < players; ++player) {
        const auto x = static_cast<double>(random() % 20'000);
        const auto z = static_cast<double>(random() % 20'000);
        catch_up(*publisher, watchers.emplace_back(*publisher, Vec3d{x, 80, z}));
        watchers.back().bytes = 0;
    }
    std::vector<double> times;
    for (int update = 0; update < seconds * updates_in_a_second; ++update) {
        for (int player = 0; player < players; ++player) {
            Vec3d& place = watchers[player].place;
            place =
                place + Vec3d{std::cos(player), 0, std::sin(player)} * (4.3 / updates_in_a_second);
            if ((player + update) % updates_in_a_second == 0)
                require(world.set(block_at(place), bricks));
        }
        require(world.update());
        const double start = thread_seconds();
        require(publisher->update());
        for (Watcher& watcher : watchers) watcher.serve();
        times.push_back(thread_seconds() - start);
        for (Watcher& watcher : watchers) watcher.listen();
    }
    double time = 0;
    double bytes = 0;
    for (const double spent : times) time += spent;
    for (const Watcher& watcher : watchers) bytes += watcher.bytes;
    std::ranges::sort(times);
    report.push_back({"publisher_500_cores", time / seconds});
    report.push_back({"publisher_500_update_ms_p99", 1e3 * times[times.size() * 99 / 100]});
    report.push_back({"publisher_500_bytes_per_s_each", bytes / players / seconds});

    const double with = allocated_bytes();
    for (Watcher& watcher : watchers) const Subscriber closing = std::move(watcher.subscriber);
    publisher.reset();
    report.push_back({"publisher_500_mib", (with - allocated_bytes()) / (1 << 20)});
}

}  // namespace

void measure_replication(Report& report) {
    measure_joins(report);
    in_scratch_folder([&](const auto& folder) { measure_crowd(report, folder / "crowd.talus"); });
}

}  // namespace talus::bench
