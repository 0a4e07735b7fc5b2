#pragma once

#include <deque>
#include <list>
#include <map>
#include <talus/changes.hpp>
#include <talus/game/host.hpp>
#include <talus/interest.hpp>

namespace talus {

inline constexpr int world_tick_rate = 20;
inline constexpr int max_commands_a_tick = 64;

struct GameClock {
    std::int64_t ticks = 0;
    double hour = 0, pace = 1;

    void fields(auto& f) {
        f(ticks, hour, pace);
        f.require(ticks >= 0 && ticks < std::int64_t{1} << 62 && hour >= 0 && hour <= 24 &&
                  pace >= 0 && pace <= 1'000);
    }
};

/// How many steps a remote player may take, and must.
struct Pacing {
    int credit = 0;          ///< Ticks that have passed without a step.
    bool is_idling = false;  ///< They have been silent for too long, so they step without input.
};

/// A token bucket of the host's time, which pays for one player's commands.
struct Allowance {
    static constexpr double most = 0.5, share = 0.1, least_cost = 0.001;
    double seconds = most;
    std::int64_t tick = 0;  ///< At which it was that much.
};

/// A player who is in the game, and their queues.
struct Seat {
    Player player;
    std::deque<Command> commands = {};
    std::size_t command_bytes = 0;
    int waiting_movements = 0;
    std::uint64_t submitted = 0, acknowledged = 0;
    std::deque<Message> events = {};
    std::optional<Interest> interest = {};
    bool is_leaving = false;
    std::optional<Pacing> pacing = {};  ///< Set if they are remote.
    std::string stored_state = {};      ///< From `Rules::save_player`, as it was last stored...
    std::optional<std::int64_t> stored_at = {};  ///< ...in this tick.

    [[nodiscard]] Command next_command();
    /// Makes it the player's, as far as their role allows.
    void take(Movement movement);
};

struct Host::State {
    struct Route {
        Handler handler;
        Writes writes;
    };
    struct Verb {
        LineHandler handler;
        Role least;
    };
    struct HeldEvent {
        Message event;
        std::optional<PlayerId> to;
    };

    State(World its_world, std::shared_ptr<Rules> its_rules)
        : world(std::move(its_world)), rules(std::move(its_rules)), desc(rules->describe()) {}

    // host.cpp
    void emit(Message event, std::optional<PlayerId> to);
    void apply(Seat& seat, const Message& message);
    /// Up to the next Movement, which becomes the player's.
    void take_commands(Seat& seat);
    /// The same outside a tick. Movements stay for their ticks, unless the player is leaving.
    void flush_commands(Seat& seat);
    void flush_all_commands();
    /// `ticks_left` are those that follow at once.
    Status tick(int ticks_left, int& world_ticks_left);
    Status run_tick_hooks();
    void remove_leavers();

    // host_pacing.cpp
    /// A tick's commands and steps for a remote player.
    Status run_remote(Seat& seat, int ticks_left);

    // host_rights.cpp
    [[nodiscard]] Box reach_of(const Player& player) const;
    [[nodiscard]] double allowance_of(const Player& player) const;
    /// Calls `work` within a player's rights, and charges them for its time.
    Status run_for(const Player& player, Role least, const std::function<Status()>& work);

    // host_saving.cpp
    /// The rules' own bytes, if the world has any.
    std::optional<std::string> load_game();
    std::optional<std::string> load_player(Player& player);
    void follow_changes();
    Status store_player(const Player& player);
    /// Without `is_exact`, a clock that has hardly moved is not worth a write to the disk.
    /// Without `is_final`, nor is a remote player who has only walked a little.
    Status store(bool is_exact, bool is_final = false);
    Status flush_and_store();
    template <class Record>
    std::optional<Record> load(const std::string& key);

    World world;
    std::shared_ptr<Rules> rules;
    RulesDesc desc;
    ChangeReader changes{world};

    std::map<std::string, std::shared_ptr<const Route>, std::less<>> routes;
    std::list<HostHooks> hooks;  ///< A hook may add others.
    std::map<std::string, Role, std::less<>> least_roles;
    std::map<std::string, Verb, std::less<>> verbs;
    std::map<std::string, PlayerId, std::less<>> ids;
    std::map<PlayerId, Allowance> allowances;  ///< Leaving does not refill one.
    std::map<PlayerId, Seat> seats;
    /// While a command is applied, its events wait here for the outcome.
    std::optional<std::vector<HeldEvent>> held_events;
    std::vector<std::string> warnings;  ///< For whoever joins next.

    GameClock clock, stored_clock;
    std::optional<double> held_hour;
    std::optional<Camera> viewpoint;  ///< Finding it takes a search.
    std::int64_t stored_at = 0;       ///< The tick of the last `store`.
    bool has_started = false, is_busy = false, is_paused = false;
    bool must_store = true, is_edited = false;
};

}  // namespace talus
