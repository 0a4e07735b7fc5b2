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
inline constexpr auto slope_depth = prop_colour, history = prop_colour, shafts = prop_glow;
inline constexpr auto roofs = source;
// These are bound only in frames that have such a thing.
inline constexpr std::uint8_t sun_tints = 13, side_light = 14, light_volumes = 15;
}  // namespace talus::unit
