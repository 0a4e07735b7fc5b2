#pragma once

#include <set>

#include "edit/history.hpp"
#include "edit/journal.hpp"
#include "simulate/timed_ticks.hpp"
#include "terrain/terrain.hpp"

namespace talus {

/// Time in a world: it follows the journal to learn what may move, and writes each tick's changes
/// into the open transaction. Only loaded columns are in memory. What the others have left to do is
/// among their records, so it is saved with their blocks and carries on when they are loaded.
class Simulation {
public:
    Simulation(BlockRegistry& blocks, BlockReader& reader, LightReader& light, EditLayer& edits,
               Terrain& terrain, Journal& journal, std::uint64_t seed);

    /// Catches up with the journal, and with the columns that have come and gone. It never reads
    /// the store.
    void follow_changes();
    /// For when blocks have been given other rules or handlers.
    void reindex_soon() { redefinitions_.reset(); }
    /// Takes a committed draft's scheduled ticks, whose columns are in memory.
    void schedule(std::span<const BlockPos> dropped, std::span<const ScheduledTick> ticks);
    /// Notes that any edited cell of a box, which lies within one column, may move.
    [[nodiscard]] Status note_motion(const Box& cells);

    struct Tick {
        std::vector<Consequence> consequences;
        std::vector<BlockPos> fallen;  ///< Where blocks have fallen from.
        Status first_failure;          ///< Of a handler or a read, which cost only its own writes.
    };
    /// Inside an open transaction, after `follow_changes`.
    [[nodiscard]] Tick tick();

    [[nodiscard]] std::int64_t now() const { return now_; }
    void set_clock(std::int64_t ticks) { now_ = ticks; }
    /// For a replica, which never ticks: changes then wake nothing.
    void stop() { is_stopped_ = true; }
    /// Where a column would have something to do if it were loaded.
    [[nodiscard]] Range restless_sections(NodeKey column, const NodeEdits& edits) const;
    /// Whether nothing that is loaded is falling or flowing, as of the last `follow_changes`.
    [[nodiscard]] bool is_at_rest() const { return regions_.empty(); }

    [[nodiscard]] Behaviours& behaviours() { return behaviours_; }

private:
    struct Region {
        TickRegion ticks;
        std::set<NodeKey> columns;  ///< Those with a record of motion.
    };

    [[nodiscard]] bool may_move_others(CellDelta cell) const;
    void follow(const SectionDelta& delta);
    void load(NodeKey column);
    void unload(NodeKey column);
    Status write_moves(std::span<const TickRegion::Move> moves, Tick& tick);

    BlockRegistry& blocks_;
    BlockReader& reader_;
    EditLayer& edits_;
    Terrain& terrain_;
    Journal& journal_;
    Journal::Cursor cursor_;
    Behaviours behaviours_;
    TimedTicks timed_;
    std::int64_t now_ = 0;
    bool is_stopped_ = false;
    std::optional<int> redefinitions_;  ///< The registry's, at the last indexing.
    absl::flat_hash_set<NodeKey> loaded_;
    std::map<NodeKey, Region> regions_;
};

/// A box as six numbers: its lowest x, y and z, then one past its highest. Empty unless that is
/// what the text is, and the box lies within one column.
std::optional<Box> parse_motion(std::string_view text);

}  // namespace talus
