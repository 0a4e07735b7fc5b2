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
    count
};
inline constexpr auto noise = source;
}  // namespace talus::unit
