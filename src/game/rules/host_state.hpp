#pragma once

#include <deque>
#include <list>
#include <map>
#include <talus/changes.hpp>
#include <talus/host.hpp>
#include <talus/interest.hpp>

namespace talus {

inline constexpr int world_tick_rate = 20;

struct GameClock {
    std::int64_t ticks = 0;
    double hour = 0, pace = 1;

    void fields(auto& f) {
        f(ticks, hour, pace);
        f.require(ticks >= 0 && ticks < std::int64_t{1} << 62 && hour >= 0 && hour <= 24 &&
                  pace >= 0 && pace <= 1'000);
    }
};

/// A player who is in the game, and their queues.
struct Seat {
    Player player;
    std::deque<Command> commands = {};
    std::size_t command_bytes = 0;
    std::uint64_t submitted = 0, acknowledged = 0;
    std::deque<Message> events = {};
    std::optional<Interest> interest = {};
    bool is_leaving = false;
};

struct Host::State {
    struct Route {
        Handler handler;
        Writes writes;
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
    Status tick(int& world_ticks_left);
    Status run_tick_hooks();
    void remove_leavers();

    // host_saving.cpp
    /// The rules' own bytes, if the world has any.
    std::optional<std::string> load_game();
    std::optional<std::string> load_player(Player& player);
    void follow_changes();
    Status store_player(const Player& player);
    /// Without `is_exact`, a clock that has hardly moved is not worth a write to the disk.
    Status store(bool is_exact);
    Status flush_and_store();
    template <class Record>
    std::optional<Record> load(const std::string& key);

    World world;
    std::shared_ptr<Rules> rules;
    RulesDesc desc;
    ChangeReader changes{world};

    std::map<std::string, std::shared_ptr<const Route>, std::less<>> routes;
    std::list<HostHooks> hooks;  ///< A hook may add others.
    std::map<std::string, PlayerId, std::less<>> ids;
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
