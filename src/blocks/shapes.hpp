// Rays against the boxes that blocks are made of.
#pragma once

#include <optional>
#include <span>

#include "core/facing.hpp"

namespace talus {

/// Where a line goes into some boxes, in lengths of its direction.
struct Crossing {
    double distance;  ///< Negative if it starts inside.
    Facing face;
};

/// The first box that a ray runs through the inside of.
std::optional<Crossing> first_crossing(std::span<const Bounds> boxes, Vec3d origin,
                                       Vec3d direction);

}  // namespace talus
