#include "blocks/column.hpp"

#include <algorithm>

namespace talus {
namespace {

/// A header word and rounding to 16 bytes, as common allocators take.
std::size_t allocated(std::size_t bytes) {
    return bytes == 0 ? 0 : (bytes + 8 + 15) & ~std::size_t{15};
}

}  // namespace

std::size_t Column::split_at(int y) {
    auto at = std::ranges::lower_bound(runs_, y, {}, &Run::first);
    if (at == runs_.end() || at->first != y) at = runs_.insert(at, {y, section(y)});
    return static_cast<std::size_t>(at - runs_.begin());
}

void Column::join_with_previous(std::size_t index) {
    const Section& previous = index == 0 ? below_ : runs_[index - 1].section;
    if (previous.is_uniform() && runs_[index].section.is_all(previous.floor())) {
        runs_.erase(runs_.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

void Column::put(int y, Section section) {
    split_at(y + 1);
    const std::size_t index = split_at(y);
    runs_[index].section = std::move(section);
    join_with_previous(index + 1);
    join_with_previous(index);
}

void Column::set(BlockPos cell, BlockId id) {
    const int y = cell.y >> section_shift;
    const auto run = std::ranges::lower_bound(runs_, y, {}, &Run::first);
    // A mixed section has a run to itself, and is moved out so that it need not be copied.
    const bool is_mixed = run != runs_.end() && run->first == y && !run->section.is_uniform();
    Section changed = is_mixed ? std::move(run->section) : Section(section(y));
    changed.set(cell & section_mask, id);
    if (is_mixed && !changed.is_uniform()) {
        run->section = std::move(changed);
    } else {
        put(y, std::move(changed));
    }
}

Column& unshared(SharedColumn& column) {
    if (column.use_count() > 1) {
        column = share(*column);
    } else {
        // Reading the count orders nothing. Dropping a copy orders this after every other owner.
        std::ignore = SharedColumn(column);
    }
    return const_cast<Column&>(*column);
}

void Column::fill_from(int y, BlockId id) {
    runs_.erase(std::ranges::lower_bound(runs_, y, {}, &Run::first), runs_.end());
    runs_.push_back({y, Section(id)});
    join_with_previous(runs_.size() - 1);
}

std::size_t Column::bytes() const {
    std::size_t total = sizeof(Column) + allocated(runs_.capacity() * sizeof(Run));
    for (const Run& run : runs_) total += allocated(run.section.heap_bytes());
    return total;
}

bool operator==(const Column& a, const Column& b) {
    const auto agrees_at_runs_of = [&](const Column& column) {
        return std::ranges::all_of(column.runs_, [&](const Column::Run& run) {
            return a.section(run.first) == b.section(run.first);
        });
    };
    return a.below_ == b.below_ && agrees_at_runs_of(a) && agrees_at_runs_of(b);
}

}  // namespace talus
