// The surface of a box of blocks, from the mesher that drawing uses. Unlike the meshes that are
// drawn, it is merged across sections, and carries no light.
#pragma once

#include "exchange/mesh_faces.hpp"
#include "terrain/box_reads.hpp"

namespace talus {

/// Closed, all is air outside the box. Open, the blocks there hide faces as any others do.
enum class BoxSides : std::uint8_t { closed, open };

/// From the box's lowest corner. Fails as soon as it has found more than `limit` quads.
Result<std::vector<PlacedQuad>> find_surface(BlockReader& reader, const BlockRegistry& blocks,
                                             const Box& box, BoxSides sides, std::size_t limit,
                                             ProgressFn advance);

}  // namespace talus
