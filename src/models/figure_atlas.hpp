#pragma once

#include <span>
#include <talus/figure.hpp>

namespace talus {

/// One side of a figure's box, and its rectangle in the texture.
struct FigureFace {
    const FigureBox* box;
    int joint, facing;
    Size size;
    int left = 0, top = 0;
};

/// Places the faces on shelves, with gutters, and paints them.
[[nodiscard]] Result<Image> paint_figure_atlas(std::span<FigureFace> faces);

}  // namespace talus
