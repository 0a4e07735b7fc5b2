// Giving the ids of plain colours that have been erased to new ones, when the registry is full.
#include "world/world_state.hpp"

namespace talus {
namespace {

using IdSet = std::bitset<1 << 16>;

/// The ids in the world itself. Empty if the store cannot say.
std::optional<IdSet> ids_in_world(WorldState& world) {
    IdSet used = world.lent;
    const auto note_column = [&](const Column& column) {
        for (const Column::Run& run : column.runs())
            run.section.for_each_id([&](BlockId id) { used[id] = true; });
    };
    world.reader.draft().for_each_id([&](BlockId id) { used[id] = true; });
    // What the saver has not been given yet is all in memory.
    if (world.archive) {
        if (world.saver() == nullptr || !world.saver()->flush()) return std::nullopt;
        const auto stored = world.archive->blocks_in_use();
        if (!stored) return std::nullopt;
        for (const BlockId id : *stored) used[id] = true;
    }
    world.edits.for_each_column(note_column);
    world.bodies.grids.for_each_id([&](BlockId id) { used[id] = true; });
    for (const auto& weak : world.clipboards) {
        const auto region = weak.lock();
        if (!region) continue;
        for (const auto& [key, column] : region->columns) note_column(*column);
    }
    world.journal.for_each_alive([&](const Commit& commit) {
        for (const SectionDelta& delta : commit.sections)
            delta.for_each_id([&](BlockId id) { used[id] = true; });
    });
    return used;
}

void release_colours(WorldState& world, const IdSet& used) {
    for (std::size_t index = 0; index < world.blocks.size(); ++index) {
        const auto id = static_cast<BlockId>(index);
        if (used[id] || !world.blocks.type(id).name.starts_with('#')) continue;
        world.blocks.release_colour(id);
        if (world.archive) world.archive->forget_block(id);
    }
}

}  // namespace

void make_room_for_colours(WorldState& world, std::size_t wanted, ForgetsUndo forgets) {
    if (world.blocks.room() >= wanted) return;
    if (!world.transactions.is_open()) world.transactions.publish();
    world.streamer.pause();
    const std::optional<IdSet> in_world = ids_in_world(world);
    if (!in_world) return;
    History& history = world.transactions.history();
    const auto held_with = [&](History::Steps steps) {
        IdSet used = *in_world;
        history.for_each_delta(steps, [&](const SectionDelta& delta) {
            delta.for_each_id([&](BlockId id) { used[id] = true; });
        });
        return used;
    };
    const IdSet at_least = held_with(History::Steps::nearest);
    for (;;) {
        const IdSet used = held_with(History::Steps::all);
        release_colours(world, used);
        // Steps are forgotten only if that would make the room.
        const std::size_t to_gain = (used & ~at_least).count();
        if (forgets == ForgetsUndo::no || world.blocks.room() >= wanted ||
            world.blocks.room() + to_gain < wanted || !history.forget_half())
            return;
    }
}

Result<BlockId> resolve_block(WorldState& world, std::string_view name) {
    auto id = world.blocks.resolve(name);
    if (id || id.error().code != ErrorCode::too_large) return id;
    make_room_for_colours(world, 1);
    return world.blocks.resolve(name);
}

}  // namespace talus
