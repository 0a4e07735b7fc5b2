#pragma once

#include <span>

#include "physics/obstacles.hpp"

namespace talus {

/// Other bodies as obstacles, on top of the blocks. A body does not stop one that overlaps it
/// already, so those that are spawned together can walk apart.
class BodyObstacles final : public Obstacles {
public:
    BodyObstacles(Obstacles& blocks, std::span<const Bounds> bodies)
        : blocks_(blocks), bodies_(bodies) {}

    /// The same obstacles, by the shortest way.
    [[nodiscard]] Obstacles& or_only_blocks() { return bodies_.empty() ? blocks_ : *this; }

    [[nodiscard]] Sweep sweep(const Bounds& box, Vec3d motion) override;
    [[nodiscard]] std::optional<Bounds> overlapped(const Bounds& box) override {
        return blocks_.overlapped(box);
    }
    [[nodiscard]] std::optional<double> friction_under(const Bounds& box) override {
        return blocks_.friction_under(box);
    }
    [[nodiscard]] bool has_ladder(const Bounds& box) override { return blocks_.has_ladder(box); }
    [[nodiscard]] std::optional<Vec3d> liquid_at(Vec3d point) override {
        return blocks_.liquid_at(point);
    }

private:
    /// How far a box gets of the `wanted` distance along an axis.
    [[nodiscard]] double clip(const Bounds& box, int axis, double wanted) const;

    Obstacles& blocks_;
    std::span<const Bounds> bodies_;
};

}  // namespace talus
