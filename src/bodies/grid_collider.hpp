#pragma once

#include <absl/container/inlined_vector.h>

#include "bodies/pose.hpp"

namespace talus {

/// A box that is tested against a grid. Its axes are those that the collider was made for.
struct Probe {
    Vec3d middle, half;

    explicit Probe(const Bounds& box)
        : middle((box.min + box.max) * 0.5), half((box.max - box.min) * 0.5) {}
};

struct Contact {
    double share;  ///< Of the motion, before they touch.
    Vec3d normal;  ///< Out of the grid.
    double depth;  ///< How far rounding had sunk the probe in already.
    BlockId block;
};

/// Boxes against the collision boxes of a posed grid, by the separating axis theorem. All the boxes
/// on each side are parallel, so the 15 axes are found once, and are only 3 when the sides agree.
/// Give it places that are measured from somewhere near, so that it rounds alike everywhere.
class GridCollider {
public:
    /// Less overlap than this is only contact.
    static constexpr double skin = 2e-5;

    /// `probe_axes` turns every probe about its middle.
    GridCollider(const BlockGrid& grid, const BlockRegistry& blocks, const Affine& pose,
                 const Affine& probe_axes);

    /// Boxes that the probe overlaps already do not stop it.
    [[nodiscard]] std::optional<Contact> first_contact(const Probe& probe, Vec3d motion) const;
    /// How far the probe must go along a unit vector to overlap nothing, if no further than `most`.
    [[nodiscard]] std::optional<double> distance_out(Probe probe, Vec3d way, double most) const;
    /// Whether it overlaps a box that it did not overlap where the same grid was `before`.
    [[nodiscard]] bool newly_overlaps(const Probe& probe, const GridCollider& before) const;

    [[nodiscard]] const BlockGrid& grid() const { return *grid_; }
    [[nodiscard]] const Affine& pose() const { return pose_; }
    [[nodiscard]] Vec3d local(Vec3d point) const { return inverse_.turn(point - pose_.origin); }

private:
    /// In the grid's frame. The other two give a box's radius along it from its half sizes.
    struct Axis {
        Vec3d along, of_block, of_probe;
    };
    /// A probe and one collision box.
    struct Pair {
        Vec3d offset, block_half, probe_half;
        BlockId block;

        [[nodiscard]] double radius(const Axis& axis) const {
            return dot(axis.of_block, block_half) + dot(axis.of_probe, probe_half);
        }
    };

    void add_axis(Vec3d along);
    /// The broad phase. `motion` is in the grid's frame.
    template <class Visit>
    void for_each_pair(const Probe& probe, Vec3d motion, Visit visit) const;
    [[nodiscard]] bool overlaps(const Pair& pair, double tolerance) const;

    const BlockGrid* grid_;
    const BlockRegistry* blocks_;
    Affine pose_, inverse_, probe_in_grid_;
    absl::InlinedVector<Axis, 15> axes_;
};

}  // namespace talus
