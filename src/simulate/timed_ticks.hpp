#pragma once

#include <absl/container/btree_set.h>

#include <map>

#include "simulate/behaviours.hpp"
#include "simulate/tick_region.hpp"
#include "terrain/light_reader.hpp"

namespace talus {

/// Scheduled and random ticks. The schedule itself is among each column's records, and this indexes
/// the columns that are loaded.
class TimedTicks {
public:
    // For each region, in one tick.
    static constexpr std::size_t max_scheduled = 1024;
    static constexpr double max_random_picks = 16'384;

    TimedTicks(const BlockRegistry& blocks, BlockReader& reader, LightReader& light,
               EditLayer& edits, Behaviours& behaviours, std::uint64_t seed)
        : blocks_(blocks),
          reader_(reader),
          light_(light),
          edits_(edits),
          behaviours_(behaviours),
          seed_(seed) {}

    /// Indexes a loaded column afresh.
    void load(NodeKey column);
    void unload(NodeKey column);
    /// For a change in a loaded column.
    void follow(const SectionDelta& delta);
    /// No time drops the block's tick. Its column's edits must be in memory.
    void schedule(BlockPos position, std::optional<std::int64_t> due, bool is_loaded);

    /// Runs what is due, inside an open transaction. Returns the first failure of a handler.
    [[nodiscard]] Status run(std::int64_t now);

    /// Where a column would have ticks if it were loaded.
    [[nodiscard]] Range ticking_sections(NodeKey column, const NodeEdits& edits) const;

private:
    /// Due, y, z and x.
    using Entry = std::tuple<std::int64_t, int, int, int>;
    struct Region {
        absl::btree_set<Entry> scheduled;
        /// The sections whose edits may have random ticks, with the least seconds between two.
        std::map<SectionKey, double> random;
    };

    [[nodiscard]] double seconds_between_random_ticks(BlockId id) const;
    [[nodiscard]] double least_seconds(const Section& section) const;
    std::vector<BlockPos> take_due(std::int64_t now);
    void pick_random(const Region& region, std::int64_t now, std::vector<BlockPos>& picked) const;
    Status grow(BlockPos position, BlockId id);

    const BlockRegistry& blocks_;
    BlockReader& reader_;
    LightReader& light_;
    EditLayer& edits_;
    Behaviours& behaviours_;
    std::uint64_t seed_;
    std::map<NodeKey, Region> regions_;
};

}  // namespace talus
