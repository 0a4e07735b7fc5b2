// Blocks' data, handlers, ticks and use.
#include <talus/behaviour.hpp>

#include "core/error.hpp"
#include "edit/column_parts.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// Reactions change the other half of a door, unless it is imported. Then the halves may differ in
/// other properties, which each keeps.
Status toggle_block(WorldState& world, Draft& draft, BlockPos position, BlockId id) {
    const BlockType& type = world.blocks.type(id);
    if (type.imported && type.other_half) {
        const BlockPos there = position + normal_of(type.other_half->side);
        const BlockType& other = world.blocks.type(world.reader.get(there).value_or(air_id));
        if (other.base == type.base && other.toggled &&
            other.property(type.desc->toggles) == type.property(type.desc->toggles)) {
            if (Status set = draft.set(there, *other.toggled); !set) return set;
        }
    }
    return draft.set(position, type.toggled.value_or(id));
}

}  // namespace

Result<std::optional<std::string>> block_data(const World& world, BlockPos position) {
    if (!world_box.contains(position)) return std::nullopt;
    return WorldState::of(world)->reader.data_at(position);
}

Status set_block_data(World& world, BlockPos position, std::optional<std::string> data) {
    if (!world_box.contains(position)) return outside_the_world();
    WorldState& state = *WorldState::of(world);
    return state.edit([&](Draft& draft, ProgressFn /*advance*/) -> Status {
        const auto block = state.reader.get(position);
        if (!block) return fail(block.error());
        if (data && *block == air_id) {
            return fail("there is no block at {}, {}, {} to carry data", position.x, position.y,
                        position.z);
        }
        return draft.set_data(position, std::move(data));
    });
}

Result<std::vector<BlockPos>> loaded_blocks_with_data(const World& world, const Box& box) {
    const Box inside = intersection(box, world_box);
    std::vector<BlockPos> places;
    if (inside.empty()) return places;
    if (std::max(inside.max.x - inside.min.x, inside.max.z - inside.min.z) > 1'024)
        return fail(ErrorCode::too_large, "that box may be up to 1,024 blocks across");
    BlockReader& reader = WorldState::of(world)->reader;
    const Status read = for_each_column(inside, no_progress, [&](const ColumnPart& part) -> Status {
        const Box cells = moved(part.cells, part.corner(0));
        if (!reader.peek({cells.min.x, max_vertical, cells.min.z})) return {};
        return reader.data(cells).map([&](const BlockDataList& data) {
            for (const auto& [position, value] : data) places.push_back(position);
        });
    });
    return read.map([&] { return std::move(places); });
}

Status set_behaviour(World& world, Block block, BlockBehaviour behaviour) {
    WorldState& state = *WorldState::of(world);
    const auto id = state.id_of(block);
    if (!id) return fail(id.error());
    if (*id == air_id) return fail("air cannot have a behaviour");
    if (!is_between(behaviour.random_tick_seconds, 1, 1e9)) {
        return fail("random ticks must be at least a second apart, not {}",
                    behaviour.random_tick_seconds);
    }
    state.simulation.behaviours().set(*id, std::move(behaviour));
    state.simulation.reindex_soon();
    state.ticking_places.look_again();
    return {};
}

Status schedule_tick(World& world, BlockPos position, int ticks) {
    if (!world_box.contains(position)) return outside_the_world();
    if (ticks < 1) return fail("a block's tick must be at least 1 tick away, not {}", ticks);
    WorldState& state = *WorldState::of(world);
    state.ticking_places.look_again();
    return state.edit(
        [&](Draft& draft, ProgressFn /*advance*/) {
            return draft.schedule({position, state.simulation.now() + ticks});
        },
        {.role = History::passes});
}

Result<bool> use_block(World& world, BlockPos position) {
    WorldState& state = *WorldState::of(world);
    const auto id = state.reader.get(position);
    if (!id) return fail(id.error());
    Behaviours& behaviours = state.simulation.behaviours();
    const bool has_handler = behaviours.has(*id, &BlockBehaviour::on_use);
    const std::optional<BlockId> toggled = state.blocks.type(*id).toggled;
    if (!has_handler && !toggled) return false;
    const Status used = state.edit(
        [&](Draft& draft, ProgressFn /*advance*/) {
            if (!has_handler) return toggle_block(state, draft, position, *id);
            return behaviours.call(&BlockBehaviour::on_use, position, *id,
                                   state.transactions.editor());
        },
        {.role = History::uses});
    if (!used) return fail(used.error());
    return true;
}

}  // namespace talus
