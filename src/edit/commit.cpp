#include "edit/commit.hpp"

#include <algorithm>

namespace talus {

SectionDelta::SectionDelta(SectionKey key, std::vector<CellDelta> cells)
    : key_(key), cells_(std::move(cells)) {
    for (const CellDelta cell : cells_) bounds_ = enclosing(bounds_, box_of(cell_at(cell.index)));
}

SectionDelta::SectionDelta(SectionKey key, const Box& bounds, Section before, Section after)
    : key_(key), bounds_(bounds), before_(std::move(before)), after_(std::move(after)) {}

void SectionDelta::for_each_cell(absl::FunctionRef<void(CellDelta)> visit) const {
    if (is_listed()) {
        for (const CellDelta cell : cells_) visit(cell);
        return;
    }
    DenseSection before;
    DenseSection after;
    before_.unpack(before);
    after_.unpack(after);
    talus::for_each_cell(bounds_, [&](BlockPos cell) {
        const auto index = static_cast<std::uint16_t>(cell_index(cell));
        if (before[index] != after[index]) visit({index, before[index], after[index]});
    });
}

void SectionDelta::for_each_id(absl::FunctionRef<void(BlockId)> visit) const {
    for (const CellDelta cell : cells_) {
        visit(cell.before);
        visit(cell.after);
    }
    if (is_listed()) return;
    before_.for_each_id(visit);
    after_.for_each_id(visit);
}

std::optional<CellDelta> SectionDelta::find(BlockPos cell) const {
    if (!bounds_.contains(cell)) return std::nullopt;
    const auto index = static_cast<std::uint16_t>(cell_index(cell));
    if (is_listed()) {
        const auto found = std::ranges::lower_bound(cells_, index, {}, &CellDelta::index);
        return found != cells_.end() && found->index == index ? std::optional(*found)
                                                              : std::nullopt;
    }
    const CellDelta delta{index, before_.get(cell), after_.get(cell)};
    return delta.before != delta.after ? std::optional(delta) : std::nullopt;
}

void SectionDelta::append(CellDelta cell) {
    const BlockPos at = cell_at(cell.index);
    bounds_ = enclosing(bounds_, box_of(at));
    if (!is_listed()) {
        if (before_.get(at) == after_.get(at)) before_.set(at, cell.before);
        after_.set(at, cell.after);
        return;
    }
    const auto place = std::ranges::lower_bound(cells_, cell.index, {}, &CellDelta::index);
    if (place != cells_.end() && place->index == cell.index) {
        place->after = cell.after;
    } else {
        cells_.insert(place, cell);
    }
}

std::size_t SectionDelta::bytes() const {
    return sizeof(SectionDelta) + cells_.capacity() * sizeof(CellDelta) + before_.heap_bytes() +
           after_.heap_bytes();
}

std::vector<Box> Commit::boxes() const {
    std::vector<Box> each;
    each.reserve(sections.size());
    Box around;
    double total = 0;
    for (const SectionDelta& delta : sections) {
        around = enclosing(around, each.emplace_back(delta.box()));
        total += volume(delta.bounds());
    }
    if (each.size() > 1 && volume(around) <= 2 * total) return {around};
    return each;
}

const SectionDelta* Commit::find(SectionKey key) const {
    const auto found = std::ranges::lower_bound(sections, key, {}, &SectionDelta::key);
    return found != sections.end() && found->key() == key ? &*found : nullptr;
}

std::size_t bytes_of(const DataChange& change) {
    return sizeof(DataChange) + (change.before ? change.before->size() : 0) +
           (change.after ? change.after->size() : 0);
}

std::size_t Commit::bytes() const {
    std::size_t total = sizeof(Commit) + entity_bytes + raised.capacity() * sizeof(NodeKey);
    for (const SectionDelta& delta : sections) total += delta.bytes();
    for (const SectionDelta& delta : coarser) total += delta.bytes();
    for (const DataChange& change : data) total += bytes_of(change);
    for (const auto& [key, value] : grids) total += key.size() + (value ? value->size() : 0);
    return total;
}

}  // namespace talus
