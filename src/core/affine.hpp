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
        const double twice = 2 / (x * x + y * y + z * z + w * w);
        const auto turned = [&](Vec3d axis, Vec3d change) { return axis + change * twice; };
        return {{turned({1, 0, 0}, {-(y * y + z * z), x * y + z * w, x * z - y * w}) * scale.x,
                 turned({0, 1, 0}, {x * y - z * w, -(x * x + z * z), y * z + x * w}) * scale.y,
                 turned({0, 0, 1}, {x * z + y * w, y * z - x * w, -(x * x + y * y)}) * scale.z},
                position};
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
        const auto extent = [&](std::size_t i) {
            const auto [x, y, z] = affine.axes[i];
            return Vec3d{std::abs(x), std::abs(y), std::abs(z)};
        };
        const Vec3d reach = extent(0) * half.x + extent(1) * half.y + extent(2) * half.z;
        return {middle - reach, middle + reach};
    }
};

}  // namespace talus
