// What a game's blocks do, and the data that each one carries.
//
//     must(talus::set_behaviour(world, bell, {
//         .on_use = [](const talus::BlockEvent& bell) {
//             return talus::schedule_tick(bell.world, bell.position, 20);
//         },
//         .on_tick = [](const talus::BlockEvent& bell) {
//             return talus::set_block_data(bell.world, bell.position, "rung");
//         }}));
//
// Call these on the world's thread, where the handlers run too. A handler runs inside a transaction
// (see Editor::transact), so it may read and edit the world, and what it does is all or nothing.
// Behaviour is not saved: set it each time that the world is opened, before the first tick.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <talus/world.hpp>

namespace talus {

/// Up to 1 MiB of a game's own bytes. They are loaded, saved, copied, pasted and undone with their
/// block, stay while it changes state, and go when it is replaced by another kind.
[[nodiscard]] Result<std::optional<std::string>> block_data(const World& world, BlockPos position);
/// An edit, like `World::set`. No value removes the data. Air cannot carry any.
[[nodiscard]] Status set_block_data(World& world, BlockPos position,
                                    std::optional<std::string> data);

/// The blocks that carry data in a box of up to 1,024 blocks across, as for finding signs. It never
/// waits: land that is not loaded is left out.
[[nodiscard]] Result<std::vector<BlockPos>> loaded_blocks_with_data(const World& world,
                                                                    const Box& box);

struct BlockEvent {
    World& world;
    BlockPos position;
    Block block;               ///< For `on_broken`, the one that was there.
    std::uint32_t editor = 0;  ///< Whose transaction it is; 0 in a tick.
    /// Only for `on_broken`: the data that the block carried.
    std::optional<std::string> lost_data = {};
};

using BlockHandler = std::function<Status(const BlockEvent&)>;

/// Any may be empty. They hold for every state of a block.
struct BlockBehaviour {
    /// An edit or a tick has put this kind of block where another was, or another where it was.
    /// These run before that is committed, as part of it, and their failure fails it. Undo, redo
    /// and `apply_changes` call neither: they give a restored block an `on_tick` instead.
    BlockHandler on_placed = {}, on_broken = {};
    /// By `use_block`, in place of what the block's `toggles` would do.
    BlockHandler on_use = {};

    // These run in `World::tick`, where the land is loaded. One that fails loses its own writes,
    // and the tick goes on, and reports the first failure.

    /// One of the six blocks that touch it has changed. After a large edit, or on loading, it may
    /// also be told when none has.
    BlockHandler on_neighbour_changed = {};
    BlockHandler on_tick = {};  ///< By `schedule_tick`.
    /// Only for blocks that an edit placed, so that visiting land never changes it. The moments
    /// depend only on the seed, the clock and the position.
    BlockHandler on_random_tick = {};
    double random_tick_seconds = 60;  ///< Between two, on average. At least 1.
};

/// Replaces whatever behaviour the block had.
[[nodiscard]] Status set_behaviour(World& world, Block block, BlockBehaviour behaviour);

/// Has the block's `on_tick` called in `ticks` ticks, at least 1, in place of any that it was
/// waiting for. It is saved, and is dropped if the block is replaced. A tick is late if its land is
/// not loaded, or if over 1,024 are due within 128 × 128 blocks.
[[nodiscard]] Status schedule_tick(World& world, BlockPos position, int ticks);

/// Does what a right click does, such as opening a door. False if the block has no use. Outside a
/// transaction it is no step of undo.
[[nodiscard]] Result<bool> use_block(World& world, BlockPos position);

}  // namespace talus
