#pragma once

#include <list>

#include "edit/draft.hpp"
#include "generate/land_maker.hpp"
#include "terrain/column_cache.hpp"

namespace talus {

/// Reads the truth anywhere, on the world's thread: what is loaded if it can, and otherwise the
/// generator and the edits. What an open transaction has written lies over both.
class BlockReader final : public GeneratedLand {
public:
    BlockReader(const LandMaker& generator, EditLayer& edits, const ColumnCache& loaded,
                const BlockRegistry& blocks)
        : generator_(generator), edits_(edits), loaded_(loaded), draft_(edits, blocks, *this) {}

    /// The writes of the open transaction.
    [[nodiscard]] Draft& draft() { return draft_; }

    [[nodiscard]] std::optional<BlockId> peek(BlockPos position) const;
    [[nodiscard]] Result<BlockId> get(BlockPos position);
    /// Right within `sections`, and wherever it is not buried.
    [[nodiscard]] Result<SharedColumn> column(NodeKey key, Range sections);
    [[nodiscard]] Result<std::optional<std::string>> data_at(BlockPos position);
    /// What the blocks of a box within one column carry.
    [[nodiscard]] Result<BlockDataList> data(const Box& box);

    // The same without the open transaction.
    [[nodiscard]] Result<BlockId> committed(BlockPos position);
    [[nodiscard]] Result<SharedColumn> committed_column(NodeKey key, Range sections);

    // The same without any edit.
    [[nodiscard]] Result<BlockId> generated_block(BlockPos position) override;
    [[nodiscard]] Result<BlockDataList> generated_data(SectionKey section) override;
    [[nodiscard]] Result<Section> generated_section(SectionKey section);

private:
    void trim_recent();
    /// Its `land` is right within those sections.
    Result<const ColumnSlot*> land(NodeKey key, Range sections);

    const LandMaker& generator_;
    EditLayer& edits_;
    const ColumnCache& loaded_;
    Draft draft_;
    /// Reads come in clusters, so the last few columns generated for them are kept.
    std::list<ColumnSlot> recent_;  ///< Columns that were generated for a read, newest first.
    absl::flat_hash_map<NodeKey, const ColumnSlot*> newest_;
};

}  // namespace talus
