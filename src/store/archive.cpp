#include "store/archive.hpp"

#include <utility>

#include "core/error.hpp"

namespace talus {
namespace {

Result<StoredColumn> decode_column(const Store& store, NodeKey key, EncodedColumn encoded,
                                   const IdMap& from_stored) {
    StoredColumn column{.summary = encoded.summary, .records = std::move(encoded.records)};
    for (const auto& [y, cells] : encoded.sections) {
        auto section = decode_section(cells, from_stored);
        if (!section)
            return fail(damage_error(store.name(), describe_place(key, y) + " cannot be decoded"));
        column.edits.put(y, std::move(*section));
    }
    column.edits.shrink_to_fit();
    return column;
}

}  // namespace

Result<std::unique_ptr<Archive>> Archive::open(std::shared_ptr<Store> store,
                                               BlockRegistry& blocks) {
    const bool is_writable = store->is_writable();
    if (const Status upgraded = is_writable ? store->upgrade() : Status(); !upgraded)
        return fail(upgraded.error());
    auto archive = std::make_unique<Archive>();
    if (const Status named = archive->table_.read(*store, blocks); !named)
        return fail(named.error());
    // This marks the start of a session. On a full disk the world opens all the same.
    if (is_writable) std::ignore = store->write({});
    archive->had_columns_ = store->has_columns().value_or(true);
    archive->format_ = store->format();
    archive->name_ = store->name();
    archive->store_ = std::move(store);
    if (is_writable) {
        archive->saver_ = std::make_unique<Saver>(
            [self = archive.get()](const SaveBatch& batch) { return self->write(batch); });
    }
    return archive;
}

Result<std::shared_ptr<Store>> Archive::store() const {
    const std::scoped_lock lock(mutex_);
    if (!store_) return fail("the world has been closed");
    return store_;
}

std::string Archive::name() const {
    const std::scoped_lock lock(mutex_);
    return name_;
}

void Archive::close() {
    const std::scoped_lock no_readers(closing_);
    saver_.reset();
    std::shared_ptr<Store> closing;
    const std::scoped_lock lock(mutex_);
    closing.swap(store_);
}

Result<StoredColumn> Archive::read(NodeKey key) const {
    for (;;) {
        const auto ids = table_.from_stored();
        const auto from = store();
        if (!from) return fail(from.error());
        auto encoded = (*from)->read(key);
        if (!encoded) return fail(encoded.error());
        // Otherwise a save has given out ids meanwhile, and the bytes may be from either side of
        // it.
        if (ids == table_.from_stored())
            return decode_column(**from, key, std::move(*encoded), *ids);
    }
}

Result<NodeSummary> Archive::read_summary(NodeKey key) const {
    const auto from = store();
    if (!from) return fail(from.error());
    return (*from)->read_summary(key);
}

Result<std::vector<NodeKey>> Archive::edited_columns() const {
    const auto from = store();
    if (!from) return fail(from.error());
    auto listing = (*from)->columns(0);
    if (!listing) return fail(listing.error());
    if (!listing->is_complete)
        return fail(damage_error(name(), "part of its list of edited places is lost"));
    return std::move(listing->keys);
}

Result<std::size_t> Archive::edited_sections() const {
    const auto keys = edited_columns();
    if (!keys) return fail(keys.error());
    std::size_t total = 0;
    for (const NodeKey key : *keys) {
        const auto summary = read_summary(key);
        if (!summary) return fail(summary.error());
        total += static_cast<std::size_t>(summary->sections);
    }
    return total;
}

Result<std::vector<BlockId>> Archive::blocks_in_use() const {
    if (const auto from = store(); !from) return fail(from.error());
    return table_.in_use();
}

Result<std::optional<std::string>> Archive::read_record(const std::string& key) const {
    const std::shared_lock open(closing_);
    bool is_pending = false;
    std::optional<std::string> value;
    if (saver_) {
        saver_->visit_pending([&](const SaveBatch& batch) {
            const auto found = batch.records.find(key);
            if (found == batch.records.end()) return;
            is_pending = true;
            value = found->second;
        });
    }
    if (is_pending) return value;
    const auto from = store();
    if (!from) return fail(from.error());
    return (*from)->read_record(key);
}

Result<Listing<std::string>> Archive::record_keys(std::string_view prefix) const {
    const std::shared_lock open(closing_);
    // Before the store is read, so that a batch that is written meanwhile is seen in at least one.
    std::map<std::string, bool> pending;
    if (saver_) {
        saver_->visit_pending([&](const SaveBatch& batch) {
            for (auto record = batch.records.lower_bound(std::string(prefix));
                 record != batch.records.end() && record->first.starts_with(prefix); ++record)
                pending[record->first] = record->second.has_value();
        });
    }
    const auto from = store();
    if (!from) return fail(from.error());
    auto listing = (*from)->record_keys(prefix);
    if (!listing || pending.empty()) return listing;
    for (std::string& key : std::exchange(listing->keys, {})) pending.emplace(std::move(key), true);
    for (const auto& [key, exists] : pending) {
        if (exists) listing->keys.push_back(key);
    }
    return listing;
}

void Archive::add(SaveBatch batch, std::uint64_t revision, const BlockRegistry& blocks) {
    for (const auto& [key, node] : batch.nodes) {
        for (int y = node.changed.begin; y < node.changed.end; ++y) {
            node.edits->section(y).for_each_id([&](BlockId id) {
                if (id == untouched_id || is_named_[id]) return;
                batch.block_names[id] = blocks.type(id).name;
                is_named_[id] = true;
            });
        }
    }
    saver_->add(std::move(batch), revision);
}

Result<std::vector<Error>> Archive::move_to(const StoreMaker& make, RecordChanges records) {
    const std::scoped_lock no_writes(writing_);
    const auto old = store();
    if (!old) return fail(old.error());
    (*old)->release_name();
    records.merge(table_.to_records());
    std::vector<Error> losses;
    auto made = make([&](Store& to) -> Status {
        const auto go_on = [&](const Error& error) {
            losses.push_back(error);
            return Status();
        };
        if (Status copied = copy_store(**old, to, go_on); !copied) return copied;
        return to.write({.nodes = {}, .records = records});
    });
    if (!made) return fail(made.error());
    const std::scoped_lock lock(mutex_);
    store_ = std::move(*made);
    name_ = store_->name();
    return losses;
}

Status Archive::write(const SaveBatch& batch) {
    const std::scoped_lock no_moves(writing_);
    const auto to = store();
    if (!to) return fail(to.error());
    return table_.write(**to, batch);
}

}  // namespace talus
