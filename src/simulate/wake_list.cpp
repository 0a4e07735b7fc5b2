#include "simulate/wake_list.hpp"

#include <fmt/format.h>

#include <map>

#include "core/text.hpp"

namespace talus {
namespace {

std::optional<Box> parse_area(std::string_view line) {
    const std::vector<std::string_view> words = split(line, " ");
    if (words.size() != 6) return std::nullopt;
    Box box;
    for (int i = 0; i < 6; ++i) {
        const auto number = parse_integer(words[i]);
        if (!number || !std::in_range<int>(*number)) return std::nullopt;
        (i < 3 ? box.min : box.max)[i % 3] = static_cast<int>(*number);
    }
    const bool is_sound = !box.empty() && contains(world_box, box) &&
                          node_at(box.min) == node_at(box.max - BlockPos{1, 1, 1});
    return is_sound ? std::optional(box) : std::nullopt;
}

}  // namespace

void WakeList::add(const Box& cells) {
    const Box box = intersection(cells, world_box);
    if (box.empty()) return;
    const Box columns = coarsened(box, section_shift);
    for (int z = columns.min.z; z < columns.max.z; ++z) {
        for (int x = columns.min.x; x < columns.max.x; ++x) {
            if (areas_.size() == capacity) make_room();
            areas_.push_back({intersection(box, NodeKey{0, x, z}.box({box.min.y, box.max.y}))});
        }
    }
}

void WakeList::make_room() {
    std::map<NodeKey, Area*> by_column;
    std::deque<Area> joined;
    for (; !areas_.empty(); areas_.pop_back()) {
        const Area& area = areas_.back();
        Area*& kept = by_column[node_at(area.cells.min)];
        if (kept != nullptr) {
            *kept = {enclosing(kept->cells, area.cells)};
        } else if (joined.size() < capacity / 2) {
            kept = &joined.emplace_front(area);
        }
    }
    areas_ = std::move(joined);
}

void WakeList::postpone_newest() {
    areas_.push_front(areas_.back());
    areas_.pop_back();
}

std::string WakeList::to_record() const {
    std::string record;
    for (const Area& area : areas_) {
        const auto [min, max] = area.cells;
        record += fmt::format("{} {} {} {} {} {}\n", min.x, min.y, min.z, max.x, max.y, max.z);
    }
    return record;
}

void WakeList::add_record(std::string_view record) {
    for (const std::string_view line : split(record, "\n")) {
        if (const auto box = parse_area(line)) add(*box);
    }
}

}  // namespace talus
