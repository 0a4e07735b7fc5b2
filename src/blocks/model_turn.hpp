#pragma once

#include <array>
#include <cmath>

#include "core/coords.hpp"
#include "core/facing.hpp"

namespace talus {

/// The cube facing that a direction is closest to.
inline Facing nearest_facing(Vec3d direction) {
    int axis = 1;
    for (const int other : {0, 2}) {
        if (std::abs(direction[other]) > std::abs(direction[axis]) + 1e-9) axis = other;
    }
    return static_cast<Facing>(2 * axis + int{direction[axis] > 0});
}

/// A rotation of a block model, which is exact for quarter turns. Points are in sixteenths.
struct ModelTurn {
    std::array<Vec3d, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  ///< Where each axis goes.

    /// Right-handed.
    static ModelTurn about(int axis, double degrees) {
        ModelTurn turn;
        if (degrees == 0) return turn;
        double cosine = std::cos(degrees * radians_per_degree);
        double sine = std::sin(degrees * radians_per_degree);
        if (std::fmod(degrees, 90) == 0) {
            cosine = std::round(cosine);
            sine = std::round(sine);
        }
        const int first = (axis + 1) % 3, second = (axis + 2) % 3;
        turn.axes[first][first] = turn.axes[second][second] = cosine;
        turn.axes[first][second] = sine;
        turn.axes[second][first] = -sine;
        return turn;
    }
    /// As BlockModel's `x` and `y`.
    static ModelTurn of_model(double x, double y) { return about(0, -x).then(about(1, -y)); }
    /// Takes north to that facing.
    static ModelTurn towards(Facing facing) {
        constexpr std::array<double, cube_facings> x{0, 0, 90, 270, 0, 0}, y{270, 90, 0, 0, 0, 180};
        return of_model(x[facing], y[facing]);
    }

    [[nodiscard]] ModelTurn then(const ModelTurn& next) const {
        return {{next.direction(axes[0]), next.direction(axes[1]), next.direction(axes[2])}};
    }
    [[nodiscard]] Vec3d direction(Vec3d v) const {
        const auto& [x, y, z] = axes;
        return {x.x * v.x + y.x * v.y + z.x * v.z, x.y * v.x + y.y * v.y + z.y * v.z,
                x.z * v.x + y.z * v.y + z.z * v.z};
    }
    /// About the middle of the cell.
    [[nodiscard]] Vec3d point(Vec3d p) const {
        return direction({p.x - 8, p.y - 8, p.z - 8}) + Vec3d{8, 8, 8};
    }
    [[nodiscard]] Facing side(int facing) const {
        return nearest_facing(axes[axis_of(facing)] * (is_positive(facing) ? 1 : -1));
    }
};

}  // namespace talus
