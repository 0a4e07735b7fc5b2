#include "blocks/shapes.hpp"

#include <algorithm>
#include <limits>

namespace talus {
namespace {

/// Turns a box that is against the north wall until it faces that way.
Box facing_that_way(Box box, int facing) {
    if (!is_positive(facing))
        box = {{box.min.x, box.min.y, texels_a_side - box.max.z},
               {box.max.x, box.max.y, texels_a_side - box.min.z}};
    if (axis_of(facing) == 0) {
        std::swap(box.min.x, box.min.z);
        std::swap(box.max.x, box.max.z);
    }
    return box;
}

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

TorchBoxes torch_boxes(int facing) {
    if (facing == up) {
        return {{{{7, 0, 7}, {9, 6, 9}},
                 {{7, 6, 7}, {9, 9, 9}},
                 {{6, 9, 6}, {10, 13, 10}},
                 {{7, 13, 7}, {9, 15, 9}}}};
    }
    // It leans out in steps. Its flame is as high as a standing one's, so one texture serves both.
    TorchBoxes boxes{{{{7, 2, 0}, {9, 6, 2}},
                      {{7, 6, 1}, {9, 9, 3}},
                      {{6, 9, 1}, {10, 13, 5}},
                      {{7, 13, 2}, {9, 15, 4}}}};
    for (Box& box : boxes) box = facing_that_way(box, facing);
    return boxes;
}

Bounds bounds_of_texels(const Box& texels) {
    return {to_vec3d(texels.min) * (1.0 / texels_a_side),
            to_vec3d(texels.max) * (1.0 / texels_a_side)};
}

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
