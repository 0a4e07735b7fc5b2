// What follows from a write at once, in the same transaction: things of two blocks stay whole,
// fences and stairs fit their neighbours, and the game is told of placing and breaking.
#pragma once

#include <absl/container/flat_hash_set.h>

#include "simulate/behaviours.hpp"

namespace talus {

class Reactions {
public:
    Reactions(BlockRegistry& blocks, BlockReader& reader, Behaviours& behaviours)
        : blocks_(blocks), reader_(reader), draft_(reader.draft()), behaviours_(behaviours) {}

    /// Reacts to what the draft holds, and then to what that wrote, until nothing more follows.
    [[nodiscard]] Status run(std::uint32_t editor, ProgressFn advance);
    /// The same for a tick, which nothing can refuse: it only notes the first failure. A block
    /// that has fallen from one of those cells is neither broken nor placed.
    void run_after_tick(std::span<const BlockPos> fallen, Status& first_failure);
    /// For writes that restore or repeat a state, and so need no reaction: blocks that have ticks
    /// are due in that one.
    [[nodiscard]] Status restart_ticks(std::int64_t due);

private:
    struct Replacement {
        BlockPos position;
        BlockId before, after;
    };
    /// What has been written since the last round.
    struct Round {
        std::vector<SectionDelta> deltas;
        std::vector<Draft::Loss> losses;
        std::uint32_t editor;
        /// The place and the default state of each block that a body has taken or left.
        absl::flat_hash_set<std::array<int, 4>> moved = {};

        [[nodiscard]] bool has_written(BlockPos position) const;
    };
    /// The cells in and beside one delta whose shape depends on their neighbours.
    struct Heeders {
        std::vector<BlockPos> written, beside;
    };
    struct Tick {
        Status& first_failure;
        absl::flat_hash_set<std::array<int, 3>> fallen;

        [[nodiscard]] bool fell_from(BlockPos cell) const {
            return fallen.contains({cell.x, cell.y, cell.z});
        }
    };

    [[nodiscard]] bool heeds_neighbours(BlockId id) const;
    /// Whether a block stays as it is with nothing but its like, or nothing at all, beside it.
    [[nodiscard]] bool rests_among_its_like(BlockId id) const;
    [[nodiscard]] bool may_heed_neighbours(const SectionDelta& delta);
    Heeders find_heeders(const SectionDelta& delta, const Round& round);
    Status complete_pair(BlockPos position, const Round& round);
    Status drop_if_orphan(BlockPos position);
    Status fit(BlockPos position, bool only_if_loose);
    Status release_liquid(BlockPos position);
    Status keep_shapes(const SectionDelta& delta, const Round& round);
    /// The cells whose kind has changed to or from one with any behaviour.
    Result<std::vector<Replacement>> replacements(const SectionDelta& delta, bool needs_land);
    Status tell(Behaviours::Hook hook, BlockPos position, BlockId block, std::uint32_t editor);
    Status tell_game(const Replacement& replacement, const Round& round);
    Status tell_game(const Round& round, ProgressFn advance);

    BlockRegistry& blocks_;
    BlockReader& reader_;
    Draft& draft_;
    Behaviours& behaviours_;
    Tick* tick_ = nullptr;  ///< Set while reacting to one.
};

}  // namespace talus
