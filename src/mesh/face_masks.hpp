// A section as rows of bits: one word for each y and z, one bit for each x.
#pragma once

#include <array>
#include <cstdint>

#include "mesh/cell_grid.hpp"
#include "mesh/quad.hpp"

namespace talus {

/// Indexed by `row_index`, and readable for a few layers beyond either end.
class RowBits {
public:
    static constexpr int margin = 8 * section_size;

    [[nodiscard]] std::uint32_t& operator[](int row) { return rows_[margin + row]; }
    [[nodiscard]] const std::uint32_t& operator[](int row) const { return rows_[margin + row]; }

private:
    alignas(64) std::array<std::uint32_t, section_area + 2 * margin> rows_{};
};

constexpr int row_index(int y, int z) {
    return y * section_size + z;
}

/// With the rim: y and z run from -1 to 32.
template <class Word>
class RimmedRows {
public:
    static constexpr int y_stride = section_size + 2;

    [[nodiscard]] Word& at(int y, int z) { return rows_[(y + 1) * y_stride + z + 1]; }
    [[nodiscard]] const Word& at(int y, int z) const { return rows_[(y + 1) * y_stride + z + 1]; }

private:
    std::array<Word, std::size_t{y_stride} * y_stride> rows_{};
};

/// Only the grid's `layers()` are filled in.
struct FaceMasks {
    RowBits opaque, cutout, translucent, plant;
    /// Whether the grid has anything but opaque and empty cells; if not, those masks are stale.
    bool has_see_through = false;

    /// For each facing: the next cell that way is opaque, or is the same block.
    std::array<RowBits, cube_facings> hidden;
    /// For each axis: the previous cell is in this section, and is the same block.
    std::array<RowBits, 3> continues;
    /// Cells that darken the corners near them. Bit 0 is x = -1. One more layer at either end.
    RimmedRows<std::uint64_t> shading;
    /// The same, less the cells that light passes through. Stale unless `has_see_through`.
    RimmedRows<std::uint64_t> unlit;

    /// Models and flows, laid out in the same way. Stale unless the grid `may_have_shapes`.
    RimmedRows<std::uint64_t> shaped;

    // Steps on the way to the above.
    RimmedRows<std::uint32_t> solid, same_as_west, same_as_below, same_as_north;
    RimmedRows<std::uint32_t> rim_hides;  ///< Bit 0: the west face at x = 0. Bit 31: the east.
};

void build_face_masks(const CellGrid& grid, FaceMasks& masks);

}  // namespace talus
