// World: its edits.
#include "core/error.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// Runs `brush(id, advance)` as an edit, if the block is one of the world's.
template <class Brush>
Status edit_with(WorldState& world, Block block, Brush brush) {
    return world.id_of(block).and_then([&](BlockId id) {
        return world.edit([&](ProgressFn advance) { return brush(id, advance); });
    });
}

}  // namespace

BlockPos Clipboard::size() const {
    return region_->box.max - region_->box.min;
}

Status World::set(BlockPos position, Block block) {
    if (!world_box.contains(position)) return outside_the_world();
    return fill(Box::spanning(position, position), block);
}

Status World::fill(const Box& box, Block block) {
    return edit_with(*state_, block, [&](BlockId id, ProgressFn advance) {
        return fill_box(state_->edits, box, id, advance);
    });
}

Status World::replace(const Box& box, Block old_block, Block new_block) {
    const auto old_id = state_->id_of(old_block);
    if (!old_id) return fail(old_id.error());
    const std::array old_ids{*old_id};
    return edit_with(*state_, new_block, [&](BlockId id, ProgressFn advance) {
        return replace_in_box(state_->edits, state_->reader, box, old_ids, id, advance);
    });
}

Status World::sphere(BlockPos centre, double radius, Block block) {
    return edit_with(*state_, block, [&](BlockId id, ProgressFn advance) {
        return fill_sphere(state_->edits, centre, radius, id, advance);
    });
}

Result<Clipboard> World::copy(const Box& box) const {
    return copy_region(state_->reader, box, [&](double share) { return state_->report(share); })
        .map([&](Region region) {
            region.world = state_;
            return Clipboard(std::make_shared<const Region>(std::move(region)));
        });
}

Status World::paste(const Clipboard& clipboard, BlockPos corner, int quarter_turns) {
    if (clipboard.region_->world.lock() != state_)
        return fail("that was copied from another world");
    return state_->edit([&](ProgressFn advance) {
        return paste_region(state_->edits, *clipboard.region_, corner, quarter_turns,
                            state_->blocks, advance);
    });
}

Status World::paste(const Model& model, BlockPos corner) {
    if (!world_box.contains(corner)) return outside_the_world();
    const BlockPos offset = corner - model.bounds().min;
    if (!contains(world_box, moved(model.bounds(), offset))) return outside_the_world();
    return state_->edit([&](ProgressFn advance) {
        return paste_scene(state_->edits, *model.scene_, offset, state_->blocks, advance);
    });
}

Status World::undo() {
    return state_->step(History::back);
}

Status World::redo() {
    return state_->step(History::forward);
}

Status World::tick() {
    return state_->tick();
}

void World::clear_history() {
    state_->history.clear();
}

std::vector<Box> World::take_changes() {
    return state_->changes.take();
}

void World::on_progress(std::function<bool(double)> callback) {
    state_->progress = std::move(callback);
}

}  // namespace talus
