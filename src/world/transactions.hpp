#pragma once

#include <functional>

#include "edit/changed_boxes.hpp"
#include "entities/world_entities.hpp"
#include "simulate/reactions.hpp"
#include "simulate/simulation.hpp"
#include "store/record_table.hpp"
#include "world/streamer.hpp"

namespace talus {

/// The one path by which a world changes. A call, a tick, undo and a change set from elsewhere each
/// write into the draft, and one commit turns that into an entry of the journal.
class Transactions {
public:
    struct Parts {
        BlockRegistry& blocks;
        EditLayer& edits;
        Journal& journal;
        Streamer& streamer;
        BlockReader& reader;
        LightReader& light;
        Simulation& simulation;
        RecordTable& records;
        ChangedBoxes& changes;
        WorldEntities& entities;
    };
    struct Author {
        Cause cause = Cause::edit;
        std::uint32_t editor = 0;
        History::Role role = History::step;
        bool skips_empty_step = false;
    };
    using Writes = absl::FunctionRef<Status(Draft&)>;

    Transactions(const Parts& parts, std::size_t undo_budget)
        : parts_(parts),
          draft_(parts.reader.draft()),
          reactions_(parts.blocks, parts.reader, parts.simulation.behaviours()),
          history_(parts.blocks, undo_budget) {}

    /// All or nothing, also if `writes` throws. Inside another it becomes part of that one.
    /// `advance` is told how the commit is going, and may stop it.
    [[nodiscard]] Status run(const Author& author, Writes writes, ProgressFn advance);
    [[nodiscard]] Status step(std::uint32_t editor, History::Direction way, ProgressFn advance);
    [[nodiscard]] Status tick();

    /// The edit that is open becomes no step of undo.
    void keep_out_of_undo() {
        if (author_ && author_->role == History::step) author_->role = History::overwrites;
    }

    /// Enters a change that the edit layer has already taken.
    const Commit& announce(Commit made);
    /// Lets the journal's readers within the engine catch up, and trims it.
    void publish();

    [[nodiscard]] bool is_open() const { return author_.has_value(); }
    [[nodiscard]] bool is_ticking() const { return author_ && author_->cause == Cause::tick; }
    /// Fails inside a transaction, saying that this cannot be done there.
    [[nodiscard]] Status check_closed(const char* what) const;
    /// Whose transaction is open, or 0.
    [[nodiscard]] std::uint32_t editor() const { return author_ ? author_->editor : 0; }
    [[nodiscard]] History& history() { return history_; }
    [[nodiscard]] std::optional<Box>& fence() { return draft_.fence; }

private:
    Status run_nested(Writes writes);
    /// Null if nothing changed.
    Result<const Commit*> run_outermost(const Author& author, Writes writes, ProgressFn advance);
    Result<const Commit*> commit(const Author& author, ProgressFn advance);
    void publish_if_due();

    Parts parts_;
    Draft& draft_;
    Reactions reactions_;
    History history_;
    std::optional<Author> author_;
};

}  // namespace talus
