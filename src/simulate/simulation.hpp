#pragma once

#include <absl/container/flat_hash_set.h>

#include <deque>

#include "simulate/motion_rules.hpp"
#include "simulate/wake_list.hpp"

namespace talus {

struct CellChange {
    BlockPos cell;
    BlockId block;
    /// Unlike a flow, it would not go back by itself if the edit that led to it were undone.
    bool is_lasting;
};

/// Decides which cells get a turn in each tick. It changes nothing itself.
class Simulation {
public:
    static constexpr int ticks_per_flow = 5;
    // The budget of one tick. What a commit costs depends mostly on the sections that it spans.
    static constexpr int max_reads = 12'000;
    static constexpr std::size_t max_changes = 512;
    static constexpr int max_sections = 4;
    /// For each queue of cells. The overflow goes back to the WakeList.
    static constexpr std::size_t max_queued = 1 << 15;

    Simulation(const BlockRegistry& blocks, const BlockReader& reader, EditLayer& edits)
        : blocks_(blocks), reader_(reader), edits_(edits) {}

    /// For a box in which an edit has changed cells.
    void wake(const Box& changed) { woken_.add(changed); }
    /// The changes of the next tick, to be made in order.
    [[nodiscard]] Result<std::vector<CellChange>> tick();

    [[nodiscard]] bool is_at_rest() const {
        return woken_.size() + stirred_.size() + flowing_.size() + waiting_.size() == 0;
    }
    /// What is unfinished, for the file. Empty if at rest.
    [[nodiscard]] std::string to_record() const;
    void resume(std::string_view record) { woken_.add_record(record); }

private:
    /// First in, first out, and no cell twice.
    class Queue {
    public:
        struct Turn {
            BlockPos cell;
            std::int64_t due;
        };

        /// False if it is full.
        bool push(Turn turn);
        BlockPos pop();
        [[nodiscard]] bool has_turn_due(std::int64_t now) const {
            return !turns_.empty() && turns_.front().due <= now;
        }
        [[nodiscard]] std::size_t size() const { return turns_.size(); }
        [[nodiscard]] const std::deque<Turn>& turns() const { return turns_; }

    private:
        std::deque<Turn> turns_;
        absl::flat_hash_set<std::array<int, 3>> members_;
    };
    class Batch;

    void enqueue(Queue& queue, BlockPos cell, int delay);
    void take_turn(BlockPos cell, bool may_flow, MotionRules& rules, Batch& batch);
    void stir_around(BlockPos cell);
    Status search_woken(MotionRules& rules);
    void search_brick(BlockPos corner, BrickMask edited, MotionRules& rules);

    const BlockRegistry& blocks_;
    const BlockReader& reader_;
    EditLayer& edits_;
    std::int64_t now_ = 0;
    WakeList woken_;
    Queue stirred_;  ///< To be looked at as soon as may be.
    Queue flowing_;  ///< Found to be about to flow, which is slower.
    Queue waiting_;  ///< For land.
};

}  // namespace talus
