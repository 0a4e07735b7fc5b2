#pragma once

#include <span>

#include "bodies/grid_collider.hpp"
#include "physics/obstacles.hpp"

namespace talus {

/// The land and some block bodies together, as the character controller meets them.
///
/// Its boxes are in a frame of its own, which is level and is turned as the ridden body is, so that
/// a deck is walked exactly as the land is. Against each body, and against the land, a box takes on
/// the yaw of that one. So it fits the same doors at any yaw, and a turning wall never pinches it.
class DeckObstacles final : public Obstacles {
public:
    /// `frame` is a yaw, and an origin at a height of 0. `ridden` is one of `bodies`, or null.
    DeckObstacles(Obstacles& land, const BlockRegistry& blocks, std::span<const PosedGrid> bodies,
                  const PosedGrid* ridden, const Affine& frame);

    [[nodiscard]] Sweep sweep(const Bounds& box, Vec3d motion) override;
    [[nodiscard]] std::optional<Bounds> overlapped(const Bounds& box) override;
    [[nodiscard]] std::optional<double> friction_under(const Bounds& box) override;
    [[nodiscard]] bool has_ladder(const Bounds& box) override;
    [[nodiscard]] std::optional<Vec3d> liquid_at(Vec3d point) override;

    /// Depenetration: the move that frees a box from the bodies that have run into it.
    [[nodiscard]] Vec3d way_out(const Bounds& box);
    /// The body that a box stands on. It is null on land, and the ridden one just past an edge.
    [[nodiscard]] const PosedGrid* floor_under(const Bounds& box);
    /// The body whose ladder is at a point, or null.
    [[nodiscard]] const PosedGrid* ladder_at(Vec3d point) const;
    /// Whether any sweep has met a wall that lies along neither of the frame's axes.
    [[nodiscard]] bool has_met_slanted_wall() const { return has_met_slanted_wall_; }

private:
    /// One sweep, so far.
    struct Passage {
        Bounds start;
        Sweep sweep = {};
        std::optional<Vec3d> floor = {};  ///< The normal of the body's slope that it is on.

        [[nodiscard]] Bounds box() const;
    };

    [[nodiscard]] Bounds in_world(const Bounds& box) const;
    [[nodiscard]] std::optional<Contact> first_contact(const Bounds& box, Vec3d motion) const;
    [[nodiscard]] const BlockType& block_at_point(const GridCollider& body, Vec3d point) const;
    /// `blocked` is along the world's axes.
    Sweep sweep_land(const Bounds& box, Vec3d motion);
    void note_wall(Passage& passage, Vec3d normal);
    void cross_land(Passage& passage, Vec3d motion);
    /// Goes as far as the first body, and leaves the rest of the motion.
    std::optional<Vec3d> advance(Passage& passage, Vec3d& motion);
    void move_vertically(Passage& passage, double rise);
    void move_across(Passage& passage, Vec3d wanted);
    Vec3d way_out_of(std::size_t body, const Bounds& box);

    Obstacles& land_;
    const BlockRegistry& blocks_;
    std::span<const PosedGrid> bodies_;
    const PosedGrid* ridden_;
    Affine frame_, inverse_;
    std::vector<GridCollider> colliders_;  ///< One for each body.
    bool has_met_slanted_wall_ = false;
};

}  // namespace talus
