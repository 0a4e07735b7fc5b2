#pragma once

#include <array>

#include "blocks/column.hpp"

namespace talus {

/// Smooth ground over one node: a point at each corner of its cells, x fastest.
struct GroundPatch {
    static constexpr int side = section_size + 1;

    struct Point {
        float height;
        float rise_east, rise_south;
        float open_sky;  ///< From 0 to 1. Less under trees.
        BlockId cover;
    };

    std::array<Point, std::size_t{side} * side> points;
    /// The node's cells under the patch are all this. They stop light and bodies, and are not
    /// drawn.
    BlockId filler;

    /// The heights at the four corners of a cell.
    [[nodiscard]] std::array<float, 4> corners_of(int x, int z) const {
        const int first = z * side + x;
        return {points[first].height, points[first + 1].height, points[first + side].height,
                points[first + side + 1].height};
    }
};

}  // namespace talus
