// A pose is an Affine that only turns and moves.
#pragma once

#include <talus/entity.hpp>

#include "bodies/block_grid.hpp"
#include "core/affine.hpp"

namespace talus {

/// A body as physics sees it.
struct PosedGrid {
    Entity id;
    SharedGrid grid;
    Transform transform;  ///< In the world.
    Affine pose;          ///< The same.
    Affine previous;      ///< A tick before.
};

/// It leaves out the scale, which for a body is 1.
inline Affine pose_of(const Transform& transform) {
    const auto [x, y, z, w] = transform.rotation;
    return Affine::from(transform.position, {x, y, z, w}, {1, 1, 1});
}

constexpr Bounds bounds_of_cells(const Box& cells) {
    return {to_vec3d(cells.min), to_vec3d(cells.max)};
}

constexpr Vec3d magnitudes(Vec3d v) {
    return {std::max(v.x, -v.x), std::max(v.y, -v.y), std::max(v.z, -v.z)};
}

/// The inverse of its rotation, with no translation.
inline Affine unturned(const Affine& pose) {
    const auto& [x, y, z] = pose.axes;
    return {{{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}}, {}};
}

/// It subtracts before it turns, which keeps its precision far from the world's origin.
inline Vec3d local_point(const Affine& pose, Vec3d point) {
    return unturned(pose).turn(point - pose.origin);
}

/// The part of a rotation that is about the vertical: the twist of a swing-twist decomposition.
inline Affine yaw_of(const Affine& pose) {
    const Vec3d x = pose.axes[0];
    const Vec3d z = pose.axes[2];
    Vec3d right{x.x + z.z, 0, x.z - z.x};
    // Upside down, it has no twist of its own.
    if (length(right) < 1e-6) right = {x.x, 0, x.z};
    right = normalised(right);
    return {{right, Vec3d{0, 1, 0}, Vec3d{-right.z, 0, right.x}}, {}};
}

/// Of a yaw, in degrees, clockwise as seen from above.
inline double bearing_of(const Affine& yaw) {
    return std::atan2(yaw.axes[0].z, yaw.axes[0].x) / radians_per_degree;
}

}  // namespace talus
