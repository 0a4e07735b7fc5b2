#include "replicate/client/node_follower.hpp"

#include "core/error.hpp"
#include "edit/column_records.hpp"

namespace talus {
namespace {

std::optional<SectionDelta> difference(SectionKey key, const Section& before,
                                       const Section& after) {
    if (before.is_uniform() && after.is_uniform()) {
        if (before.floor() == after.floor()) return std::nullopt;
        return SectionDelta(key, section_box, before, after);
    }
    std::vector<CellDelta> cells;
    Box bounds;
    SectionDelta(key, section_box, before, after).for_each_cell([&](CellDelta cell) {
        bounds = enclosing(bounds, box_of(cell_at(cell.index)));
        if (cells.size() <= SectionDelta::max_listed) cells.push_back(cell);
    });
    if (cells.empty()) return std::nullopt;
    if (cells.size() <= SectionDelta::max_listed) return SectionDelta(key, std::move(cells));
    return SectionDelta(key, bounds, before, after);
}

void add_data_changes(NodeKey column, const ColumnRecords& before, const ColumnRecords& after,
                      std::vector<DataChange>& changes) {
    for (const auto& [name, value] : before) {
        const auto cell = recorded_cell(RecordKind::data, column, name);
        if (cell && !after.contains(name)) changes.push_back({*cell, value, std::nullopt});
    }
    for (const auto& [name, value] : after) {
        const auto cell = recorded_cell(RecordKind::data, column, name);
        const auto old = before.find(name);
        if (!cell || (old != before.end() && old->second == value)) continue;
        changes.push_back(
            {*cell, old == before.end() ? std::nullopt : std::optional(old->second), value});
    }
}

NodeKey without_lamps(NodeKey key) {
    return key.lod < 0 ? lamps_of(key) : key;
}

}  // namespace

MirroredNode MirroredNode::of(const Mirror& mirror, NodeKey key, bool with_records) {
    const NodeMirror::Lookup found = mirror.nodes.look_up(key);
    return {found.cells != nullptr ? *found.cells : NamedCells{}, found.top,
            with_records && key.lod == 0 ? mirror.topics.column(key) : std::nullopt};
}

bool NodeFollower::is_resident(NodeKey key) const {
    return world_.streamer.terrain().uses_edits_of(key) || predictions_.touches(key);
}

Result<std::vector<BlockId>> NodeFollower::ids_of(const NamedCells& cells) {
    std::vector<BlockId> ids;
    if (!cells.names) return ids;
    for (const std::string& name : *cells.names) {
        const auto id = world_.blocks.find_or_add_unknown(name);
        if (!id) return fail(id.error());
        ids.push_back(*id);
    }
    return ids;
}

Result<NodeEdits> NodeFollower::translate(NodeKey key, const MirroredNode& node) {
    NodeEdits edits{no_edits(),
                    {key.lod < 0 ? INT_MIN : node.top},
                    node.records.value_or(ColumnRecords()),
                    key.lod != 0 || node.records};
    const Column& theirs = *(key.lod < 0 ? node.cells.lamps : node.cells.cells);
    if (theirs.runs().empty()) return edits;
    const auto ids = ids_of(node.cells);
    if (!ids) return fail(ids.error());
    Column ours(untouched_id);
    for (int y = theirs.extent().begin; y < theirs.extent().end; ++y)
        ours.put(y, translated(theirs.section(y), *ids));
    ours.shrink_to_fit();
    edits.cells = share(std::move(ours));
    return edits;
}

void NodeFollower::doubt_shaken(const NodeMirror::Changes& changes) {
    if (changes.shaken.empty() && !changes.is_all_shaken) return;
    std::uint32_t lods = 0;
    for (const NodeKey key : changes.shaken) lods |= 1U << key.lod;
    for (const NodeKey own : world_.edits.keys()) {
        const NodeKey key = without_lamps(own);
        bool is_shaken = changes.is_all_shaken;
        for (int lod = key.lod; lod <= max_lod && !is_shaken; ++lod)
            is_shaken = (lods >> lod & 1) != 0 && changes.shaken.contains(ancestor_of(key, lod));
        if (is_shaken) doubted_.insert(key);
    }
}

NodeFollower::Plan NodeFollower::plan(Mirror& mirror, StaleParts stale, bool has_arrivals) {
    const NodeMirror::Changes changes = mirror.nodes.take_changes();
    doubt_shaken(changes);
    for (const auto& [key, sections] : changes.sections) stale.add(key, sections);
    for (const NodeKey column : stale.columns) stale.add(column, {});

    Plan plan;
    const auto review = [&](NodeKey key) {
        if (!mirror.nodes.look_up(key).missing) {
            stale.add(key, all_sections);
            if (key.lod == 0) stale.columns.insert(key);
        } else if (!is_resident(key)) {
            lost_.erase(key);
            world_.edits.forget(key);
            world_.edits.forget(lamps_of(key));
        } else {
            const Result<bool> wanted = mirror.want({key});
            if (!wanted && wanted.error().code != ErrorCode::io) plan.withheld.push_back(key);
            return false;
        }
        return true;
    };
    if (has_arrivals) absl::erase_if(doubted_, review);

    for (const auto& [key, sections] : stale.sections) {
        const bool is_there = world_.edits.find(key) != nullptr ||
                              world_.edits.find(lamps_of(key)) != nullptr || lost_.contains(key);
        if (!is_there) continue;
        if (mirror.nodes.look_up(key).missing) {
            doubted_.insert(key);
            continue;
        }
        const bool has_new_records = stale.columns.contains(key);
        plan.updates[key] = {sections, has_new_records,
                             MirroredNode::of(mirror, key, has_new_records)};
    }
    return plan;
}

void NodeFollower::withhold(NodeKey key) {
    const auto take = [&](NodeKey part) {
        const NodeEdits* edits = world_.edits.find(part);
        return edits != nullptr ? *edits : NodeEdits{no_edits()};
    };
    if (!lost_.contains(key)) lost_[key] = {take(key), take(lamps_of(key))};
    world_.edits.forget(key);
    world_.edits.forget(lamps_of(key));
    ColumnSlot* slot = world_.streamer.terrain().columns().find(key);
    if (slot == nullptr) return;
    slot->job = no_ticket;
    if (!std::exchange(slot->unreadable, true) && key.lod == 0)
        world_.light.forget_around(whole_column(key));
}

/// Puts back what its column was laid with, so that the update after it is a true difference.
void NodeFollower::restore(NodeKey key) {
    auto lost = lost_.extract(key);
    ColumnSlot* slot = world_.streamer.terrain().columns().find(key);
    if (!lost || slot == nullptr || !std::exchange(slot->unreadable, false)) return;
    world_.edits.replace(lamps_of(key), std::move(lost.mapped().lamps));
    world_.edits.replace(key, std::move(lost.mapped().cells));
}

void NodeFollower::update(NodeKey key, const Update& update, std::span<const BlockId> ids,
                          Commit& commit) {
    const NodeEdits* old = world_.edits.find(key);
    if (old == nullptr) return;
    NodeEdits next = *old;
    const Column& theirs = *(key.lod < 0 ? update.node.cells.lamps : update.node.cells.cells);
    const Range sections =
        intersection(update.sections, enclosing(theirs.extent(), old->cells->extent()));
    for (int y = sections.begin; y < sections.end; ++y) {
        Section section = translated(theirs.section(y), ids);
        predictions_.lay_over({key, y}, section);
        auto delta = difference({key, y}, old->cells->section(y), section);
        if (!delta) continue;
        (key.lod == 0 ? commit.sections : commit.coarser).push_back(std::move(*delta));
        unshared(next.cells).put(y, std::move(section));
    }
    if (key.lod >= 0 && update.node.top > next.summary.top) {
        next.summary.top = update.node.top;
        commit.raised.push_back(key);
    }
    if (update.has_new_records) {
        next.has_records = update.node.records.has_value();
        next.records = update.node.records.value_or(ColumnRecords());
        predictions_.lay_over(key, next.records);
        add_data_changes(key, old->records, next.records, commit.data);
    }
    world_.edits.replace(key, std::move(next));
}

Status NodeFollower::carry_out(const Plan& plan) {
    for (const NodeKey key : plan.withheld) withhold(key);
    Status status;
    Commit commit{.cause = Cause::applied};
    for (const auto& [key, change] : plan.updates) {
        const auto ids = ids_of(change.node.cells);
        if (!ids) {
            status = fail(ids.error());
            doubted_.insert(key);
            withhold(key);
            continue;
        }
        restore(key);
        update(key, change, *ids, commit);
        if (key.lod > 0) update(lamps_of(key), change, *ids, commit);
    }
    if (commit.sections.empty() && commit.coarser.empty() && commit.data.empty() &&
        commit.raised.empty())
        return status;
    world_.transactions.announce(std::move(commit));
    return status;
}

absl::flat_hash_set<NodeKey> NodeFollower::needed() const {
    absl::flat_hash_set<NodeKey> keys;
    const auto add = [&](NodeKey key) {
        while (key.lod <= max_lod && keys.insert(key).second) key = key.parent();
    };
    for (const NodeKey key : world_.edits.keys()) {
        if (key.lod >= 0 && is_resident(key)) add(key);
    }
    return keys;
}

}  // namespace talus
