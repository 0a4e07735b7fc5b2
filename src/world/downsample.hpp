#pragma once

#include <array>

#include "blocks/block_kinds.hpp"
#include "blocks/column.hpp"

namespace talus {

/// Brings some cells of a node's edits up to date with its children's, which may be null. Returns
/// whether any changed.
///
/// Two built cells of the eight make their parent built, so a mast or a thin wall lasts to the
/// horizon while a lone block does not swell. Otherwise four dug cells make it dug.
bool downsample(const std::array<const Column*, 4>& children, const Box& cells,
                const BlockKinds& kinds, Column& parent);

}  // namespace talus
