// The boxes whose faces draw slabs, stairs, torches and flowing liquids. A Quad names one by
// number, and the renderer gives the same table to its shaders.
#pragma once

#include <span>

#include "blocks/shapes.hpp"

namespace talus {

/// In texels, within one cell.
std::span<const Box> part_boxes();

/// `halves` is in half cells.
int octant_part(const Box& halves);
/// The whole width of a cell, between two depths.
int liquid_part(int from, int to);
/// One of `torch_boxes(facing)`.
int torch_part(int facing, int box);

inline constexpr int max_parts = 256;
inline constexpr int max_quads_per_cell = cube_facings * std::tuple_size_v<TorchBoxes>;

}  // namespace talus
