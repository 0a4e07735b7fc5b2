// What has been changed, as a layer over the generated land. Cells that nobody changed are
// `untouched_id`, so an edit never has to generate the land under it.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include "edit/pyramid.hpp"
#include "edit/region.hpp"
#include "edit/remote_edits.hpp"
#include "store/archive.hpp"

namespace talus {

/// Everything that is kept for one node.
struct NodeEdits {
    SharedColumn cells = {};  ///< Null while only the summary has been read.
    NodeSummary summary = {};
    ColumnRecords records = {};
    bool has_records = true;  ///< False where a replica has been sent only the cells.
};

/// A cache over the archive, which also holds whatever the archive does not have yet. A node is
/// absent until someone reads it; it is never taken for unedited meanwhile.
class EditLayer {
public:
    /// Reads from now on go to this archive. Nodes that are in memory become unsaved.
    void attach(const Archive& archive);
    /// Makes it the layer of a replica. Nothing may have been edited.
    void attach(RemoteEdits& remote);

    /// Reads the archive if need be. The result is never null, and is good until the next `evict`
    /// or `forget_if_unedited`.
    [[nodiscard]] Result<const NodeEdits*> node(NodeKey key);
    /// The same, for when its records must be there too.
    [[nodiscard]] Result<const NodeEdits*> node_with_records(NodeKey key);
    /// Null if the archive would have to be read.
    [[nodiscard]] const NodeEdits* find(NodeKey key) const;
    /// Reads a node that `find` lacks. It may be called on any thread.
    [[nodiscard]] Result<NodeEdits> read(NodeKey key) const;
    /// Takes what `read` gave, unless the node has come into memory meanwhile. The node must not
    /// have been evicted since the read began.
    void adopt(NodeKey key, NodeEdits edits);

    // For replicas.

    /// Whether a job may load the node. If not, a replica has now asked for it.
    [[nodiscard]] bool request(NodeKey key);
    [[nodiscard]] bool may_refine(NodeKey key) const {
        return remote_ == nullptr || remote_->may_refine(key);
    }
    /// Sets a node, which then counts as saved. The caller makes the change set.
    void replace(NodeKey key, NodeEdits edits);
    void forget(NodeKey key);
    /// Those that are in memory.
    [[nodiscard]] std::vector<NodeKey> keys() const;

    /// Nothing in the node was edited this high, or INT_MIN if nothing was at all. A spire may be
    /// too thin for a coarse LOD's cells, but it still counts here. Empty if it has not been read.
    [[nodiscard]] std::optional<int> top(NodeKey key) const;
    /// False only if the node certainly has no edits. It never reads the archive.
    [[nodiscard]] bool may_be_edited(NodeKey key) const;

    /// Takes new sections at LOD 0, in the order of their keys, and carries them up the pyramid,
    /// all or nothing. `advance` may stop it by failing. The columns of `data` must be in memory.
    [[nodiscard]] Result<Commit> commit(std::vector<SectionWrite> writes,
                                        std::vector<DataChange> data, BlockTraits traits,
                                        ProgressFn advance);
    /// Sets or removes a record that is no part of a change set, such as when a block is next due.
    [[nodiscard]] Status set_record(NodeKey column, const std::string& name,
                                    std::optional<std::string> value);

    /// Moves what has changed since the last call into the batch of that number.
    void take_unsaved(SaveBatch& batch, std::uint64_t batch_number);
    /// For a world with no archive.
    void forget_unsaved() { unsaved_.clear(); }
    /// If over the budget, drops the least recently used nodes that are saved and not `in_use`.
    void evict(std::size_t budget, std::uint64_t saved_batch,
               absl::FunctionRef<bool(NodeKey)> in_use);
    /// Drops the note that the archive has nothing for a node.
    void forget_if_unedited(NodeKey key);

    /// Counts commits.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// At LOD 0, in order.
    [[nodiscard]] Result<std::vector<NodeKey>> edited_columns() const;
    /// The same, with those that have nothing but records.
    [[nodiscard]] Result<std::vector<NodeKey>> kept_columns() const;
    [[nodiscard]] Result<std::size_t> edited_sections() const;
    /// Of the nodes in memory.
    void for_each_column(absl::FunctionRef<void(const Column&)> visit) const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    static constexpr std::uint64_t in_no_batch_yet = UINT64_MAX;

    struct Entry : NodeEdits {
        std::uint64_t batch = 0;  ///< The last that changed it.
        std::uint64_t last_used = 0;
        std::size_t cell_bytes = 0, record_bytes = 0;
    };
    struct Unsaved {
        Range sections;
        std::map<std::string, std::optional<std::string>> records;
    };

    [[nodiscard]] Result<std::vector<NodeKey>> list_columns(bool counts_records) const;
    /// With at least its summary.
    Result<Entry*> entry(NodeKey key);
    Entry& add_entry(NodeKey key);
    void set_cells(Entry& entry, SharedColumn cells);
    void put_record(NodeKey key, Entry& entry, const std::string& name,
                    std::optional<std::string> value);
    Unsaved& mark_unsaved(NodeKey key, Entry& entry);
    /// Reads the summaries that `raise_tops` will change.
    Status read_tops(const SectionDelta& delta);
    void raise_tops(const SectionDelta& delta, std::vector<NodeKey>& raised);
    void put_sections(std::span<SectionWrite> writes, std::vector<SectionDelta>& deltas);

    const Archive* archive_ = nullptr;
    RemoteEdits* remote_ = nullptr;
    bool is_all_in_memory_ = true;  ///< Then a node with no entry has no edits.
    const NodeEdits unedited_{share(Column(untouched_id))};
    absl::node_hash_map<NodeKey, Entry> entries_;
    absl::flat_hash_map<NodeKey, Unsaved> unsaved_;
    std::size_t bytes_ = 0;
    std::size_t bytes_after_eviction_ = 0;
    std::uint64_t saved_at_eviction_ = 0;
    std::uint64_t revision_ = 0, uses_ = 0;
};

Section laid_over(const Section& land, const Section& edits);

/// Rewrites some sections of `cells` as the edits over the land.
void lay_over(const Column& land, const Column& edits, Range sections, Column& cells);

}  // namespace talus
