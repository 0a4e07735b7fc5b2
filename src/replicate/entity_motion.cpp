#include "replicate/entity_motion.hpp"

#include <cmath>

namespace talus {
namespace {

constexpr double motion_steps_per_block = 256;
constexpr double steps_per_half_turn = 32'768, steps_per_component = 32'767;

enum MotionFlag : std::uint8_t {
    is_on_ground = 1,
    is_in_liquid = 2,
    is_on_ladder = 4,
    is_from_corner = 8,
    is_upright = 16,  ///< It is turned only about y, so its rotation is one angle.
};

Vec3d corner_of(const wire::TopicKey& topic) {
    return {static_cast<double>(topic.node().min_x()), 0,
            static_cast<double>(topic.node().min_z())};
}

}  // namespace

wire::MoveEntity pack_motion(const EntityState& entity, const wire::TopicKey& topic) {
    const bool is_root = entity.parent() == Entity::none;
    const Vec3d place = entity.transform.position - (is_root ? corner_of(topic) : Vec3d{});
    wire::MoveEntity move{entity.id};
    for (int axis = 0; axis < 3; ++axis)
        move.position[axis] = std::llround(place[axis] * motion_steps_per_block);

    const auto [x, y, z, w] = entity.transform.rotation;
    const auto low_bits = [](double value) {
        return static_cast<std::uint64_t>(std::llround(value)) & 0xffff;
    };
    if (x == 0 && z == 0) {
        move.rotation = low_bits(2 * std::atan2(y, w) / std::numbers::pi * steps_per_half_turn);
    } else {
        const double scale = steps_per_component / std::sqrt(x * x + y * y + z * z + w * w);
        for (const double part : {x, y, z, w})
            move.rotation = move.rotation << 16 | low_bits(part * scale);
    }
    const Character body = entity.body.value_or(Character{});
    move.flags = static_cast<std::uint8_t>(
        (body.on_ground ? is_on_ground : 0) | (body.in_liquid ? is_in_liquid : 0) |
        (body.on_ladder ? is_on_ladder : 0) | (is_root ? is_from_corner : 0) |
        (x == 0 && z == 0 ? is_upright : 0));
    return move;
}

EntityMotion unpack_motion(const wire::MoveEntity& move, const wire::TopicKey& topic) {
    const auto has = [&](MotionFlag flag) { return (move.flags & flag) != 0; };
    EntityMotion motion{.position = has(is_from_corner) ? corner_of(topic) : Vec3d{},
                        .on_ground = has(is_on_ground),
                        .in_liquid = has(is_in_liquid),
                        .on_ladder = has(is_on_ladder)};
    for (int axis = 0; axis < 3; ++axis)
        motion.position[axis] += static_cast<double>(move.position[axis]) / motion_steps_per_block;
    const auto part = [&](int number) {
        return static_cast<std::int16_t>(move.rotation >> (16 * number));
    };
    if (has(is_upright)) {
        const double half = part(0) / steps_per_half_turn * std::numbers::pi / 2;
        motion.rotation = {0, std::sin(half), 0, std::cos(half)};
    } else {
        motion.rotation = {part(3) / steps_per_component, part(2) / steps_per_component,
                           part(1) / steps_per_component, part(0) / steps_per_component};
    }
    return motion;
}

}  // namespace talus
