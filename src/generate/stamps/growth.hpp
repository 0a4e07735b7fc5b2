// Trees, rocks and the like, grown from a few numbers. Only arithmetic and square roots are used,
// so a seed gives the same shape on every machine.
#pragma once

#include "generate/stamps/sketch.hpp"

namespace talus {

enum class GrowthShape : std::uint8_t { broadleaf, conifer, palm, cactus, boulder, log };

struct GrowthDesc {
    GrowthShape shape = GrowthShape::broadleaf;
    float height = 10, radius = 4;
    int branches = 5;
    float bare = 0.35F;             ///< The share of its height that is under the crown.
    float flatten = 0.75F;          ///< The height of a clump of leaves, for its width.
    float lean = 0.1F;              ///< How far its top lies aside, for its height.
    int droop = 0;                  ///< The longest strand that hangs from the crown.
    std::array<BlockId, 3> wood{};  ///< Lying along x, y and z.
    BlockId leaves = untouched_id;
    BlockId topping = untouched_id;  ///< On what faces up, such as snow or moss.
};

Sketch grow(const GrowthDesc& desc, std::uint32_t seed);

}  // namespace talus
