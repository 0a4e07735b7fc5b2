#pragma once

#include <array>
#include <memory>

#include "mesh/column_mesh.hpp"
#include "terrain/column_cache.hpp"

namespace talus {

struct Node {
    enum class Shows : std::uint8_t { nothing, own_mesh, children };

    NodeKey key;
    Node* parent = nullptr;
    std::array<std::unique_ptr<Node>, 4> children;  ///< By quarter. Null where nothing is wanted.
    bool split = false;
    /// Its column and the eight around it, x fastest. All null in a node too coarse to be drawn,
    /// which only groups others.
    std::array<ColumnSlot*, 9> columns{};
    int viewer = 0;  ///< The nearest, when it was last refined.

    /// Dirty flags. Each is also set on every ancestor, so a walk skips what has neither.
    bool needs_refining = true, needs_showing = true;

    std::shared_ptr<const ColumnMesh> mesh;
    std::uint64_t mesh_version = 0;  ///< The tree's version when it got that mesh.
    Staleness stale;
    /// The first rises whenever `stale` grows. The second is what it was for the newest mesh.
    std::uint64_t revision = 0, meshed_revision = 0;
    Ticket job = no_ticket;
    /// An edit touched it. Its new mesh waits in `next_mesh` until all that the edit touched have
    /// one.
    bool held = false;
    std::shared_ptr<const ColumnMesh> next_mesh;

    // Its part in what is drawn.
    Shows shows = Shows::nothing;
    bool is_whole = false;    ///< It can be drawn without a hole.
    bool is_reached = false;  ///< Every ancestor shows its children.
    bool is_drawn = false;    ///< It is reached, and shows its own mesh.
    std::uint8_t skirts = 0;  ///< A bit for each of `skirt_facings` that meets another LOD.
    Box bounds;               ///< In blocks, around all that it shows.

    [[nodiscard]] bool has_cells() const { return columns[own_column] != nullptr; }
    [[nodiscard]] const ColumnSlot& column() const { return *columns[own_column]; }
    /// Where its cell (0, 0, 0) is drawn, in blocks.
    [[nodiscard]] BlockPos origin() const { return {key.min_x(), column().lift, key.min_z()}; }

    /// Horizontal distance to its nearest point.
    [[nodiscard]] double distance_from(Vec3d point) const {
        return horizontal_distance(key, point);
    }
};

}  // namespace talus
