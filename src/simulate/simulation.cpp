#include "simulate/simulation.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "edit/column_records.hpp"

namespace talus {
namespace {

const std::string motion_record(1, static_cast<char>(RecordKind::motion));

std::optional<Box> recorded_motion(NodeKey column, const NodeEdits& edits) {
    const auto record = edits.records.find(motion_record);
    const auto box = record == edits.records.end() ? std::nullopt : parse_motion(record->second);
    return box && node_at(box->min) == column ? box : std::nullopt;
}

}  // namespace

std::optional<Box> parse_motion(std::string_view text) {
    const std::vector<std::string_view> words = split(text, " ");
    if (words.size() != 6) return std::nullopt;
    Box box;
    for (int i = 0; i < 6; ++i) {
        const auto number = parse_integer(words[i]);
        if (!number || !std::in_range<int>(*number)) return std::nullopt;
        (i < 3 ? box.min : box.max)[i % 3] = static_cast<int>(*number);
    }
    const bool is_sound = !box.empty() && contains(world_box, box) &&
                          node_at(box.min) == node_at(box.max - BlockPos{1, 1, 1});
    return is_sound ? std::optional(box) : std::nullopt;
}

Simulation::Simulation(BlockRegistry& blocks, BlockReader& reader, LightReader& light,
                       EditLayer& edits, Terrain& terrain, Journal& journal, std::uint64_t seed)
    : blocks_(blocks),
      reader_(reader),
      edits_(edits),
      terrain_(terrain),
      journal_(journal),
      cursor_(journal.new_cursor()),
      behaviours_(blocks, reader.draft()),
      timed_(blocks, reader, light, edits, behaviours_, seed) {}

Status Simulation::note_motion(const Box& cells) {
    const NodeKey column = node_at(cells.min);
    const auto edits = edits_.node(column);
    if (!edits) return fail(edits.error());
    const Box old = recorded_motion(column, **edits).value_or(Box{});
    if (contains(old, cells)) return {};
    // In whole bricks, so that it is seldom written again.
    const Box bricks = coarsened(enclosing(old, cells), brick_shift);
    const auto [min, max] =
        intersection({bricks.min * brick_size, bricks.max * brick_size}, world_box);
    return edits_.set_record(
        column, motion_record,
        fmt::format("{} {} {} {} {} {}", min.x, min.y, min.z, max.x, max.y, max.z));
}

/// False for a new state of a block that holds, stops and wets its neighbours as the old one did.
bool Simulation::may_move_others(CellDelta cell) const {
    if (cell.before == untouched_id || cell.after == untouched_id) return true;
    const BlockType& before = blocks_.type(cell.before);
    const BlockType& after = blocks_.type(cell.after);
    return before.base != after.base || after.liquid || after.needs_support() || after.falls ||
           before.full_faces != after.full_faces || before.holds != after.holds;
}

void Simulation::follow(const SectionDelta& delta) {
    const NodeKey column = delta.key().node;
    // The column has just been edited, so it is in memory and this cannot fail.
    std::ignore = note_motion(delta.box());
    if (!loaded_.contains(column)) return;
    timed_.follow(delta);
    Region& region = regions_[region_of(column)];
    region.columns.insert(column);
    for (const CellDelta cell : delta.cells())
        region.ticks.wake(delta.key().corner() + cell_at(cell.index), may_move_others(cell));
    // Only edited cells wake their neighbours, and those that undo has restored are no longer that.
    if (!delta.is_listed()) region.ticks.wake(grown(delta.box(), 1));
}

void Simulation::load(NodeKey column) {
    loaded_.insert(column);
    timed_.load(column);
    const NodeEdits* edits = edits_.find(column);
    if (const auto box = edits != nullptr ? recorded_motion(column, *edits) : std::nullopt) {
        Region& region = regions_[region_of(column)];
        region.columns.insert(column);
        region.ticks.wake(grown(*box, 1));
    }
}

void Simulation::unload(NodeKey column) {
    if (loaded_.erase(column) == 0) return;
    timed_.unload(column);
    const auto region = regions_.find(region_of(column));
    if (region == regions_.end()) return;
    region->second.columns.erase(column);
    if (region->second.columns.empty()) regions_.erase(region);
}

void Simulation::follow_changes() {
    std::vector<NodeKey> columns = terrain_.take_come_or_gone();
    if (is_stopped_) {
        *cursor_ = journal_.revision();
        return;
    }
    // In an order that does not depend on the workers.
    std::ranges::sort(columns);
    for (const NodeKey column : columns) unload(column);
    while (const auto commit = journal_.next(cursor_)) {
        for (const SectionDelta& delta : commit->sections) follow(delta);
    }
    for (const NodeKey column : columns) {
        const ColumnSlot* slot = terrain_.columns().find(column);
        if (slot != nullptr && slot->land && !loaded_.contains(column)) load(column);
    }
    if (std::exchange(redefinitions_, blocks_.redefinitions()) == blocks_.redefinitions()) return;
    for (const NodeKey column : loaded_) timed_.load(column);
}

void Simulation::schedule(std::span<const BlockPos> dropped, std::span<const ScheduledTick> ticks) {
    for (const BlockPos position : dropped)
        timed_.schedule(position, {}, loaded_.contains(node_at(position)));
    for (const auto& [position, due] : ticks)
        timed_.schedule(position, due, loaded_.contains(node_at(position)));
}

Range Simulation::restless_sections(NodeKey column, const NodeEdits& edits) const {
    const Box motion = recorded_motion(column, edits).value_or(Box{});
    return enclosing(coarsened(Range{motion.min.y, motion.max.y}, section_shift),
                     timed_.ticking_sections(column, edits));
}

Status Simulation::write_moves(std::span<const TickRegion::Move> moves, Tick& tick) {
    Draft& draft = reader_.draft();
    std::vector<std::tuple<BlockPos, BlockId, std::optional<std::string>>> landings;
    for (const auto& [cell, motion] : moves) {
        if (motion.kind == Motion::falls) {
            auto data = draft.data(cell);
            if (!data) return fail(data.error());
            landings.emplace_back(cell + normal_of(down), motion.block, std::move(*data));
            tick.fallen.push_back(cell);
            tick.consequences.push_back({cell + normal_of(down), cell, motion.causes});
        }
        if (motion.causes != 0) {
            tick.consequences.push_back({cell, cell, motion.causes});
            // Its other half goes with it, in the reactions.
            if (const auto& other = blocks_.type(reader_.peek(cell).value_or(air_id)).other_half)
                tick.consequences.push_back({cell + normal_of(other->side), cell, motion.causes});
        }
        if (Status set = draft.set(cell, motion.kind == Motion::falls ? air_id : motion.block);
            !set)
            return set;
    }
    // What falls into a cell wins over what flows into it.
    for (auto& [cell, block, data] : landings) {
        Status set = draft.set(cell, block);
        if (set && data) set = draft.set_data(cell, std::move(data));
        if (!set) return set;
    }
    return {};
}

Simulation::Tick Simulation::tick() {
    Tick tick;
    const auto note = [&](Status status) {
        if (tick.first_failure) tick.first_failure = std::move(status);
    };
    const TickRegion::Context context{blocks_, reader_, edits_, behaviours_, ++now_};
    TickRegion::Outcome outcome;
    for (auto entry = regions_.begin(); entry != regions_.end();) {
        Region& region = entry->second;
        // It was still at rest after the last tick's changes had been followed.
        if (region.ticks.is_at_rest()) {
            for (const NodeKey column : region.columns)
                note(edits_.set_record(column, motion_record, std::nullopt));
            entry = regions_.erase(entry);
        } else {
            note(region.ticks.tick(context, outcome));
            ++entry;
        }
    }
    note(write_moves(outcome.moves, tick));
    for (const BlockPos cell : outcome.told) {
        note(behaviours_.call(&BlockBehaviour::on_neighbour_changed, cell,
                              reader_.peek(cell).value_or(air_id)));
    }
    note(timed_.run(now_));
    return tick;
}

}  // namespace talus
