// World, Editor and Clipboard: edits.
#include <absl/cleanup/cleanup.h>

#include <talus/edits.hpp>
#include <utility>

#include "core/error.hpp"
#include "edit/brushes.hpp"
#include "edit/parcel.hpp"
#include "terrain/box_reads.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

std::shared_ptr<const Region> hand_out(const std::shared_ptr<WorldState>& world, Region region) {
    region.world = world;
    auto shared = std::make_shared<const Region>(std::move(region));
    std::erase_if(world->clipboards, [](const auto& other) { return other.expired(); });
    world->clipboards.emplace_back(shared);
    return shared;
}

}  // namespace

BlockPos Clipboard::size() const {
    return region_->box.max - region_->box.min;
}

Clipboard Clipboard::mirrored() const {
    return {region_, !is_mirrored_};
}

Result<std::string> Clipboard::encode() const {
    const auto world = region_->world.lock();
    if (!world)
        return fail(ErrorCode::not_found, "the world that it was copied from has been closed");
    return encode_region(*region_, is_mirrored_, world->blocks);
}

Result<Clipboard> Clipboard::decode(World& world, std::string_view bytes) {
    const std::shared_ptr<WorldState>& state = WorldState::of(world);
    auto decoded = decode_region(bytes, state->blocks,
                                 [&](std::size_t room) { make_room_for_colours(*state, room); });
    if (!decoded) return fail(decoded.error());
    return Clipboard(hand_out(state, std::move(decoded->region)), decoded->is_mirrored);
}

Status World::set(BlockPos position, Block block) {
    if (!world_box.contains(position)) return outside_the_world();
    const auto id = state_->id_of(block);
    if (!id) return fail(id.error());
    const auto other = state_->blocks.type(*id).other_half;
    if (other && !world_box.contains(position + normal_of(other->side))) return outside_the_world();
    return state_->edit([&](Draft& draft, ProgressFn advance) {
        Status set = advance(0);
        if (set) set = draft.set(position, *id);
        if (set && other) set = draft.set(position + normal_of(other->side), other->id);
        return set;
    });
}

Status World::fill(const Box& box, Block block) {
    const auto id = state_->id_of(block);
    if (!id) return fail(id.error());
    return state_->edit(
        [&](Draft& draft, ProgressFn advance) { return fill_box(draft, box, *id, advance); });
}

Status replace_blocks(WorldState& world, const Box& box, std::span<const BlockId> old_ids,
                      BlockId id) {
    const auto present = [&](NodeKey key, Range sections) {
        return world.reader.column(key, sections);
    };
    return world.edit([&](Draft& draft, ProgressFn advance) {
        return replace_in_box(draft, present, box, old_ids, id, advance);
    });
}

Status World::replace(const Box& box, Block old_block, Block new_block) {
    const auto old_id = state_->id_of(old_block);
    const auto id = state_->id_of(new_block);
    if (!old_id || !id) return fail((old_id ? id : old_id).error());
    std::vector<BlockId> ids{*old_id};
    // An imported state is the same block in every biome's tint.
    if (const BlockType& type = state_->blocks.type(*old_id); type.imported) {
        const std::string_view name = without_tint(type.name);
        for (const BlockId other : state_->blocks.matching(bare_name(name)).value_or(ids)) {
            if (without_tint(state_->blocks.type(other).name) == name) ids.push_back(other);
        }
    }
    return replace_blocks(*state_, box, ids, *id);
}

Status World::sphere(BlockPos centre, double radius, Block block) {
    const auto id = state_->id_of(block);
    if (!id) return fail(id.error());
    return state_->edit([&](Draft& draft, ProgressFn advance) {
        return fill_sphere(draft, centre, radius, *id, advance);
    });
}

Result<Clipboard> World::copy(const Box& box) const {
    auto region =
        copy_region(state_->reader, box, [&](double share) { return state_->report(share); });
    if (!region) return fail(region.error());
    return Clipboard(hand_out(state_, std::move(*region)), false);
}

Status World::paste(const Clipboard& clipboard, BlockPos corner, int quarter_turns) {
    if (clipboard.region_->world.lock() != state_)
        return fail("that was copied from another world: encode it there, and decode it here");
    return state_->edit([&](Draft& draft, ProgressFn advance) {
        return paste_region(draft, *clipboard.region_,
                            {corner, clipboard.is_mirrored_, quarter_turns}, state_->blocks,
                            advance);
    });
}

Status World::paste(const Model& model, BlockPos corner) {
    if (!world_box.contains(corner)) return outside_the_world();
    const BlockPos offset = corner - model.bounds().min;
    if (!contains(world_box, moved(model.bounds(), offset))) return outside_the_world();
    return state_->edit([&](Draft& draft, ProgressFn advance) {
        const auto make_room = [&](std::size_t room) { make_room_for_colours(*state_, room); };
        return paste_scene(draft, *model.scene_, offset, state_->blocks, make_room, advance);
    });
}

Result<std::vector<Block>> read_box(const World& world, const Box& box) {
    WorldState& state = *WorldState::of(world);
    auto blocks = read_array(state.reader, box, [&](double share) { return state.report(share); });
    if (!blocks) return blocks;
    Block last = Block::air;
    for (const Block block : *blocks) {
        if (block != last) last = state.lend(static_cast<BlockId>(block));
    }
    return blocks;
}

Status write_box(World& world, const Box& box, std::span<const Block> blocks) {
    if (volume(box) != static_cast<double>(blocks.size()))
        return fail("that box holds {:.0f} blocks, and {} were given", volume(box), blocks.size());
    WorldState& state = *WorldState::of(world);
    Block last = Block::air;
    for (const Block block : blocks) {
        if (std::exchange(last, block) == block) continue;
        if (const auto id = state.id_of(block); !id) return fail(id.error());
    }
    return state.edit(
        [&](Draft& draft, ProgressFn advance) { return write_array(draft, box, blocks, advance); });
}

Status write_within(World& world, const Box& box, const std::function<Status()>& work,
                    std::span<const Box> forbidden) {
    Draft& draft = WorldState::of(world)->reader.draft();
    const absl::Cleanup restore = [&, outer = std::exchange(draft.fence, box),
                                   outer_forbidden = std::exchange(draft.forbidden, forbidden)] {
        draft.fence = outer;
        draft.forbidden = outer_forbidden;
    };
    return work();
}

Status World::undo() {
    return Editor(*this).undo();
}

Status World::redo() {
    return Editor(*this).redo();
}

void World::clear_history() {
    Editor(*this).clear_history();
}

Status World::tick() {
    if (state_->remote || (state_->archive && state_->saver() == nullptr)) return {};
    if (Status prepared = state_->check_prepared(); !prepared) return prepared;
    return state_->transactions.tick();
}

std::vector<Box> World::take_changes() {
    return state_->changes.take();
}

void World::on_progress(std::function<bool(double)> callback) {
    state_->progress = std::move(callback);
}

Editor::Editor(World& world, std::uint32_t id) : world_(WorldState::of(world)), id_(id) {}

Status Editor::transact(const std::function<Status()>& writes, Undoable undoable) {
    if (!writes) return fail("a transaction needs a function that makes its writes");
    const bool is_step = undoable == Undoable::yes || undoable == Undoable::if_written;
    return world_->edit(
        [&](Draft& /*draft*/, ProgressFn /*advance*/) {
            Status written = writes();
            if (written && undoable == Undoable::never) world_->transactions.keep_out_of_undo();
            return written;
        },
        {Cause::edit, id_, is_step ? History::step : History::overwrites,
         undoable == Undoable::if_written});
}

Status Editor::undo() {
    return world_->step(id_, History::back);
}

Status Editor::redo() {
    return world_->step(id_, History::forward);
}

void Editor::clear_history() {
    world_->transactions.history().clear(id_);
}

}  // namespace talus
