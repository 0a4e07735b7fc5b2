#pragma once

#include <bitset>
#include <shared_mutex>

#include "store/block_table.hpp"
#include "store/saver.hpp"

namespace talus {

struct StoredColumn {
    NodeSummary summary;
    Column edits{untouched_id};
    ColumnRecords records;
};

/// A running world's side of its store: it decodes what is read, and feeds the saver. Const members
/// may be called from any thread, and the rest from the world's.
class Archive {
public:
    /// Migrates a writable store of an older format. Adds the blocks that the store names and the
    /// registry lacks, as unknown ones.
    static Result<std::unique_ptr<Archive>> open(std::shared_ptr<Store> store,
                                                 BlockRegistry& blocks);

    // Columns, as the saver has written them so far.

    /// A column that is not stored gives the defaults.
    [[nodiscard]] Result<StoredColumn> read(NodeKey key) const;
    [[nodiscard]] Result<NodeSummary> read_summary(NodeKey key) const;
    /// At LOD 0, in rising order.
    [[nodiscard]] Result<std::vector<NodeKey>> edited_columns() const;
    [[nodiscard]] Result<std::size_t> edited_sections() const;
    /// The running ids that stored sections use, in rising order.
    [[nodiscard]] Result<std::vector<BlockId>> blocks_in_use() const;
    /// False if the store held no column when it was opened.
    [[nodiscard]] bool has_columns() const { return had_columns_; }

    // Records, with all that has been added, whether it is written yet or not.

    [[nodiscard]] Result<std::optional<std::string>> read_record(const std::string& key) const;
    [[nodiscard]] Result<Listing<std::string>> record_keys(std::string_view prefix) const;

    /// It will reach the disk whole, with everything before it. Only if there is a `saver`.
    void add(SaveBatch batch, std::uint64_t revision, const BlockRegistry& blocks);
    /// That running id is in no stored or pending section, and is about to mean another block.
    void forget_block(BlockId id) { is_named_.reset(id); }

    /// Makes a store with the contents that the filler writes, and opens it for writing.
    using StoreMaker = std::function<Result<std::unique_ptr<Store>>(const StoreFiller&)>;
    /// Goes on in a new store, with a copy of all that can be read from the old one, over which
    /// `records` are written. Pending batches follow. Returns what could not be read. Only if there
    /// is a `saver`, and after a failure it is still in the old store.
    [[nodiscard]] Result<std::vector<Error>> move_to(const StoreMaker& make, RecordChanges records);

    /// Nothing can be read or added afterwards.
    void close();

    [[nodiscard]] bool is_closed() const { return !store(); }
    /// Null if the store is open only for reading.
    [[nodiscard]] Saver* saver() const { return saver_.get(); }
    /// The store's, for messages.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] int format() const { return format_; }

private:
    /// Fails once it is closed.
    [[nodiscard]] Result<std::shared_ptr<Store>> store() const;
    [[nodiscard]] Status write(const SaveBatch& batch);

    mutable std::mutex mutex_;  ///< For `store_` and `name_`. Never held while the store works.
    std::mutex writing_;        ///< Held for a whole write or move.
    mutable std::shared_mutex closing_;  ///< Keeps the saver while its batches are being read.
    std::shared_ptr<Store> store_;
    std::string name_;
    BlockTable table_;
    int format_ = world_format;
    bool had_columns_ = false;
    std::bitset<1 << 16> is_named_;  ///< The running ids whose names the saver has been given.
    std::unique_ptr<Saver> saver_;   ///< Last, so that its thread stops before the rest goes.
};

}  // namespace talus
