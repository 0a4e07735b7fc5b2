// What has been changed, as a layer over the generated land. Cells that nobody changed are
// `untouched_id`, so an edit never has to generate the land under it.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <climits>
#include <memory>
#include <vector>

#include "blocks/block_kinds.hpp"
#include "blocks/column.hpp"

namespace talus {

/// A new version of one node's edits.
struct ColumnEdit {
    NodeKey key;
    std::shared_ptr<const Column> edits;
    Box changed;  ///< In the node's cells: x and z from 0 to 32.
};

class EditLayer {
public:
    /// Null if nothing there was edited.
    [[nodiscard]] std::shared_ptr<const Column> column(NodeKey key) const;
    /// A copy to make the next version from.
    [[nodiscard]] Column draft(NodeKey key) const;
    /// Nothing in the node was edited this high, or INT_MIN if nothing was at all. A spire may be
    /// too thin for a coarse level's cells, but it still counts here.
    [[nodiscard]] int top(NodeKey key) const;

    /// Takes new level-0 columns and carries them up through the coarser levels. Returns the
    /// changes at every level.
    std::vector<ColumnEdit> commit(std::vector<ColumnEdit> edits, const BlockKinds& kinds);

    /// At level 0, in no particular order.
    [[nodiscard]] std::vector<NodeKey> edited_columns() const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        std::shared_ptr<const Column> edits;
        int top = INT_MIN;
    };

    absl::flat_hash_map<NodeKey, Entry> entries_;
    std::size_t bytes_ = 0;
};

/// Rewrites some sections of `cells` as the edits over the land.
void lay_over(const Column& land, const Column& edits, Range sections, Column& cells);

}  // namespace talus
