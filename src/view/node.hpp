#pragma once

#include <array>
#include <memory>

#include "mesh/column_mesh.hpp"
#include "terrain/column_cache.hpp"

namespace talus {

struct Node {
    enum class Shows : std::uint8_t { nothing, own_mesh, children };

    NodeKey key;
    std::array<std::unique_ptr<Node>, 4> children;  ///< By quarter. Null where nothing is wanted.
    bool split = false;

    /// All null in a node too coarse to be drawn, which only groups others.
    ColumnCache::Pins columns{};
    std::shared_ptr<const ColumnMesh> mesh;
    std::uint64_t mesh_version = 0;  ///< The tree's version when it got that mesh.
    Staleness stale;
    std::uint32_t revision = 0;  ///< Counts the times that `stale` has grown.
    Ticket job = no_ticket;
    /// An edit touched it. Its new mesh waits in `next_mesh` until all that the edit touched have
    /// one.
    bool held = false;
    std::shared_ptr<const ColumnMesh> next_mesh;

    // Its part in what is drawn.
    Shows shows = Shows::nothing;
    std::uint8_t skirts = 0;           ///< A bit for each of `wall_facings` that meets another LOD.
    Box bounds;                        ///< In blocks, around all that it shows.
    std::uint64_t bounds_version = 0;  ///< Of the mesh that they were fitted to, if its own.

    [[nodiscard]] bool has_cells() const { return columns[own_column] != nullptr; }
    [[nodiscard]] const ColumnSlot& column() const { return *columns[own_column]; }
    /// Where its cell (0, 0, 0) is drawn, in blocks.
    [[nodiscard]] BlockPos origin() const { return {key.min_x(), column().lift, key.min_z()}; }

    /// Horizontal distance to its nearest point.
    [[nodiscard]] double distance_from(Vec3d point) const {
        return horizontal_distance(key, point);
    }

    static double horizontal_distance(NodeKey key, Vec3d point) {
        const double dx =
            std::max({key.min_x() - point.x, point.x - key.min_x() - key.span(), 0.0});
        const double dz =
            std::max({key.min_z() - point.z, point.z - key.min_z() - key.span(), 0.0});
        return std::sqrt(dx * dx + dz * dz);
    }
};

}  // namespace talus
