#include "store/memory_store.hpp"

namespace talus {
namespace {

void change_records(Records& records, const RecordChanges& changes) {
    for (const auto& [key, value] : changes) {
        if (value) {
            records[key] = *value;
        } else {
            records.erase(key);
        }
    }
}

}  // namespace

Result<EncodedColumn> MemoryStore::read(NodeKey key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = columns_.find(key);
    return found == columns_.end() ? EncodedColumn{} : found->second;
}

Result<NodeSummary> MemoryStore::read_summary(NodeKey key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = columns_.find(key);
    return found == columns_.end() ? NodeSummary{} : found->second.summary;
}

Result<EncodedSections> MemoryStore::read_sections(NodeKey key, Range range) const {
    const std::scoped_lock lock(mutex_);
    const auto found = columns_.find(key);
    if (found == columns_.end() || range.empty()) return EncodedSections{};
    const EncodedSections& all = found->second.sections;
    return EncodedSections(all.lower_bound(range.begin), all.lower_bound(range.end));
}

Result<Listing<NodeKey>> MemoryStore::columns(int lod) const {
    const std::scoped_lock lock(mutex_);
    Listing<NodeKey> listing;
    for (auto column = columns_.lower_bound({lod, INT_MIN, INT_MIN});
         column != columns_.end() && column->first.lod == lod; ++column)
        listing.keys.push_back(column->first);
    return listing;
}

Result<bool> MemoryStore::has_columns() const {
    const std::scoped_lock lock(mutex_);
    return !columns_.empty();
}

Result<std::optional<std::string>> MemoryStore::read_record(std::string_view key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = records_.find(key);
    return found == records_.end() ? std::nullopt : std::optional(found->second);
}

Result<Listing<std::string>> MemoryStore::record_keys(std::string_view prefix) const {
    const std::scoped_lock lock(mutex_);
    Listing<std::string> listing;
    for (auto record = records_.lower_bound(prefix);
         record != records_.end() && record->first.starts_with(prefix); ++record)
        listing.keys.push_back(record->first);
    return listing;
}

Status MemoryStore::write(const EncodedBatch& batch) {
    const std::scoped_lock lock(mutex_);
    change_records(records_, batch.records);
    for (const auto& [key, node] : batch.nodes) {
        EncodedColumn& column = columns_[key];
        if (!node.replaced.empty()) {
            column.sections.erase(column.sections.lower_bound(node.replaced.begin),
                                  column.sections.lower_bound(node.replaced.end));
        }
        for (const auto& [y, cells] : node.sections) column.sections[y] = cells;
        column.summary = {node.top, static_cast<int>(column.sections.size())};
        change_records(column.records, node.records);
        if (column == EncodedColumn{}) columns_.erase(key);
    }
    return {};
}

}  // namespace talus
