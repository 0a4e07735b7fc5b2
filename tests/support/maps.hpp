#pragma once

#include <talus/world.hpp>

#include "support/testing.hpp"

namespace talus {

/// A square heightmap of `value(column, row)`, by way of a raw file.
template <class Value>
Heightmap make_heightmap(int side, Value value) {
    Bytes raw;
    for (int i = 0; i < side * side; ++i) {
        const auto sample = static_cast<unsigned>(value(i % side, i / side));
        raw.insert(raw.end(),
                   {static_cast<std::uint8_t>(sample), static_cast<std::uint8_t>(sample >> 8)});
    }
    return must(Heightmap::read(TempFolder().write("map.r16", raw)));
}

/// Bare ground, one sample to a block and one unit to a block.
inline WorldDesc bare_world(const Heightmap& map) {
    return {.heightmap = HeightmapDesc{
                .map = map, .vertical_scale = 1, .horizontal_scale = 1, .bare = true}};
}

/// Ridges and gullies with slopes of up to about 4.
inline Heightmap steep_map(int side) {
    return make_heightmap(side, [](int x, int z) {
        return 300 + 150 * std::sin(x * 0.013) * std::cos(z * 0.011) +
               30 * std::sin(x * 0.05 + z * 0.04) + (x / 7 + z / 5) % 3 * 2;
    });
}

}  // namespace talus
