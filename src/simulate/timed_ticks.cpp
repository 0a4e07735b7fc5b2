#include "simulate/timed_ticks.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "edit/column_records.hpp"

namespace talus {
namespace {

constexpr double no_random_ticks = HUGE_VAL;
constexpr double ticks_per_second = 20;

std::int64_t due_in(const std::string& record) {
    return parse_integer(record).value_or(0);
}

double unit_double(std::uint64_t hash) {
    return static_cast<double>(hash >> 11) * 0x1p-53;
}

}  // namespace

double TimedTicks::seconds_between_random_ticks(BlockId id) const {
    if (id == untouched_id) return no_random_ticks;
    if (behaviours_.has(id, &BlockBehaviour::on_random_tick))
        return behaviours_.of(id)->random_tick_seconds;
    const BlockType& type = blocks_.type(id);
    return type.grown ? std::max(type.desc->growth->seconds, 1.0) : no_random_ticks;
}

double TimedTicks::least_seconds(const Section& section) const {
    double least = no_random_ticks;
    // The palette may hold blocks that have gone, and the ticks must not depend on that.
    section.for_each_id([&](BlockId id) {
        const double seconds = seconds_between_random_ticks(id);
        if (seconds < least && section.holds(id)) least = seconds;
    });
    return least;
}

Range TimedTicks::ticking_sections(NodeKey column, const NodeEdits& edits) const {
    Range sections;
    const auto include = [&](int y) { sections = enclosing(sections, {y, y + 1}); };
    for (int y = edits.cells->extent().begin; y < edits.cells->extent().end; ++y) {
        if (least_seconds(edits.cells->section(y)) != no_random_ticks) include(y);
    }
    for_each_record_in(
        edits.records, RecordKind::scheduled_tick, whole_column(column),
        [&](BlockPos cell, const std::string& /*due*/) { include(section_at(cell).y); });
    return sections;
}

void TimedTicks::load(NodeKey column) {
    unload(column);
    const NodeEdits* edits = edits_.find(column);
    if (edits == nullptr) return;
    for_each_record_in(edits->records, RecordKind::scheduled_tick, whole_column(column),
                       [&](BlockPos cell, const std::string& due) {
                           regions_[region_of(column)].scheduled.emplace(due_in(due), cell.y,
                                                                         cell.z, cell.x);
                       });
    for (int y = edits->cells->extent().begin; y < edits->cells->extent().end; ++y) {
        if (const double least = least_seconds(edits->cells->section(y)); least != no_random_ticks)
            regions_[region_of(column)].random[{column, y}] = least;
    }
}

void TimedTicks::unload(NodeKey column) {
    const auto found = regions_.find(region_of(column));
    if (found == regions_.end()) return;
    Region& region = found->second;
    absl::erase_if(region.scheduled, [&](const Entry& entry) {
        return node_at({std::get<3>(entry), 0, std::get<2>(entry)}) == column;
    });
    region.random.erase(region.random.lower_bound({column, INT_MIN}),
                        region.random.upper_bound({column, INT_MAX}));
    if (region.scheduled.empty() && region.random.empty()) regions_.erase(found);
}

void TimedTicks::follow(const SectionDelta& delta) {
    bool matters = false;
    delta.for_each_id([&](BlockId id) {
        matters = matters || seconds_between_random_ticks(id) != no_random_ticks;
    });
    if (!matters) return;
    const SectionKey key = delta.key();
    const double least = least_seconds(edits_.find(key.node)->cells->section(key.y));
    std::map<SectionKey, double>& random = regions_[region_of(key.node)].random;
    if (least == no_random_ticks) {
        random.erase(key);
    } else {
        random[key] = least;
    }
}

void TimedTicks::schedule(BlockPos position, std::optional<std::int64_t> due, bool is_loaded) {
    const NodeKey column = node_at(position);
    const ColumnRecords& records = edits_.find(column)->records;
    const std::string name = record_name(RecordKind::scheduled_tick, position);
    if (is_loaded) {
        absl::btree_set<Entry>& scheduled = regions_[region_of(column)].scheduled;
        if (const auto old = records.find(name); old != records.end())
            scheduled.erase({due_in(old->second), position.y, position.z, position.x});
        if (due) scheduled.emplace(*due, position.y, position.z, position.x);
    }
    std::ignore =
        edits_.set_record(column, name, due ? std::optional(std::to_string(*due)) : std::nullopt);
}

std::vector<BlockPos> TimedTicks::take_due(std::int64_t now) {
    std::vector<BlockPos> due;
    for (const auto& [key, region] : regions_) {
        std::size_t left = max_scheduled;
        for (const auto& [time, y, z, x] : region.scheduled) {
            if (time > now || left == 0) break;
            // Buried rock that is not loaded waits its turn.
            if (!reader_.peek({x, y, z})) continue;
            due.push_back({x, y, z});
            --left;
        }
    }
    return due;
}

/// Cells are picked at the rate of a section's quickest block, and slower ones pass some up.
void TimedTicks::pick_random(const Region& region, std::int64_t now,
                             std::vector<BlockPos>& picked) const {
    const auto picks_for = [](double seconds) {
        return section_volume / (seconds * ticks_per_second);
    };
    double wanted = 0;
    for (const auto& [key, least] : region.random) wanted += picks_for(least);
    const double afforded = std::min(1.0, max_random_picks / wanted);
    for (const auto& [key, least] : region.random) {
        const Section& section = edits_.find(key.node)->cells->section(key.y);
        std::uint64_t state = mix64(mix64(seed_ + static_cast<std::uint64_t>(now)) +
                                    hash_position(0, key.node.x, key.y, key.node.z));
        const auto next = [&] { return mix64(state += 0x9e37'79b9'7f4a'7c15); };
        for (auto left = static_cast<int>(picks_for(least) * afforded + unit_double(next()));
             left > 0; --left) {
            const std::uint64_t hash = next();
            const BlockPos cell = cell_at(static_cast<int>(hash % section_volume));
            if (unit_double(hash) < least / seconds_between_random_ticks(section.get(cell)))
                picked.push_back(key.corner() + cell);
        }
    }
}

Status TimedTicks::grow(BlockPos position, BlockId id) {
    const BlockType& type = blocks_.type(id);
    if (!type.grown) return {};
    const BlockGrowth& growth = *type.desc->growth;
    const auto ground = reader_.peek(position + normal_of(down));
    if (!ground || (!growth.ground.empty() && !blocks_.type(*ground).has_any_tag(growth.ground)))
        return {};
    if (growth.light > 0) {
        const auto light = light_.get(position);
        if (!light) return fail(light.error());
        if (std::max({light->sky, light->red, light->green, light->blue}) < growth.light) return {};
    }
    return reader_.draft().set(position, *type.grown);
}

Status TimedTicks::run(std::int64_t now) {
    Status first;
    const auto note = [&](Status status) {
        if (first) first = std::move(status);
    };
    for (const BlockPos position : take_due(now)) {
        reader_.draft().unschedule_old(position);
        note(behaviours_.call(&BlockBehaviour::on_tick, position,
                              reader_.peek(position).value_or(air_id)));
    }
    std::vector<BlockPos> picked;
    for (const auto& [key, region] : regions_) pick_random(region, now, picked);
    for (const BlockPos position : picked) {
        const BlockId id = reader_.peek(position).value_or(air_id);
        note(behaviours_.has(id, &BlockBehaviour::on_random_tick)
                 ? behaviours_.call(&BlockBehaviour::on_random_tick, position, id)
                 : grow(position, id));
    }
    return first;
}

}  // namespace talus
