// The history's unit of space: cubes of 32³ blocks, whose cells count x fastest and then z.
#pragma once

#include <array>
#include <talus/types.hpp>

namespace talus {

constexpr int cube_side = 32, cube_cells = cube_side * cube_side * cube_side;
using Cube = std::array<int, 3>;

inline Cube cube_of(BlockPos at) {
    return {at.x >> 5, at.y >> 5, at.z >> 5};
}
inline Box blocks_of(Cube cube) {
    const BlockPos corner = BlockPos{cube[0], cube[1], cube[2]} * cube_side;
    return {corner, corner + BlockPos{cube_side, cube_side, cube_side}};
}
inline int cell_in_cube(BlockPos at) {
    return (at.x & 31) | (at.z & 31) << 5 | (at.y & 31) << 10;
}
inline BlockPos offset_of_cell(int cell) {
    return {cell & 31, cell >> 10, cell >> 5 & 31};
}

}  // namespace talus
