#include "blocks/shapes.hpp"

#include <algorithm>
#include <limits>

namespace talus {
namespace {

std::optional<Crossing> crossing(const Bounds& box, Vec3d origin, Vec3d direction) {
    Crossing in{-std::numeric_limits<double>::infinity(), up};
    double out = std::numeric_limits<double>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < box.min[axis] || origin[axis] >= box.max[axis]) return std::nullopt;
            continue;
        }
        const double to_min = (box.min[axis] - origin[axis]) / direction[axis];
        const double to_max = (box.max[axis] - origin[axis]) / direction[axis];
        if (std::min(to_min, to_max) > in.distance)
            in = {std::min(to_min, to_max), static_cast<Facing>(2 * axis + int{to_max < to_min})};
        out = std::min(out, std::max(to_min, to_max));
    }
    return std::max(in.distance, 0.0) < out ? std::optional(in) : std::nullopt;
}

}  // namespace

std::optional<Crossing> first_crossing(std::span<const Bounds> boxes, Vec3d origin,
                                       Vec3d direction) {
    std::optional<Crossing> first;
    for (const Bounds& box : boxes) {
        const auto found = crossing(box, origin, direction);
        if (found && (!first || found->distance < first->distance)) first = found;
    }
    return first;
}

}  // namespace talus
