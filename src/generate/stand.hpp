// What the searches for a fine view have in common.
#pragma once

#include <cmath>

#include "core/hash.hpp"

namespace talus {

/// A place to look from.
struct Stand {
    static constexpr float eye_height = 2.62F;  // over the top block's lower face
    static constexpr float unfit = -1e9F;

    int x = 0, z = 0;
    float east = 0, south = -1;  ///< The way it faces.
    float score = unfit;

    void face(float to_east, float to_south) {
        const float size = std::sqrt(to_east * to_east + to_south * to_south);
        if (size == 0) return;
        east = to_east / size;
        south = to_south / size;
    }
};

/// From -1 up to 1. It advances `state`.
inline float next_signed(std::uint32_t& state) {
    state = mix(state + 1);
    return 2 * unit_float(state) - 1;
}

}  // namespace talus
