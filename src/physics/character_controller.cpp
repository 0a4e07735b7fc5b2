#include "physics/character_controller.hpp"

#include "core/error.hpp"
#include "physics/collision.hpp"

namespace talus {
namespace {

constexpr double gravity = 30;
constexpr double falling_drag = 0.35;
constexpr double fastest = 4000;

/// Closes the gap to `wanted` by the share that `rate` gives in this time, at any length of step.
double eased(double value, double wanted, double rate, double seconds) {
    return wanted + (value - wanted) * std::exp(-rate * seconds);
}

double horizontal_length(Vec3d v) {
    return std::hypot(v.x, v.z);
}

/// One step of one character. It keeps the first failure, and after that nothing moves.
class CharacterController {
public:
    CharacterController(BlockReader& reader, const BlockRegistry& blocks, Character& body,
                        const Intent& intent, double seconds)
        : reader_(reader), blocks_(blocks), body_(body), intent_(intent), seconds_(seconds) {}

    Status run() {
        const Vec3d start = body_.position;
        body_.in_liquid = is_liquid(0.3);
        body_.landing_speed = 0;
        body_.last_eye_drop = body_.eye_drop;
        const bool crouches = intent_.sneak && body_.gait == Gait::walking && !body_.in_liquid;
        body_.eye_drop = eased(body_.eye_drop, crouches ? 0.25 : 0, 14, seconds_);

        const Vec3d before = body_.velocity;
        if (body_.gait != Gait::walking) {
            fly();
        } else if (body_.in_liquid) {
            swim();
        } else {
            walk();
        }
        Vec3d motion = body_.velocity * seconds_;
        if (!has_jumped_) motion.y = (before.y + body_.velocity.y) / 2 * seconds_;
        motion = motion * std::min(1.0, fastest / (length(motion) + 1e-9));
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
        return status_;
    }

private:
    bool is_liquid(double share_of_height) {
        const auto block =
            reader_.get(block_at(body_.position + Vec3d{0, share_of_height * body_.height, 0}));
        if (!block) status_ = fail(block.error());
        return block && blocks_.type(*block).liquid;
    }

    Sweep sweep(Vec3d offset, Vec3d motion) {
        const auto [min, max] = body_.bounds();
        const auto swept = sweep_box(reader_, blocks_, {min + offset, max + offset}, motion);
        if (!swept) status_ = fail(swept.error());
        return swept.value_or(Sweep{});
    }

    [[nodiscard]] Vec3d heading(double pitch) const {
        const Camera facing{.yaw = intent_.yaw, .pitch = pitch};
        const Vec3d way = facing.forward() * intent_.forward + facing.right() * intent_.right;
        return way * (1 / std::max(length(way), 1.0));
    }
    [[nodiscard]] double climb() const { return int{intent_.jump} - int{intent_.sneak}; }

    void steer(Vec3d wanted, double rate) {
        for (const int axis : {0, 2})
            body_.velocity[axis] = eased(body_.velocity[axis], wanted[axis], rate, seconds_);
    }
    void come_to_rest(Vec3d wanted) {
        for (int axis = 0; axis < 3; ++axis) {
            if (wanted[axis] == 0 && std::abs(body_.velocity[axis]) < 0.02)
                body_.velocity[axis] = 0;
        }
    }

    void fly() {
        const Vec3d wanted = (heading(0) + Vec3d{0, 0.75 * climb(), 0}) *
                             (body_.flying_speed * (intent_.sprint ? 5 : 1));
        steer(wanted, 8);
        body_.velocity.y = eased(body_.velocity.y, wanted.y, 10, seconds_);
        come_to_rest(wanted);
    }

    void swim() {
        Vec3d wanted = heading(intent_.sprint ? intent_.pitch : 0) *
                       (body_.walking_speed * (intent_.sprint ? 1.0 : 0.55));
        wanted.y += climb() != 0 ? 3.2 * climb() : (intent_.sprint ? 0 : -0.9);
        steer(wanted, 5);
        body_.velocity.y = eased(body_.velocity.y, wanted.y, 5, seconds_);
    }

    void walk() {
        const Vec3d wanted =
            heading(0) * (body_.walking_speed * (intent_.sneak ? 0.3 : (intent_.sprint ? 1.5 : 1)));
        steer(wanted, body_.on_ground ? 16 : 4);
        come_to_rest({wanted.x, 1, wanted.z});
        double& rise = body_.velocity.y;
        has_jumped_ = intent_.jump && body_.on_ground;
        if (has_jumped_) {
            rise = std::sqrt(2 * gravity * body_.jump_height) - gravity * seconds_ / 2;
        } else {
            rise = rise > 0 ? rise - gravity * seconds_
                            : eased(rise, -gravity / falling_drag, falling_drag, seconds_);
        }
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

    /// Up, across and down again.
    Sweep step_up(Vec3d motion) {
        const Vec3d raised = sweep({}, {0, body_.step_height, 0}).moved;
        const Sweep across = sweep(raised, {motion.x, 0, motion.z});
        const Sweep lowered = sweep(raised + across.moved, raised * -1);
        return {raised + across.moved + lowered.moved, {across.blocked.x, -1, across.blocked.z}};
    }

    void collide(Vec3d motion) {
        const bool is_walking = body_.gait == Gait::walking;
        const bool is_standing = is_walking && body_.on_ground && motion.y <= 0;
        if (is_standing && intent_.sneak && has_footing({})) keep_to_edges(motion);
        Sweep swept = sweep({}, motion);
        const bool meets_wall = swept.blocked.x != 0 || swept.blocked.z != 0;
        if (is_standing && meets_wall) {
            if (const Sweep stepped = step_up(motion);
                horizontal_length(stepped.moved) > horizontal_length(swept.moved) + 1e-5) {
                swept = stepped;
                body_.eye_drop += stepped.moved.y;
            }
        }
        body_.position = body_.position + swept.moved;
        if (swept.blocked.y < 0 && !body_.on_ground) body_.landing_speed = -body_.velocity.y;
        body_.on_ground = swept.blocked.y < 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (swept.blocked[axis] != 0) body_.velocity[axis] = 0;
        }
        // A swimmer at the surface scrambles out onto the bank.
        if (is_walking && body_.in_liquid && meets_wall && intent_.jump && !is_liquid(0.75))
            body_.velocity.y = std::sqrt(2 * gravity * 1.7);
    }

    BlockReader& reader_;
    const BlockRegistry& blocks_;
    Character& body_;
    const Intent& intent_;
    double seconds_;
    bool has_jumped_ = false;
    Status status_;
};

Status check_character(const Character& body) {
    if (is_between(body.width, 0.01, 64) && is_between(body.height, 0.01, 64) &&
        is_between(body.step_height, 0, 64) && is_between(body.jump_height, 0, 1000) &&
        is_between(body.walking_speed, 0, fastest) && is_between(body.flying_speed, 0, fastest) &&
        is_finite(body.velocity) && Camera{.position = body.position}.check()) {
        return {};
    }
    return fail(
        "a character must be in or near the world, from 0.01 to 64 blocks in size, and no faster "
        "than {}",
        fastest);
}

}  // namespace

Status step_character(BlockReader& reader, const BlockRegistry& blocks, Character& body,
                      const Intent& intent, double seconds) {
    if (!(seconds > 0) || seconds > 1)
        return fail("a step of {} seconds is not between 0 and 1", seconds);
    if (!std::isfinite(intent.forward + intent.right + intent.yaw + intent.pitch))
        return fail("an intent must be numbers");
    Character moved = body;
    return check_character(body)
        .and_then([&] { return CharacterController(reader, blocks, moved, intent, seconds).run(); })
        .map([&] { body = moved; });
}

Status depenetrate(BlockReader& reader, const BlockRegistry& blocks, Character& character) {
    if (Status valid = check_character(character); !valid) return valid;
    Character lifted = character;
    for (bool is_inside = true; is_inside;) {
        constexpr Vec3d skin{1e-4, 1e-4, 1e-4};
        const Bounds body{lifted.bounds().min + skin, lifted.bounds().max - skin};
        Status read;
        is_inside = false;
        for_each_cell(Box::spanning(block_at(body.min), block_at(body.max)), [&](BlockPos cell) {
            const auto block = reader.get(cell);
            if (!block) read = fail(block.error());
            for (const Bounds& part : blocks.type(block.value_or(air_id)).selection) {
                if (!blocks.type(block.value_or(air_id)).is_solid() ||
                    !overlap(body, {part.min + to_vec3d(cell), part.max + to_vec3d(cell)}))
                    continue;
                is_inside = true;
                lifted.position.y = std::max(lifted.position.y, cell.y + part.max.y);
                lifted.last_move = lifted.velocity = {};
            }
        });
        if (!read) return read;
    }
    character = lifted;
    return {};
}

}  // namespace talus
