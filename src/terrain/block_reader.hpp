#pragma once

#include <deque>

#include "edit/edit_layer.hpp"
#include "generate/land_maker.hpp"
#include "terrain/column_cache.hpp"

namespace talus {

/// Reads the truth anywhere, on the world's thread: what is loaded if it can, and otherwise the
/// generator and the edits.
class BlockReader {
public:
    BlockReader(const LandMaker& generator, EditLayer& edits, const ColumnCache& loaded)
        : generator_(generator), edits_(edits), loaded_(loaded) {}

    [[nodiscard]] std::optional<BlockId> peek(BlockPos position) const;
    [[nodiscard]] Result<BlockId> get(BlockPos position);
    /// Right within `sections`, and wherever it is not buried.
    [[nodiscard]] Result<SharedColumn> column(NodeKey key, Range sections);

private:
    Result<const Column*> land(NodeKey key, Range sections);

    const LandMaker& generator_;
    EditLayer& edits_;
    const ColumnCache& loaded_;
    /// Reads come in clusters, so the last few columns generated for them are kept.
    std::deque<ColumnSlot> recent_;
};

}  // namespace talus
