// The boxes that blocks are made of.
#pragma once

#include <span>

#include "blocks/block_type.hpp"

namespace talus {

inline constexpr std::uint8_t every_octant = 0xff;
/// A block's side in the units of a box that is drawn, which are texels.
inline constexpr int texels_a_side = 16;

/// The half of a cell that lies that way. See Form.
constexpr std::uint8_t octants_towards(int facing) {
    constexpr std::array<std::uint8_t, cube_facings> halves{0x55, 0xaa, 0x33, 0xcc, 0x0f, 0xf0};
    return halves[facing];
}

/// In texels, from its foot to its flame.
using TorchBoxes = std::array<Box, 4>;
TorchBoxes torch_boxes(int facing);

/// Within the unit cube.
Bounds bounds_of_texels(const Box& texels);

/// Where a line goes into some boxes, in lengths of its direction.
struct Crossing {
    double distance;  ///< Negative if it starts inside.
    Facing face;
};

/// The first box that a ray runs through the inside of.
std::optional<Crossing> first_crossing(std::span<const Bounds> boxes, Vec3d origin,
                                       Vec3d direction);

}  // namespace talus
