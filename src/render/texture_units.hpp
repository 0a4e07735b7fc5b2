#pragma once

#include <cstdint>

/// The bindings that the shaders name.
namespace talus::unit {
enum : std::uint8_t {
    textures,
    quads,
    shades,
    faces,
    shadow_maps,
    source,
    scene_colour,
    scene_depth,
    prop_colour,
    prop_glow,
    count
};
// These share a unit with one that is not in use at the same time.
inline constexpr auto noise = source, visibility = scene_colour, sections = scene_depth;
inline constexpr auto poses = scene_colour, morph_deltas = scene_depth;
}  // namespace talus::unit
