// What a block's six neighbours mean for it. These are pure functions.
#pragma once

#include "blocks/registry.hpp"

namespace talus {

using Neighbours = std::array<BlockId, cube_facings>;  ///< By Facing.

/// The state that joins those neighbours and forms corners with them; otherwise `id` itself.
BlockId fitted_state(const BlockRegistry& blocks, BlockId id, const Neighbours& around);
/// The same as a state's number, for an imported block, which may have no id for it yet.
int fitted_number(const BlockRegistry& blocks, const BlockType& type, const Neighbours& around);

/// Whether `other`, which lies on the side that a support of `type` names, meets its rule.
bool supports(const BlockType::Support& support, const BlockType& type, const BlockType& other);

/// True also if it needs no support.
bool is_supported(const BlockRegistry& blocks, BlockId id, const Neighbours& around);

}  // namespace talus
