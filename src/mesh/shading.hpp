// Corner shading. It lives in a table beside the quads, a Shade for each face, so that it never
// stops faces from merging.
#pragma once

#include <span>

#include "mesh/face_masks.hpp"

namespace talus {

/// The light left at a corner with 0 to 3 blocks around it. Two that meet count as 3.
inline constexpr std::array<std::uint8_t, 4> corner_light{255, 178, 132, 96};

/// Shades cube faces that all have one facing. Appends to `table` after its first `used` entries,
/// of which the first is `unshaded`, and returns the new count.
std::uint32_t shade_quads(const FaceMasks& masks, std::span<Quad> quads, Shade* table,
                          std::uint32_t used);

}  // namespace talus
