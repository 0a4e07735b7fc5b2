#include "world/transactions.hpp"

#include <absl/cleanup/cleanup.h>

#include <utility>

#include "core/error.hpp"

namespace talus {

Status Transactions::check_closed(const char* what) const {
    if (is_open()) return fail("a world cannot {} inside a transaction or a block's handler", what);
    return {};
}

const Commit& Transactions::announce(Commit made) {
    const Commit& commit = parts_.journal.append(std::move(made));
    // The next read or write depends on these, so they do not wait for a cursor.
    parts_.streamer.terrain().follow(commit);
    parts_.light.follow(commit);
    parts_.changes.follow(commit);
    return commit;
}

Result<const Commit*> Transactions::commit(const Author& author, ProgressFn advance) {
    Draft::Changes changes = draft_.take_changes();
    Commit empty{
        .revision = parts_.journal.revision(), .cause = author.cause, .editor = author.editor};
    const Commit* commit = nullptr;
    const bool has_blocks = !changes.sections.empty() || !changes.data.empty();
    auto made = has_blocks
                    ? parts_.edits.commit(std::move(changes.sections), std::move(changes.data),
                                          {parts_.blocks.kinds(), parts_.blocks.optics()}, advance)
                    : Commit{};
    if (!made) return fail(made.error());
    made->entities = parts_.entities.layer.commit(parts_.entities.time().tick);
    if (made->entities) made->entity_bytes = made->entities->bytes;
    for (const auto& [key, value] : changes.keyed) {
        if (made->entities && key.starts_with(record_key::body_prefix))
            made->grids.emplace_back(key, value);
    }
    const History::Role role = made->grids.empty() ? author.role : History::transfers;
    if (has_blocks || made->entities) {
        made->cause = author.cause;
        made->editor = author.editor;
        commit = &announce(std::move(*made));
    }
    const Commit& done = commit != nullptr ? *commit : empty;
    if (!author.skips_empty_step || !done.sections.empty() || !done.data.empty())
        history_.follow(done, role);
    for (auto& [key, value] : changes.keyed) parts_.records.set(key, std::move(value));
    parts_.simulation.schedule(changes.unscheduled, changes.schedule);
    return commit;
}

Result<const Commit*> Transactions::run_outermost(const Author& author, Writes writes,
                                                  ProgressFn advance) {
    author_ = author;
    const absl::Cleanup close = [&] {
        draft_.clear();
        parts_.entities.layer.roll_back_to(0);
        author_.reset();
    };
    Status written = writes(draft_);
    if (written && author.cause == Cause::edit) {
        written = reactions_.run(author.editor, advance);
    } else if (written && author.cause != Cause::tick) {
        written = reactions_.restart_ticks(parts_.simulation.now() + 1);
    }
    if (!written) return fail(written.error());
    return commit(*author_, advance);
}

Status Transactions::run_nested(Writes writes) {
    const std::size_t savepoint = draft_.begin_savepoint();
    absl::Cleanup roll_back = [&] { draft_.roll_back_to(savepoint); };
    Status written = writes(draft_);
    if (written) {
        std::move(roll_back).Cancel();
        draft_.release_savepoint();
    }
    return written;
}

Status Transactions::run(const Author& author, Writes writes, ProgressFn advance) {
    if (is_open()) return run_nested(writes);
    if (const auto commit = run_outermost(author, writes, advance); !commit)
        return fail(commit.error());
    publish_if_due();
    return {};
}

Status Transactions::step(std::uint32_t editor, History::Direction way, ProgressFn advance) {
    const bool is_undo = way == History::back;
    if (Status closed = check_closed(is_undo ? "undo" : "redo"); !closed) return closed;
    // One may take back what is by now out of reach, but not what is forbidden.
    const absl::Cleanup restore = [&, outer = fence()] { fence() = outer; };
    if (fence()) fence() = world_box;
    return run(
        {is_undo ? Cause::undo : Cause::redo, editor},
        [&](Draft& draft) { return history_.revert(editor, way, draft); }, advance);
}

Status Transactions::tick() {
    if (Status closed = check_closed("tick"); !closed) return closed;
    publish();
    Simulation::Tick tick;
    const auto writes = [&](Draft& /*draft*/) {
        Status stepped = parts_.entities.tick(parts_.simulation.now() + 1);
        tick = parts_.simulation.tick();
        if (tick.first_failure) tick.first_failure = std::move(stepped);
        // Nothing can refuse a tick, so a handler that fails here loses only its own writes.
        reactions_.run_after_tick(tick.fallen, tick.first_failure);
        return Status();
    };
    const auto commit = run_outermost({Cause::tick, 0, History::passes}, writes, no_progress);
    if (!commit) return fail(commit.error());
    if (*commit != nullptr) history_.adopt(**commit, tick.consequences);
    publish();
    return tick.first_failure;
}

void Transactions::publish() {
    parts_.streamer.terrain().release_unpinned();
    parts_.streamer.view().follow_changes();
    parts_.simulation.follow_changes();
    parts_.entities.layer.wake();
    parts_.journal.trim();
}

/// A program may edit for ever without an update.
void Transactions::publish_if_due() {
    constexpr std::uint64_t commits_at_once = 64;
    if (parts_.journal.is_over_budget() || parts_.journal.revision() % commits_at_once == 0)
        publish();
}

}  // namespace talus
