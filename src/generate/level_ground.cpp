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
    std::ptrdiff_t most = section_size - 1;
    int lift = 0;
    for (auto first = tops_.begin(); first != tops_.end();) {
        const auto last = std::upper_bound(first, tops_.end(), *first);
        if (last - first > most) {
            most = last - first;
            lift = lift_for(*first, lod_);
        }
        first = last;
    }
    return lift;
}

}  // namespace talus
