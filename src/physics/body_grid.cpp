#include "physics/body_grid.hpp"

#include "physics/bounds.hpp"

namespace talus {
namespace {

Box grid_cells_of(const Bounds& box) {
    constexpr int shift = 2;
    return Box::spanning(BlockPos{floor_to_int(box.min.x), 0, floor_to_int(box.min.z)} >> shift,
                         BlockPos{floor_to_int(box.max.x), 0, floor_to_int(box.max.z)} >> shift);
}

}  // namespace

void BodyGrid::clear() {
    entries_.clear();
    numbers_.clear();
    cells_.clear();
}

void BodyGrid::put(std::uint64_t id, const Bounds& box) {
    const auto [place, is_new] =
        numbers_.try_emplace(id, static_cast<std::uint32_t>(entries_.size()));
    const std::uint32_t number = place->second;
    if (is_new) entries_.push_back({id, box});
    const Box listed = is_new ? Box{} : grid_cells_of(std::exchange(entries_[number].box, box));
    for_each_cell(grid_cells_of(box), [&](BlockPos cell) {
        if (!listed.contains(cell)) cells_[{cell.x, cell.z}].push_back(number);
    });
}

std::span<const Bounds> BodyGrid::others_in(const Bounds& region, std::uint64_t own_id) {
    found_.clear();
    ++queries_;
    for_each_cell(grid_cells_of(region), [&](BlockPos cell) {
        const auto listed = cells_.find(std::pair(cell.x, cell.z));
        if (listed == cells_.end()) return;
        for (const std::uint32_t number : listed->second) {
            Entry& entry = entries_[number];
            if (std::exchange(entry.last_query, queries_) != queries_ && entry.id != own_id &&
                overlap_in_plan(entry.box, region) && overlap_along(entry.box, region, 1))
                found_.push_back(entry.box);
        }
    });
    return found_;
}

}  // namespace talus
