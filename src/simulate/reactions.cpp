#include "simulate/reactions.hpp"

#include "blocks/neighbours.hpp"
#include "core/error.hpp"

namespace talus {

bool Reactions::Round::has_written(BlockPos position) const {
    const SectionKey key = section_at(position);
    const auto delta = std::ranges::lower_bound(deltas, key, {}, &SectionDelta::key);
    return delta != deltas.end() && delta->key() == key && delta->find(position & section_mask);
}

/// Only edited blocks are looked at, so that an edit never has to generate the land around it.
bool Reactions::heeds_neighbours(BlockId id) const {
    if (id == untouched_id) return false;
    const BlockType& type = blocks_.type(id);
    return type.other_half || type.desc->connects || type.desc->corners;
}

/// A look at the palettes of the section and of those that its changes touch.
bool Reactions::may_heed_neighbours(const SectionDelta& delta) {
    bool any = false;
    BlockId last = untouched_id;
    const Box sections = coarsened(intersection(grown(delta.box(), 1), world_box), section_shift);
    for_each_cell(sections, [&](BlockPos place) {
        const BlockPos offset = place - (delta.key().corner() >> section_shift);
        if (any || std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z) > 1) return;
        // Land beside it that cannot be read is left as it is.
        const auto section = draft_.section(section_at(place * section_size));
        if (!section) return;
        section->for_each_id([&](BlockId id) {
            if (std::exchange(last, id) != id) any = any || heeds_neighbours(id);
        });
    });
    return any;
}

void Reactions::find_heeders(const SectionDelta& delta, Round& round) {
    if (delta.cells().size() != 1 && !may_heed_neighbours(delta)) return;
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
    const auto gives_way = [&](BlockId id) {
        return id == untouched_id || blocks_.type(id).replaceable;
    };
    delta.for_each_cell([&](CellDelta change) {
        const BlockPos cell = cell_at(change.index);
        if (heeds_neighbours(change.after)) round.written.push_back(corner + cell);
        // A flow that passes by changes no shape.
        const bool is_flow = change.after != untouched_id && blocks_.type(change.after).liquid;
        if (is_flow && gives_way(change.before) && !blocks_.type(change.after).is_source()) return;
        for (int side = 0; side < cube_facings; ++side) {
            const BlockPos next = cell + normal_of(side);
            if (heeds_neighbours(edited_at(next)) && !round.has_written(corner + next))
                round.beside.push_back(corner + next);
        }
    });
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
    const BlockId fitted = fitted_state(blocks_, *id, around);
    return fitted == *id ? Status() : draft_.set(position, fitted);
}

Status Reactions::keep_shapes(Round& round) {
    for (const SectionDelta& delta : round.deltas) find_heeders(delta, round);
    Status kept;
    for (const BlockPos position : round.written) {
        if (kept) kept = complete_pair(position, round);
    }
    for (const BlockPos position : round.beside) {
        if (kept) kept = drop_if_orphan(position);
    }
    for (const BlockPos position : round.written) {
        if (kept) kept = fit(position, true);
    }
    for (const BlockPos position : round.beside) {
        if (kept) kept = fit(position, false);
    }
    return kept;
}

Result<std::vector<Reactions::Replacement>> Reactions::replacements(
    std::span<const SectionDelta> deltas, bool needs_land) {
    std::vector<Replacement> found;
    for (const SectionDelta& delta : deltas) {
        bool has_behaviour = false;
        bool shows_land = false;
        delta.for_each_id([&](BlockId id) {
            has_behaviour = has_behaviour || behaviours_.of(id) != nullptr;
            shows_land = shows_land || id == untouched_id;
        });
        Result<Section> land = Section();
        if (shows_land && (has_behaviour || needs_land)) {
            land = reader_.generated_section(delta.key());
            if (!land) return fail(land.error());
            land->for_each_id([&](BlockId id) {
                has_behaviour = has_behaviour || behaviours_.of(id) != nullptr;
            });
        }
        if (!has_behaviour) continue;
        delta.for_each_cell([&](CellDelta change) {
            const BlockPos cell = cell_at(change.index);
            const BlockId before = change.before == untouched_id ? land->get(cell) : change.before;
            const BlockId after = change.after == untouched_id ? land->get(cell) : change.after;
            if (blocks_.type(before).base != blocks_.type(after).base &&
                (behaviours_.of(before) != nullptr || behaviours_.of(after) != nullptr))
                found.push_back({delta.key().corner() + cell, before, after});
        });
    }
    return found;
}

Status Reactions::tell_game(std::span<const SectionDelta> deltas, std::uint32_t editor) {
    const auto replaced = replacements(deltas, behaviours_.any_has(&BlockBehaviour::on_broken));
    if (!replaced) return fail(replaced.error());
    const auto tell = [&](Behaviours::Hook hook, BlockPos position, BlockId block) {
        Status told = behaviours_.call(hook, position, block, editor);
        if (told || forgiven_ == nullptr) return told;
        if (*forgiven_) *forgiven_ = std::move(told);
        return Status();
    };
    for (const auto& [position, before, after] : *replaced) {
        if (behaviours_.has(before, &BlockBehaviour::on_tick)) draft_.unschedule_old(position);
        if (Status told = tell(&BlockBehaviour::on_broken, position, before); !told) return told;
        // An earlier handler may have replaced it again, which the next round reports.
        const auto now = reader_.get(position);
        if (!now) return fail(now.error());
        if (blocks_.type(*now).base != blocks_.type(after).base) continue;
        if (Status told = tell(&BlockBehaviour::on_placed, position, *now); !told) return told;
    }
    return {};
}

void Reactions::run_to_the_end(Status& first_failure) {
    forgiven_ = &first_failure;
    Status reacted = run(0);
    forgiven_ = nullptr;
    if (first_failure) first_failure = std::move(reacted);
}

Status Reactions::run(std::uint32_t editor) {
    constexpr int most_rounds = 256;
    for (int i = 0; i < most_rounds; ++i) {
        Round round{draft_.take_fresh()};
        if (round.deltas.empty()) return {};
        Status reacted = keep_shapes(round);
        if (reacted && !behaviours_.empty()) reacted = tell_game(round.deltas, editor);
        if (!reacted) return reacted;
    }
    return fail(ErrorCode::too_large,
                "blocks' handlers were still placing and breaking others after {} rounds",
                most_rounds);
}

Status Reactions::restart_ticks(std::int64_t due) {
    if (behaviours_.empty()) return {};
    const auto replaced = replacements(draft_.take_fresh(), false);
    if (!replaced) return fail(replaced.error());
    for (const auto& [position, before, after] : *replaced) {
        if (behaviours_.has(after, &BlockBehaviour::on_tick)) {
            if (Status scheduled = draft_.schedule({position, due}); !scheduled) return scheduled;
        } else if (behaviours_.has(before, &BlockBehaviour::on_tick)) {
            draft_.unschedule_old(position);
        }
    }
    return {};
}

}  // namespace talus
