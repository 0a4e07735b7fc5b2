// Many players at once. A bot is a client's own protocol code and replica on a socket of its own.
// It asks for the edits of a whole view, but makes no land, which 500 could not do on one machine.
#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <numeric>
#include <talus/changes.hpp>
#include <utility>

#include "net/client/uplink.hpp"
#include "net/served_world.hpp"
#include "support/postgres.hpp"

namespace talus::bench {
namespace {

using net::Clock;
using namespace std::chrono_literals;

constexpr int tick_rate = 60, ticks_a_packet = 3;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Bot {
    std::unique_ptr<net::Uplink> uplink;
    double yaw = 0, turn = 0;
    std::uint64_t sequence = 0;
    Avatar self = {};
    Vec3d last_place = {};
    std::size_t others = 0;

    /// It walks and jumps, looks about, turns away from a wall, and builds behind itself.
    void act(bool is_new_second) {
        const net::Uplink::Arrivals arrivals = uplink->take();
        must(uplink->alive());
        if (!arrivals.snapshots.empty()) {
            self = arrivals.snapshots.back().own.self.avatar;
            others = arrivals.snapshots.back().others.size();
        }
        std::vector<Command> commands;
        if (is_new_second && self.id != 0) {
            if (length(self.body.position - std::exchange(last_place, self.body.position)) < 1)
                yaw += 130;
            const Vec3d behind = Camera{.yaw = yaw + 180, .pitch = -50}.forward();
            commands.push_back(
                {++sequence, Message::of(sandbox::Place{{self.body.eye(), behind}})});
            uplink->replica()->watch({.position = self.body.eye(), .distance = 16'384});
        }
        for (int tick = 0; tick < ticks_a_packet; ++tick) {
            yaw += turn;
            const bool is_held_up = length(self.body.last_move) < 0.05 || self.body.in_liquid;
            const Intent intent{.forward = 1,
                                .yaw = yaw,
                                .pitch = 20 * std::sin(0.02 * static_cast<double>(sequence)),
                                .jump = is_held_up};
            commands.push_back({++sequence, Message::of(Movement{intent})});
        }
        uplink->send(commands, arrivals.admissions);
    }
};

class Bots {
public:
    /// `turn` is in degrees a tick.
    Bots(const ScratchFolder& folder, std::string invitation, std::size_t count, double turn)
        : folder_(folder), invitation_(std::move(invitation)), count_(count), turn_(turn) {}
    Bots(const Bots&) = delete;
    Bots& operator=(const Bots&) = delete;
    ~Bots() { transport_.stop(); }

    /// One more joins in each tick.
    void run_while(const std::function<bool()>& goes_on) {
        for (; goes_on();
             std::this_thread::sleep_until(start_ + ++tick_ * 1'000'000us / tick_rate)) {
            if (all.size() < count_) {
                const auto desc = folder_.client(invitation_, fmt::format("bot{}", all.size()));
                all.push_back({must(net::Uplink::start(transport_, desc)),
                               137.5 * static_cast<double>(all.size()), turn_});
            }
            for (std::size_t index = tick_ % ticks_a_packet; index < all.size();
                 index += ticks_a_packet)
                all[index].act(index % tick_rate == static_cast<std::size_t>(tick_ % tick_rate));
        }
    }
    void run_for(Clock::duration time) {
        run_while([end = Clock::now() + time] { return Clock::now() < end; });
    }
    [[nodiscard]] double bytes() const {
        std::uint64_t total = 0;
        for (const Bot& bot : all)
            total += bot.uplink->traffic().received + bot.uplink->traffic().sent;
        return static_cast<double>(total);
    }

private:
    const ScratchFolder& folder_;
    std::string invitation_;
    std::size_t count_;
    double turn_;
    Clock::time_point start_ = Clock::now();
    std::int64_t tick_ = 0;
    net::Transport transport_;

public:
    std::vector<Bot> all;
};

/// Puts each player who joins on dry land, at the next place of a grid.
class Scatterer {
public:
    Scatterer(Host& host, int spacing, int row) : host_(host), spacing_(spacing), row_(row) {}

    void place_newcomers() {
        while (Player* const player = host_.player(placed + 1)) {
            BlockPos at;
            do {
                at = {next_ % row_ * spacing_, 0, next_ / row_ * spacing_};
                at.y = host_.world().ground(at.x, at.z) + 1;
                ++next_;
            } while (at.y < 1);
            player->body.gait = Gait::walking;
            must(host_.teleport(*player, to_vec3d(at) + Vec3d{0.5, 0, 0.5}));
            ++placed;
        }
    }
    PlayerId placed = 0;

private:
    Host& host_;
    int spacing_, row_, next_ = 0;
};

double process_seconds() {
    timespec now{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

struct Load {
    double cores = 0, mib = 0, tick_ms_p99 = 0, tick_cpu_ms_p99 = 0, edits_per_s = 0,
           mean_speed = 0, tick_ms_mean = 0;
    void fields(auto& f) {
        f(cores, mib, tick_ms_p99, tick_cpu_ms_p99, edits_per_s, mean_speed, tick_ms_mean);
    }
};

/// Once all have joined and their land has loaded, it measures for half a minute.
Load serve_and_measure(ServedWorld& served, PlayerId count) {
    Host& host = *served.host;
    Scatterer scatterer(host, 1'000, 25);
    ChangeReader changes(host.world());
    std::optional<Clock::time_point> start;
    std::vector<double> ticks;
    std::vector<double> cpu_ticks;
    double cpu_at_start = 0;
    double cpu_at_tick = 0;
    std::int64_t last_tick = 0;
    std::int64_t full_at = 0;
    Load load;
    must(served.server.run([&] {
        scatterer.place_newcomers();
        if (std::exchange(last_tick, host.ticks()) == host.ticks()) return true;
        while (const auto change = must(changes.next()))
            load.edits_per_s +=
                start && change->cause() == Cause::edit && !change->boxes().empty() ? 1 : 0;
        if (!start) {
            if (scatterer.placed < count) full_at = host.ticks();
            if (host.ticks() < full_at + std::int64_t{15} * tick_rate) return true;
            start = Clock::now();
            cpu_at_start = process_seconds();
        } else {
            ticks.push_back(1e3 * served.server.tick_seconds());
            cpu_ticks.push_back(1e3 * (thread_seconds() - cpu_at_tick));
        }
        cpu_at_tick = thread_seconds();
        if (seconds_since(*start) < 30) return true;
        load.cores = (process_seconds() - cpu_at_start) / seconds_since(*start);
        load.edits_per_s /= seconds_since(*start);
        require(host.players().size() == count, "nobody was dropped");
        for (const Player* player : host.players())
            load.mean_speed += std::hypot(player->body.velocity.x, player->body.velocity.z) / count;
        return false;
    }));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    load.mib = static_cast<double>(usage.ru_maxrss) / 1'024;
    load.tick_ms_mean = std::reduce(ticks.begin(), ticks.end()) / static_cast<double>(ticks.size());
    load.tick_ms_p99 = percentile(ticks, 0.99);
    load.tick_cpu_ms_p99 = percentile(cpu_ticks, 0.99);
    return load;
}

void write_note(int pipe, const std::string& note) {
    require(write(pipe, note.data(), note.size()) == std::ssize(note), "the pipe is open");
}

/// A short write to a pipe arrives whole.
std::string read_note(int pipe) {
    std::string note(512, '\0');
    const ssize_t size = read(pipe, note.data(), note.size());
    require(size > 0, "the server's process is running");
    return note.substr(0, static_cast<std::size_t>(size));
}

/// The server has a process of its own, so that its time and memory are counted alone.
Load load_of_500(std::size_t history_bytes, const std::string& database = "") {
    constexpr PlayerId count = 500;
    const ScratchFolder folder;
    std::array<int, 2> ends{};
    require(pipe(ends.data()) == 0, "there is a pipe");
    malloc_trim(0);
    const pid_t child = fork();
    require(child >= 0, "there is a process for the server");
    if (child == 0) {
        constexpr unsigned longest_life = 600;
        alarm(longest_life);
        try {
            ServedWorld served(folder, "wilds", {.history_bytes = history_bytes}, database);
            write_note(ends[1], served.invitation);
            write_note(ends[1], encode(serve_and_measure(served, count)));
        } catch (const std::exception& error) {
            std::fprintf(stderr, "talus_bench: %s\n", error.what());
        }
        std::_Exit(0);
    }
    close(ends[1]);
    const absl::Cleanup end_child = [&] {
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        close(ends[0]);
    };
    Bots bots(folder, read_note(ends[0]), count, 0.02);
    pollfd results{ends[0], POLLIN, 0};
    bots.run_while([&] { return poll(&results, 1, 0) == 0; });
    return must(decode<Load>(read_note(ends[0])));
}

constexpr std::size_t usual_history = std::size_t{128} << 20;

}  // namespace

void measure_hosting(Report& report) {
    const Load plain = load_of_500(0), with_history = load_of_500(usual_history);
    const PrivatePostgres database;
    const DatabaseLink link(database.port, 5ms);
    const Load in_postgres =
        load_of_500(usual_history, PrivatePostgres::address(link.port, "bench"));
    report.insert(
        report.end(),
        {{"history_tick_vs_none", with_history.tick_ms_mean / plain.tick_ms_mean},
         {"history_cores_vs_none", with_history.cores / plain.cores},
         {"postgres_tick_vs_sqlite", in_postgres.tick_ms_mean / with_history.tick_ms_mean},
         {"postgres_edits_vs_sqlite", in_postgres.edits_per_s / with_history.edits_per_s},
         {"sqlite_tick_ms_mean", with_history.tick_ms_mean}});
}

void measure_scattered_players(Report& report) {
    const Load load = load_of_500(usual_history);
    report.insert(report.end(), {{"players_500_cores", load.cores},
                                 {"players_500_mib", load.mib},
                                 {"players_500_tick_ms_p99", load.tick_ms_p99},
                                 {"players_500_tick_cpu_ms_p99", load.tick_cpu_ms_p99},
                                 {"players_500_edits_per_s", load.edits_per_s},
                                 {"players_500_mean_speed", load.mean_speed}});
}

/// They walk in circles within earshot of many, and each places a block a second.
void measure_crowd(Report& report) {
    constexpr std::size_t count = 100;
    const ScratchFolder folder;
    ServedWorld served(folder, "flat");
    Scatterer scatterer(*served.host, 6, 10);
    const std::jthread running = served.run_aside([&] { scatterer.place_newcomers(); });
    Bots bots(folder, served.invitation, count, 0.4);
    bots.run_for(5s);
    const double before = bots.bytes();
    const Clock::time_point start = Clock::now();
    bots.run_for(10s);
    report.push_back(
        {"crowd_100_bytes_per_s", (bots.bytes() - before) / seconds_since(start) / count});
    for (const Bot& bot : bots.all) require(bot.others == count - 1, "each sees all the others");
}

}  // namespace talus::bench
