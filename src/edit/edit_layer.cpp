#include "edit/edit_layer.hpp"

#include "core/error.hpp"
#include "edit/column_records.hpp"

namespace talus {
namespace {

int count_edited_sections(const Column& edits) {
    int count = 0;
    for (std::size_t run = 1; run < edits.runs().size(); ++run) {
        const Column::Run& previous = edits.runs()[run - 1];
        if (!previous.section.is_all(untouched_id))
            count += edits.runs()[run].first - previous.first;
    }
    return count;
}

std::size_t bytes_of_record(const std::string& value) {
    constexpr std::size_t map_node = 112;
    return map_node + value.size();
}

tl::unexpected<Error> only_the_server_knows() {
    return fail(ErrorCode::not_found,
                "only its server knows everywhere that this world has been edited: name a box");
}

}  // namespace

void EditLayer::attach(const Archive& archive) {
    archive_ = &archive;
    is_all_in_memory_ = is_all_in_memory_ && !archive.has_columns();
    for (auto& [key, entry] : entries_) {
        if (entry.cells == unedited_.cells && entry.summary.top == INT_MIN && entry.records.empty())
            continue;
        Unsaved& unsaved = mark_unsaved(key, entry);
        if (entry.cells) unsaved.sections = enclosing(unsaved.sections, entry.cells->extent());
        for (const auto& [name, value] : entry.records) unsaved.records[name] = value;
    }
}

void EditLayer::attach(RemoteEdits& remote) {
    remote_ = &remote;
    is_all_in_memory_ = false;
}

const NodeEdits* EditLayer::find(NodeKey key) const {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return is_all_in_memory_ ? &unedited_ : nullptr;
    return found->second.cells ? &found->second : nullptr;
}

Result<NodeEdits> EditLayer::read(NodeKey key) const {
    if (remote_ != nullptr) return remote_->fetch(key);
    auto stored = archive_->read(key);
    if (!stored) return fail(stored.error());
    return NodeEdits{
        stored->edits.runs().empty() ? unedited_.cells : share(std::move(stored->edits)),
        stored->summary, std::move(stored->records)};
}

EditLayer::Entry& EditLayer::add_entry(NodeKey key) {
    const auto [place, is_new] = entries_.try_emplace(key);
    if (is_new) {
        bytes_ += sizeof(*place);
        if (is_all_in_memory_) place->second.cells = unedited_.cells;
    }
    place->second.last_used = ++uses_;
    return place->second;
}

void EditLayer::set_cells(Entry& entry, SharedColumn cells) {
    entry.cells = std::move(cells);
    bytes_ -= entry.cell_bytes;
    entry.cell_bytes = entry.cells == unedited_.cells ? 0 : entry.cells->bytes();
    bytes_ += entry.cell_bytes;
}

void EditLayer::adopt(NodeKey key, NodeEdits edits) {
    if (find(key) != nullptr) return;
    Entry& entry = add_entry(key);
    // A summary that was read alone may have been raised since.
    entry.summary = {std::max(entry.summary.top, edits.summary.top), edits.summary.sections};
    set_cells(entry, edits.cells->runs().empty() ? unedited_.cells : edits.cells);
    entry.has_records = edits.has_records;
    entry.records = std::move(edits.records);
    for (const auto& [name, value] : entry.records) entry.record_bytes += bytes_of_record(value);
    bytes_ += entry.record_bytes;
}

Result<const NodeEdits*> EditLayer::node(NodeKey key) {
    if (const auto found = entries_.find(key); found != entries_.end() && found->second.cells) {
        found->second.last_used = ++uses_;
        return &found->second;
    }
    if (is_all_in_memory_) return &unedited_;
    auto edits = read(key);
    if (!edits) return fail(edits.error());
    adopt(key, std::move(*edits));
    return find(key);
}

Result<const NodeEdits*> EditLayer::node_with_records(NodeKey key) {
    auto edits = node(key);
    if (!edits || (*edits)->has_records) return edits;
    auto records = remote_->fetch_records(key);
    if (!records) return fail(records.error());
    // In place, since the caller's caller may be holding the node.
    Entry& entry = entries_.at(key);
    for (auto& [name, value] : *records) put_record(key, entry, name, std::move(value));
    entry.has_records = true;
    entry.batch = 0;
    return edits;
}

bool EditLayer::request(NodeKey key) {
    if (remote_ == nullptr || find(key) != nullptr) return true;
    auto edits = remote_->poll(key);
    if (edits) adopt(key, std::move(*edits));
    return edits.has_value();
}

void EditLayer::replace(NodeKey key, NodeEdits edits) {
    forget(key);
    adopt(key, std::move(edits));
}

void EditLayer::forget(NodeKey key) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return;
    bytes_ -= sizeof(*found) + found->second.cell_bytes + found->second.record_bytes;
    entries_.erase(found);
}

std::vector<NodeKey> EditLayer::keys() const {
    std::vector<NodeKey> keys;
    keys.reserve(entries_.size());
    for (const auto& [key, entry] : entries_) keys.push_back(key);
    return keys;
}

Result<EditLayer::Entry*> EditLayer::entry(NodeKey key) {
    if (const auto whole = remote_ != nullptr ? node(key) : nullptr; !whole)
        return fail(whole.error());
    if (const auto found = entries_.find(key); found != entries_.end()) return &found->second;
    const Result<NodeSummary> summary =
        is_all_in_memory_ ? NodeSummary{} : archive_->read_summary(key);
    if (!summary) return fail(summary.error());
    Entry& added = add_entry(key);
    added.summary = *summary;
    return &added;
}

std::optional<int> EditLayer::top(NodeKey key) const {
    const auto found = entries_.find(key);
    if (found != entries_.end()) return found->second.summary.top;
    return is_all_in_memory_ ? std::optional(INT_MIN) : std::nullopt;
}

bool EditLayer::may_be_edited(NodeKey key) const {
    // A node's own summary comes and goes with the node, so the answer would flap. Its parent's is
    // there first.
    return top(is_all_in_memory_ ? key : key.parent()) != INT_MIN;
}

Result<std::vector<NodeKey>> EditLayer::edited_columns() const {
    return list_columns(false);
}

Result<std::vector<NodeKey>> EditLayer::kept_columns() const {
    return list_columns(true);
}

Result<std::vector<NodeKey>> EditLayer::list_columns(bool counts_records) const {
    if (remote_ != nullptr) return only_the_server_knows();
    auto keys = is_all_in_memory_ ? std::vector<NodeKey>() : archive_->edited_columns();
    if (!keys) return keys;
    for (const auto& [key, entry] : entries_) {
        if (key.lod == 0 &&
            (entry.summary.sections > 0 || (counts_records && !entry.records.empty())))
            keys->push_back(key);
    }
    std::ranges::sort(*keys);
    keys->erase(std::ranges::unique(*keys).begin(), keys->end());
    return keys;
}

Result<std::size_t> EditLayer::edited_sections() const {
    if (remote_ != nullptr) return only_the_server_knows();
    auto total = is_all_in_memory_ ? std::size_t{0} : archive_->edited_sections();
    for (const auto& [key, entry] : entries_) {
        if (!total || key.lod != 0 || (!is_all_in_memory_ && entry.batch == 0)) continue;
        const Result<NodeSummary> stored =
            is_all_in_memory_ ? NodeSummary{} : archive_->read_summary(key);
        if (!stored) return fail(stored.error());
        *total += entry.summary.sections - stored->sections;
    }
    return total;
}

void EditLayer::for_each_column(absl::FunctionRef<void(const Column&)> visit) const {
    for (const auto& [key, entry] : entries_) {
        if (entry.cells) visit(*entry.cells);
    }
}

EditLayer::Unsaved& EditLayer::mark_unsaved(NodeKey key, Entry& entry) {
    entry.batch = in_no_batch_yet;
    return unsaved_[key];
}

void EditLayer::put_record(NodeKey key, Entry& entry, const std::string& name,
                           std::optional<std::string> value) {
    bytes_ -= entry.record_bytes;
    if (const auto old = entry.records.find(name); old != entry.records.end()) {
        entry.record_bytes -= bytes_of_record(old->second);
        entry.records.erase(old);
    }
    if (value) {
        entry.record_bytes += bytes_of_record(*value);
        entry.records.emplace(name, *value);
    }
    bytes_ += entry.record_bytes;
    mark_unsaved(key, entry).records[name] = std::move(value);
}

Status EditLayer::set_record(NodeKey column, const std::string& name,
                             std::optional<std::string> value) {
    const auto edits = node(column);
    if (!edits) return fail(edits.error());
    if (value || (*edits)->records.contains(name))
        put_record(column, add_entry(column), name, std::move(value));
    return {};
}

Status EditLayer::read_tops(const SectionDelta& delta) {
    for (NodeKey key = delta.key().node; key.lod <= max_lod; key = key.parent()) {
        const auto found = entry(key);
        if (!found) return fail(found.error());
        if ((*found)->summary.top >= delta.box().max.y) break;
    }
    return {};
}

void EditLayer::raise_tops(const SectionDelta& delta, std::vector<NodeKey>& raised) {
    const int top = delta.box().max.y;
    for (NodeKey key = delta.key().node; key.lod <= max_lod; key = key.parent()) {
        Entry& above = entries_.at(key);
        if (above.summary.top >= top) break;
        above.summary.top = top;
        mark_unsaved(key, above);
        raised.push_back(key);
    }
}

/// The writes to one node are next to each other.
void EditLayer::put_sections(std::span<SectionWrite> writes, std::vector<SectionDelta>& deltas) {
    deltas.reserve(writes.size());
    for (auto write = writes.begin(); write != writes.end();) {
        const NodeKey key = write->delta.key().node;
        Entry& entry = add_entry(key);
        Unsaved& unsaved = mark_unsaved(key, entry);
        Column& cells = unshared(entry.cells);
        for (; write != writes.end() && write->delta.key().node == key; ++write) {
            const int y = write->delta.key().y;
            std::move(write->section).move_into(cells, y);
            unsaved.sections = enclosing(unsaved.sections, {y, y + 1});
            deltas.push_back(std::move(write->delta));
        }
        cells.shrink_to_fit();
        entry.summary.sections = count_edited_sections(cells);
        set_cells(entry, entry.cells);
    }
}

Result<Commit> EditLayer::commit(std::vector<SectionWrite> writes, std::vector<DataChange> data,
                                 BlockTraits traits, ProgressFn advance) {
    const auto stored = [&](SectionKey key) {
        return node(key.node).map(
            [&](const NodeEdits* edits) { return edits->cells->section(key.y); });
    };
    auto coarser = downsample(writes, traits, stored, advance);
    if (!coarser) return fail(coarser.error());
    for (const SectionWrite& write : writes) {
        if (const auto own = node(write.delta.key().node); !own) return fail(own.error());
        if (const Status read = read_tops(write.delta); !read) return fail(read.error());
    }

    // Nothing can fail from here on.
    ++revision_;
    Commit commit{.data = std::move(data)};
    put_sections(writes, commit.sections);
    put_sections(*coarser, commit.coarser);
    // From the top of each column down, so that each top is raised once.
    for (auto delta = commit.sections.rbegin(); delta != commit.sections.rend(); ++delta)
        raise_tops(*delta, commit.raised);
    for (const DataChange& change : commit.data) {
        const NodeKey key = node_at(change.position);
        put_record(key, add_entry(key), record_name(RecordKind::data, change.position),
                   change.after);
    }
    return commit;
}

void EditLayer::take_unsaved(SaveBatch& batch, std::uint64_t batch_number) {
    for (auto& [key, unsaved] : unsaved_) {
        Entry& entry = entries_.at(key);
        entry.batch = batch_number;
        SaveBatch::Node& node = batch.nodes[key];
        node.summary = entry.summary;
        node.edits = entry.cells;
        node.changed = unsaved.sections;
        node.records = std::move(unsaved.records);
    }
    unsaved_.clear();
}

void EditLayer::evict(std::size_t budget, std::uint64_t saved_batch,
                      absl::FunctionRef<bool(NodeKey)> in_use) {
    // What a search had to leave is not searched again in every frame.
    const bool may_find_more =
        saved_batch != saved_at_eviction_ || bytes_ > bytes_after_eviction_ + budget / 4;
    if (bytes_ <= budget || !may_find_more) return;
    std::vector<std::pair<std::uint64_t, NodeKey>> saved;
    for (const auto& [key, entry] : entries_) {
        if (entry.batch <= saved_batch && !in_use(key)) saved.emplace_back(entry.last_used, key);
    }
    std::ranges::sort(saved);
    // Down to half, so that this search is seldom made.
    for (const auto& [last_used, key] : saved) {
        if (bytes_ <= budget / 2) break;
        forget(key);
        is_all_in_memory_ = false;
    }
    saved_at_eviction_ = saved_batch;
    bytes_after_eviction_ = bytes_;
}

void EditLayer::forget_if_unedited(NodeKey key) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return;
    const Entry& entry = found->second;
    if (entry.batch != 0 || entry.cell_bytes + entry.record_bytes > 0) return;
    bytes_ -= sizeof(*found);
    entries_.erase(found);
}

Section laid_over(const Section& land, const Section& edits) {
    if (edits.is_all(untouched_id)) return land;
    bool land_shows = false;
    edits.for_each_id([&](BlockId id) { land_shows |= id == untouched_id; });
    if (!land_shows) return edits;
    // Grouping a brick's cells by block is quick only while it holds few.
    constexpr std::size_t bytes_of_few_blocks = 8192;
    if (std::max(land.heap_bytes(), edits.heap_bytes()) < bytes_of_few_blocks) {
        return Section::build([&](BlockPos corner) {
            Brick brick = land.brick(corner);
            edits.for_each_part(corner, [&](BrickMask cells, BlockId id) {
                if (id != untouched_id && cells != 0) brick.paint(cells, id);
            });
            return brick;
        });
    }
    DenseSection cells;
    DenseSection over;
    land.unpack(cells);
    edits.unpack(over);
    for (std::size_t i = 0; i < cells.size(); ++i)
        cells[i] = over[i] == untouched_id ? cells[i] : over[i];
    return Section::pack(cells);
}

void lay_over(const Column& land, const Column& edits, Range sections, Column& cells) {
    for (int y = sections.begin; y < sections.end; ++y) {
        cells.put(y, laid_over(land.section(y), edits.section(y)));
    }
}

}  // namespace talus
