#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <talus/types.hpp>

namespace talus {

/// Facing 2a looks down axis a, and 2a + 1 up it. The diagonals are the two quads of a plant.
enum Facing : std::uint8_t { west, east, down, up, north, south, diagonal, other_diagonal };
inline constexpr int cube_facings = 6;

constexpr int axis_of(int facing) {
    return facing >> 1;
}
constexpr bool is_positive(int facing) {
    return (facing & 1) != 0;
}
constexpr Facing opposite(int facing) {
    return static_cast<Facing>(facing ^ 1);
}
constexpr BlockPos normal_of(int facing) {
    BlockPos normal;
    normal[axis_of(facing)] = is_positive(facing) ? 1 : -1;
    return normal;
}
constexpr std::optional<Facing> facing_of(BlockPos normal) {
    for (int facing = 0; facing < cube_facings; ++facing) {
        if (normal_of(facing) == normal) return static_cast<Facing>(facing);
    }
    return std::nullopt;
}
/// The axes along which a quad's width and height run.
constexpr int width_axis(int facing) {
    return axis_of(facing) == 0 ? 2 : 0;
}
constexpr int height_axis(int facing) {
    return axis_of(facing) == 1 ? 2 : 1;
}

/// Clockwise, as seen from above.
inline constexpr std::array<Facing, 4> compass{north, east, south, west};

}  // namespace talus
