#pragma once

#include <array>

#include "core/coords.hpp"

namespace talus {

struct Affine {
    std::array<Vec3d, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3d origin;

    /// The quaternion may have any length but 0.
    static Affine from(Vec3d position, std::array<double, 4> quaternion, Vec3d scale) {
        const auto [x, y, z, w] = quaternion;
        const Vec3d axis{x, y, z};
        const double twice = 2 / (dot(axis, axis) + w * w);
        Affine affine{.origin = position};
        for (int i = 0; i < 3; ++i) {
            const Vec3d v = affine.axes[i];
            affine.axes[i] = (v + cross(axis, cross(axis, v) + v * w) * twice) * scale[i];
        }
        return affine;
    }

    [[nodiscard]] Vec3d turn(Vec3d v) const {
        return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
    }
    [[nodiscard]] double determinant() const { return dot(axes[0], cross(axes[1], axes[2])); }

    friend Vec3d operator*(const Affine& affine, Vec3d point) {
        return affine.origin + affine.turn(point);
    }
    friend Affine operator*(const Affine& outer, const Affine& inner) {
        return {{outer.turn(inner.axes[0]), outer.turn(inner.axes[1]), outer.turn(inner.axes[2])},
                outer * inner.origin};
    }
    friend Bounds operator*(const Affine& affine, const Bounds& box) {
        const Vec3d half = (box.max - box.min) * 0.5;
        const Vec3d middle = affine * (box.min + half);
        Vec3d reach;
        for (int i = 0; i < 3; ++i) {
            const Vec3d axis = affine.axes[i];
            reach = reach + Vec3d{std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)} * half[i];
        }
        return {middle - reach, middle + reach};
    }
};

}  // namespace talus
