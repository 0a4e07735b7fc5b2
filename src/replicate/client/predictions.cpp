#include "replicate/client/predictions.hpp"

#include "core/error.hpp"
#include "edit/column_records.hpp"

namespace talus {

void StaleParts::add(NodeKey key, Range range) {
    Range& known = sections[key.lod < 0 ? lamps_of(key) : key];
    known = enclosing(known, range);
}

void StaleParts::add(const StaleParts& other) {
    for (const auto& [key, range] : other.sections) add(key, range);
    columns.insert(other.columns.begin(), other.columns.end());
    records.insert(other.records.begin(), other.records.end());
}

Status Predictions::add(std::uint64_t link, std::uint64_t sequence, const Commit* commit,
                        RecordChanges records, StaleParts& stale) {
    if (commit == nullptr && records.empty()) return {};
    Prediction made{.link = link, .sequence = sequence, .records = std::move(records)};
    for (const auto& [key, value] : made.records) made.parts.records.insert(key);
    std::size_t blocks = 0;
    if (commit != nullptr) {
        made.sections = commit->sections;
        made.data = commit->data;
        for (const auto* deltas : {&commit->sections, &commit->coarser}) {
            for (const SectionDelta& delta : *deltas)
                made.parts.add(delta.key().node, {delta.key().y, delta.key().y + 1});
        }
        for (const NodeKey key : commit->raised) made.parts.add(key, {});
    }
    for (const SectionDelta& delta : made.sections) {
        made.parts.columns.insert(delta.key().node);
        if (blocks <= max_blocks) delta.for_each_cell([&](CellDelta /*cell*/) { ++blocks; });
    }
    for (const DataChange& change : made.data) made.parts.columns.insert(node_at(change.position));
    if (blocks <= max_blocks && waiting_.size() < max_waiting) {
        waiting_.push_back(std::move(made));
        return {};
    }
    stale.add(made.parts);
    return fail(ErrorCode::too_large,
                "a prediction may change up to {} blocks, and up to {} may wait for the server",
                max_blocks, max_waiting);
}

void Predictions::retire(std::uint64_t link, std::uint64_t acknowledged, StaleParts& stale) {
    std::erase_if(waiting_, [&](const Prediction& prediction) {
        const bool is_over = prediction.link != link || prediction.sequence <= acknowledged;
        if (is_over) stale.add(prediction.parts);
        return is_over;
    });
}

bool Predictions::touches(NodeKey key) const {
    return std::ranges::any_of(waiting_, [&](const Prediction& prediction) {
        return prediction.parts.columns.contains(key);
    });
}

void Predictions::lay_over(SectionKey key, Section& section) const {
    for (const Prediction& prediction : waiting_) {
        for (const SectionDelta& delta : prediction.sections) {
            if (delta.key() == key)
                delta.for_each_cell(
                    [&](CellDelta cell) { section.set(cell_at(cell.index), cell.after); });
        }
    }
}

void Predictions::lay_over(NodeKey column, ColumnRecords& records) const {
    for (const Prediction& prediction : waiting_) {
        for (const DataChange& change : prediction.data) {
            if (node_at(change.position) != column) continue;
            const std::string name = record_name(RecordKind::data, change.position);
            records.erase(name);
            if (change.after) records.emplace(name, *change.after);
        }
    }
}

void Predictions::lay_over(const std::string& key, std::optional<std::string>& value) const {
    for (const Prediction& prediction : waiting_) {
        if (const auto found = prediction.records.find(key); found != prediction.records.end())
            value = found->second;
    }
}

}  // namespace talus
