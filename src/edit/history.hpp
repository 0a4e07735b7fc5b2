#pragma once

#include <deque>

#include <span>
#include "edit/edit_layer.hpp"

namespace talus {

/// Undo and redo. A step is the columns as they were, each with the box of it that is to be
/// restored, so applying it gives the step that reverses it.
class History {
public:
    using Step = std::vector<ColumnEdit>;
    enum Direction : std::uint8_t { back, forward };

    explicit History(std::size_t budget) : budget_(budget) {}

    /// After a new edit, which ends any chance to redo.
    void record(Step undo) {
        while (!steps_[forward].empty()) pop(forward);
        push(back, std::move(undo));
    }

    void clear() {
        steps_ = {};
        bytes_ = 0;
    }

    /// Null if there is no step that way.
    [[nodiscard]] const Step* next(Direction way) const {
        return steps_[way].empty() ? nullptr : &steps_[way].back();
    }

    /// After `next(way)` has been applied.
    void moved(Direction way, Step reverse) {
        pop(way);
        push(way == back ? forward : back, std::move(reverse));
    }

    /// Makes recent steps answer for what they have led to: blocks that fell over or under their
    /// boxes, and things that vanished or became sources beside them. `before` holds the columns of
    /// these cells as they were.
    void adopt(std::span<const BlockPos> cells, const Step& before);

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    static std::size_t bytes_of(const Step& step) {
        std::size_t total = sizeof(Step);
        for (const ColumnEdit& edit : step) total += sizeof(edit) + edit.edits->bytes();
        return total;
    }

    void pop(Direction way) {
        bytes_ -= bytes_of(steps_[way].back());
        steps_[way].pop_back();
    }

    void push(Direction way, Step step) {
        bytes_ += bytes_of(steps_[way].emplace_back(std::move(step)));
        trim();
    }

    /// Past the budget, the steps furthest from the present go first.
    void trim() {
        while (bytes_ > budget_) {
            auto& steps = steps_[steps_[back].size() >= steps_[forward].size() ? back : forward];
            bytes_ -= bytes_of(steps.front());
            steps.pop_front();
        }
    }

    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::array<std::deque<Step>, 2> steps_;
};

}  // namespace talus
