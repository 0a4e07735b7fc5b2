// The states that each shape of block has, and how they are written.
#pragma once

#include <string_view>

#include "blocks/block_type.hpp"

namespace talus {

/// Every state of a block, with its name, form and textures. The default one comes first.
std::vector<BlockType> states_of(const BlockType& block);

/// After a quarter turn clockwise, as seen from above.
BlockState turned(BlockShape shape, BlockState state);

/// Whether `typed`, such as `half=top, facing=north`, means this state of `base`. The order does
/// not matter, and defaults may be left out.
bool spells(std::string_view typed, const BlockType& state, const BlockType& base);

}  // namespace talus
