#pragma once

#include <absl/container/flat_hash_set.h>

#include <deque>
#include <map>

#include "simulate/motion_rules.hpp"
#include "simulate/wake_list.hpp"

namespace talus {

class Behaviours;

/// Ticks have a budget for each square of 128 × 128 blocks, so that a flood in one place slows
/// nothing in another.
constexpr NodeKey region_of(NodeKey column) {
    return column.parent().parent();
}

/// Decides which cells of one region get a turn in each tick. It changes nothing itself.
class TickRegion {
public:
    // The budget of one tick. What a commit costs depends mostly on the sections that it spans.
    static constexpr int max_reads = 12'000;
    static constexpr std::size_t max_changes = 512;
    static constexpr std::size_t max_sections = 8;
    /// For each queue of cells. The overflow goes back to the WakeList.
    static constexpr std::size_t max_queued = 1 << 15;

    struct Move {
        BlockPos cell;
        Motion motion;
    };
    struct Outcome {
        std::vector<Move> moves;
        std::vector<BlockPos> told;  ///< Blocks that want to know of a changed neighbour.
    };
    struct Context {
        const BlockRegistry& blocks;
        const BlockReader& reader;
        EditLayer& edits;
        const Behaviours& behaviours;
        std::int64_t now;
    };

    /// One cell has changed. If `may_move_others` is false, its neighbours are only told.
    void wake(BlockPos cell, bool may_move_others);
    /// Any of the edited cells in a box may have.
    void wake(const Box& cells) { woken_.add(cells); }

    /// Appends what happens in this tick.
    [[nodiscard]] Status tick(const Context& context, Outcome& outcome);

    [[nodiscard]] bool is_at_rest() const {
        return woken_.size() + changed_.size() + stirred_.size() + flowing_.size() +
                   waiting_.size() + to_tell_.size() ==
               0;
    }

private:
    /// The soonest first, then first in, first out; and no cell twice.
    class Queue {
    public:
        /// False if it is full.
        bool push(BlockPos cell, std::int64_t due);
        BlockPos pop();
        [[nodiscard]] bool has_turn_due(std::int64_t now) const {
            return !turns_.empty() && turns_.begin()->first <= now;
        }
        [[nodiscard]] std::size_t size() const { return members_.size(); }

    private:
        std::map<std::int64_t, std::deque<BlockPos>> turns_;
        absl::flat_hash_set<std::array<int, 3>> members_;
    };
    class Turn;

    WakeList woken_;
    std::deque<std::pair<BlockPos, bool>> changed_;
    Queue stirred_;  ///< To be looked at as soon as may be.
    Queue flowing_;  ///< Found to be about to flow, which is slower.
    Queue waiting_;  ///< For land.
    Queue to_tell_;
};

}  // namespace talus
