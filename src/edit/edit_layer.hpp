// What has been changed, as a layer over the generated land. Cells that nobody changed are
// `untouched_id`, so an edit never has to generate the land under it.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <memory>
#include <vector>

#include "blocks/block_kinds.hpp"
#include "blocks/optics.hpp"
#include "store/archive.hpp"

namespace talus {

using SharedColumn = std::shared_ptr<const Column>;

/// A new version of one node's edits.
struct ColumnEdit {
    NodeKey key;
    SharedColumn edits;
    Box changed;  ///< In the node's cells: x and z from 0 to 32.

    [[nodiscard]] Range sections() const {
        return coarsened(Range{changed.min.y, changed.max.y}, section_shift);
    }
};

/// One node's edits at one moment, for use on any thread.
struct EditSnapshot {
    NodeKey key;
    std::uint64_t revision = 0;
    SharedColumn resident;
    int sections = 0;
    const Archive* archive = nullptr;

    /// Never null. Reads the file if they are not in memory.
    [[nodiscard]] Result<SharedColumn> load() const;
};

/// What the coarser LODs need to know about the blocks.
struct BlockTraits {
    const BlockKinds& kinds;
    const BlockOptics& optics;
};

class EditLayer {
public:
    /// Starts from a file's edits, which are read as they are wanted. Any that it has already
    /// become unsaved.
    void attach(const Archive& archive);

    [[nodiscard]] EditSnapshot snapshot(NodeKey key) const;
    /// Never null. What it reads stays in memory until `evict`.
    [[nodiscard]] Result<SharedColumn> column(NodeKey key);
    /// Nothing in the node was edited this high, or INT_MIN if nothing was at all. A spire may be
    /// too thin for a coarse LOD's cells, but it still counts here.
    [[nodiscard]] int top(NodeKey key) const;

    /// Takes new LOD-0 columns and carries them up through the coarser LODs, all or nothing.
    /// Returns the changes at every LOD, and to their lamps. `advance` may stop it by failing.
    Result<std::vector<ColumnEdit>> commit(std::vector<ColumnEdit> edits, BlockTraits traits,
                                           absl::FunctionRef<Status(double)> advance);

    /// Moves what has changed since the last call into a batch.
    void take_unsaved(SaveBatch& batch);
    /// If over the budget, drops the least recently used columns that the file has.
    void evict(std::size_t budget, std::uint64_t saved_revision);

    /// Counts commits.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// At LOD 0, in no particular order.
    [[nodiscard]] std::vector<NodeKey> edited_columns() const;
    [[nodiscard]] std::size_t edited_sections() const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        SharedColumn resident;
        NodeSummary summary;
        std::uint64_t revision = 0, last_used = 0;
    };

    enum class Pyramid : std::uint8_t { blocks, lamps };

    /// Appends what some LOD-0 edits change higher up in one pyramid.
    Status carry_up(std::vector<ColumnEdit> changed, Pyramid pyramid, BlockTraits traits,
                    absl::FunctionRef<Status(double)> advance, std::vector<ColumnEdit>& coarser);
    [[nodiscard]] bool may_change_lamps(const ColumnEdit& edit, const BlockOptics& optics) const;
    /// Null if the node has no edits. A node whose summary is damaged fails when it is loaded.
    [[nodiscard]] Entry* find(NodeKey key) const;
    void hold(Entry& entry, SharedColumn column);

    const Archive* archive_ = nullptr;
    SharedColumn unedited_ = std::make_shared<const Column>(untouched_id);
    mutable absl::flat_hash_map<NodeKey, Entry> entries_;
    absl::flat_hash_map<NodeKey, Range> unsaved_;
    std::size_t bytes_ = 0;
    std::uint64_t revision_ = 0, uses_ = 0;
};

Section laid_over(const Section& land, const Section& edits);
/// Rewrites some sections of `cells` as the edits over the land.
void lay_over(const Column& land, const Column& edits, Range sections, Column& cells);

}  // namespace talus
