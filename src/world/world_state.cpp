#include "world/world_state.hpp"

#include "core/error.hpp"
#include "formats/file.hpp"

namespace talus {

WorldState::WorldState(const WorldDesc& desc, int workers, BlockRegistry registry,
                       Recipe its_recipe, std::unique_ptr<Generator> land,
                       std::unique_ptr<Archive> file, WorldIndex index)
    : blocks(std::move(registry)),
      recipe(std::move(its_recipe)),
      generator(std::move(land)),
      archive(std::move(file)),
      streamer(*generator, blocks, edits, workers, desc.memory_budget),
      reader(*generator, edits, streamer.tree().columns()),
      history(desc.undo_budget),
      records(std::move(index.records)),
      edit_budget_(desc.memory_budget / 4) {
    records.erase(record_key::heightmap);
    if (archive) edits.attach(*archive, index.nodes);
}

Status WorldState::report(double share) const {
    if (progress && !progress(share)) return fail("it was stopped, and has changed nothing");
    return {};
}

Status WorldState::check_writable() const {
    if (archive && saver() == nullptr)
        return fail("{} is open only for reading", display_name(archive->path()));
    return {};
}

Status WorldState::file_status() const {
    const Status saving = saver() != nullptr ? saver()->status() : Status();
    return saving ? streamer.read_status() : saving;
}

void WorldState::note_change(const Box& box) {
    light.forget_around(box);
    // Bounded, for a host that never asks.
    constexpr std::size_t most_changes = 4096;
    if (changes.size() < most_changes) {
        changes.push_back(box);
    } else {
        changes.back() = enclosing(changes.back(), box);
    }
}

Result<History::Step> WorldState::commit(std::vector<ColumnEdit> columns) {
    History::Step reverse;
    Box changed;
    for (const ColumnEdit& column : columns) {
        auto old = edits.column(column.key);
        if (!old) return fail(old.error());
        reverse.push_back({column.key, std::move(*old), column.changed});
        changed =
            enclosing(changed, moved(column.changed, {column.key.min_x(), 0, column.key.min_z()}));
    }
    const auto committed = edits.commit(std::move(columns), {blocks.kinds(), blocks.optics()},
                                        [&](double share) { return report(0.5 + share / 2); });
    if (!committed) return fail(committed.error());
    streamer.apply(*committed);
    if (!changed.empty()) note_change(changed);
    return reverse;
}

Status WorldState::edit(absl::FunctionRef<Stroke(Advance)> brush) {
    return check_writable()
        .and_then([&] { return brush([&](double share) { return report(share / 2); }); })
        .and_then([&](std::vector<ColumnEdit> columns) { return commit(std::move(columns)); })
        .map([&](History::Step undo) { history.record(std::move(undo)); });
}

Status WorldState::step(History::Direction way) {
    const History::Step* next = history.next(way);
    if (next == nullptr)
        return fail("there is nothing to {}", way == History::back ? "undo" : "redo");
    return commit(*next).map(
        [&](History::Step reverse) { history.moved(way, std::move(reverse)); });
}

Status WorldState::set_record(std::string key, std::optional<std::string> value) {
    if (Status writable = check_writable(); !writable) return writable;
    const auto old = records.find(key);
    if (old == records.end() ? !value : value == old->second) return {};
    if (value) {
        records[key] = *value;
    } else {
        records.erase(old);
    }
    unsaved_.records[std::move(key)] = std::move(value);
    return {};
}

void WorldState::hand_to_saver() {
    edits.take_unsaved(unsaved_);
    SaveBatch batch = std::exchange(unsaved_, {});
    if (saver() != nullptr && !batch.empty())
        archive->add(std::move(batch), edits.revision(), blocks);
    if (archive) edits.evict(edit_budget_, saver() != nullptr ? saver()->saved_revision() : 0);
}

}  // namespace talus
