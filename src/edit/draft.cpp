#include "edit/draft.hpp"

#include "core/error.hpp"
#include "edit/column_records.hpp"

namespace talus {

void Draft::Writes::note(const Box& cells) {
    const bool is_listed =
        (bounds.empty() || !listed.empty()) && static_cast<double>(listed.size()) + volume(cells) <=
                                                   static_cast<double>(SectionDelta::max_listed);
    bounds = enclosing(bounds, cells);
    if (!is_listed) return listed.clear();
    for_each_cell(cells, [&](BlockPos cell) {
        listed.push_back(static_cast<std::uint16_t>(cell_index(cell)));
    });
}

void Draft::note(Written& section, const Box& cells) {
    if (section.fresh.bounds.empty()) fresh_.push_back(&section);
    section.all.note(cells);
    section.fresh.note(cells);
}

std::optional<SectionDelta> Draft::Writes::delta(SectionKey key, const PatchedSection& after) {
    if (listed.empty()) {
        SectionDelta whole(key, bounds, before.flattened(), after.flattened());
        if (whole.before() == whole.after()) return std::nullopt;
        return whole;
    }
    std::ranges::sort(listed);
    listed.erase(std::ranges::unique(listed).begin(), listed.end());
    std::vector<CellDelta> cells;
    cells.reserve(listed.size());
    for (const std::uint16_t index : listed) {
        const CellDelta cell{index, before.get(cell_at(index)), after.get(cell_at(index))};
        if (cell.before != cell.after) cells.push_back(cell);
    }
    if (cells.empty()) return std::nullopt;
    return SectionDelta(key, std::move(cells));
}

/// Before a section is first edited, its generated data is copied among the records. That changes
/// nothing that can be read, and from then on the records are the whole truth.
Status Draft::keep_generated_data(SectionKey key) {
    const auto edits = layer_.node(key.node);
    if (!edits) return fail(edits.error());
    const std::string mark = record_name(RecordKind::generated_data, key.corner());
    if ((*edits)->records.contains(mark)) return {};
    auto generated = land_.generated_data(key);
    if (!generated) return fail(generated.error());
    if (generated->empty()) return {};
    for (auto& [position, value] : *generated) {
        const std::string name = record_name(RecordKind::data, position);
        if (Status kept = layer_.set_record(key.node, name, std::move(value)); !kept) return kept;
    }
    return layer_.set_record(key.node, mark, "");
}

Result<Draft::Written*> Draft::open(SectionKey key) {
    if (last_ != nullptr && last_->key == key) return last_;
    if (const auto found = sections_.find(key); found != sections_.end())
        return last_ = &found->second;
    if (sections_.size() == max_sections) {
        return fail(ErrorCode::too_large,
                    "one transaction may touch up to {} sections of 32x32x32 blocks", max_sections);
    }
    if (const Status kept = keep_generated_data(key); !kept) return fail(kept.error());
    const NodeEdits& edits = *layer_.find(key.node);
    const Section& cells = edits.cells->section(key.y);
    const Written written{key, !edits.records.empty(), cells, {cells}, {cells}};
    last_ = &sections_.emplace(key, written).first->second;
    order_.push_back(last_);
    return last_;
}

const PatchedSection* Draft::written(SectionKey key) const {
    const auto found = sections_.find(key);
    return found == sections_.end() ? nullptr : &found->second.after;
}

Range Draft::written_sections(NodeKey column) {
    for (; spanned_ < order_.size(); ++spanned_) {
        const auto [node, y] = order_[spanned_]->key;
        spans_[node] = enclosing(spans_[node], {y, y + 1});
    }
    const auto found = spans_.find(column);
    return found == spans_.end() ? Range{} : found->second;
}

const Draft::DataWrites* Draft::written_data(NodeKey column) const {
    const auto found = data_.find(column);
    return found == data_.end() ? nullptr : &found->second;
}

Result<Section> Draft::section(SectionKey key) {
    if (const PatchedSection* cells = written(key)) return cells->flattened();
    return layer_.node(key.node).map(
        [&](const NodeEdits* edits) { return edits->cells->section(key.y); });
}

Result<BlockId> Draft::get(BlockPos position) {
    const SectionKey key = section_at(position);
    if (last_ != nullptr && last_->key == key) return last_->after.get(position & section_mask);
    if (const PatchedSection* cells = written(key)) return cells->get(position & section_mask);
    return layer_.node(key.node).map(
        [&](const NodeEdits* edits) { return edits->cells->get(position); });
}

/// Its section must be open.
std::optional<std::string> Draft::data_at(BlockPos position) const {
    const std::string name = record_name(RecordKind::data, position);
    if (const DataWrites* writes = written_data(node_at(position))) {
        if (const auto found = writes->find(name); found != writes->end()) return found->second;
    }
    const ColumnRecords& records = layer_.find(node_at(position))->records;
    const auto found = records.find(name);
    return found == records.end() ? std::nullopt : std::optional(found->second);
}

Result<std::optional<std::string>> Draft::data(BlockPos position) {
    if (const auto opened = open(section_at(position)); !opened) return fail(opened.error());
    return data_at(position);
}

void Draft::write_data(BlockPos position, std::optional<std::string> value) {
    if (savepoints_ > 0) undo_log_.emplace_back(DataUndo{position, data_at(position)});
    data_[node_at(position)][record_name(RecordKind::data, position)] = std::move(value);
}

Status Draft::drop_data_if_replaced(BlockPos position, BlockId before, BlockId after) {
    if (before == after || !data_at(position)) return {};
    if (before == untouched_id || after == untouched_id) {
        const auto generated = land_.generated_block(position);
        if (!generated) return fail(generated.error());
        (before == untouched_id ? before : after) = *generated;
    }
    if (blocks_.type(before).base == blocks_.type(after).base) return {};
    lost_data_[node_at(position)][record_name(RecordKind::data, position)] = data_at(position);
    write_data(position, std::nullopt);
    if (savepoints_ > 0) undo_log_.emplace_back(LossUndo{});
    losses_.push_back({position, before});
    return {};
}

void Draft::note_moved(BlockPos position, BlockId block) {
    if (savepoints_ > 0) undo_log_.emplace_back(LossUndo{});
    losses_.push_back({position, block, true});
}

std::vector<Draft::Loss> Draft::take_fresh_losses() {
    const auto first = static_cast<std::ptrdiff_t>(std::exchange(losses_taken_, losses_.size()));
    return {losses_.begin() + first, losses_.end()};
}

void Draft::for_each_id(absl::FunctionRef<void(BlockId)> visit) const {
    for (const Written* section : order_) {
        section->after.flattened().for_each_id(visit);
        section->fresh.before.flattened().for_each_id(visit);
    }
    for (const auto& undo : undo_log_) {
        if (const auto* cell = std::get_if<CellUndo>(&undo)) visit(cell->id);
        if (const auto* whole = std::get_if<SectionUndo>(&undo))
            whole->cells.flattened().for_each_id(visit);
    }
}

std::optional<std::string> Draft::lost_data(BlockPos position) const {
    const auto column = lost_data_.find(node_at(position));
    if (column == lost_data_.end()) return std::nullopt;
    const auto found = column->second.find(record_name(RecordKind::data, position));
    return found == column->second.end() ? std::nullopt : found->second;
}

std::vector<BlockPos> Draft::data_carriers(const Box& box) const {
    std::vector<BlockPos> carriers;
    const auto note = [&](BlockPos cell, const auto& /*value*/) { carriers.push_back(cell); };
    for_each_record_in(layer_.find(node_at(box.min))->records, RecordKind::data, box, note);
    if (const DataWrites* writes = written_data(node_at(box.min)))
        for_each_record_in(*writes, RecordKind::data, box, note);
    return carriers;
}

void Draft::clear_data(const ColumnPart& part) {
    for (const BlockPos position : data_carriers(moved(part.cells, part.corner(0))))
        write_data(position, std::nullopt);
}

Status Draft::drop_replaced_data(const Written& section, const Section& after) {
    for (const BlockPos position : data_carriers(moved(section_box, section.key.corner()))) {
        const BlockPos cell = position & section_mask;
        if (Status dropped =
                drop_data_if_replaced(position, section.after.get(cell), after.get(cell));
            !dropped)
            return dropped;
    }
    return {};
}

Status Draft::check_fence(const Box& blocks) const {
    if (!fence || blocks.empty()) return {};
    if (!contains(*fence, blocks)) return fail(ErrorCode::read_only, "that is out of reach");
    if (std::ranges::any_of(forbidden,
                            [&](const Box& box) { return !intersection(box, blocks).empty(); }))
        return fail(ErrorCode::read_only, "that place is protected");
    return {};
}

Status Draft::set(BlockPos position, BlockId id) {
    if (Status allowed = fence ? check_fence(box_of(position)) : Status(); !allowed) return allowed;
    const auto opened = open(section_at(position));
    if (!opened) return fail(opened.error());
    Written& section = **opened;
    const BlockPos cell = position & section_mask;
    const BlockId old = section.after.get(cell);
    if (old == id) return {};
    if (may_have_data(section)) {
        if (Status dropped = drop_data_if_replaced(position, old, id); !dropped) return dropped;
    }
    if (savepoints_ > 0) undo_log_.emplace_back(CellUndo{&section, cell, old});
    section.after.set(cell, id);
    note(section, box_of(cell));
    return {};
}

Status Draft::put(SectionKey key, const Box& bounds, Section section) {
    if (Status inside = check_fence(moved(bounds, key.corner())); !inside) return inside;
    const auto opened = open(key);
    if (!opened) return fail(opened.error());
    Written& written = **opened;
    if (may_have_data(written)) {
        if (Status dropped = drop_replaced_data(written, section); !dropped) return dropped;
    }
    if (savepoints_ > 0) undo_log_.emplace_back(SectionUndo{&written, std::move(written.after)});
    written.after = std::move(section);
    note(written, bounds);
    return {};
}

Status Draft::set_data(BlockPos position, std::optional<std::string> value) {
    if (Status inside = check_fence(box_of(position)); !inside) return inside;
    if (value && value->size() > max_data_bytes) {
        return fail(ErrorCode::too_large,
                    "a block may carry up to {} bytes of data, and that is {}", max_data_bytes,
                    value->size());
    }
    if (const auto opened = open(section_at(position)); !opened) return fail(opened.error());
    write_data(position, std::move(value));
    return {};
}

Status Draft::schedule(ScheduledTick tick) {
    if (const auto opened = open(section_at(tick.position)); !opened) return fail(opened.error());
    if (savepoints_ > 0) undo_log_.emplace_back(ScheduleUndo{});
    schedule_.emplace_back(tick, last_->after.get(tick.position & section_mask));
    return {};
}

void Draft::set_keyed(std::string key, std::optional<std::string> value) {
    if (savepoints_ > 0) undo_log_.emplace_back(KeyedUndo{key, keyed_.extract(key)});
    keyed_[std::move(key)] = std::move(value);
}

std::vector<SectionDelta> Draft::take_fresh() {
    std::vector<SectionDelta> deltas;
    std::ranges::sort(fresh_, {}, [](const Written* section) { return section->key; });
    for (Written* section : fresh_) {
        if (auto delta = section->fresh.delta(section->key, section->after))
            deltas.push_back(std::move(*delta));
        section->fresh = {section->after};
    }
    fresh_.clear();
    return deltas;
}

std::size_t Draft::begin_savepoint() {
    ++savepoints_;
    const std::size_t savepoint = undo_log_.size();
    if (enlisted_ != nullptr) undo_log_.emplace_back(EnlistedUndo{enlisted_->mark()});
    return savepoint;
}

void Draft::release_savepoint() {
    if (--savepoints_ == 0) undo_log_.clear();
}

void Draft::roll_back_to(std::size_t savepoint) {
    for (; undo_log_.size() > savepoint; undo_log_.pop_back()) {
        auto& undo = undo_log_.back();
        if (const auto* cell = std::get_if<CellUndo>(&undo)) {
            cell->section->after.set(cell->cell, cell->id);
        } else if (auto* whole = std::get_if<SectionUndo>(&undo)) {
            whole->section->after = std::move(whole->cells);
        } else if (auto* data = std::get_if<DataUndo>(&undo)) {
            data_[node_at(data->position)][record_name(RecordKind::data, data->position)] =
                std::move(data->value);
        } else if (auto* keyed = std::get_if<KeyedUndo>(&undo)) {
            keyed_.erase(keyed->key);
            keyed_.insert(std::move(keyed->earlier));
        } else if (const auto* enlisted = std::get_if<EnlistedUndo>(&undo)) {
            enlisted_->roll_back_to(enlisted->mark);
        } else if (std::holds_alternative<LossUndo>(undo)) {
            losses_.pop_back();
        } else {
            schedule_.pop_back();
        }
    }
    release_savepoint();
}

Draft::Changes Draft::take_changes() {
    Changes changes;
    for (const auto& [tick, then] : schedule_) {
        const BlockId now = written(section_at(tick.position))->get(tick.position & section_mask);
        if (then == untouched_id || now == untouched_id ||
            blocks_.type(then).base == blocks_.type(now).base)
            changes.schedule.push_back(tick);
    }
    std::ranges::sort(order_, {}, [](const Written* section) { return section->key; });
    changes.sections.reserve(order_.size());
    for (Written* section : order_) {
        if (auto delta = section->all.delta(section->key, section->after))
            changes.sections.push_back({std::move(*delta), std::move(section->after)});
    }
    for (const auto& [column, writes] : std::exchange(data_, {})) {
        for_each_record_in(writes, RecordKind::data, whole_column(column),
                           [&](BlockPos position, const std::optional<std::string>& after) {
                               // A new block's data is a change even if the old one's was the same.
                               auto before = data_at(position);
                               if (before != after || (after && lost_data(position)))
                                   changes.data.push_back({position, std::move(before), after});
                           });
    }
    changes.keyed = std::move(keyed_);
    changes.unscheduled = std::move(unscheduled_);
    clear();
    return changes;
}

void Draft::clear() {
    sections_.clear();
    order_.clear();
    spans_.clear();
    spanned_ = 0;
    last_ = nullptr;
    fresh_.clear();
    data_.clear();
    lost_data_.clear();
    keyed_.clear();
    unscheduled_.clear();
    schedule_.clear();
    losses_.clear();
    losses_taken_ = 0;
    savepoints_ = 0;
    undo_log_.clear();
}

}  // namespace talus
