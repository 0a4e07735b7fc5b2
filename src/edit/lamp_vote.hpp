// The vote that carries lamps up the LOD pyramid.
#pragma once

#include <algorithm>

#include "blocks/brick.hpp"
#include "blocks/optics.hpp"

namespace talus {

/// The cells that become one at the next LOD. The upper four come first, and so win ties, since a
/// thing is mostly seen from above.
using Octet = std::array<BlockId, 8>;

/// The brightest lamp. A lone one lasts for a few LODs, and after that only a crowd does.
inline BlockId brightest_lamp(const Octet& cells, int lod, const BlockOptics& optics) {
    constexpr int last_lod_of_a_lone_lamp = 4;
    const auto brightness = [&](BlockId id) { return optics[id].brightness(); };
    const auto lamps = std::ranges::count_if(cells, brightness);
    return lamps > (lod > last_lod_of_a_lone_lamp ? 1 : 0) ? std::ranges::max(cells, {}, brightness)
                                                           : untouched_id;
}

}  // namespace talus
