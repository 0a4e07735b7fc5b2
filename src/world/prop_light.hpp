#pragma once

#include "world/world_state.hpp"

namespace talus {

/// Gives props the voxel light at their middles. Working out a section's light takes a while, so
/// unless it is `thorough` it does only a few, and the other props keep what they had until their
/// turn. Land that is not loaded in full is taken to be open to the sky.
inline void light_props(WorldState& world, std::span<const PlacedProp* const> props,
                        bool thorough) {
    const std::uint64_t stamp =
        1 + world.edits.revision() + static_cast<std::uint64_t>(world.blocks.redefinitions());
    int sections_left = thorough ? INT_MAX : 2;
    for (const PlacedProp* prop : props) {
        if (prop->light_stamp == stamp) continue;
        BlockPos cell = block_at((prop->bounds.min + prop->bounds.max) * 0.5);
        auto block = world.reader.peek(cell);
        if (block && (world.blocks.optics()[*block].flags & Optics::blocks) != 0) {
            cell.y = std::max(cell.y + 1, block_at(prop->bounds.max).y);
            block = world.reader.peek(cell);
        }
        if (!block || (!world.light.is_ready(cell) && sections_left-- <= 0)) continue;
        prop->light = world.light.get(cell).value_or(prop->light);
        prop->light_stamp = stamp;
    }
}

}  // namespace talus
