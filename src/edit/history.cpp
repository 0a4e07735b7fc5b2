#include "edit/history.hpp"

#include "blocks/neighbours.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

/// Marks a cell in `Patch::overwritten`.
constexpr BlockId marked = 1;
/// How many of a stack's patches in one section are searched for the cause of a fall. Older steps
/// have long since come to rest, and a tick's work must be bounded.
constexpr int patches_that_adopt = 256;

/// A fence or a stair that has only fitted itself to a new neighbour is still its builder's.
bool is_only_refitted(CellDelta cell, const BlockRegistry& blocks) {
    if (cell.before == untouched_id || cell.after == untouched_id ||
        blocks.type(cell.before).base != blocks.type(cell.after).base)
        return false;
    return fitted_state(blocks, cell.before, {}) == fitted_state(blocks, cell.after, {});
}

void mark_cells(Section& marks, const SectionDelta& delta, const BlockRegistry& blocks) {
    if (marks.is_all(marked)) return;
    for (const CellDelta cell : delta.cells()) {
        if (!is_only_refitted(cell, blocks)) marks.set(cell_at(cell.index), marked);
    }
    if (delta.is_listed()) return;
    DenseSection cells;
    marks.unpack(cells);
    delta.for_each_cell([&](CellDelta cell) {
        if (!is_only_refitted(cell, blocks)) cells[cell.index] = marked;
    });
    marks = Section::pack(cells);
}

Section union_of(const Section& a, const Section& b) {
    if (a.is_all(air_id) || b.is_all(air_id)) return a.is_all(air_id) ? b : a;
    DenseSection cells;
    DenseSection more;
    a.unpack(cells);
    b.unpack(more);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] |= more[i];
    return Section::pack(cells);
}

/// Ticks change cells without anyone having written to them. What flowed into a cell, or the next
/// state of the same block, goes with the step; a block that came from elsewhere stays.
bool is_still_ours(BlockId now, BlockId written, const BlockRegistry& blocks) {
    if (now == written || now == untouched_id || blocks.type(now).is_replaceable()) return true;
    return written != untouched_id && blocks.type(now).base == blocks.type(written).base;
}

Status revert_cells(const SectionDelta& delta, const Section& overwritten,
                    const BlockRegistry& blocks, Draft& draft) {
    const auto present = draft.section(delta.key());
    if (!present) return fail(present.error());
    const auto goes_back = [&](CellDelta cell) {
        const BlockPos at = cell_at(cell.index);
        return overwritten.get(at) != marked && is_still_ours(present->get(at), cell.after, blocks);
    };
    for (const CellDelta cell : delta.cells()) {
        if (!goes_back(cell)) continue;
        if (Status set = draft.set(delta.key().corner() + cell_at(cell.index), cell.before); !set)
            return set;
    }
    if (delta.is_listed()) return {};
    if (overwritten.is_all(air_id) && *present == delta.after())
        return draft.put(delta.key(), delta.bounds(), delta.before());
    DenseSection cells;
    present->unpack(cells);
    delta.for_each_cell([&](CellDelta cell) {
        if (goes_back(cell)) cells[cell.index] = cell.before;
    });
    return draft.put(delta.key(), delta.bounds(), Section::pack(cells));
}

/// `block` is what the same step did to the block, which has been reverted if it could be.
Status revert_data(const DataChange& change, std::optional<CellDelta> block, Draft& draft) {
    const auto id = draft.get(change.position);
    const auto data = draft.data(change.position);
    if (!id || !data) return fail(id ? data.error() : id.error());
    const bool is_ours = block ? *id == block->before : *data == change.after;
    return is_ours ? draft.set_data(change.position, change.before) : Status();
}

}  // namespace

std::size_t History::Patch::bytes() const {
    std::size_t total = sizeof(Patch) + overwritten.heap_bytes();
    if (cells) total += cells->bytes() - sizeof(SectionDelta);
    for (const DataChange& change : data) total += bytes_of(change);
    return total;
}

History::Stack& History::stack_of(std::uint32_t editor, Direction way) {
    Stack& stack = stacks_[{editor, way}];
    stack.editor = editor;
    stack.way = way;
    return stack;
}

void History::account(Stack& stack, std::size_t before, std::size_t after) {
    stack.bytes += after - before;
    bytes_ += after - before;
}

/// Finds it, or adds an empty one at the step's place among its stack's patches for the section.
History::Patch& History::patch_in(Step& step, SectionKey key) {
    Nearest& nearest = nearest_[key];
    auto own = std::ranges::find(nearest, step.stack, [](Patch* p) { return p->step->stack; });
    if (own == nearest.end()) own = nearest.insert(own, nullptr);
    Patch* newer = nullptr;
    Patch* older = *own;
    while (older != nullptr && older->step->revision > step.revision)
        older = (newer = older)->older;
    if (older != nullptr && older->step == &step) return *older;

    Patch& patch =
        step.patches.emplace_back(Patch{.key = key, .step = &step, .older = older, .newer = newer});
    if (older != nullptr) older->newer = &patch;
    (newer != nullptr ? newer->older : *own) = &patch;
    account(*step.stack, 0, patch.bytes());
    return patch;
}

void History::unlink(Patch& patch) {
    Stack& stack = *patch.step->stack;
    account(stack, patch.bytes(), 0);
    if (Patch* older = patch.older) {
        const std::size_t before = older->bytes();
        older->overwritten = union_of(older->overwritten, patch.overwritten);
        older->newer = patch.newer;
        account(stack, before, older->bytes());
    }
    if (patch.newer != nullptr) {
        patch.newer->older = patch.older;
        return;
    }
    Nearest& nearest = nearest_.at(patch.key);
    const auto own = std::ranges::find(nearest, &patch);
    if (patch.older != nullptr) {
        *own = patch.older;
    } else if (nearest.size() > 1) {
        nearest.erase(own);
    } else {
        nearest_.erase(patch.key);
    }
}

void History::push(Stack& stack, const Commit& commit) {
    const std::uint64_t newest = stack.steps.empty() ? 0 : stack.steps.back().revision;
    // A step that changed nothing has no revision of its own.
    Step& step = stack.steps.emplace_back(Step{&stack, std::max(commit.revision, newest + 1)});
    account(stack, 0, sizeof(Step));
    for (const SectionDelta& delta : commit.sections) {
        Patch& patch = patch_in(step, delta.key());
        const std::size_t before = patch.bytes();
        patch.cells = delta;
        account(stack, before, patch.bytes());
    }
    for (const DataChange& change : commit.data) {
        patch_in(step, section_at(change.position)).data.push_back(change);
        account(stack, 0, bytes_of(change));
    }
}

void History::pop_nearest(Stack& stack) {
    for (Patch& patch : stack.steps.back().patches) unlink(patch);
    stack.steps.pop_back();
    account(stack, sizeof(Step), 0);
}

void History::pop_furthest(Stack& stack) {
    for (Patch& patch : stack.steps.front().patches) unlink(patch);
    stack.steps.pop_front();
    account(stack, sizeof(Step), 0);
}

void History::note_overwritten(const Commit& commit, Role role) {
    const auto mark_others = [&](SectionKey key, auto mark) {
        const auto nearest = nearest_.find(key);
        if (nearest == nearest_.end()) return;
        for (Patch* patch : nearest->second) {
            Stack& stack = *patch->step->stack;
            if (role == Role::step && stack.editor == commit.editor) continue;
            const std::size_t before = patch->overwritten.heap_bytes();
            mark(patch->overwritten);
            account(stack, before, patch->overwritten.heap_bytes());
        }
    };
    for (const SectionDelta& delta : commit.sections) {
        if (role != uses)
            mark_others(delta.key(), [&](Section& marks) { mark_cells(marks, delta, blocks_); });
    }
    for (const DataChange& change : commit.data) {
        mark_others(section_at(change.position),
                    [&](Section& marks) { marks.set(change.position & section_mask, marked); });
    }
}

void History::forget_steps_touching(const Commit& commit) {
    absl::flat_hash_map<Stack*, std::uint64_t> nearest_touched;
    const auto search = [&](SectionKey key, auto has_cell) {
        const auto nearest = nearest_.find(key);
        if (nearest == nearest_.end()) return;
        for (const Patch* patch : nearest->second) {
            for (; patch != nullptr; patch = patch->older) {
                bool touches = std::ranges::any_of(patch->data, [&](const DataChange& change) {
                    return has_cell(change.position & section_mask);
                });
                if (patch->cells)
                    patch->cells->for_each_cell([&](CellDelta cell) {
                        touches = touches || has_cell(cell_at(cell.index));
                    });
                if (!touches) continue;
                std::uint64_t& revision = nearest_touched[patch->step->stack];
                revision = std::max(revision, patch->step->revision);
                break;
            }
        }
    };
    for (const SectionDelta& delta : commit.sections)
        search(delta.key(), [&](BlockPos cell) { return delta.find(cell).has_value(); });
    for (const DataChange& change : commit.data)
        search(section_at(change.position),
               [&](BlockPos cell) { return cell == (change.position & section_mask); });
    for (const auto& [stack, revision] : nearest_touched) {
        while (!stack->steps.empty() && stack->steps.front().revision <= revision)
            pop_furthest(*stack);
    }
}

void History::follow(const Commit& commit, Role role) {
    if (role == passes) return;
    if (role == transfers) forget_steps_touching(commit);
    note_overwritten(commit, role);
    if (role == Role::step) {
        Stack& undo = stack_of(commit.editor, back);
        Stack& redo = stack_of(commit.editor, forward);
        if (commit.cause == Cause::edit) {
            while (!redo.steps.empty()) pop_nearest(redo);
        } else {
            pop_nearest(commit.cause == Cause::undo ? undo : redo);
        }
        push(commit.cause == Cause::undo ? redo : undo, commit);
    }
    trim();
}

History::Step* History::newest_step_with(BlockPos position) const {
    const auto nearest = nearest_.find(section_at(position));
    if (nearest == nearest_.end()) return nullptr;
    Step* newest = nullptr;
    for (const Patch* patch : nearest->second) {
        if (patch->step->stack->way != back) continue;
        const BlockPos cell = position & section_mask;
        for (int left = patches_that_adopt; patch != nullptr; patch = patch->older) {
            if (left-- == 0 || patch->overwritten.get(cell) == marked) patch = nullptr;
            if (patch == nullptr || patch->has(cell)) break;
        }
        if (patch != nullptr && (newest == nullptr || patch->step->revision > newest->revision))
            newest = patch->step;
    }
    return newest;
}

void History::adopt(const Commit& tick, std::span<const Consequence> consequences) {
    // All are looked up first, so that both ends of a fall go to the same step.
    std::vector<Step*> steps;
    steps.reserve(consequences.size());
    for (const auto& [cell, origin, causes] : consequences) {
        Step* newest = newest_step_with(origin);
        for (int side = 0; side < cube_facings; ++side) {
            Step* other =
                (causes >> side & 1) != 0 ? newest_step_with(origin + normal_of(side)) : nullptr;
            if (other != nullptr && (newest == nullptr || other->revision > newest->revision))
                newest = other;
        }
        steps.push_back(newest);
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const BlockPos position = consequences[i].cell;
        const SectionDelta* delta = tick.find(section_at(position));
        const auto cell = delta != nullptr ? delta->find(position & section_mask) : std::nullopt;
        if (steps[i] == nullptr || !cell) continue;
        Patch& patch = patch_in(*steps[i], delta->key());
        const std::size_t before = patch.bytes();
        if (patch.cells) {
            patch.cells->append(*cell);
        } else {
            patch.cells.emplace(delta->key(), std::vector{*cell});
        }
        const auto data = std::ranges::find(tick.data, position, &DataChange::position);
        if (data != tick.data.end()) patch.data.push_back(*data);
        account(*steps[i]->stack, before, patch.bytes());
    }
    trim();
}

Status History::revert(std::uint32_t editor, Direction way, Draft& draft) const {
    const auto stack = stacks_.find({editor, way});
    if (stack == stacks_.end() || stack->second.steps.empty())
        return fail(ErrorCode::empty, "there is nothing to {}", way == back ? "undo" : "redo");
    for (const Patch& patch : stack->second.steps.back().patches) {
        if (patch.cells) {
            if (Status done = revert_cells(*patch.cells, patch.overwritten, blocks_, draft); !done)
                return done;
        }
        // Last to first, so that the oldest value is the one that stays.
        for (auto change = patch.data.rbegin(); change != patch.data.rend(); ++change) {
            const BlockPos cell = change->position & section_mask;
            if (patch.overwritten.get(cell) == marked) continue;
            const auto block = patch.cells ? patch.cells->find(cell) : std::nullopt;
            if (Status done = revert_data(*change, block, draft); !done) return done;
        }
    }
    return {};
}

void History::clear(std::uint32_t editor) {
    for (const Direction way : {back, forward}) {
        Stack& stack = stack_of(editor, way);
        while (!stack.steps.empty()) pop_furthest(stack);
        stacks_.erase({editor, way});
    }
}

bool History::forget_half() {
    const std::size_t before = bytes_;
    for (auto& [owner, stack] : stacks_) {
        for (std::size_t left = stack.steps.size() / 2; left > 0; --left) pop_furthest(stack);
    }
    return bytes_ != before;
}

void History::for_each_delta(Steps steps,
                             absl::FunctionRef<void(const SectionDelta&)> visit) const {
    for (const auto& [owner, stack] : stacks_) {
        for (const Step& held : stack.steps) {
            if (steps == Steps::nearest && &held != &stack.steps.back()) continue;
            for (const Patch& patch : held.patches) {
                if (patch.cells) visit(*patch.cells);
            }
        }
    }
}

/// The largest stack gives way, so that one editor's work cannot push out everyone else's.
void History::trim() {
    while (bytes_ > budget_) {
        Stack* largest = nullptr;
        for (auto& [owner, stack] : stacks_) {
            if (stack.steps.size() > 1 && (largest == nullptr || stack.bytes > largest->bytes))
                largest = &stack;
        }
        if (largest == nullptr) return;
        pop_furthest(*largest);
    }
}

}  // namespace talus
