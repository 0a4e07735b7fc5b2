#include "physics/raycast.hpp"

#include <limits>

#include "blocks/shapes.hpp"
#include "core/error.hpp"
#include "physics/bounds.hpp"
#include "physics/cell_cache.hpp"

namespace talus {
namespace {

/// Grid traversal, after Amanatides and Woo (1987): the cells whose inside a ray passes through, in
/// order. Through an exact edge or corner it steps along all those axes at once.
class GridTraversal {
public:
    GridTraversal(Vec3d origin, Vec3d direction) : origin_(origin), direction_(direction) {
        for (int axis = 0; axis < 3; ++axis) {
            cell[axis] = floor_to_int(origin[axis]);
            if (direction[axis] == 0 || cell[axis] != origin[axis]) continue;
            // A ray that starts on a boundary starts in the cell that it is heading into.
            if (direction[axis] < 0) --cell[axis];
            if (normal == BlockPos{}) normal[axis] = -step(axis);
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

template <class Get>
class RayCaster {
public:
    RayCaster(Get cells, const BlockRegistry& blocks, const Ray& ray, Vec3d way)
        : cells_(cells), blocks_(blocks), ray_(ray), way_(way), walk_(ray.origin, way) {}

    std::optional<RayHit> run() {
        // Selection boxes stay in their cell, but collision boxes may reach in from a neighbour.
        const bool is_for_solids = ray_.targets == RayTargets::solids;
        const Box around =
            cells_reaching(unit_cube, is_for_solids ? blocks_.collision_extent() : unit_cube);
        for (; walk_.distance <= ray_.reach; walk_.advance()) {
            if (nearest_ && nearest_->distance <= walk_.distance) break;
            test_block({});
            for_each_cell(around, [&](BlockPos offset) {
                if (offset != BlockPos{}) test_block(offset);
            });
        }
        return nearest_;
    }

private:
    /// Tests those boxes of the block at an offset that reach into the current cell.
    void test_block(BlockPos offset) {
        const BlockPos cell = walk_.cell + offset;
        const BlockId id = cells_(cell);
        if (id == air_id) return;
        const BlockType& type = blocks_.type(id);
        if (type.liquid && ray_.targets == RayTargets::shapes) return;
        const Bounds current = translated(unit_cube, to_vec3d(offset) * -1);
        for (const Bounds& box :
             ray_.targets == RayTargets::solids ? type.collision : type.selection) {
            if (!overlap_in_plan(box, current) || !overlap_along(box, current, 1)) continue;
            if (box == unit_cube) {
                offer(cell, id, box, walk_.distance, walk_.normal);
            } else if (const auto entry =
                           first_crossing({&box, 1}, ray_.origin - to_vec3d(cell), way_)) {
                offer(cell, id, box, std::max(entry->distance, 0.0),
                      entry->distance < 0 ? BlockPos{} : normal_of(entry->face));
            }
        }
    }

    void offer(BlockPos cell, BlockId id, const Bounds& box, double distance, BlockPos normal) {
        if (distance > ray_.reach || (nearest_ && nearest_->distance <= distance)) return;
        Vec3d point = ray_.origin + way_ * distance;
        for (int axis = 0; axis < 3; ++axis) {
            if (normal[axis] != 0)
                point[axis] = cell[axis] + (normal[axis] > 0 ? box.max : box.min)[axis];
        }
        nearest_ = RayHit{cell, static_cast<Block>(id), normal, distance, point};
    }

    Get cells_;
    const BlockRegistry& blocks_;
    const Ray& ray_;
    Vec3d way_;
    GridTraversal walk_;
    std::optional<RayHit> nearest_;
};

}  // namespace

Status check_ray(const Ray& ray) {
    if (!is_near_world(ray.origin) || !is_finite(ray.direction))
        return fail("a ray must be numbers, and start in or near the world");
    if (!is_between(ray.reach, 0, max_travel))
        return fail("a ray's reach is {}, and must be from 0 to {}", ray.reach, max_travel);
    return {};
}

std::optional<RayHit> cast_ray(absl::FunctionRef<BlockId(BlockPos)> cells,
                               const BlockRegistry& blocks, const Ray& ray) {
    return RayCaster(cells, blocks, ray, ray.direction).run();
}

Result<std::optional<RayHit>> cast_ray(BlockReader& reader, const BlockRegistry& blocks,
                                       const Ray& ray) {
    if (const Status sound = check_ray(ray); !sound) return fail(sound.error());
    const Vec3d way = direction_of(ray.direction);
    if (way == Vec3d{}) return std::nullopt;
    CellCache<2> cells(reader);
    const auto get = [&](BlockPos cell) { return cells.get(cell); };
    const std::optional<RayHit> hit = RayCaster(get, blocks, ray, way).run();
    return cells.status().map([&] { return hit; });
}

}  // namespace talus
