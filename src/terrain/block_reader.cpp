#include "terrain/block_reader.hpp"

#include "core/error.hpp"
#include "edit/column_records.hpp"

namespace talus {
namespace {

Range section_of(BlockPos position) {
    return {position.y >> section_shift, (position.y >> section_shift) + 1};
}

}  // namespace

Result<const ColumnSlot*> BlockReader::land(NodeKey key, Range sections) {
    const ColumnSlot* resident = loaded_.find(key);
    if (resident != nullptr && !resident->failed && resident->is_made(sections)) return resident;
    if (const auto made = newest_.find(key); made != newest_.end()) {
        if (made->second->is_made(sections)) return made->second;
        // A body may straddle two sections. Readers that are far apart get a column each.
        const Range both = enclosing(made->second->buried, sections);
        if (both.size() <= sections.size() + 4) sections = both;
    }
    Land land = generator_.generate(key, sections);
    if (!land.made) return fail(land.made.error());
    trim_recent();
    recent_.push_front({.key = key,
                        .land = share(std::move(land.cells)),
                        .generated_data = std::move(land.data),
                        .first_exposed = land.first_exposed,
                        .buried = sections});
    return newest_[key] = &recent_.front();
}

void BlockReader::trim_recent() {
    constexpr std::size_t columns_kept = 64, awaited_columns_kept = 4'096;
    for (int looked = 0; looked < 4 && recent_.size() >= columns_kept; ++looked) {
        const ColumnSlot& oldest = recent_.back();
        const auto entry = newest_.find(oldest.key);
        const bool is_newest = entry != newest_.end() && entry->second == &oldest;
        const ColumnSlot* pinned = loaded_.find(oldest.key);
        // Someone stands in a column that the workers have not come to, and reads it in every tick.
        if (is_newest && pinned != nullptr && !pinned->is_made(oldest.buried) &&
            recent_.size() < awaited_columns_kept) {
            recent_.splice(recent_.begin(), recent_, std::prev(recent_.end()));
            continue;
        }
        if (is_newest) newest_.erase(entry);
        recent_.pop_back();
    }
}

Result<BlockId> BlockReader::generated_block(BlockPos position) {
    const auto slot = land(node_at(position), section_of(position));
    if (!slot) return fail(slot.error());
    return (*slot)->land->get(position);
}

Result<Section> BlockReader::generated_section(SectionKey section) {
    const auto slot = land(section.node, {section.y, section.y + 1});
    if (!slot) return fail(slot.error());
    return (*slot)->land->section(section.y);
}

Result<BlockDataList> BlockReader::generated_data(SectionKey section) {
    BlockDataList data;
    if (!generator_.gives_data()) return data;
    const auto slot = land(section.node, {});
    if (!slot) return fail(slot.error());
    for (const auto& item : (*slot)->generated_data) {
        if (section_at(item.first) == section) data.push_back(item);
    }
    return data;
}

std::optional<BlockId> BlockReader::peek(BlockPos position) const {
    if (!world_box.contains(position)) return air_id;
    const ColumnSlot* slot = loaded_.find(node_at(position));
    if (slot == nullptr || !slot->is_true(section_of(position))) return std::nullopt;
    if (const auto* written = draft_.empty() ? nullptr : draft_.written(section_at(position))) {
        const BlockId id = written->get(position & section_mask);
        return id == untouched_id ? slot->land->get(position) : id;
    }
    return slot->cells->get(position);
}

Result<BlockId> BlockReader::get(BlockPos position) {
    if (const auto loaded = peek(position)) return *loaded;
    const auto edited = draft_.get(position);
    return edited == untouched_id ? generated_block(position) : edited;
}

Result<BlockId> BlockReader::committed(BlockPos position) {
    if (draft_.empty()) return get(position);
    if (!world_box.contains(position)) return air_id;
    const auto cells = committed_column(node_at(position), section_of(position));
    if (!cells) return fail(cells.error());
    return (*cells)->get(position);
}

Result<SharedColumn> BlockReader::committed_column(NodeKey key, Range sections) {
    const ColumnSlot* slot = loaded_.find(key);
    if (slot != nullptr && slot->is_true(sections)) return slot->cells;
    const auto edits = edits_.node(key);
    if (!edits) return fail(edits.error());
    const auto under = land(key, sections);
    if (!under) return fail(under.error());
    Column cells = *(*under)->land;
    lay_over(*(*under)->land, *(*edits)->cells, (*edits)->cells->extent(), cells);
    return share(std::move(cells));
}

Result<SharedColumn> BlockReader::column(NodeKey key, Range sections) {
    auto committed = committed_column(key, sections);
    const Range written = draft_.written_sections(key);
    if (!committed || written.empty()) return committed;
    const auto under = land(key, sections);
    if (!under) return fail(under.error());
    Column cells = **committed;
    for (int y = written.begin; y < written.end; ++y) {
        if (const PatchedSection* edits = draft_.written({key, y}))
            cells.put(y, laid_over((*under)->land->section(y), edits->flattened()));
    }
    return share(std::move(cells));
}

Result<std::optional<std::string>> BlockReader::data_at(BlockPos position) {
    // A section that is open in the draft has no generated data left to look for.
    if (draft_.written(section_at(position)) != nullptr) return draft_.data(position);
    auto found = data(box_of(position));
    if (!found) return fail(found.error());
    if (found->empty()) return std::nullopt;
    return std::move(found->front().second);
}

Result<BlockDataList> BlockReader::data(const Box& box) {
    const NodeKey key = node_at(box.min);
    const auto edits = edits_.node_with_records(key);
    if (!edits) return fail(edits.error());
    const ColumnRecords& records = (*edits)->records;

    // By record name, so that a later layer replaces an earlier one.
    std::map<std::string, std::pair<BlockPos, std::optional<std::string>>> found;
    const auto take = [&](BlockPos cell, const auto& value) {
        found[record_name(RecordKind::data, cell)] = {cell, value};
    };
    if (generator_.gives_data()) {
        const auto slot = land(key, {});
        if (!slot) return fail(slot.error());
        for (const auto& [cell, value] : (*slot)->generated_data) {
            const BlockPos corner = section_at(cell).corner();
            if (box.contains(cell) &&
                !records.contains(record_name(RecordKind::generated_data, corner)))
                take(cell, value);
        }
    }
    for_each_record_in(records, RecordKind::data, box, take);
    if (const Draft::DataWrites* writes = draft_.written_data(key))
        for_each_record_in(*writes, RecordKind::data, box, take);

    BlockDataList data;
    for (auto& [name, item] : found) {
        if (item.second) data.emplace_back(item.first, std::move(*item.second));
    }
    return data;
}

}  // namespace talus
