#pragma once

#include <array>
#include <cstdint>

namespace talus {

inline constexpr int full_light = 15;
inline constexpr int colour_channels = 3;

/// What a block does to light. All zero is air.
struct Optics {
    enum Flags : std::uint8_t {
        dims = 1,     ///< The sky's beam is only dappled from here down.
        absorbs = 2,  ///< Light gets in, but not out again.
        blocks = 4,
        stops_red = 8,  ///< Green and blue are the next two bits.
        stops_a_colour = 7 * stops_red,
        glows = 64,
        opaque = dims | absorbs | blocks,
    };

    std::uint8_t flags = 0;
    std::array<std::uint8_t, colour_channels> glow{};  ///< From 0 to `full_light`.

    [[nodiscard]] int brightness() const { return glow[0] + glow[1] + glow[2]; }
};

/// For every possible id, and of a fixed size for the same reason as BlockKinds.
using BlockOptics = std::array<Optics, 1 << 16>;

}  // namespace talus
