#include "world/world_state.hpp"

#include "core/error.hpp"
#include "core/file.hpp"

namespace talus {

WorldState::WorldState(const WorldDesc& desc, int workers, BlockRegistry registry,
                       Recipe its_recipe, std::unique_ptr<LandMaker> land,
                       std::unique_ptr<Archive> file)
    : blocks(std::move(registry)),
      recipe(std::move(its_recipe)),
      generator(std::move(land)),
      archive(std::move(file)),
      streamer(*generator, blocks, edits, workers, desc.memory_budget),
      reader(*generator, edits, streamer.tree().columns()),
      history(desc.undo_budget),
      edit_budget_(desc.memory_budget / 4) {
    if (archive) edits.attach(*archive);
    if (const auto moving = records.get(record_key::moving)) simulation.resume(*moving);
}

Status WorldState::report(double share) const {
    if (progress && !progress(share)) return fail("it was stopped, and has changed nothing");
    return {};
}

Status WorldState::check_prepared() const {
    if (is_preparing) return fail("a world cannot be used until its generator is prepared");
    return {};
}

Result<BlockId> WorldState::id_of(Block block) const {
    const auto id = static_cast<BlockId>(block);
    if (id >= blocks.size()) return fail("block {} is not one of this world's", id);
    return id;
}

Status WorldState::check_writable() const {
    if (archive && archive->is_closed()) return fail("the world has been closed");
    if (archive && saver() == nullptr)
        return fail(ErrorCode::read_only, "{} is open only for reading", archive->name());
    return {};
}

Status WorldState::file_status() const {
    for (const Status& status : {saver() != nullptr ? saver()->status() : Status(),
                                 streamer.read_status(), records.status(), prop_loader.status()}) {
        if (!status) return status;
    }
    return {};
}

Result<History::Step> WorldState::commit(std::vector<ColumnEdit> columns, ProgressFn advance) {
    History::Step reverse;
    Box changed;
    for (const ColumnEdit& column : columns) {
        auto old = edits.column(column.key);
        if (!old) return fail(old.error());
        reverse.push_back({column.key, std::move(*old), column.changed});
        changed =
            enclosing(changed, moved(column.changed, {column.key.min_x(), 0, column.key.min_z()}));
    }
    const auto committed =
        edits.commit(std::move(columns), {blocks.kinds(), blocks.optics()}, advance);
    if (!committed) return fail(committed.error());
    streamer.apply(*committed);
    if (changed.empty()) return reverse;
    light.forget_around(changed);
    changes.add(changed);
    return reverse;
}

Result<History::Step> WorldState::commit_and_wake(std::vector<ColumnEdit> columns, int margin) {
    auto reverse =
        commit(std::move(columns), [&](double share) { return report(0.5 + share / 2); });
    if (!reverse) return reverse;
    for (const ColumnEdit& column : *reverse) {
        simulation.wake(
            grown(moved(column.changed, {column.key.min_x(), 0, column.key.min_z()}), margin));
    }
    return reverse;
}

Status WorldState::edit(absl::FunctionRef<EditResult(ProgressFn)> brush) {
    if (recipe.smooth)
        return fail("smooth ground is only for looking at: open the map as blocks to edit it");
    return check_prepared()
        .and_then([&] { return check_writable(); })
        .and_then([&] { return brush([&](double share) { return report(share / 2); }); })
        .and_then(
            [&](std::vector<ColumnEdit> columns) { return commit_and_wake(std::move(columns), 0); })
        .map([&](History::Step undo) { history.record(std::move(undo)); });
}

Status WorldState::step(History::Direction way) {
    const History::Step* next = history.next(way);
    if (next == nullptr)
        return fail("there is nothing to {}", way == History::back ? "undo" : "redo");
    // Until a tick has changed something, the rest of each column is already as it was.
    return (ticks_have_edited_ ? restore_boxes(edits, *next) : EditResult(*next))
        // Only edited cells wake their neighbours, and those restored may no longer count as such.
        .and_then(
            [&](std::vector<ColumnEdit> columns) { return commit_and_wake(std::move(columns), 1); })
        .map([&](History::Step reverse) { history.moved(way, std::move(reverse)); });
}

Status WorldState::tick() {
    if (archive && saver() == nullptr) return {};
    const auto moves = simulation.tick();
    if (!moves) return fail(moves.error());
    if (moves->empty()) return {};
    return set_cells(edits, *moves)
        .and_then([&](std::vector<ColumnEdit> columns) {
            return commit(std::move(columns), [](double /*share*/) { return Status(); });
        })
        .map([&](const History::Step& before) {
            ticks_have_edited_ = true;
            std::vector<BlockPos> lasting;
            for (const CellChange& change : *moves) {
                if (change.is_lasting) lasting.push_back(change.cell);
            }
            history.adopt(lasting, before);
        });
}

Status WorldState::set_record(std::string key, std::optional<std::string> value) {
    if (Status writable = check_writable(); !writable) return writable;
    records.set(std::move(key), std::move(value));
    return {};
}

void WorldState::mark_all_unsaved() {
    edits.attach(*archive);
    records.attach(*archive);
    props.mark_all_unsaved();
}

void WorldState::hand_to_saver() {
    SaveBatch batch;
    edits.take_unsaved(batch);
    records.take_unsaved(batch);
    if (archive) props.take_unsaved(batch);
    if (saver() != nullptr && !batch.empty())
        archive->add(std::move(batch), edits.revision(), blocks);
    if (archive) edits.evict(edit_budget_, saver() != nullptr ? saver()->saved_revision() : 0);
}

}  // namespace talus
