// Someone aboard a block body is compared and sent in its frame, since the two ends of a link never
// have the body in the same place.
#pragma once

#include <talus/character.hpp>

namespace talus::net {

/// A direction in the world, in the frame of what a character rides, if anything.
[[nodiscard]] inline Vec3d direction_aboard(const Ride& ride, Vec3d direction) {
    const Rotation& turn = ride.seen_at.rotation;
    return ride.on == Entity::none ? direction
                                   : Rotation{-turn.x, -turn.y, -turn.z, turn.w} * direction;
}

[[nodiscard]] inline Vec3d position_aboard(const Character& body) {
    if (body.ride.on == Entity::none) return body.position;
    return direction_aboard(body.ride, body.position - body.ride.seen_at.position);
}

}  // namespace talus::net
