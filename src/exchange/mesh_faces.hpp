// The mesher's quads, as the corners and texture coordinates that other programs take.
#pragma once

#include <talus/mesh.hpp>

#include "blocks/registry.hpp"
#include "mesh/quad.hpp"

namespace talus {

/// A quad that has left its section. Only `cells` says where it is, and how large.
struct PlacedQuad {
    Quad quad;
    Box cells;  ///< In blocks.

    /// Within its section.
    static constexpr Box cells_of(Quad quad) {
        return quad.is_part() || quad.facing() >= cube_facings
                   ? Box::spanning(quad.cell(), quad.cell())
                   : quad.cells();
    }
};

/// As it is drawn.
ExactFace exact_face(const PlacedQuad& placed, const BlockRegistry& blocks);

/// Appends the rectangles that stand for it: steps for a slope, and none for a turned face.
void add_rectangles(const PlacedQuad& placed, const BlockRegistry& blocks,
                    std::vector<MeshFace>& faces);

}  // namespace talus
