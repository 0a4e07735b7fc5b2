#include "bodies/grid_collider.hpp"

#include <limits>

#include "physics/bounds.hpp"

namespace talus {
namespace {

constexpr double endless_time = std::numeric_limits<double>::infinity();
/// A motion that is no faster than this along an axis is across it.
constexpr double no_speed = 1e-14;

}  // namespace

GridCollider::GridCollider(const BlockGrid& grid, const BlockRegistry& blocks, const Affine& pose,
                           const Affine& probe_axes)
    : grid_(&grid),
      blocks_(&blocks),
      pose_(pose),
      inverse_(unturned(pose)),
      probe_in_grid_{(inverse_ * probe_axes).axes, {}} {
    const Affine own;
    for (const Vec3d axis : own.axes) add_axis(axis);
    for (const Vec3d axis : probe_in_grid_.axes) add_axis(axis);
    for (const Vec3d axis : own.axes) {
        for (const Vec3d other : probe_in_grid_.axes) add_axis(cross(axis, other));
    }
}

void GridCollider::add_axis(Vec3d along) {
    constexpr double parallel = 1e-7;
    if (length(along) < parallel) return;
    along = normalised(along);
    for (const Axis& axis : axes_) {
        if (length(cross(axis.along, along)) < parallel) return;
    }
    axes_.push_back({along, magnitudes(along), magnitudes(unturned(probe_in_grid_).turn(along))});
}

template <class Visit>
void GridCollider::for_each_pair(const Probe& probe, Vec3d motion, Visit visit) const {
    const Vec3d middle = local(probe.middle);
    const Bounds start = translated(probe_in_grid_ * Bounds{probe.half * -1, probe.half}, middle);
    const Bounds swept = shrunk(merged(start, translated(start, motion)), -skin);
    if (!meet(swept, bounds_of_cells(grown(grid_->box(), 2)))) return;
    const Box cells =
        intersection(cells_reaching(swept, blocks_->collision_extent()), grid_->box());
    for_each_cell(cells, [&](BlockPos cell) {
        const BlockId id = grid_->get(cell);
        if (id == air_id) return;
        for (const Bounds& part : blocks_->type(id).collision) {
            const Bounds box = translated(part, to_vec3d(cell));
            if (!overlap_in_plan(box, swept) || !overlap_along(box, swept, 1)) continue;
            const Probe solid(box);
            visit(Pair{middle - solid.middle, solid.half, probe.half, id});
        }
    });
}

bool GridCollider::overlaps(const Pair& pair, double tolerance) const {
    return std::ranges::all_of(axes_, [&](const Axis& axis) {
        return std::abs(dot(axis.along, pair.offset)) < pair.radius(axis) - tolerance;
    });
}

std::optional<Contact> GridCollider::first_contact(const Probe& probe, Vec3d motion) const {
    const Vec3d way = inverse_.turn(motion);
    std::optional<Contact> first;
    double first_entry = 0;
    // Boxes that are smaller by the skin decide whether and where it hits, so that it does not
    // catch on the seams of a floor. The true ones decide how far it gets.
    for_each_pair(probe, way, [&](const Pair& pair) {
        double entry = -endless_time;
        double exit = endless_time;
        Contact contact{0, {}, 0, pair.block};
        for (const Axis& axis : axes_) {
            const double velocity = dot(axis.along, way);
            const double speed = std::abs(velocity);
            const double side = velocity > 0 ? -1 : 1;
            const double distance = side * dot(axis.along, pair.offset);
            const double radius = pair.radius(axis) - skin;
            if (speed < no_speed) {
                if (std::abs(distance) >= radius) return;
                continue;
            }
            exit = std::min(exit, (distance + radius) / speed);
            if ((distance - radius) / speed <= entry) continue;
            entry = (distance - radius) / speed;
            const double gap = distance - radius - skin;
            contact = {gap > contact_skin ? gap / speed : 0, axis.along * side,
                       gap < -contact_skin ? -gap : 0, pair.block};
        }
        if (entry < 0 || entry >= exit || contact.share >= 1) return;
        if (first && std::pair(first->share, first_entry) <= std::pair(contact.share, entry))
            return;
        first = contact;
        first_entry = entry;
    });
    if (first) first->normal = pose_.turn(first->normal);
    return first;
}

std::optional<double> GridCollider::distance_out(Probe probe, Vec3d way, double most) const {
    const Vec3d local_way = inverse_.turn(way);
    for (double total = 0; total <= most;) {
        double further = 0;
        for_each_pair(probe, {}, [&](const Pair& pair) {
            if (!overlaps(pair, skin / 2)) return;
            double exit = endless_time;
            for (const Axis& axis : axes_) {
                const double velocity = dot(axis.along, local_way);
                if (std::abs(velocity) < no_speed) continue;
                const double edge = std::copysign(pair.radius(axis), velocity);
                exit = std::min(exit, (edge - dot(axis.along, pair.offset)) / velocity);
            }
            further = std::max(further, exit);
        });
        if (further == 0) return total;
        total += further;
        probe.middle = probe.middle + way * further;
    }
    return std::nullopt;
}

bool GridCollider::newly_overlaps(const Probe& probe, const GridCollider& before) const {
    const Vec3d shift = before.local(probe.middle) - local(probe.middle);
    bool found = false;
    for_each_pair(probe, {}, [&](Pair pair) {
        if (found || !overlaps(pair, skin / 2)) return;
        pair.offset = pair.offset + shift;
        found = !before.overlaps(pair, skin);
    });
    return found;
}

}  // namespace talus
