// Box sweeps and other queries against the collision boxes of blocks.
#pragma once

#include "blocks/registry.hpp"
#include "physics/cell_cache.hpp"
#include "physics/obstacles.hpp"

namespace talus {

/// The world's blocks as obstacles. It caches what it reads, so it must not outlive an edit.
class BlockObstacles final : public Obstacles {
public:
    BlockObstacles(BlockReader& reader, const BlockRegistry& blocks)
        : cells_(reader), blocks_(blocks) {}

    [[nodiscard]] Sweep sweep(const Bounds& box, Vec3d motion) override;
    [[nodiscard]] std::optional<Bounds> overlapped(const Bounds& box) override;
    [[nodiscard]] std::optional<double> friction_under(const Bounds& box) override;
    [[nodiscard]] bool has_ladder(const Bounds& box) override;
    [[nodiscard]] std::optional<Vec3d> liquid_at(Vec3d point) override;

    /// The first failure to read. After one, no answer is to be trusted.
    [[nodiscard]] const Status& status() const { return cells_.status(); }

private:
    /// The broad phase: calls `visit(corner, type)` for each solid block whose boxes could overlap
    /// `region`. The region and the corner are measured from `origin`.
    template <class Visit>
    void for_each_solid(BlockPos origin, const Bounds& region, Visit visit);
    /// How far a box, measured from `origin`, gets of the `wanted` distance along an axis.
    template <int Axis>
    [[nodiscard]] double clip(BlockPos origin, const Bounds& box, double wanted);

    CellCache<2> cells_;
    const BlockRegistry& blocks_;
};

/// `World::sweep`, with its checks.
[[nodiscard]] Result<Sweep> sweep_box(BlockReader& reader, const BlockRegistry& blocks,
                                      const Bounds& box, Vec3d motion);

}  // namespace talus
