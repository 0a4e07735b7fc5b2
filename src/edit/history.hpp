#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <list>
#include <map>

#include "edit/draft.hpp"

namespace talus {

/// A change that a tick made, and that would not go back by itself: a block that fell, or lost its
/// support. It belongs to the newest step that changed the origin or one of its causes.
struct Consequence {
    BlockPos cell;
    BlockPos origin;      ///< The block that moved: the same cell, or the one that it came from.
    std::uint8_t causes;  ///< A bit for each Facing from the origin in which one lies.
};

/// Undo and redo, for every editor. A step is the deltas of one commit, so taking it back touches
/// only the cells that it changed; and a cell that someone else has written to since is left alone.
class History {
public:
    enum Direction : std::uint8_t { back, forward };

    /// The budget is shared by all editors. Each keeps its nearest step either way, however large.
    History(const BlockRegistry& blocks, std::size_t budget) : blocks_(blocks), budget_(budget) {}

    /// What a commit means for undo.
    enum Role : std::uint8_t {
        step,        ///< Its editor can take it back, and nobody else can.
        overwrites,  ///< Nobody can take back its cells.
        uses,        ///< It only works a block, which stays its builder's unless its data changes.
        passes,      ///< It is nobody's work, as a tick is.
        /// It takes things to or from a block body, where undo cannot follow them. As `overwrites`,
        /// and every stack forgets its steps as far as the nearest that has any of the same cells.
        transfers,
    };
    /// To be told of every commit, in order.
    void follow(const Commit& commit, Role role);
    /// Adds what a tick did to the steps that led to it.
    void adopt(const Commit& tick, std::span<const Consequence> consequences);

    /// Writes the reverse of an editor's nearest step. Committing that with `Cause::undo` or
    /// `Cause::redo` completes the move, even if it changes nothing.
    [[nodiscard]] Status revert(std::uint32_t editor, Direction way, Draft& draft) const;

    void clear(std::uint32_t editor);
    /// Forgets the further half of every editor's steps. False if there were none to forget.
    bool forget_half();
    enum class Steps : std::uint8_t { nearest, all };
    void for_each_delta(Steps steps, absl::FunctionRef<void(const SectionDelta&)> visit) const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Step;
    struct Stack;

    /// One step's part in one section.
    struct Patch {
        SectionKey key;
        Step* step;
        std::optional<SectionDelta> cells = {};
        std::vector<DataChange> data = {};
        /// Not air where someone else has written since. Writes are noted only in a stack's nearest
        /// patch for the section, which hands them on when it goes.
        Section overwritten = {};
        Patch* older = nullptr;
        Patch* newer = nullptr;

        [[nodiscard]] bool has(BlockPos cell) const { return cells && cells->find(cell); }
        [[nodiscard]] std::size_t bytes() const;
    };
    struct Step {
        Stack* stack;
        std::uint64_t revision;
        std::list<Patch> patches = {};
    };
    struct Stack {
        std::deque<Step> steps;  ///< The nearest to the present is last.
        std::uint32_t editor = 0;
        Direction way = back;
        std::size_t bytes = 0;
    };
    /// The nearest patch of each stack that has any in one section.
    using Nearest = absl::InlinedVector<Patch*, 2>;

    Stack& stack_of(std::uint32_t editor, Direction way);
    void account(Stack& stack, std::size_t before, std::size_t after);
    Patch& patch_in(Step& step, SectionKey key);
    void unlink(Patch& patch);
    void push(Stack& stack, const Commit& commit);
    void pop_nearest(Stack& stack);
    void pop_furthest(Stack& stack);
    void note_overwritten(const Commit& commit, Role role);
    void forget_steps_touching(const Commit& commit);
    [[nodiscard]] Step* newest_step_with(BlockPos position) const;
    void trim();

    const BlockRegistry& blocks_;
    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::map<std::pair<std::uint32_t, Direction>, Stack> stacks_;
    absl::flat_hash_map<SectionKey, Nearest> nearest_;
};

}  // namespace talus
