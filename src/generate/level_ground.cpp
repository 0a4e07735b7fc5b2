#include "generate/level_ground.hpp"

#include <algorithm>

#include "generate/ground.hpp"

namespace talus {

int lift_for(int top, int lod) {
    return top + 1 - (top_cell(top, lod) + 1) * (1 << lod);
}

int LevelGround::lift() {
    if (has_sea_) return 0;
    std::ranges::sort(tops_);
    // Less than a row of cells is not worth the skirts that a lifted node needs.
    std::ptrdiff_t needed = section_size;
    int lift = 0;
    for (auto first = tops_.begin(); first != tops_.end();) {
        const auto last = std::upper_bound(first, tops_.end(), *first);
        if (last - first >= needed) {
            needed = std::max(needed, (last - first) / 16);
            lift = lift_for(*first, lod_);
        }
        first = last;
    }
    return lift;
}

}  // namespace talus
