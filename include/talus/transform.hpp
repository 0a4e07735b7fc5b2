// Where a thing is, how it is turned, and how large it is.
//
//     const talus::Transform parked{{9, 64, 10}, talus::Rotation::about({0, 1, 0}, 90)};
//
// These are plain values, safe on any thread.
#pragma once

#include <talus/types.hpp>

namespace talus {

/// A quaternion. It need not have a length of 1.
struct Rotation {
    double x = 0, y = 0, z = 0, w = 1;

    /// Anticlockwise, as seen from where the axis points. Props refuse a turn about a zero axis.
    [[nodiscard]] static Rotation about(Vec3d axis, double degrees);
    /// `second`, and then `first`.
    friend Rotation operator*(const Rotation& first, const Rotation& second);
    friend Vec3d operator*(const Rotation& rotation, Vec3d point);
    friend bool operator==(const Rotation&, const Rotation&) = default;
};

/// Scales, then turns, then moves.
struct Transform {
    Vec3d position = {};
    Rotation rotation = {};
    double scale = 1;  ///< From 0.0001 to 10,000.

    friend bool operator==(const Transform&, const Transform&) = default;
};

}  // namespace talus
