// The block names of a store. Sections are stored with ids of the store's own, and each name is
// reference counted, so that it is freed with the last section that uses it.
#pragma once

#include <mutex>

#include "blocks/registry.hpp"
#include "store/codec.hpp"
#include "store/save_batch.hpp"

namespace talus {

/// The `blocks` record, by stored id. An id that is free has an empty name.
std::vector<std::string> block_names_from(std::string_view record);
/// Leaves out the names that have no uses.
std::string block_names_record(const std::vector<std::string>& names,
                               const std::vector<std::uint64_t>& uses);
/// The `block_uses` record: how many sections use each stored id. Empty if it is malformed.
std::optional<std::vector<std::uint64_t>> block_uses_from(std::string_view record);
std::string block_uses_record(std::vector<std::uint64_t> uses);
/// The `own_blocks` record of a world that comes from format 1, given its names. No block that has
/// been built in since then stands for one of them.
std::string own_blocks_record(const std::vector<std::string>& names);
void withdraw_own_blocks(std::string_view record, BlockRegistry& blocks);

class BlockTable {
public:
    /// That of an empty store.
    BlockTable();

    /// Adds the blocks that the store names and the registry lacks, as unknown ones.
    [[nodiscard]] Status read(const Store& store, BlockRegistry& blocks);
    /// Encodes a batch and writes it, together with the names and counts that it changes. From one
    /// thread at a time.
    [[nodiscard]] Status write(Store& store, const SaveBatch& batch);
    /// Every name and count, for a store that may have lost them. From the thread that writes.
    [[nodiscard]] RecordChanges to_records() const;

    /// From stored ids to running ones, on any thread. It is replaced before a write gives an id a
    /// new meaning, so it suits whatever is read from the store while it stays the same.
    [[nodiscard]] std::shared_ptr<const IdMap> from_stored() const;
    /// The running ids that stored sections use. From any thread.
    [[nodiscard]] std::vector<BlockId> in_use() const;

private:
    [[nodiscard]] Status assign_ids(const SaveBatch& batch);
    [[nodiscard]] Result<EncodedBatch> encode(const Store& store, const SaveBatch& batch,
                                              std::vector<std::uint64_t>& uses) const;
    void free_unused_ids();

    std::vector<std::string> running_names_;
    std::unique_ptr<IdMap> to_stored_;
    std::vector<std::string> names_;  ///< By stored id, as is `uses_`.

    mutable std::mutex mutex_;  ///< The writing thread takes it only to change these two.
    std::vector<std::uint64_t> uses_;
    std::shared_ptr<const IdMap> from_stored_;
};

}  // namespace talus
