// Bodies' blocks and data, as records of the world. docs/engine/world-format.md specifies them.
#pragma once

#include <future>
#include <set>
#include <talus/entity.hpp>

#include "bodies/grid_edit.hpp"
#include "edit/draft.hpp"
#include "store/record_table.hpp"

namespace talus {

/// Each section and each block's data is a record, written through the draft. So they are part of
/// the transaction, and a body that only moves writes none. Grids are a cache over the records,
/// keyed by the version that the entity holds, which makes a rollback safe.
class GridStore {
public:
    GridStore(BlockRegistry& blocks, const std::unique_ptr<Archive>& archive, RecordTable& records,
              Draft& draft)
        : blocks_(blocks), archive_(archive), records_(records), draft_(draft) {}

    /// False if the world has never had a body.
    [[nodiscard]] bool may_have_any();

    // These may read the store.

    [[nodiscard]] Result<SharedGrid> grid(Entity body, std::uint64_t version);
    [[nodiscard]] Result<std::optional<std::string>> data(Entity body, BlockPos cell);
    [[nodiscard]] Result<BlockDataList> all_data(Entity body);

    // Writing, inside a transaction that is rolled back if they fail.

    /// Returns the new grid, whose version the entity must take. Replaced blocks lose their data.
    [[nodiscard]] Result<SharedGrid> write(Entity body, const GridEdit& edit);
    [[nodiscard]] Status set_data(Entity body, BlockPos cell, std::optional<std::string> value);
    /// Removes all its records.
    [[nodiscard]] Status erase(Entity body);
    /// Writes what `encode_grid_changes` gave, for the bodies that exist. It need not be trusted.
    [[nodiscard]] Status apply(std::string_view bytes, absl::FunctionRef<bool(Entity)> is_body);

    /// To be told of any record that another world has written here.
    void note_foreign_write(std::string_view key);

    /// Whether `grid` is worth calling without waiting for the disk. If not, `update` reads it.
    [[nodiscard]] bool request(Entity body);
    /// Drops the grids that nobody has asked for in a while, and reads those that were requested on
    /// a thread of its own. Records must have been handed to the archive first.
    void update();
    /// Waits for that thread, as before the archive is closed.
    void finish_reading();
    [[nodiscard]] bool is_reading() const { return reading_.valid() || !requested_.empty(); }
    void for_each_id(absl::FunctionRef<void(BlockId)> visit) const;

private:
    struct Cached {
        SharedGrid grid;
        std::uint64_t version = 0, last_used = 0;
    };
    using Records = std::vector<std::pair<std::string, std::string>>;

    /// With the draft's writes.
    [[nodiscard]] Result<std::vector<std::string>> keys(const std::string& prefix) const;
    /// Of a key that is known to exist.
    Result<std::string> read(const std::string& key);
    Result<BlockGrid::Part> decode(SectionKey key, std::string_view bytes);
    Result<SharedGrid> assemble(const Records& sections, const BlockGrid* earlier);
    Result<SharedGrid> load(Entity body, const BlockGrid* earlier);
    Status drop_replaced_data(Entity body, const GridEdit& edit);
    Status apply_record(std::string key, std::optional<std::string> value,
                        absl::FunctionRef<bool(Entity)> is_body);
    void note_first_body();

    BlockRegistry& blocks_;
    const std::unique_ptr<Archive>& archive_;
    RecordTable& records_;
    Draft& draft_;
    absl::flat_hash_map<Entity, Cached> cache_;
    std::optional<bool> may_have_any_;
    std::uint64_t updates_ = 0;
    std::set<Entity> requested_;
    std::future<std::map<Entity, Records>> reading_;
};

/// What the keys of its records start with.
[[nodiscard]] std::string body_prefix(Entity body);

/// The records that a commit wrote, to follow its entities. docs/engine/world-format.md specifies
/// the bytes.
[[nodiscard]] std::string encode_grid_changes(const Commit& commit);

}  // namespace talus
