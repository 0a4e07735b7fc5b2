#include "sandbox/avatars/chase_camera.hpp"

namespace sandbox {
namespace {

using talus::Vec3d;

/// Half the side of the box that must stay free. The near plane is well within it, and it fits
/// around the eye of a player who is against a wall.
constexpr double camera_clearance = 0.15;
constexpr double arm_length = 4;

}  // namespace

/// A ray from each corner of the box, and one from its middle.
double ChaseCamera::room_along(Vec3d from, Vec3d line, bool meets_bodies) const {
    double room = length(line);
    for (int corner = 0; corner <= 8; ++corner) {
        const auto side = [&](int bit) {
            return (corner >> bit & 1) != 0 ? camera_clearance : -camera_clearance;
        };
        const Vec3d offset = corner < 8 ? Vec3d{side(0), side(1), side(2)} : Vec3d{};
        const talus::Ray ray{from + offset, line, room, talus::RayTargets::solids};
        if (const auto hit = world_.raycast(ray).value_or(std::nullopt)) room = hit->distance;
        const auto aboard =
            meets_bodies ? bodies_.raycast_drawn(ray).value_or(std::nullopt) : std::nullopt;
        if (aboard) room = std::min(room, aboard->aboard.distance);
    }
    // A hair short, so that the next cast from there starts in the open.
    return std::max(room - 0.01, 0.0);
}

std::optional<Vec3d> ChaseCamera::place_behind(talus::Entity vessel,
                                               const talus::Camera& eye) const {
    const auto cells = bodies_.box(vessel);
    const auto drawn = talus::Entities(world_).drawn_at(vessel);
    if (!cells || !drawn) return std::nullopt;
    const double radius = length(to_vec3d(cells->max - cells->min)) / 2;
    const Vec3d middle =
        drawn->position + drawn->rotation * (to_vec3d(cells->min + cells->max) * 0.5);
    const Vec3d line = eye.forward() * -(2 * radius + arm_length);
    const double room = room_along(middle, line, false);
    if (room < radius + 1) return std::nullopt;
    // Another vessel may lie between.
    const Vec3d outside = middle + normalised(line) * (radius + 1);
    return outside +
           normalised(line) * room_along(outside, normalised(line) * (room - radius - 1), true);
}

ChaseCamera::Shot ChaseCamera::follow(const talus::Camera& eye, talus::Entity vessel,
                                      double seconds) {
    if (const auto far_back =
            vessel != talus::Entity::none ? place_behind(vessel, eye) : std::nullopt)
        return {eye.position, *far_back};
    const Vec3d aside = eye.right() * 0.65 + Vec3d{0, 0.15, 0};
    const Vec3d shoulder = eye.position + normalised(aside) * room_along(eye.position, aside, true);
    const double room = room_along(shoulder, eye.forward() * -arm_length, true);
    arm_ = std::min(room, arm_length + (arm_ - arm_length) * std::exp(-6 * seconds));
    return {shoulder, shoulder - eye.forward() * arm_};
}

}  // namespace sandbox
