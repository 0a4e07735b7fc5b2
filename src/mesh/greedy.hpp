// Merging faces into rectangles, 32 cells to a word and many words to a vector.
#pragma once

#include <array>
#include <cstdint>

#include "mesh/face_masks.hpp"

namespace talus {

struct MergeScratch {
    RowBits faces;    ///< The input: which cells have a face.
    RowBits stacked;  ///< The face continues the one before it along the height.
    RowBits joined;   ///< The face is in a quad's first row, and is not its first.
    RowBits aligned;  ///< The stack through this face ends where the one before it does.

    std::array<int, section_area + 1> busy_rows;
    alignas(64) std::array<std::array<std::uint32_t, section_area + 16>, 8> waiting{};
    /// The cell and size of each quad found, and where in the grid its block is, with room to store
    /// a whole vector at the end.
    std::array<std::uint32_t, section_volume + section_size> shapes, places;
};

/// Appends quads that cover, once each, the `cells` that are not `hidden`, and returns their end.
/// Faces of one block are stacked along the height first, and equal stacks are then joined.
Quad* merge_faces(const CellGrid& grid, const FaceMasks& masks, const RowBits& cells,
                  const RowBits& hidden, int facing, MergeScratch& scratch, Quad* out);

}  // namespace talus
