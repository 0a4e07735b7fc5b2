// Works out every state of a block from its description.
#pragma once

#include <span>

#include "blocks/block_type.hpp"
#include "blocks/texture_set.hpp"

namespace talus {

/// By their numbers, and not yet linked. The description is expanded and checked, and `liquid` is
/// the one that it `holds`. Errors read on from the block's name.
Result<std::vector<BlockType>> states_of(const std::shared_ptr<const BlockDesc>& desc,
                                         const TextureSet& textures, BlockId liquid);

/// Just one of them.
Result<BlockType> one_state_of(const std::shared_ptr<const BlockDesc>& desc, int state,
                               const TextureSet& textures, BlockId liquid);

/// Of a state of a pair, given the id of its other half.
BlockType::OtherHalf other_half_of(const BlockType& type, BlockId other);

/// Gives states their relatives, once each has an id.
void link_states(std::span<BlockType> states, std::span<const BlockId> ids);

}  // namespace talus
