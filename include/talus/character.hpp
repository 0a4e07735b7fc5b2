// Someone who walks, climbs, swims and flies among the blocks, and the fixed time step that moves
// them.
//
//     talus::Character player{.position = {0, 80, 0}};
//     talus::FixedStep clock(1.0 / 60);
//     for (int steps = clock.advance(frame_seconds); steps > 0; --steps)
//         must(player.step(world, {.forward = 1, .yaw = camera.yaw}, clock.seconds()));
//     camera.position = player.eye(clock.blend());
//
// Plain values, used on the world's thread. Lengths are in blocks, times in seconds and angles in
// degrees. Land that is not loaded is generated when it is touched, so nobody falls through it.
#pragma once

#include <optional>
#include <talus/transform.hpp>
#include <talus/world.hpp>

namespace talus {

/// Turns frames of any length into steps of one length, so that a game behaves the same at any
/// frame rate.
class FixedStep {
public:
    /// From a thousandth of a second to 1. Zero, as from `1 / 60`, is taken as a sixtieth.
    explicit FixedStep(double seconds)
        : seconds_(seconds > 0 ? std::clamp(seconds, 1e-3, 1.0) : 1.0 / 60) {}

    /// How many steps are now due. Of a stall, only one second is made up.
    [[nodiscard]] int advance(double elapsed);
    [[nodiscard]] double seconds() const { return seconds_; }
    /// How far it is from the last step to the next, from 0 to 1.
    [[nodiscard]] double blend() const { return owed_ / seconds_; }

private:
    double seconds_;
    double owed_ = 0;
};

/// What a player or a creature is trying to do.
struct Intent {
    double forward = 0, right = 0;  ///< From -1 to 1.
    double yaw = 0, pitch = 0;      ///< As in Camera. Pitch steers only a sprinting swimmer.
    bool jump = false;              ///< Also climbs, swims and flies up.
    bool sneak = false;             ///< Keeps to an edge or a ladder. Also swims and flies down.
    bool sprint = false;
    /// A door that `Route::follow` needs used now. That is for the game to do: `step` ignores it.
    std::optional<BlockPos> use = {};
};

enum class Gait : std::uint8_t {
    walking,
    flying,
    ghost,  ///< Flying, and through walls.
};

/// It names the same entity after the world is reopened, and is never given to another.
enum class Entity : std::uint64_t { none = 0 };  // NOLINT(performance-enum-size)

/// What carries a character: see <talus/block_body.hpp>. Steps keep it up to date.
struct Ride {
    Entity on = Entity::none;  ///< The block body that it stands on, or has jumped from.
    Transform seen_at = {};    ///< Where that was at the last step.
    Vec3d last_carry = {};     ///< How far the last step carried it, besides its own `last_move`.
    double last_turn = 0;      ///< And how far it turned it, in degrees clockwise.

    /// How far it has been turned since it was as `earlier`, over any number of steps.
    [[nodiscard]] double turn_since(const Ride& earlier) const;

    friend bool operator==(const Ride&, const Ride&) = default;
};

struct Character {
    Vec3d position = {};  ///< Between the feet.
    Vec3d velocity = {};
    Gait gait = Gait::walking;

    double width = 0.6, height = 1.8, eye_height = 1.62;
    double step_height = 0.6, jump_height = 1.25;
    double walking_speed = 4.3, flying_speed = 11;

    // What the last step found and did.
    bool on_ground = false, in_liquid = false;
    double landing_speed = 0;  ///< How fast it hit the ground, if it just has.
    Vec3d last_move = {};
    double eye_drop = 0, last_eye_drop = 0;  ///< Eases stairs and crouching.
    bool on_ladder = false;                  ///< Its feet are in a climbable block.
    double friction = 1;                     ///< Of the block that it stands on, or else 1.

    double climbing_speed = 2.5;  ///< It climbs a ladder by jumping, or by walking into a wall.
    double gravity = 30;          ///< In blocks a second squared, from 0 to 1,000.
    /// From 0 to 100 a second. A fall is no faster in the end than `gravity / drag`.
    double drag = 0.35;
    Ride ride = {};  ///< Aboard, its velocity is measured from the deck.

    /// A step lasts up to a second. Fails, and changes nothing, on a size or a number that makes no
    /// sense.
    Status step(const World& world, const Intent& intent, double seconds);
    /// If it is inside something solid, lifts it to the first place where it fits. From something
    /// thin, such as a door that was shut on it, it steps aside if there is room.
    Status climb_out(const World& world);
    /// Between the last two steps, for smooth drawing.
    [[nodiscard]] Vec3d eye(double blend = 1) const;
    [[nodiscard]] Bounds bounds() const {
        return {position - Vec3d{width / 2, 0, width / 2},
                position + Vec3d{width / 2, height, width / 2}};
    }
};

}  // namespace talus
