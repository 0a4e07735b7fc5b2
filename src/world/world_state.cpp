#include "world/world_state.hpp"

#include <absl/cleanup/cleanup.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

constexpr const char* clock_record = "clock";

}  // namespace

WorldState::WorldState(const WorldDesc& desc, int workers, BlockRegistry registry,
                       Recipe its_recipe, std::unique_ptr<LandMaker> land,
                       std::unique_ptr<Archive> file)
    : blocks(std::move(registry)),
      recipe(std::move(its_recipe)),
      generator(std::move(land)),
      archive(std::move(file)),
      journal(desc.journal_budget),
      streamer(*generator, blocks, edits, journal, workers, desc.memory_budget),
      transactions(
          {blocks, edits, journal, streamer, reader, light, simulation, records, changes, entities},
          desc.undo_budget),
      edit_budget_(desc.memory_budget / 4) {
    if (archive) resume();
}

void WorldState::resume() {
    edits.attach(*archive);
    recorded_clock_ = std::clamp(parse_integer(records.get(clock_record).value_or("")).value_or(0),
                                 0LL, 1LL << 62);
    simulation.set_clock(recorded_clock_);
    entities.set_clock(recorded_clock_);
    // Format 1 keeps what is still moving in one record, and format 2 with each column.
    const auto moving = saver() != nullptr ? records.get(record_key::moving) : std::nullopt;
    if (!moving) return;
    for (const std::string_view line : split(*moving, "\n")) {
        // A column that cannot be read says so when it is loaded.
        if (const auto box = parse_motion(line)) std::ignore = simulation.note_motion(*box);
    }
    records.set(record_key::moving, std::nullopt);
}

Status WorldState::report(double share) const {
    // A tick cannot be stopped half way, so its handlers' edits do not ask.
    if (progress && !transactions.is_ticking() && !progress(share))
        return fail(ErrorCode::cancelled, "it was stopped, and has changed nothing");
    return {};
}

Status WorldState::check_prepared() const {
    if (is_preparing) return fail("a world cannot be used until its generator is prepared");
    return {};
}

Result<BlockId> WorldState::id_of(Block block) const {
    const auto id = static_cast<BlockId>(block);
    if (id >= blocks.size() || blocks.type(id).name.empty())
        return fail(ErrorCode::not_found, "block {} is not one of this world's", id);
    return id;
}

Status WorldState::check_writable() const {
    if (remote && !remote->is_predicting())
        return fail(ErrorCode::read_only, "only its server can change this world");
    if (archive && archive->is_closed())
        return fail(ErrorCode::read_only, "the world has been closed");
    if (archive && saver() == nullptr)
        return fail(ErrorCode::read_only, "{} is open only for reading", archive->name());
    return {};
}

Status WorldState::file_status() const {
    for (const Status& status :
         {saver() != nullptr ? saver()->status() : Status(), streamer.terrain().read_status(),
          records.status(), entities.layer.status(), entities.looks.status(), bodies.status()}) {
        if (!status) return status;
    }
    return {};
}

Status WorldState::edit(absl::FunctionRef<Status(Draft&, ProgressFn)> writes,
                        const Transactions::Author& author) {
    if (!transactions.is_open()) {
        if (recipe.smooth)
            return fail("smooth ground is only for looking at: open the map as blocks to edit it");
        if (Status prepared = check_prepared(); !prepared) return prepared;
        if (Status writable = check_writable(); !writable) return writable;
    }
    return transactions.run(
        author,
        [&](Draft& draft) {
            return writes(draft, [&](double share) { return report(share / 2); });
        },
        [&](double share) { return report(0.5 + share / 2); });
}

Status WorldState::edit_entities(Scope scope, absl::FunctionRef<Status()> writes) {
    Status done = scope == Scope::local ? Status() : check_writable();
    if (!done) return done;
    if (scope == Scope::local && !transactions.is_open()) {
        // These are in no change set, so they need none of a transaction but its undo log.
        const absl::Cleanup close = [&] { entities.layer.roll_back_to(0); };
        done = writes();
        if (done) std::ignore = entities.layer.commit(0);
    } else {
        done = transactions.run(
            {.role = History::passes}, [&](Draft& /*draft*/) { return writes(); }, no_progress);
    }
    if (!transactions.is_open()) entities.place_for_drawing();
    return done;
}

Status WorldState::step(std::uint32_t editor, History::Direction way) {
    if (archive && archive->is_closed()) return check_writable();
    return transactions.step(editor, way, [&](double share) { return report(share); });
}

Status WorldState::set_record(std::string key, std::optional<std::string> value) {
    if (Status writable = check_writable(); !writable) return writable;
    if (transactions.is_open()) {
        reader.draft().set_keyed(std::move(key), std::move(value));
    } else {
        records.set(std::move(key), std::move(value));
    }
    return {};
}

void WorldState::mark_all_unsaved() {
    edits.attach(*archive);
    records.attach(*archive);
    entities.layer.mark_all_unsaved();
    recorded_clock_ = -1;
}

void WorldState::record_clock() {
    if (std::exchange(recorded_clock_, simulation.now()) != simulation.now())
        records.set(clock_record, std::to_string(recorded_clock_));
}

void WorldState::hand_to_saver() {
    transactions.publish();
    entities.layer.flush();
    if (!archive) return edits.forget_unsaved();
    if (saver() != nullptr) {
        SaveBatch batch;
        edits.take_unsaved(batch, batches_ + 1);
        if (!batch.empty()) record_clock();
        records.take_unsaved(batch);
        if (!batch.empty()) archive->add(std::move(batch), ++batches_, blocks);
    }
    edits.evict(edit_budget_, saver() != nullptr ? saver()->saved_revision() : 0,
                [&](NodeKey key) { return streamer.terrain().uses_edits_of(key); });
}

}  // namespace talus
