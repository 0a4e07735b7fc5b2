#pragma once

#include "blocks/block_kinds.hpp"
#include "blocks/column.hpp"
#include "blocks/optics.hpp"

namespace talus {

/// The cells that become one at the next LOD, the upper four first.
using Octet = std::array<BlockId, 8>;

/// Two built cells make their parent built, so a mast or a thin wall lasts to the horizon while a
/// lone block does not swell. Otherwise four dug cells make it dug.
BlockId vote_for_block(const Octet& cells, const BlockKinds& kinds);

/// The brightest lamp. A lone one lasts for a few LODs, and after that only a crowd does.
BlockId vote_for_lamp(const Octet& cells, const BlockOptics& optics, int parent_lod);

/// Brings some cells of a node's edits up to date with its children's, which may be null. Returns
/// whether any changed.
bool downsample(const std::array<const Column*, 4>& children, const Box& cells,
                absl::FunctionRef<BlockId(const Octet&)> vote, Column& parent);

}  // namespace talus
