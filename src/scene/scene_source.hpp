#pragma once

#include "blocks/registry.hpp"
#include "bodies/body_meshes.hpp"
#include "entities/prop_index.hpp"
#include "view/quadtree.hpp"

namespace talus {

/// The parts of a world that a frame is extracted from. Extraction only reads them.
struct SceneSource {
    const BlockRegistry& blocks;
    const Quadtree& tree;
    const PropIndex& props;
    std::uint64_t revision;  ///< Changes with every edit.
    std::span<const PlacedBody> bodies = {};

    /// Nothing if that place is not resident at LOD 0.
    [[nodiscard]] std::optional<BlockId> block(BlockPos position) const {
        if (!world_box.contains(position)) return std::nullopt;
        const ColumnSlot* slot = tree.columns().find(node_at(position));
        const int section = position.y >> section_shift;
        if (slot == nullptr || !slot->is_true({section, section + 1})) return std::nullopt;
        return slot->cells->get(position);
    }
};

}  // namespace talus
