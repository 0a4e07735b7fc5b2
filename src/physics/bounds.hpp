// Arithmetic on axis-aligned boxes, and the limits that rays and sweeps share.
#pragma once

#include "core/coords.hpp"
#include "core/rounding.hpp"

namespace talus {

inline constexpr Bounds unit_cube{{0, 0, 0}, {1, 1, 1}};

/// An overlap smaller than this is only contact. It is several times a double's step at the world's
/// edge.
inline constexpr double contact_skin = 1e-6;

/// The longest ray or sweep.
inline constexpr double max_travel = 4096;

inline bool is_near_world(Vec3d point) {
    constexpr double limit = max_horizontal + 100'000.0;
    return is_finite(point) &&
           std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) <= limit;
}

constexpr Bounds translated(const Bounds& box, Vec3d by) {
    return {box.min + by, box.max + by};
}
constexpr Bounds shrunk(const Bounds& box, double by) {
    return {box.min + Vec3d{by, by, by}, box.max - Vec3d{by, by, by}};
}
constexpr Bounds merged(const Bounds& a, const Bounds& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

/// Strict: boxes that only touch do not overlap.
constexpr bool overlap_along(const Bounds& a, const Bounds& b, int axis) {
    return a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis];
}
constexpr bool overlap_in_plan(const Bounds& a, const Bounds& b) {
    return overlap_along(a, b, 0) && overlap_along(a, b, 2);
}

/// Boxes that only touch meet too.
constexpr bool meet(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// The cells in which a box within `extent`, measured from the cell's corner, can overlap `region`.
constexpr Box cells_reaching(const Bounds& region, const Bounds& extent) {
    const Vec3d low = region.min - extent.max;
    const Vec3d high = region.max - extent.min;
    return {{floor_to_int(low.x) + 1, floor_to_int(low.y) + 1, floor_to_int(low.z) + 1},
            {ceil_to_int(high.x), ceil_to_int(high.y), ceil_to_int(high.z)}};
}

}  // namespace talus
