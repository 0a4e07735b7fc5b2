#include "bodies/driving.hpp"

#include <bit>

#include "bodies/grid_collider.hpp"
#include "core/error.hpp"
#include "entities/entity_tree.hpp"
#include "physics/bounds.hpp"

namespace talus {
namespace {

/// The land is gathered afresh for each stretch of this many blocks.
constexpr double drive_stretch = 2;
/// No point moves further between two tests of a turn. It is the thickness of a carpet.
constexpr double turn_step = 1.0 / 16;

/// The greatest rate, in radians, at which `interpolated` turns between two rotations.
double fastest_turn(const Transform& from, const Transform& to) {
    const Rotation a = interpolated(from, to, 0).rotation;
    const Rotation b = interpolated(from, to, 1).rotation;
    const double cosine = std::min(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w, 1.0);
    return 4 * std::sqrt((1 - cosine) / (1 + cosine));
}

/// One drive. It measures from the block at which the body began, so it rounds alike everywhere.
class GridDriver {
public:
    GridDriver(BlockReader& reader, const BlockRegistry& blocks, const BlockGrid& grid,
               const Transform& from)
        : reader_(reader), blocks_(blocks), grid_(grid), anchor_(block_at(from.position)) {
        result_.transform = {from.position - to_vec3d(anchor_), from.rotation};
    }

    Result<DriveResult> run(const Transform& to, bool pushes_off) {
        const Vec3d motion = to.position - to_vec3d(anchor_) - now().position;
        const Vec3d start = now().position + to_vec3d(anchor_);
        turn(to.rotation, pushes_off);
        move(motion);
        if (!status_) return fail(status_.error());
        const bool is_unhindered = result_.normal == Vec3d{};
        now().position = is_unhindered ? to.position : now().position + to_vec3d(anchor_);
        if (length(now().position - start) < 1e-12) now().position = start;
        return result_;
    }

private:
    Transform& now() { return result_.transform; }
    [[nodiscard]] GridCollider collider_at(const Transform& transform) const {
        return {grid_, blocks_, pose_of(transform), {}};
    }

    /// Adds the land's boxes in one brick, if any block of the body may be within `margin` of it.
    void gather_brick(const Section& section, BlockPos corner, const Affine& inverse,
                      double margin) {
        const Bounds& extent = blocks_.collision_extent();
        const auto is_close = [&](BlockPos cell, int size) {
            const Vec3d low = to_vec3d(cell - anchor_) - now().position;
            const Bounds reach{low + extent.min, low + extent.max + Vec3d{1, 1, 1} * (size - 1)};
            return grid_.may_have_blocks(cells_reaching(shrunk(inverse * reach, -margin), extent));
        };
        std::optional<bool> is_brick_close;
        section.for_each_part(corner & section_mask, [&](BrickMask cells, BlockId id) {
            const BlockType& type = blocks_.type(id);
            if (cells == 0 || !type.is_solid()) return;
            if (!is_brick_close) is_brick_close = is_close(corner, brick_size);
            for (; *is_brick_close && cells != 0; cells &= cells - 1) {
                const BlockPos cell = corner + brick_cell(std::countr_zero(cells));
                for (const Bounds& box : type.collision)
                    land_.emplace_back(translated(box, to_vec3d(cell - anchor_)));
            }
        });
    }

    /// The broad phase: finds the land's boxes that may be within `margin` of the body's.
    void gather(double margin) {
        land_.clear();
        const Bounds& extent = blocks_.collision_extent();
        const Bounds cells = bounds_of_cells(grid_.box());
        const Affine pose = pose_of(now());
        const Bounds around =
            pose * Bounds{cells.min + extent.min, cells.max + extent.max - Vec3d{1, 1, 1}};
        const Box box = intersection(
            moved(cells_reaching(shrunk(around, -margin), extent), anchor_), world_box);
        if (box.empty() || !status_) return;
        const Affine inverse = unturned(pose);
        status_ = for_each_column(box, no_progress, [&](const ColumnPart& part) {
            return reader_.column(part.key, part.sections()).map([&](const SharedColumn& column) {
                for (int y = part.sections().begin; y < part.sections().end; ++y) {
                    const Section& section = column->section(y);
                    if (section.is_uniform() && !blocks_.type(section.floor()).is_solid()) continue;
                    for_each_cell(coarsened(part.in_section(y), brick_shift), [&](BlockPos brick) {
                        gather_brick(section, part.corner(y) + brick * brick_size, inverse, margin);
                    });
                }
            });
        });
    }

    /// Takes a new rotation, unless that would put the body into the land.
    bool try_turn(const Transform& next) {
        if (!land_.empty()) {
            const GridCollider before = collider_at(now());
            const GridCollider after = collider_at(next);
            if (std::ranges::any_of(
                    land_, [&](const Probe& box) { return after.newly_overlaps(box, before); }))
                return false;
        }
        now().position = next.position;
        now().rotation = next.rotation;
        return true;
    }

    /// Takes a new rotation together with the least push, of up to `most`, that makes room for it.
    bool try_pushing_off(const Rotation& rotation, double most) {
        for (const double share : {0.25, 0.5, 1.0}) {
            for (const Vec3d way : {Vec3d{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
                if (!try_turn({now().position + way * (share * most), rotation})) continue;
                result_.stopped = true;
                result_.normal = way;
                return true;
            }
        }
        return false;
    }

    void turn(const Rotation& rotation, bool pushes_off) {
        if (rotation == now().rotation) return;
        const Transform from = now();
        const Transform to{from.position, rotation};
        const auto turned_by = [&](double share) { return interpolated(from, to, share).rotation; };
        const Bounds cells = bounds_of_cells(grown(grid_.box(), 1));
        const Bounds lengths{magnitudes(cells.min), magnitudes(cells.max)};
        const double radius = length(merged(lengths, {lengths.max, lengths.min}).max);
        const double arc = fastest_turn(from, to) * radius;
        const int steps = 1 + static_cast<int>(arc / turn_step);
        constexpr auto steps_a_stretch = static_cast<int>(drive_stretch / turn_step);
        for (int step = 0; step < steps; ++step) {
            if (step % steps_a_stretch == 0)
                gather((pushes_off ? 2 : 1) * std::min(arc, drive_stretch) + 0.01);
            const Rotation next = step + 1 == steps ? rotation : turned_by((step + 1.0) / steps);
            if (try_turn({now().position, next})) continue;
            if (pushes_off && try_pushing_off(next, arc / steps)) continue;
            // Bisection brings it up against what stopped it.
            double reached = step;
            for (int halvings = 1; halvings <= 6; ++halvings) {
                const double tried = reached + 1.0 / (1 << halvings);
                if (try_turn({now().position, turned_by(tried / steps)})) reached = tried;
            }
            result_.stopped = true;
            return;
        }
    }

    /// Collides and slides, among the boxes that have been gathered.
    void slide(Vec3d wanted) {
        constexpr int most_slides = 4;
        Vec3d motion = wanted;
        Vec3d last_normal;
        for (int leg = 0; leg < most_slides && dot(motion, wanted) > 1e-18; ++leg) {
            const GridCollider collider = collider_at(now());
            std::optional<Contact> first;
            for (const Probe& box : land_) {
                const auto contact = collider.first_contact(box, motion * -1);
                if (contact && (!first || contact->share < first->share)) first = contact;
            }
            if (!first) {
                now().position = now().position + motion;
                return;
            }
            const Vec3d normal = first->normal * -1;
            now().position = now().position + motion * first->share + normal * first->depth;
            result_.stopped = true;
            result_.normal = normal;
            motion = motion * (1 - first->share);
            motion = motion - normal * dot(motion, normal);
            if (dot(motion, last_normal) < 0) {
                const Vec3d crease = normalised(cross(normal, last_normal));
                motion = crease * dot(motion, crease);
            }
            last_normal = normal;
        }
    }

    void move(Vec3d motion) {
        if (motion == Vec3d{}) return;
        const int stretches = 1 + static_cast<int>(length(motion) / drive_stretch);
        const Vec3d stretch = motion * (1.0 / stretches);
        for (int i = 0; i < stretches; ++i) {
            const Vec3d before = now().position;
            gather(length(stretch) + 0.01);
            slide(stretch);
            if (now().position == before) return;
        }
    }

    BlockReader& reader_;
    const BlockRegistry& blocks_;
    const BlockGrid& grid_;
    BlockPos anchor_;
    DriveResult result_;
    std::vector<Probe> land_;
    Status status_;
};

}  // namespace

Result<DriveResult> drive_grid(BlockReader& reader, const BlockRegistry& blocks,
                               const BlockGrid& grid, const Transform& from, const Transform& to,
                               bool pushes_off) {
    if (grid.box().empty()) return DriveResult{to};
    return GridDriver(reader, blocks, grid, from).run(to, pushes_off);
}

}  // namespace talus
