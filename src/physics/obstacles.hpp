// All that the character controller knows of its surroundings.
#pragma once

#include <optional>
#include <talus/world.hpp>

namespace talus {

/// Things that stop, hold or carry a body. Boxes and points are in the world's frame.
class Obstacles {
public:
    virtual ~Obstacles() = default;

    /// Collides and slides, as `World::sweep` does.
    [[nodiscard]] virtual Sweep sweep(const Bounds& box, Vec3d motion) = 0;
    /// The box around every solid that a box overlaps, if there is any.
    [[nodiscard]] virtual std::optional<Bounds> overlapped(const Bounds& box) = 0;
    /// The friction of the floor under a box's middle, or else the highest of what it rests on.
    [[nodiscard]] virtual std::optional<double> friction_under(const Bounds& box) = 0;
    /// Whether something climbable lies in a box, which may be flat.
    [[nodiscard]] virtual bool has_ladder(const Bounds& box) = 0;
    /// The velocity of the liquid at a point, if there is one.
    [[nodiscard]] virtual std::optional<Vec3d> liquid_at(Vec3d point) = 0;
};

}  // namespace talus
