// ChangeSet and ChangeReader: a program's view of the journal.
#include <talus/changes.hpp>

#include "core/error.hpp"
#include "edit/parcel.hpp"
#include "entities/entity_parcel.hpp"
#include "world/world_state.hpp"

namespace talus {

std::uint64_t ChangeSet::revision() const {
    return commit_->revision;
}

Cause ChangeSet::cause() const {
    return commit_->cause;
}

std::uint32_t ChangeSet::editor() const {
    return commit_->editor;
}

std::vector<Box> ChangeSet::boxes() const {
    return commit_->boxes();
}

const std::vector<DataChange>& ChangeSet::data() const {
    return commit_->data;
}

Result<std::vector<BlockChange>> ChangeSet::blocks(std::optional<Box> within) const {
    constexpr std::size_t most_blocks = 1 << 24;
    const Box wanted = within.value_or(world_box);
    std::vector<BlockChange> changes;
    for (const SectionDelta& delta : commit_->sections) {
        if (intersection(delta.box(), wanted).empty()) continue;
        bool shows_land = false;
        delta.for_each_id([&](BlockId id) { shows_land = shows_land || id == untouched_id; });
        const auto land = shows_land ? world_->reader.generated_section(delta.key()) : Section();
        if (!land) return fail(land.error());
        delta.for_each_cell([&](CellDelta change) {
            const BlockPos cell = cell_at(change.index);
            const BlockPos position = delta.key().corner() + cell;
            const BlockId before = change.before == untouched_id ? land->get(cell) : change.before;
            const BlockId after = change.after == untouched_id ? land->get(cell) : change.after;
            if (before != after && wanted.contains(position))
                changes.push_back({position, world_->lend(before), world_->lend(after)});
        });
        if (changes.size() > most_blocks) {
            return fail(ErrorCode::too_large,
                        "over {} blocks changed there: ask for those within a smaller box",
                        most_blocks);
        }
    }
    return changes;
}

Result<std::string> ChangeSet::encode() const {
    auto entities = commit_->entities ? encode_entity_changes(*commit_->entities) : std::string();
    if (!entities) return fail(entities.error());
    return encode_commit(*commit_, world_->blocks, entities->append(encode_grid_changes(*commit_)));
}

ChangeReader::ChangeReader(World& world)
    : world_(WorldState::of(world)), cursor_(world_->journal.new_cursor()) {}

Result<std::optional<ChangeSet>> ChangeReader::next() {
    const Journal& journal = world_->journal;
    if (journal.is_overrun(cursor_)) {
        const std::uint64_t missed =
            journal.revision() - std::exchange(*cursor_, journal.revision());
        return fail(ErrorCode::overrun,
                    "this reader fell {} change sets behind, which is past the journal's budget",
                    missed);
    }
    auto commit = journal.next(cursor_);
    if (!commit) return std::nullopt;
    return ChangeSet(world_, std::move(commit));
}

Status apply_changes(World& world, std::string_view bytes) {
    WorldState& state = *WorldState::of(world);
    return state.edit(
        [&](Draft& draft, ProgressFn /*advance*/) -> Status {
            const auto entities = decode_commit(
                bytes, state.blocks, [&](std::size_t room) { make_room_for_colours(state, room); },
                draft);
            if (!entities) return fail(entities.error());
            return apply_entity_changes(*entities, state.entities)
                .and_then([&](std::string_view rest) { return state.bodies.apply(rest); });
        },
        {Cause::applied, 0, History::overwrites});
}

std::int64_t ticks_passed(const World& world) {
    return WorldState::of(world)->simulation.now();
}

}  // namespace talus
