#include "physics/character_controller.hpp"

#include "core/error.hpp"
#include "physics/bounds.hpp"

namespace talus {
namespace {

constexpr double top_speed = 4000;
/// How quickly feet, and a body in the air, reach the speed that is wanted, per second.
constexpr double ground_response = 16, air_response = 4;

/// Exponential decay towards `wanted`, which gives the same result at any length of step.
double eased(double value, double wanted, double rate, double seconds) {
    return value == wanted ? wanted : wanted + (value - wanted) * std::exp(-rate * seconds);
}

double horizontal_length(Vec3d v) {
    return std::sqrt(v.x * v.x + v.z * v.z);
}

/// Takes one character through one step.
class CharacterController {
public:
    CharacterController(Obstacles& obstacles, Character& body, const Intent& intent, double seconds)
        : obstacles_(obstacles), body_(body), intent_(intent), seconds_(seconds) {}

    void run() {
        const Vec3d start = body_.position;
        sense();
        body_.landing_speed = 0;
        body_.last_eye_drop = body_.eye_drop;
        const bool is_walking = body_.gait == Gait::walking;
        const bool crouches = intent_.sneak && is_walking && !body_.in_liquid && !is_hanging();
        body_.eye_drop = eased(body_.eye_drop, crouches ? 0.25 : 0, 14, seconds_);

        const Vec3d before = body_.velocity;
        if (!is_walking) {
            fly();
        } else if (body_.in_liquid) {
            swim();
        } else {
            walk();
        }
        Vec3d motion = body_.velocity * seconds_;
        if (!is_impulse_) motion.y = (before.y + body_.velocity.y) / 2 * seconds_;
        motion = motion * std::min(1.0, top_speed / (length(motion) + 1e-9));
        if (body_.gait == Gait::ghost) {
            body_.position = start + motion;
            body_.on_ground = false;
        } else {
            collide(motion);
        }
        for (int axis = 0; axis < 3; ++axis) {
            const double limit = axis == 1 ? max_vertical + 4096 : max_horizontal;
            body_.position[axis] = std::clamp(body_.position[axis], -limit, limit);
        }
        body_.last_move = body_.position - start;
    }

private:
    std::optional<Vec3d> liquid_at(double share_of_height) {
        return obstacles_.liquid_at(body_.position + Vec3d{0, share_of_height * body_.height, 0});
    }

    /// Finds what the body is in and on.
    void sense() {
        const std::optional<Vec3d> around_waist = liquid_at(0.3);
        body_.in_liquid = around_waist.has_value();
        body_.on_ladder = false;
        body_.friction = 1;
        if (body_.gait != Gait::walking) return;
        current_ = around_waist.value_or(Vec3d{});
        // A wader's feet may be in a lower cell than its waist.
        const double feet = body_.position.y + contact_skin;
        if (!around_waist && floor_to_int(feet) != floor_to_int(feet + 0.3 * body_.height))
            current_ = liquid_at(0.01).value_or(Vec3d{});
        if (body_.on_ground) body_.friction = obstacles_.friction_under(body_.bounds()).value_or(1);
        // A ladder that only brushes the body's side gives no hold.
        const double grasp = std::max(body_.width / 2 - 0.3, 0.0);
        body_.on_ladder = obstacles_.has_ladder(translated(
            {{-grasp, contact_skin, -grasp}, {grasp, contact_skin, grasp}}, body_.position));
    }
    [[nodiscard]] bool is_hanging() const { return body_.on_ladder && !body_.on_ground; }

    Sweep sweep(Vec3d offset, Vec3d motion) {
        return obstacles_.sweep(translated(body_.bounds(), offset), motion);
    }

    [[nodiscard]] Vec3d heading(double pitch) const {
        if (intent_.forward == 0 && intent_.right == 0) return {};
        const Camera facing{.yaw = intent_.yaw, .pitch = pitch};
        Vec3d way = facing.forward() * intent_.forward;
        if (intent_.right != 0) way = way + facing.right() * intent_.right;
        return way * (1 / std::max(length(way), 1.0));
    }
    /// 1 for up, -1 for down, or 0.
    [[nodiscard]] double ascent() const { return int{intent_.jump} - int{intent_.sneak}; }

    void steer(Vec3d wanted, double rate) {
        const double kept = std::exp(-rate * seconds_);
        for (const int axis : {0, 2})
            body_.velocity[axis] = wanted[axis] + (body_.velocity[axis] - wanted[axis]) * kept;
    }
    void come_to_rest(Vec3d wanted) {
        for (int axis = 0; axis < 3; ++axis) {
            if (wanted[axis] == 0 && std::abs(body_.velocity[axis]) < 0.02)
                body_.velocity[axis] = 0;
        }
    }

    void fly() {
        const Vec3d wanted = (heading(0) + Vec3d{0, 0.75 * ascent(), 0}) *
                             (body_.flying_speed * (intent_.sprint ? 5 : 1));
        steer(wanted, 8);
        body_.velocity.y = eased(body_.velocity.y, wanted.y, 10, seconds_);
        come_to_rest(wanted);
    }

    void swim() {
        Vec3d wanted = current_ + heading(intent_.sprint ? intent_.pitch : 0) *
                                      (body_.walking_speed * (intent_.sprint ? 1.0 : 0.55));
        wanted.y += ascent() != 0 ? 3.2 * ascent() : (intent_.sprint ? 0 : -0.9);
        steer(wanted, 5);
        body_.velocity.y = eased(body_.velocity.y, wanted.y, 5, seconds_);
    }

    void walk() {
        const Vec3d way = heading(0);
        const double pace = intent_.sneak ? 0.3 : (intent_.sprint ? 1.5 : 1);
        const Vec3d wanted = current_ + way * (body_.walking_speed * pace);
        const bool has_grip = body_.on_ground || body_.on_ladder;
        steer(wanted, has_grip ? ground_response * body_.friction : air_response);
        come_to_rest({wanted.x, 1, wanted.z});
        double& rise = body_.velocity.y;
        const double gravity = body_.gravity;
        is_impulse_ = intent_.jump && body_.on_ground;
        if (is_impulse_) {
            rise = std::sqrt(2 * gravity * body_.jump_height) - gravity * seconds_ / 2;
        } else if (rise > 0 || body_.drag < 1e-6) {
            rise = std::max(rise - gravity * seconds_, -top_speed);
        } else {
            rise = std::max(eased(rise, -gravity / body_.drag, body_.drag, seconds_), -top_speed);
        }
        if (body_.on_ladder) climb(way);
    }

    bool presses_on_wall(Vec3d way) {
        constexpr double squarely = 0.3;
        const BlockPos blocked = sweep({}, way * 0.05).blocked;
        return dot(to_vec3d(blocked), way) > squarely;
    }

    /// Overrides gravity on a ladder. A jump that is faster than climbing runs its course.
    void climb(Vec3d way) {
        double& rise = body_.velocity.y;
        const double speed = body_.climbing_speed;
        if (rise > speed) return;
        if (intent_.jump || (!intent_.sneak && presses_on_wall(way))) {
            rise = speed;
        } else if (body_.on_ground) {
            return;
        } else {
            rise = intent_.sneak ? 0 : std::max(rise, -speed);
        }
        is_impulse_ = true;
    }

    bool has_footing(Vec3d offset) {
        return sweep(offset, {0, -body_.step_height, 0}).blocked.y < 0;
    }

    /// Drops the part of a motion that would leave nothing underfoot.
    void keep_to_edges(Vec3d& motion) {
        Vec3d safe;
        for (const int axis : {0, 2}) {
            safe[axis] = motion[axis];
            if (!has_footing(safe)) safe[axis] = motion[axis] = body_.velocity[axis] = 0;
        }
    }

    /// Sweeps up by as much as `clearance` has room to, then across, then down again.
    Sweep step_over(const Bounds& clearance, Vec3d motion) {
        const Vec3d raised =
            sweep({}, obstacles_.sweep(clearance, {0, body_.step_height, 0}).moved).moved;
        const Sweep across = sweep(raised, {motion.x, 0, motion.z});
        const Sweep lowered = sweep(raised + across.moved, raised * -1);
        return {raised + across.moved + lowered.moved, {across.blocked.x, -1, across.blocked.z}};
    }

    /// Replaces a sweep that met a wall with a step up, if that gets further.
    void step_up(Sweep& swept, Vec3d motion) {
        // The second try ducks under what is ahead, as for a carpet in a doorway.
        const Vec3d ahead{std::clamp(motion.x, -1.0, 1.0), 0, std::clamp(motion.z, -1.0, 1.0)};
        const Bounds body = body_.bounds();
        for (const Bounds& clearance : {body, merged(body, translated(body, ahead))}) {
            const Sweep stepped = step_over(clearance, motion);
            if (horizontal_length(stepped.moved) <= horizontal_length(swept.moved) + 1e-5) continue;
            swept = stepped;
            body_.eye_drop += stepped.moved.y;
            return;
        }
    }

    void collide(Vec3d motion) {
        const bool is_walking = body_.gait == Gait::walking;
        const bool is_standing = is_walking && body_.on_ground && motion.y <= 0;
        if (is_standing && intent_.sneak && has_footing({})) keep_to_edges(motion);
        Sweep swept = sweep({}, motion);
        const bool meets_wall = swept.blocked.x != 0 || swept.blocked.z != 0;
        if (is_standing && meets_wall) step_up(swept, motion);
        body_.position = body_.position + swept.moved;
        if (swept.blocked.y < 0 && !body_.on_ground) body_.landing_speed = -body_.velocity.y;
        body_.on_ground = swept.blocked.y < 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (swept.blocked[axis] != 0) body_.velocity[axis] = 0;
        }
        // A swimmer at the surface scrambles out onto the bank.
        if (is_walking && body_.in_liquid && meets_wall && intent_.jump && !liquid_at(0.75))
            body_.velocity.y = std::sqrt(2 * body_.gravity * 1.7);
    }

    Obstacles& obstacles_;
    Character& body_;
    const Intent& intent_;
    double seconds_;
    Vec3d current_;  ///< The velocity of the liquid that it swims or wades in.
    /// The vertical velocity was set rather than accelerated, so it holds for the whole step.
    bool is_impulse_ = false;
};

constexpr double overlap_tolerance = 1e-4;

/// The shortest sideways move that frees a body from a thin, tall solid, such as a door.
std::optional<Vec3d> way_aside(Obstacles& obstacles, const Character& body, const Bounds& solid) {
    if (solid.max.y - body.position.y <= body.step_height) return std::nullopt;
    const Bounds box = body.bounds();
    std::optional<Vec3d> shortest;
    for (const int axis : {0, 2}) {
        if (solid.max[axis] - solid.min[axis] >= 0.5) continue;
        for (const double distance :
             {solid.min[axis] - box.max[axis], solid.max[axis] - box.min[axis]}) {
            Vec3d way;
            way[axis] = distance;
            if ((!shortest || length(way) < length(*shortest)) &&
                obstacles.sweep(shrunk(box, overlap_tolerance), way).blocked == BlockPos{} &&
                !obstacles.overlapped(shrunk(translated(box, way), overlap_tolerance)))
                shortest = way;
        }
    }
    return shortest;
}

}  // namespace

Status check_character(const Character& body) {
    if (!is_between(body.gravity, 0, 1000) || !is_between(body.drag, 0, 100))
        return fail("a character's gravity must be from 0 to 1000, and its drag from 0 to 100");
    if (is_between(body.width, 0.01, 64) && is_between(body.height, 0.01, 64) &&
        is_between(body.step_height, 0, 64) && is_between(body.jump_height, 0, 1000) &&
        is_between(body.walking_speed, 0, top_speed) &&
        is_between(body.flying_speed, 0, top_speed) &&
        is_between(body.climbing_speed, 0, top_speed) && is_finite(body.velocity) &&
        Camera{.position = body.position}.check()) {
        return {};
    }
    return fail(
        "a character must be in or near the world, from 0.01 to 64 blocks in size, and no faster "
        "than {}",
        top_speed);
}

Result<Character> step_character(Obstacles& obstacles, const Character& body, const Intent& intent,
                                 double seconds) {
    if (!(seconds > 0) || seconds > 1)
        return fail("a step of {} seconds is not between 0 and 1", seconds);
    if (!std::isfinite(intent.forward + intent.right + intent.yaw + intent.pitch))
        return fail("an intent must be numbers");
    if (const Status sound = check_character(body); !sound) return fail(sound.error());
    Character after = body;
    CharacterController(obstacles, after, intent, seconds).run();
    return after;
}

Result<Character> depenetrate(Obstacles& obstacles, const Character& body) {
    if (const Status sound = check_character(body); !sound) return fail(sound.error());
    Character freed = body;
    while (const auto solid = obstacles.overlapped(shrunk(freed.bounds(), overlap_tolerance))) {
        freed.last_move = freed.velocity = {};
        if (const std::optional<Vec3d> aside = way_aside(obstacles, freed, *solid)) {
            freed.position = freed.position + *aside;
            break;
        }
        freed.position.y = solid->max.y;
    }
    return freed;
}

}  // namespace talus
