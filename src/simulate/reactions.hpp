// What follows from a write at once, in the same transaction: things of two blocks stay whole,
// fences and stairs fit their neighbours, and the game is told of placing and breaking.
#pragma once

#include "simulate/behaviours.hpp"

namespace talus {

class Reactions {
public:
    Reactions(const BlockRegistry& blocks, BlockReader& reader, Behaviours& behaviours)
        : blocks_(blocks), reader_(reader), draft_(reader.draft()), behaviours_(behaviours) {}

    /// Reacts to what the draft holds, and then to what that wrote, until nothing more follows.
    [[nodiscard]] Status run(std::uint32_t editor);
    /// The same for a tick, which nothing can refuse: it only notes the first failure.
    void run_to_the_end(Status& first_failure);
    /// For writes that restore or repeat a state, and so need no reaction: blocks that have ticks
    /// are due in that one.
    [[nodiscard]] Status restart_ticks(std::int64_t due);

private:
    struct Replacement {
        BlockPos position;
        BlockId before, after;
    };
    /// The cells that one round has to look at.
    struct Round {
        std::vector<SectionDelta> deltas;
        std::vector<BlockPos> written = {}, beside = {};

        [[nodiscard]] bool has_written(BlockPos position) const;
    };

    [[nodiscard]] bool heeds_neighbours(BlockId id) const;
    [[nodiscard]] bool may_heed_neighbours(const SectionDelta& delta);
    void find_heeders(const SectionDelta& delta, Round& round);
    Status complete_pair(BlockPos position, const Round& round);
    Status drop_if_orphan(BlockPos position);
    Status fit(BlockPos position, bool only_if_loose);
    Status keep_shapes(Round& round);
    /// The cells whose kind has changed to or from one with any behaviour.
    Result<std::vector<Replacement>> replacements(std::span<const SectionDelta> deltas,
                                                  bool needs_land);
    Status tell_game(std::span<const SectionDelta> deltas, std::uint32_t editor);

    const BlockRegistry& blocks_;
    BlockReader& reader_;
    Draft& draft_;
    Behaviours& behaviours_;
    Status* forgiven_ = nullptr;  ///< If set, a handler's failure goes here, and the rest go on.
};

}  // namespace talus
