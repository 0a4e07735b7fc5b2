// The surface of a box of blocks as plain rectangles. Unlike the meshes that are drawn, it is
// merged across sections, and carries no light.
#pragma once

#include "terrain/region.hpp"

namespace talus {

/// In texels from the box's lowest corner.
struct BareFace {
    BlockId block;
    Facing facing;
    int plane;
    std::array<Range, 2> spans;  ///< Along its facing's width and height axes.
};

struct BarePlant {
    BlockId block;
    BlockPos cell;  ///< From the box's lowest corner.
};

struct BareFaces {
    std::vector<BareFace> faces;
    std::vector<BarePlant> plants;
};

/// Closed, all is air outside the box. Open, the blocks there hide faces as any others do.
enum class BoxSides : std::uint8_t { closed, open };

/// Fails as soon as it has found more than `limit` rectangles, of which a plant has two.
Result<BareFaces> find_bare_faces(BlockReader& reader, const BlockRegistry& blocks, const Box& box,
                                  BoxSides sides, std::size_t limit, ProgressFn advance);

}  // namespace talus
