#include "physics/block_obstacles.hpp"

#include "core/error.hpp"
#include "physics/bounds.hpp"

namespace talus {
namespace {

/// The distance that a body may go before it meets a block, up to `allowed`. A block that the body
/// overlaps already does not stop it. The body is measured from the block's corner.
template <int Axis>
double clip_by_block(const BlockType& type, const Bounds& body, bool forwards, double allowed) {
    const Bounds core = shrunk(body, contact_skin);
    double nearest = allowed;
    for (const Bounds& box : type.collision) {
        if (!overlap_along(box, core, (Axis + 1) % 3) || !overlap_along(box, core, (Axis + 2) % 3))
            continue;
        if (overlap_along(box, core, Axis)) return allowed;
        if (forwards && box.min[Axis] >= core.max[Axis])
            nearest = std::min(nearest, box.min[Axis] - body.max[Axis]);
        if (!forwards && box.max[Axis] <= core.min[Axis])
            nearest = std::max(nearest, box.max[Axis] - body.min[Axis]);
    }
    return nearest;
}

/// The source of the liquid in a block's cell, or air.
BlockId liquid_in(const BlockType& type) {
    return type.liquid ? type.base : type.holds;
}

}  // namespace

template <class Visit>
[[gnu::flatten]] void BlockObstacles::for_each_solid(BlockPos origin, const Bounds& region,
                                                     Visit visit) {
    for_each_cell(cells_reaching(region, blocks_.collision_extent()), [&](BlockPos cell) {
        const BlockId id = cells_.get(origin + cell);
        if (id == air_id) return;
        const BlockType& type = blocks_.type(id);
        // Most are the ground underfoot, which is read only in case it is a fence.
        if (std::ranges::any_of(type.collision, [&](const Bounds& box) {
                return cell.y + box.max.y > region.min.y;
            }))
            visit(to_vec3d(cell), type);
    });
}

template <int Axis>
double BlockObstacles::clip(BlockPos origin, const Bounds& box, double wanted) {
    const bool forwards = wanted > 0;
    // Only the slab that the leading face passes through can hold anything new.
    Bounds slab = shrunk(box, contact_skin);
    slab.min[Axis] = forwards ? box.max[Axis] - 2 * contact_skin : box.min[Axis] + wanted;
    slab.max[Axis] = forwards ? box.max[Axis] + wanted : box.min[Axis] + 2 * contact_skin;
    double allowed = wanted;
    for_each_solid(origin, slab, [&](Vec3d corner, const BlockType& type) {
        allowed = clip_by_block<Axis>(type, translated(box, corner * -1), forwards, allowed);
    });
    return allowed;
}

Sweep BlockObstacles::sweep(const Bounds& box, Vec3d motion) {
    // A sweep works from a cell near its box, so that it rounds alike everywhere in the world.
    const BlockPos origin = cell_holding(box.min);
    const Bounds local = translated(box, to_vec3d(origin) * -1);
    // Each axis is clipped in turn. Short substeps keep that close to the straight path.
    const int substeps = 1 + static_cast<int>(4 * length(motion));
    Sweep sweep{};
    for (int substep = 1; substep <= substeps; ++substep) {
        const auto advance = [&]<int Axis>(std::integral_constant<int, Axis> /*axis*/) {
            if (motion[Axis] == 0) return;
            const double wanted = motion[Axis] / substeps;
            const double allowed = clip<Axis>(origin, translated(local, sweep.moved), wanted);
            if (allowed != wanted) sweep.blocked[Axis] = wanted > 0 ? 1 : -1;
            const double unhindered = motion[Axis] * (static_cast<double>(substep) / substeps);
            sweep.moved[Axis] = sweep.blocked[Axis] == 0 ? unhindered : sweep.moved[Axis] + allowed;
        };
        advance(std::integral_constant<int, 1>());
        advance(std::integral_constant<int, 0>());
        advance(std::integral_constant<int, 2>());
    }
    return sweep;
}

std::optional<Bounds> BlockObstacles::overlapped(const Bounds& box) {
    std::optional<Bounds> around;
    for_each_solid({}, box, [&](Vec3d corner, const BlockType& type) {
        for (const Bounds& part : type.collision) {
            const Bounds solid = translated(part, corner);
            if (overlap_in_plan(solid, box) && overlap_along(solid, box, 1))
                around = merged(around.value_or(solid), solid);
        }
    });
    return around;
}

std::optional<double> BlockObstacles::friction_under(const Bounds& box) {
    const Vec3d middle = (box.min + box.max) * 0.5;
    const BlockPos under = cell_holding({middle.x, box.min.y - 0.5, middle.z});
    if (const BlockType& type = blocks_.type(cells_.get(under));
        type.has_full_face(up) && std::abs(under.y + 1 - box.min.y) <= contact_skin)
        return type.friction;

    Bounds sole = shrunk(box, contact_skin);
    sole.min.y = box.min.y - 2 * contact_skin;
    sole.max.y = box.min.y;
    std::optional<double> friction;
    for_each_solid({}, sole, [&](Vec3d corner, const BlockType& type) {
        for (const Bounds& part : type.collision) {
            if (std::abs(corner.y + part.max.y - box.min.y) <= contact_skin &&
                overlap_in_plan(translated(part, corner), sole))
                friction = std::max(friction.value_or(0), type.friction);
        }
    });
    return friction;
}

bool BlockObstacles::has_ladder(const Bounds& box) {
    bool found = false;
    for_each_cell(Box::spanning(cell_holding(box.min), cell_holding(box.max)), [&](BlockPos cell) {
        found = found || blocks_.type(cells_.get(cell)).climbable;
    });
    return found;
}

std::optional<Vec3d> BlockObstacles::liquid_at(Vec3d point) {
    const BlockPos cell = cell_holding(point);
    const BlockType& own = blocks_.type(cells_.get(cell));
    const BlockId liquid = liquid_in(own);
    if (liquid == air_id) return std::nullopt;

    // A liquid flows down the gradient of its surface, so a lake is still.
    Vec3d flow{0, own.falling ? -1.0 : 0.0, 0};
    for (const Facing side : compass) {
        const BlockType& other = blocks_.type(cells_.get(cell + normal_of(side)));
        if (liquid_in(other) == liquid)
            flow = flow + to_vec3d(normal_of(side)) * (own.liquid_height() - other.liquid_height());
    }
    return normalised(flow) * blocks_.type(liquid).desc->flow.push;
}

Result<Sweep> sweep_box(BlockReader& reader, const BlockRegistry& blocks, const Bounds& box,
                        Vec3d motion) {
    constexpr double longest_side = 64;
    const Vec3d size = box.max - box.min;
    if (!is_near_world(box.min) || !is_near_world(box.max) ||
        std::min({size.x, size.y, size.z}) < 0.001 ||
        std::max({size.x, size.y, size.z}) > longest_side) {
        return fail("a moving box must be in or near the world, and from 0.001 to {} blocks a side",
                    longest_side);
    }
    if (!is_finite(motion) || length(motion) > max_travel)
        return fail("a box may move up to {} blocks at once", max_travel);
    BlockObstacles obstacles(reader, blocks);
    const Sweep sweep = obstacles.sweep(box, motion);
    return obstacles.status().map([&] { return sweep; });
}

}  // namespace talus
