// All that passes between a game's two halves: commands from a player to the rules, and snapshots
// back. The halves share nothing else but the world.
//
//     struct Ring {
//         static constexpr std::string_view topic = "ring";
//         talus::BlockPos bell;
//         void fields(auto& f) { f(bell); }
//     };
//     const talus::Message message = talus::Message::of(Ring{{0, 64, 0}});
//     if (const auto ring = message.as<Ring>()) shake(ring->bell);
//
// These are plain values, and `encode` takes each. Topics that start with "talus:" are the
// engine's.
#pragma once

#include <talus/character.hpp>
#include <talus/encoding.hpp>
#include <talus/sound.hpp>
#include <talus/transform.hpp>

namespace talus {

void fields(auto& f, Intent& intent) {
    f(intent.forward, intent.right, intent.yaw, intent.pitch, intent.jump, intent.sneak,
      intent.sprint);
}
void fields(auto& f, Transform& transform) {
    Rotation& turn = transform.rotation;
    f(transform.position, turn.x, turn.y, turn.z, turn.w, transform.scale);
}
void fields(auto& f, Ride& ride) {
    f(ride.on, ride.seen_at, ride.last_carry, ride.last_turn);
}
void fields(auto& f, Character& body) {
    f(body.position, body.velocity, body.gait, body.width, body.height, body.eye_height,
      body.step_height, body.jump_height, body.walking_speed, body.flying_speed, body.on_ground,
      body.in_liquid, body.landing_speed, body.last_move, body.eye_drop, body.last_eye_drop,
      body.on_ladder, body.friction, body.climbing_speed, body.ride);
    f.require(body.gait <= Gait::ghost);
}

/// The contents of a command or an event: any bytes, under a name that says what they mean.
struct Message {
    std::string topic = {}, data = {};

    /// From a struct that has a `topic` and an encoding.
    template <class T>
    [[nodiscard]] static Message of(const T& value) {
        return {std::string(T::topic), encode(value)};
    }
    /// Empty if it is of another topic, or cannot be decoded.
    template <class T>
    [[nodiscard]] std::optional<T> as() const {
        if (topic != T::topic) return std::nullopt;
        auto value = decode<T>(data);
        return value ? std::optional(std::move(*value)) : std::nullopt;
    }
    void fields(auto& f) { f(topic, data); }
};

struct Command {
    std::uint64_t sequence = 0;  ///< From 1 at joining, and greater in each command.
    Message message = {};
    void fields(auto& f) { f(sequence, message); }
};

/// The standard command, of which a player sends one for each tick.
struct Movement {
    static constexpr std::string_view topic = "talus:move";
    Intent intent = {};
    /// A bit for each of `RulesDesc::buttons`: whether it is down, and whether it has gone down
    /// since the last Movement.
    std::uint32_t held = 0, pressed = 0;
    bool pauses = false;  ///< The player is in a menu. Time stops while every player is.
    void fields(auto& f) { f(intent, held, pressed, pauses); }
};

/// Each may do all that those before it may.
enum class Role : std::uint8_t {
    guest,      ///< Looks.
    builder,    ///< Plays, within the game's `reach`.
    operator_,  ///< Rules, at any distance.
};
/// "guest", "builder" or "operator".
[[nodiscard]] std::string_view name_of(Role role);

/// What both halves know of a game's rules.
struct RulesDesc {
    /// The game's records in a world are kept under it: 1 to 64 lower-case letters, digits and `_`.
    std::string name = "game";
    int tick_rate = 60;  ///< Ticks a second: 20, 40, 60, 80, 100 or 120. Blocks tick at 20.
    /// Up to 32 actions whose state goes with every Movement, such as "dig".
    std::vector<std::string> buttons = {};
    double day_seconds = 20 * 60;
    double first_hour = 9;       ///< The time of day in a new world.
    double ticking_radius = 64;  ///< Blocks are kept loaded this far around each player.
    /// A builder's commands write no further from them than this along any axis. Up to 1,024.
    double reach = 128;
    Role console = Role::operator_;  ///< The least that may run the world's console commands.

    /// Names the first member that is out of range.
    [[nodiscard]] Status check() const;
    void fields(auto& f) {
        f(name, tick_rate, buttons, day_seconds, first_hour, ticking_radius, reach, console);
    }
};

/// From 1. An identity keeps its id for as long as the Host is open.
using PlayerId = std::uint32_t;

/// What the engine shows everyone of a player.
struct Avatar {
    PlayerId id = 0;
    std::string name = {};
    Character body = {};
    double yaw = 0, pitch = 0;
    /// One who cannot move still looks, falls and rides, and the rules still get their intent.
    bool can_move = true, can_sprint = true;

    /// Between the last two ticks.
    [[nodiscard]] Camera eye(double blend = 1) const { return {body.eye(blend), yaw, pitch}; }
    /// Does one tick of a Movement. It depends on nothing but its arguments, so a client can
    /// predict it.
    Status move(const World& world, Intent intent, double seconds);

    void fields(auto& f) { f(id, name, body, yaw, pitch, can_move, can_sprint); }
};

struct PlayerState {
    Avatar avatar = {};
    std::string state = {};  ///< From `Rules::public_state`.
    void fields(auto& f) { f(avatar, state); }
};

/// All that one player knows of a game after a tick, besides the world.
struct GameSnapshot {
    std::int64_t tick = 0;
    std::uint64_t acknowledged = 0;  ///< The sequence number of their last command to be applied.
    double hour = 0;
    bool is_paused = false;
    PlayerState self = {};
    std::vector<PlayerState> others = {};
    std::string private_state = {};    ///< From `Rules::private_state`.
    std::vector<Message> events = {};  ///< Since their last snapshot, oldest first.
    void fields(auto& f) {
        f(tick, acknowledged, hour, is_paused, self, others, private_state, events);
    }
};

// Events that the loop acts on by itself.

/// A line at the top of the screen, which goes by itself.
struct Notice {
    static constexpr std::string_view topic = "talus:notice";
    std::string text = {};
    bool is_warning = false;
    void fields(auto& f) { f(text, is_warning); }
};

struct PlaySound {
    static constexpr std::string_view topic = "talus:sound";
    Sound sound = {};
    void fields(auto& f) { f(sound); }
};

/// Opens what `GameView::screen` makes of it. With no name, it closes those that the rules opened.
struct OpenScreen {
    static constexpr std::string_view topic = "talus:screen";
    std::string name = {}, data = {};
    void fields(auto& f) { f(name, data); }
};

/// Turns a player's camera, which is otherwise theirs alone.
struct TurnCamera {
    static constexpr std::string_view topic = "talus:turn";
    double yaw = 0, pitch = 0;
    void fields(auto& f) { f(yaw, pitch); }
};

/// Lines for the debug UI, in place of the last.
struct DebugNotes {
    static constexpr std::string_view topic = "talus:debug_notes";
    std::vector<std::string> lines = {};
    void fields(auto& f) { f(lines); }
};

// What a Server adds to any game. The loop has the screens for them.

/// A command: a line of chat, or after a `/` a line for `Host::run_line`.
struct Say {
    static constexpr std::string_view topic = "talus:say";
    std::string text = {};
    void fields(auto& f) { f(text); }
};

/// An event. Without a name it is the server's own news, or its answer.
struct ChatLine {
    static constexpr std::string_view topic = "talus:chat";
    std::string name = {}, text = {};
    void fields(auto& f) { f(name, text); }
};

/// An event: it asks a player to go on to another server. They see its address, and may decline.
struct Transfer {
    static constexpr std::string_view topic = "talus:transfer";
    std::string invitation = {};
    void fields(auto& f) { f(invitation); }
};

/// As a command it is empty, and asks for itself as an event, with all who are in the game.
struct PlayerList {
    static constexpr std::string_view topic = "talus:players";
    struct Entry {
        std::string name = {};
        Role role = Role::guest;
        void fields(auto& f) { f(name, role); }
    };
    std::vector<Entry> players = {};
    void fields(auto& f) { f(players); }
};

}  // namespace talus
