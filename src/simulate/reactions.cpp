#include "simulate/reactions.hpp"

#include <absl/cleanup/cleanup.h>

#include "blocks/neighbours.hpp"
#include "core/error.hpp"

namespace talus {

namespace {

/// A flow that passes by changes no shape.
bool is_passing_flow(CellDelta change, const BlockRegistry& blocks) {
    if (change.after == untouched_id) return false;
    const BlockType& after = blocks.type(change.after);
    return after.liquid && !after.is_source() &&
           (change.before == untouched_id || blocks.type(change.before).replaceable);
}

}  // namespace

bool Reactions::Round::has_written(BlockPos position) const {
    const SectionKey key = section_at(position);
    const auto delta = std::ranges::lower_bound(deltas, key, {}, &SectionDelta::key);
    return delta != deltas.end() && delta->key() == key && delta->find(position & section_mask);
}

/// Only edited blocks are looked at, so that an edit never has to generate the land around it.
bool Reactions::heeds_neighbours(BlockId id) const {
    if (id == untouched_id) return false;
    const BlockType& type = blocks_.type(id);
    return type.other_half || type.desc->connects || type.desc->corners ||
           (type.imported && type.is_source());
}

bool Reactions::rests_among_its_like(BlockId id) const {
    return !blocks_.type(id).other_half && !blocks_.type(id).desc->connects;
}

/// A look at the palettes of the section and of those that its changes touch.
bool Reactions::may_heed_neighbours(const SectionDelta& delta) {
    // Inside a mass of stairs there are no corners to find.
    const BlockId own = delta.after().floor();
    const bool is_mass = !delta.is_listed() && own != untouched_id && delta.after().is_uniform() &&
                         rests_among_its_like(own);
    bool any = false;
    BlockId last = untouched_id;
    const Box sections = coarsened(intersection(grown(delta.box(), 1), world_box), section_shift);
    for_each_cell(sections, [&](BlockPos place) {
        const BlockPos offset = place - (delta.key().corner() >> section_shift);
        if (any || std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z) > 1) return;
        // Land beside it that cannot be read is left as it is.
        const auto section = draft_.section(section_at(place * section_size));
        if (!section || (is_mass && section->is_all(own))) return;
        section->for_each_id([&](BlockId id) {
            if (std::exchange(last, id) != id) any = any || heeds_neighbours(id);
        });
    });
    return any;
}

Reactions::Heeders Reactions::find_heeders(const SectionDelta& delta, const Round& round) {
    Heeders found;
    if (delta.cells().size() != 1 && !may_heed_neighbours(delta)) return found;
    const BlockPos corner = delta.key().corner();
    std::unique_ptr<DenseSection> unpacked;
    if (!delta.is_listed()) {
        unpacked = std::make_unique_for_overwrite<DenseSection>();
        delta.after().unpack(*unpacked);
    }
    const auto edited_at = [&](BlockPos cell) {
        if (unpacked && section_box.contains(cell)) return (*unpacked)[cell_index(cell)];
        if (!world_box.contains(corner + cell)) return untouched_id;
        return draft_.get(corner + cell).value_or(untouched_id);
    };
    delta.for_each_cell([&](CellDelta change) {
        if (is_passing_flow(change, blocks_)) return;
        const BlockPos cell = cell_at(change.index);
        const bool heeds = heeds_neighbours(change.after);
        const bool rests = heeds && rests_among_its_like(change.after);
        bool meets_another = false;
        for (int side = 0; side < cube_facings; ++side) {
            const BlockPos next = cell + normal_of(side);
            const BlockId id = edited_at(next);
            if (!heeds_neighbours(id) || (unpacked && rests && id == change.after)) continue;
            if (blocks_.type(id).liquid && (change.after != air_id || side == down)) continue;
            meets_another = true;
            if (!round.has_written(corner + next)) found.beside.push_back(corner + next);
        }
        // An imported state is meant as it is written, whatever is around it.
        if (heeds && (meets_another || !rests) && !blocks_.type(change.after).imported)
            found.written.push_back(corner + cell);
    });
    return found;
}

/// A half that has no room for the other goes.
Status Reactions::complete_pair(BlockPos position, const Round& round) {
    const auto id = reader_.get(position);
    if (!id) return fail(id.error());
    const BlockType& type = blocks_.type(*id);
    if (!type.other_half) return {};
    const BlockPos there = position + normal_of(type.other_half->side);
    const auto other_id = reader_.get(there);
    if (!other_id) return fail(other_id.error());
    if (*other_id == type.other_half->id) return {};
    const BlockType& other = blocks_.type(*other_id);
    const bool is_ours =
        other.base == type.base && other.other_half &&
        (other.other_half->side == opposite(type.other_half->side) || round.has_written(there));
    const bool has_room = world_box.contains(there) && (is_ours || other.replaceable);
    return has_room ? draft_.set(there, type.other_half->id) : draft_.set(position, type.holds);
}

Status Reactions::drop_if_orphan(BlockPos position) {
    const auto id = reader_.get(position);
    if (!id) return fail(id.error());
    const BlockType& type = blocks_.type(*id);
    if (!type.other_half) return {};
    const auto other_id = reader_.get(position + normal_of(type.other_half->side));
    if (!other_id) return fail(other_id.error());
    const BlockType& other = blocks_.type(*other_id);
    const bool is_whole = other.base == type.base && other.other_half &&
                          other.other_half->side == opposite(type.other_half->side);
    return is_whole ? Status() : draft_.set(position, type.holds);
}

/// A block is loose if it is written as it would stand alone. Any other state is meant as it is.
Status Reactions::fit(BlockPos position, bool only_if_loose) {
    const auto id = reader_.get(position);
    if (!id) return fail(id.error());
    const BlockDesc& desc = *blocks_.type(*id).desc;
    if (!desc.connects && !desc.corners) return {};
    Neighbours around{};
    if (only_if_loose && fitted_state(blocks_, *id, around) != *id) return {};
    for (int side = 0; side < cube_facings; ++side) {
        const auto other = reader_.get(position + normal_of(side));
        if (!other) return fail(other.error());
        around[side] = *other;
    }
    const BlockType& type = blocks_.type(*id);
    const BlockId fitted =
        type.imported ? blocks_.add_state(*id, fitted_number(blocks_, type, around)).value_or(*id)
                      : fitted_state(blocks_, *id, around);
    return fitted == *id ? Status() : draft_.set(position, fitted);
}

/// An imported source lies still until a later edit opens it to the air. Then it becomes our own.
Status Reactions::release_liquid(BlockPos position) {
    const auto id = reader_.get(position);
    if (!id) return fail(id.error());
    const BlockType& type = blocks_.type(*id);
    return type.imported && type.is_source() ? draft_.set(position, type.base) : Status();
}

Status Reactions::keep_shapes(const SectionDelta& delta, const Round& round) {
    const auto [written, beside] = find_heeders(delta, round);
    Status kept;
    for (const BlockPos position : written) {
        if (kept) kept = complete_pair(position, round);
    }
    for (const BlockPos position : beside) {
        if (kept) kept = drop_if_orphan(position);
        if (kept) kept = release_liquid(position);
    }
    for (const BlockPos position : written) {
        if (kept) kept = fit(position, true);
    }
    for (const BlockPos position : beside) {
        if (kept) kept = fit(position, false);
    }
    return kept;
}

Result<std::vector<Reactions::Replacement>> Reactions::replacements(const SectionDelta& delta,
                                                                    bool needs_land) {
    std::vector<Replacement> found;
    bool has_behaviour = false;
    bool shows_land = false;
    const auto look = [&](BlockId id) {
        has_behaviour = has_behaviour || behaviours_.of(id) != nullptr;
        shows_land = shows_land || id == untouched_id;
    };
    delta.for_each_id(look);
    Result<Section> land = Section();
    if (shows_land && (has_behaviour || needs_land)) {
        land = reader_.generated_section(delta.key());
        if (!land) return fail(land.error());
        land->for_each_id(look);
    }
    if (!has_behaviour) return found;
    delta.for_each_cell([&](CellDelta change) {
        const BlockPos cell = cell_at(change.index);
        const BlockId before = change.before == untouched_id ? land->get(cell) : change.before;
        const BlockId after = change.after == untouched_id ? land->get(cell) : change.after;
        if (blocks_.type(before).base != blocks_.type(after).base &&
            (behaviours_.of(before) != nullptr || behaviours_.of(after) != nullptr))
            found.push_back({delta.key().corner() + cell, before, after});
    });
    return found;
}

Status Reactions::tell(Behaviours::Hook hook, BlockPos position, BlockId block,
                       std::uint32_t editor) {
    Status told = behaviours_.call(hook, position, block, editor);
    if (told || tick_ == nullptr) return told;
    if (tick_->first_failure) tick_->first_failure = std::move(told);
    return {};
}

Status Reactions::tell_game(const Replacement& replacement, const Round& round) {
    const auto [position, before, after] = replacement;
    const std::uint32_t editor = round.editor;
    const auto is_moved = [&, at = position](BlockId id) {
        return round.moved.contains({at.x, at.y, at.z, blocks_.type(id).base});
    };
    if (behaviours_.has(before, &BlockBehaviour::on_tick)) draft_.unschedule_old(position);
    if (!is_moved(before) && (tick_ == nullptr || !tick_->fell_from(position))) {
        if (Status told = tell(&BlockBehaviour::on_broken, position, before, editor); !told)
            return told;
    }
    if (is_moved(after) || (tick_ != nullptr && tick_->fell_from(position + normal_of(up)))) {
        // It is due at once where it has landed, as a block that undo restores is.
        const bool ticks = behaviours_.has(after, &BlockBehaviour::on_tick);
        return ticks ? draft_.schedule({position, 0}) : Status();
    }
    // An earlier handler may have replaced it again, which the next round reports.
    const auto now = reader_.get(position);
    if (!now) return fail(now.error());
    if (blocks_.type(*now).base != blocks_.type(after).base) return {};
    return tell(&BlockBehaviour::on_placed, position, *now, editor);
}

Status Reactions::tell_game(const Round& round, ProgressFn advance) {
    // A block that was broken and put back has lost its data, though no delta shows it.
    std::vector<Replacement> renewed;
    absl::flat_hash_set<std::array<int, 3>> seen;
    for (const auto [position, before, is_moved] : round.losses) {
        if (is_moved) continue;
        const auto now = reader_.get(position);
        if (!now) return fail(now.error());
        if (blocks_.type(*now).base == blocks_.type(before).base &&
            seen.insert({position.x, position.y, position.z}).second)
            renewed.push_back({position, before, *now});
    }
    Status told;
    for (const Replacement& replacement : renewed) {
        if (told) told = tell_game(replacement, round);
    }
    const bool needs_land = behaviours_.any_has(&BlockBehaviour::on_broken);
    for (const SectionDelta& delta : round.deltas) {
        if (told && !delta.is_listed()) told = advance(0);
        if (!told) break;
        const auto replaced = replacements(delta, needs_land);
        if (!replaced) return fail(replaced.error());
        for (const Replacement& replacement : *replaced) {
            if (told) told = tell_game(replacement, round);
        }
    }
    return told;
}

Status Reactions::run(std::uint32_t editor, ProgressFn advance) {
    constexpr int most_rounds = 256;
    for (int i = 0; i < most_rounds; ++i) {
        Round round{draft_.take_fresh(), draft_.take_fresh_losses(), editor};
        for (const auto [at, block, is_moved] : round.losses) {
            if (is_moved) round.moved.insert({at.x, at.y, at.z, blocks_.type(block).base});
        }
        if (round.deltas.empty() && round.losses.empty()) return {};
        Status reacted;
        for (const SectionDelta& delta : round.deltas) {
            if (reacted && !delta.is_listed()) reacted = advance(0);
            if (reacted) reacted = keep_shapes(delta, round);
        }
        if (reacted && !behaviours_.empty()) reacted = tell_game(round, advance);
        if (!reacted) return reacted;
        // What handlers do from here on is their own, wherever blocks fell.
        if (tick_ != nullptr) tick_->fallen.clear();
    }
    return fail(ErrorCode::too_large,
                "blocks' handlers were still placing and breaking others after {} rounds",
                most_rounds);
}

void Reactions::run_after_tick(std::span<const BlockPos> fallen, Status& first_failure) {
    Tick tick{first_failure, {}};
    if (!behaviours_.empty()) {
        for (const BlockPos cell : fallen) tick.fallen.insert({cell.x, cell.y, cell.z});
    }
    tick_ = &tick;
    const absl::Cleanup done = [&] { tick_ = nullptr; };
    Status reacted = run(0, no_progress);
    if (first_failure) first_failure = std::move(reacted);
}

Status Reactions::restart_ticks(std::int64_t due) {
    if (behaviours_.empty()) return {};
    for (const SectionDelta& delta : draft_.take_fresh()) {
        const auto replaced = replacements(delta, false);
        if (!replaced) return fail(replaced.error());
        for (const auto& [position, before, after] : *replaced) {
            if (behaviours_.has(before, &BlockBehaviour::on_tick)) draft_.unschedule_old(position);
            if (!behaviours_.has(after, &BlockBehaviour::on_tick)) continue;
            if (Status scheduled = draft_.schedule({position, due}); !scheduled) return scheduled;
        }
    }
    return {};
}

}  // namespace talus
