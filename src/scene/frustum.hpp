#pragma once

#include <array>
#include <optional>
#include <talus/camera.hpp>

#include "core/coords.hpp"

namespace talus {

/// A box measured from the camera.
struct Extent {
    Vec3d min, max;
};

/// The four sides of a view, and the plane through the eye, which rejects large boxes behind it
/// that no one side can. The view distance is a separate matter.
class Frustum {
public:
    /// A bit for each side that a box may still cross.
    using Sides = unsigned;
    static constexpr Sides all_sides = 31;

    Frustum(const Camera& camera, double aspect) {
        const double tan_y = std::tan(camera.fov * radians_per_degree / 2);
        const Vec3d forward = camera.forward();
        inwards_ = {forward * (tan_y * aspect) + camera.right(),
                    forward * (tan_y * aspect) - camera.right(), forward * tan_y + camera.up(),
                    forward * tan_y - camera.up(), forward};
    }

    /// Returns those of `sides` that the box crosses, or nothing if it is outside.
    [[nodiscard]] std::optional<Sides> test(const Extent& box, Sides sides) const {
        const Vec3d middle = (box.min + box.max) * 0.5;
        const Vec3d half = (box.max - box.min) * 0.5;
        for (std::size_t side = 0; side < inwards_.size(); ++side) {
            if ((sides >> side & 1) == 0) continue;
            const Vec3d normal = inwards_[side];
            const double depth = dot(middle, normal);
            const double radius =
                dot(half, {std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
            if (depth < -radius) return std::nullopt;
            if (depth > radius) sides &= ~(1U << side);
        }
        return sides;
    }

    /// If a box crosses the left side or the right but not both, the quarter of it that reaches
    /// furthest in, which that side therefore cannot reject. Otherwise -1.
    [[nodiscard]] int innermost_quarter(Sides crossed) const {
        const Sides upright = crossed & 3;
        if (upright != 1 && upright != 2) return -1;
        const Vec3d normal = inwards_[upright - 1];
        return int{normal.x > 0} | int{normal.z > 0} << 1;
    }

private:
    std::array<Vec3d, 5> inwards_;
};

}  // namespace talus
