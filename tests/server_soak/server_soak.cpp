// Clients join a server, build, fight, drop and return. See docs/engine/testing.md.
//
//     talus_server_soak [MINUTES] [CLIENTS] [SEED]
//
// With 0 minutes it runs for five seconds, and does not judge memory.
#include <list>
#include <talus/net/server.hpp>
#include <thread>

#include "core/coords.hpp"
#include "core/text.hpp"
#include "sandbox/rules/creative.hpp"
#include "server_soak/citizen.hpp"
#include "support/memory_use.hpp"

namespace talus {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// As in the arena's mod. Each sees the others from afar.
constexpr int towns = 4, town_spacing = 2'000;
constexpr int residents = 8;

/// Five rows of five plots.
Box town_of(int citizen) {
    return moved({{-50, 1, -50}, {50, 20, 50}}, {citizen % towns * town_spacing, 0, 0});
}

Estate estate_of(int citizen) {
    const BlockPos town = town_of(citizen).min;
    const BlockPos corner = town + BlockPos{citizen / towns % 5, 0, citizen / towns / 5} * 20;
    return {{corner, corner + BlockPos{20, 8, 20}},
            moved({{42, 11, 42}, {58, 19, 58}}, town),
            citizen < residents};
}

std::vector<std::string> blocks_of_town(const World& world, const Box& town) {
    std::vector<std::string> names;
    for (int z = town.min.z; z < town.max.z; ++z) {
        for (int x = town.min.x; x < town.max.x; ++x) {
            std::string& column = names.emplace_back();
            for (int y = town.min.y; y < town.max.y; ++y)
                column += world.name(must(world.get({x, y, z})));
        }
    }
    return names;
}

/// The sandbox's rules and the arena, on a thread of their own. Its budgets are small, so that they
/// are full long before the end.
class TownServer {
public:
    explicit TownServer(const TempFolder& folder)
        : host_(open_host(folder / "town.talus")),
          server_(must(Server::open(*host_, {.listen = "127.0.0.1:0", .keys = folder / "keys"}))),
          invitation(must(server_.invite(Role::builder))),
          thread_([this](const std::stop_token& stop) { run(stop); }) {}

    /// Saves, and returns how many beasts were killed.
    std::int64_t stop() {
        thread_.request_stop();
        thread_.join();
        must(outcome_);
        return parse_integer(must(host_->run_line(nullptr, "kills"))).value();
    }

    std::atomic<bool> is_calm = false;  ///< Nobody is kicked any more.

private:
    std::unique_ptr<Host> open_host(const std::filesystem::path& file) {
        World world = must(World::open(
            {.file = file, .preset = "flat", .undo_budget = 4 << 20, .journal_budget = 4 << 20}));
        must(WorldPacks(world).load(std::vector<std::filesystem::path>{TALUS_ARENA}));
        const auto log = [this](std::string_view line) {
            outcome_ = tl::unexpected(Error{fmt::format("the mod has failed: {}", line)});
        };
        const sandbox::CreativeDesc rules{.scripts = {.log = log, .needs_every_mod = true},
                                          .history_bytes = 4 << 20};
        return must(Host::open(std::move(world), std::make_shared<sandbox::Creative>(rules)));
    }

    /// Every ten seconds it kicks someone, and now and then it reloads the mod.
    void run(const std::stop_token& stop) {
        Clock::time_point next = Clock::now() + 3s;
        std::size_t round = 0;
        const Status ran = server_.run([&] {
            if (Clock::now() > next && !is_calm) {
                next += 10s;
                // It may be away.
                std::ignore =
                    host_->run_line(nullptr, fmt::format("kick citizen{}", residents + round % 23));
                if (round++ % 12 == 0) must(host_->run_line(nullptr, "reload"));
            }
            return !stop.stop_requested();
        });
        if (outcome_) outcome_ = ran;
    }

    Status outcome_;
    std::unique_ptr<Host> host_;
    Server server_;

public:
    const std::string invitation;

private:
    std::jthread thread_;
};

void take_turn(std::list<Citizen>& citizens, bool is_winding_down) {
    const Clock::time_point next = Clock::now() + 50ms;
    for (Citizen& citizen : citizens) citizen.act(is_winding_down);
    std::this_thread::sleep_until(next);
}

/// With only the residents connected, since each client takes a few MiB while it is.
Memory read_memory(std::list<Citizen>& citizens) {
    for (Citizen& citizen : citizens) {
        if (!citizen.is_resident()) citizen.drop();
    }
    for (int turn = 0; turn < 40; ++turn) {
        for (Citizen& citizen : citizens) {
            if (citizen.is_resident()) citizen.act(true);
        }
        std::this_thread::sleep_for(50ms);
    }
    return Memory::now();
}

std::vector<Memory> live(std::list<Citizen>& citizens, Clock::duration length) {
    std::vector<Memory> readings;
    for (const Clock::time_point start = Clock::now(); Clock::now() < start + length;) {
        take_turn(citizens, false);
        if (Clock::now() < start + 1min * (readings.size() + 1)) continue;
        const Memory& memory = readings.emplace_back(read_memory(citizens));
        fmt::print(stderr, "{} min: heap {:.1f} MiB, resident {:.1f}\n", readings.size(),
                   memory.heap, memory.resident);
    }
    return readings;
}

void wind_down(std::list<Citizen>& citizens) {
    const Clock::time_point deadline = Clock::now() + 2min;
    while (!std::ranges::all_of(citizens, &Citizen::is_settled)) {
        if (Clock::now() > deadline) throw std::runtime_error("some work is never confirmed");
        take_turn(citizens, true);
    }
    for (Citizen& citizen : citizens) citizen.drop();
}

void run_soak(double minutes, int count, unsigned seed) {
    const TempFolder folder;
    std::optional<TownServer> server(std::in_place, folder);
    std::list<Citizen> citizens;
    for (int index = 0; index < count; ++index) {
        const std::string name = fmt::format("citizen{}", index);
        citizens.emplace_back(ConnectionDesc{.invitation = server->invitation,
                                             .name = name,
                                             .keys = folder / "keys",
                                             .cache = folder / name},
                              estate_of(index), 1'000 * seed + index);
    }
    const std::vector<Memory> readings =
        live(citizens, std::chrono::seconds(std::max(std::lround(60 * minutes), 5L)));
    server->is_calm = true;
    wind_down(citizens);

    // Each returns as a whole client, with the cache that it has kept all along.
    std::array<std::vector<std::string>, towns> views;
    int index = 0, joins = 0, builds = 0, refusals = 0;
    for (const Citizen& citizen : citizens) {
        Connection connection = must(Connection::open(citizen.desc()));
        std::vector<std::string>& seen = views.at(index % towns);
        std::vector<std::string> blocks = blocks_of_town(connection.world(), town_of(index++));
        if (!seen.empty() && blocks != seen)
            throw std::runtime_error(citizen.desc().name + " sees another town than the rest");
        seen = std::move(blocks);
        joins += citizen.joins;
        builds += citizen.builds;
        refusals += citizen.refusals;
    }
    const std::int64_t kills = server->stop();
    server.reset();

    World saved = must(World::open({.file = folder / "town.talus", .mode = FileMode::open}));
    for (const Citizen& citizen : citizens) citizen.check_plot(saved);
    for (int town = 0; town < std::min(towns, count); ++town) {
        if (blocks_of_town(saved, town_of(town)) != views.at(town))
            throw std::runtime_error("a saved town is not as it was seen");
    }
    fmt::print("{} joins, {} builds, {} asked again, {} kills: the world equals its model\n", joins,
               builds, refusals, kills);
    if (builds == 0 || (minutes > 0 && (kills == 0 || joins <= count)))
        throw std::runtime_error("too little has happened");
    if (minutes > 0) check_flat(readings);
}

}  // namespace
}  // namespace talus

int main(int count, char** arguments) try {
    const auto minutes = count > 1 ? talus::parse_number(arguments[1]) : 60;
    const auto clients = count > 2 ? talus::parse_integer(arguments[2]) : 100;
    const auto seed = count > 3 ? talus::parse_integer(arguments[3]) : 1;
    if (count > 4 || !minutes || *minutes < 0 || clients < 1 || clients > 100 || !seed) {
        std::fputs("usage: talus_server_soak [MINUTES] [CLIENTS, up to 100] [SEED]\n", stderr);
        return 2;
    }
    talus::run_soak(*minutes, static_cast<int>(clients.value()), static_cast<unsigned>(*seed));
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "soak: FAILED: %s\n", failure.what());
    return 1;
}
