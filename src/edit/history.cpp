#include "edit/history.hpp"

#include <ranges>

namespace talus {
namespace {

/// Older steps have long since come to rest, and a tick's work must be bounded.
constexpr std::size_t steps_that_adopt = 64;

BlockPos corner_of(NodeKey key) {
    return {key.min_x(), 0, key.min_z()};
}

bool leads_to(const ColumnEdit& edit, BlockPos cell) {
    cell = cell - corner_of(edit.key);
    return grown(edit.changed, 1).contains(cell) ||
           edit.changed.contains({cell.x, edit.changed.min.y, cell.z});
}

/// Around those of the cells in one column that a step has led to.
Box consequences(const History::Step& step, NodeKey column, std::span<const BlockPos> cells) {
    Box found;
    for (const ColumnEdit& edit : step) {
        if (std::abs(edit.key.x - column.x) > 1 || std::abs(edit.key.z - column.z) > 1) continue;
        for (const BlockPos cell : cells) {
            if (node_at(cell) == column && leads_to(edit, cell))
                found = enclosing(found, Box::spanning(cell, cell));
        }
    }
    return moved(found, corner_of(column) * -1);
}

}  // namespace

void History::adopt(std::span<const BlockPos> cells, const Step& before) {
    if (cells.empty()) return;
    for (std::deque<Step>& steps : steps_) {
        for (Step& step : steps | std::views::reverse | std::views::take(steps_that_adopt)) {
            for (const ColumnEdit& column : before) {
                const Box box = consequences(step, column.key, cells);
                if (box.empty()) continue;
                const auto held = std::ranges::find(step, column.key, &ColumnEdit::key);
                if (held != step.end()) {
                    held->changed = enclosing(held->changed, box);
                } else {
                    step.push_back({column.key, column.edits, box});
                    bytes_ += sizeof(ColumnEdit) + column.edits->bytes();
                }
            }
        }
    }
    trim();
}

}  // namespace talus
