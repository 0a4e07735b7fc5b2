#include "physics/collision.hpp"

#include <limits>

#include "blocks/shapes.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

constexpr double max_travel = 4096;
constexpr double max_box_side = 64;
/// Overlaps smaller than this do not count. It is several times a double's step at the world's
/// edge.
constexpr double skin = 1e-6;

bool is_near_world(Vec3d point) {
    constexpr double limit = max_horizontal + 100'000.0;
    return is_finite(point) &&
           std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) <= limit;
}

int floor_of(double value) {
    return static_cast<int>(std::floor(value));
}

/// The cells that a ray passes through the inside of, in order. Through an exact edge or corner it
/// steps along all those axes at once.
class RayWalk {
public:
    RayWalk(Vec3d origin, Vec3d direction) : origin_(origin), direction_(direction) {
        for (int axis = 0; axis < 3; ++axis) {
            cell[axis] = floor_of(origin[axis]);
            // On a boundary and heading down, it starts in the lower cell.
            if (direction[axis] < 0 && cell[axis] == origin[axis]) --cell[axis];
            const bool on_boundary =
                direction[axis] != 0 && std::floor(origin[axis]) == origin[axis];
            if (on_boundary && normal == BlockPos{}) normal[axis] = -step(axis);
        }
    }

    void advance() {
        const Vec3d exits{exit(0), exit(1), exit(2)};
        distance = std::min({exits.x, exits.y, exits.z});
        for (int axis = 2; axis >= 0; --axis) {
            if (exits[axis] != distance) continue;
            cell[axis] += step(axis);
            normal = {};
            normal[axis] = -step(axis);
        }
    }

    BlockPos cell, normal;
    double distance = 0;

private:
    [[nodiscard]] int step(int axis) const { return direction_[axis] > 0 ? 1 : -1; }
    [[nodiscard]] double exit(int axis) const {
        if (direction_[axis] == 0) return std::numeric_limits<double>::infinity();
        return (cell[axis] + (direction_[axis] > 0 ? 1 : 0) - origin_[axis]) / direction_[axis];
    }

    Vec3d origin_, direction_;
};

/// Where a ray that has reached a block's cell meets its shape.
std::optional<RayHit> meet(const BlockType& type, const RayWalk& walk, Vec3d origin, Vec3d way) {
    RayHit hit{walk.cell, Block::air, walk.normal, walk.distance, {}};
    if (type.kind == BlockKind::shaped || type.kind == BlockKind::plant) {
        const auto entry = first_crossing(type.selection, origin - to_vec3d(walk.cell), way);
        if (!entry) return std::nullopt;
        hit.normal = entry->distance < 0 ? BlockPos{} : normal_of(entry->face);
        hit.distance = std::max(entry->distance, 0.0);
    }
    hit.point = origin + way * hit.distance;
    for (int axis = 0; axis < 3; ++axis) {
        if (hit.normal[axis] != 0)
            hit.point[axis] = std::round(hit.point[axis] * texels_a_side) / texels_a_side;
    }
    return hit;
}

bool overlap_along(const Bounds& a, const Bounds& b, int axis) {
    return a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis];
}

/// Whether a block has a face in `plane` that is in the way of a body, and is not in it already.
/// All are measured from the block's corner.
bool stops(const BlockType& type, const Bounds& body, int axis, double plane, bool forwards) {
    if (!type.is_solid()) return false;
    bool in_the_way = false;
    for (const Bounds& box : type.collision) {
        if (!overlap_along(box, body, (axis + 1) % 3) || !overlap_along(box, body, (axis + 2) % 3))
            continue;
        if (overlap_along(box, body, axis)) return false;
        in_the_way = in_the_way || (forwards ? box.min : box.max)[axis] == plane;
    }
    return in_the_way;
}

/// How far a box gets when asked to go `wanted` along an axis. Solid faces lie on a grid of half
/// blocks, and `wanted` is less than that, so only one plane can stop it.
Result<double> slide(BlockReader& reader, const BlockRegistry& blocks, Vec3d min, Vec3d max,
                     int axis, double wanted) {
    const Vec3d inset{skin, skin, skin};
    const Bounds body{min + inset, max - inset};
    const bool forwards = wanted > 0;
    const double plane =
        (forwards ? std::floor(2 * body.max[axis]) + 1 : std::floor(2 * body.min[axis])) / 2;
    const double gap = plane - (forwards ? max : min)[axis];
    if (forwards ? wanted <= gap : wanted >= gap) return wanted;

    Box cells = Box::spanning(block_at(body.min), block_at(body.max));
    cells.min[axis] = floor_of(plane + (forwards ? 0.25 : -0.25));
    cells.max[axis] = cells.min[axis] + 1;
    Result<bool> stopped = false;
    for_each_cell(cells, [&](BlockPos cell) {
        if (!stopped || *stopped) return;
        const Vec3d corner = to_vec3d(cell);
        stopped = reader.get(cell).map([&](BlockId id) {
            return stops(blocks.type(id), {body.min - corner, body.max - corner}, axis,
                         plane - corner[axis], forwards);
        });
    });
    return stopped.map([&](bool is_stopped) { return is_stopped ? gap : wanted; });
}

}  // namespace

Result<std::optional<RayHit>> cast_ray(BlockReader& reader, const BlockRegistry& blocks,
                                       const Ray& ray) {
    if (!is_near_world(ray.origin) || !is_finite(ray.direction))
        return fail("a ray must be numbers, and start in or near the world");
    if (std::isnan(ray.reach) || ray.reach < 0 || ray.reach > max_travel) {
        return fail("a ray's reach is {}, and must be from 0 to {}", ray.reach, max_travel);
    }
    const Vec3d way = direction_of(ray.direction);
    if (way == Vec3d{}) return std::nullopt;
    for (RayWalk walk(ray.origin, way); walk.distance <= ray.reach; walk.advance()) {
        const auto id = reader.get(walk.cell);
        if (!id) return fail(id.error());
        if (*id == air_id) continue;
        const BlockType& type = blocks.type(*id);
        if (type.liquid && ray.targets != RayTargets::all) continue;
        if (!type.is_solid() && ray.targets == RayTargets::solids) continue;
        if (auto hit = meet(type, walk, ray.origin, way); hit && hit->distance <= ray.reach) {
            hit->block = static_cast<Block>(*id);
            return hit;
        }
    }
    return std::nullopt;
}

Result<Sweep> sweep_box(BlockReader& reader, const BlockRegistry& blocks, const Bounds& box,
                        Vec3d motion) {
    const auto [min, max] = box;
    const Vec3d size = max - min;
    if (!is_near_world(min) || !is_near_world(max) || std::min({size.x, size.y, size.z}) < 0.001 ||
        std::max({size.x, size.y, size.z}) > max_box_side) {
        return fail("a moving box must be in or near the world, and from 0.001 to {} blocks a side",
                    max_box_side);
    }
    if (!is_finite(motion) || length(motion) > max_travel)
        return fail("a box may move up to {} blocks at once", max_travel);

    // In short steps, so that one axis at a time keeps close to the true path.
    const int steps = 1 + static_cast<int>(4 * length(motion));
    Sweep sweep{};
    for (int step = 1; step <= steps; ++step) {
        for (const int axis : {1, 0, 2}) {
            if (motion[axis] == 0) continue;
            const double wanted = motion[axis] / steps;
            const auto moved =
                slide(reader, blocks, min + sweep.moved, max + sweep.moved, axis, wanted);
            if (!moved) return fail(moved.error());
            if (*moved != wanted) sweep.blocked[axis] = wanted > 0 ? 1 : -1;
            const double unhindered = motion[axis] * (static_cast<double>(step) / steps);
            sweep.moved[axis] = sweep.blocked[axis] == 0 ? unhindered : sweep.moved[axis] + *moved;
        }
    }
    return sweep;
}

}  // namespace talus
