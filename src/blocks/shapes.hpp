// Rays against the boxes that blocks are made of.
#pragma once

#include <span>

#include "blocks/block_type.hpp"

namespace talus {

/// A block's side in the units of a box that is drawn, which are texels.
inline constexpr int texels_a_side = 16;

/// Where a line goes into some boxes, in lengths of its direction.
struct Crossing {
    double distance;  ///< Negative if it starts inside.
    Facing face;
};

/// The first box that a ray runs through the inside of.
std::optional<Crossing> first_crossing(std::span<const Bounds> boxes, Vec3d origin,
                                       Vec3d direction);

}  // namespace talus
