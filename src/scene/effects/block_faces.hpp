#pragma once

#include "frame/effect_frame.hpp"
#include "scene/effects/block_cursor.hpp"

namespace talus {

/// A face of a block, to lay a picture on.
struct CoveredFace {
    BlockPos cell;
    BlockId block;
    Facing facing;  ///< The nearest to its normal.
    bool is_translucent;
    /// Anticlockwise, and measured from the cell. `place` and `tint` are left for the caller.
    std::array<DecalVertex, 4> corners;
};

/// The faces that are drawn of the block in a cell. A liquid has none.
std::vector<CoveredFace> faces_to_cover(BlockCursor& blocks, BlockPos cell);

/// Gives its corners smooth light and corner shading, as the mesher does.
void light_covered_face(CoveredFace& face, BlockCursor& blocks, LightProbes& probes);

/// As the mesher would shade an open face in this light.
std::array<std::uint8_t, 4> shades_in(Light light);

}  // namespace talus
