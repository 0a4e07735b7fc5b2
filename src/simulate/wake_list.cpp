#include "simulate/wake_list.hpp"

#include <map>

namespace talus {

void WakeList::add(const Box& cells) {
    const Box box = intersection(cells, world_box);
    if (box.empty()) return;
    const Box columns = coarsened(box, section_shift);
    for (int z = columns.min.z; z < columns.max.z; ++z) {
        for (int x = columns.min.x; x < columns.max.x; ++x) {
            if (areas_.size() >= capacity) make_room();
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
        } else {
            kept = &joined.emplace_front(area);
        }
    }
    areas_ = std::move(joined);
}

void WakeList::postpone_newest() {
    areas_.push_front(areas_.back());
    areas_.pop_back();
}

}  // namespace talus
