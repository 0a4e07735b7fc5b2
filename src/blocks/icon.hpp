#pragma once

#include <talus/image.hpp>

#include "blocks/registry.hpp"

namespace talus {

/// All that a state draws, with the first of any choice of models. A plain plant has one quad.
std::vector<BakedFace> faces_of_state(const BlockType& type);

/// A block seen from above a front corner, or from straight ahead if it is flat, as a plant is. A
/// thing of two blocks is shown whole. In its default state, one that connects is shown in a row,
/// and a crop ripe.
Image draw_icon(const BlockRegistry& blocks, BlockId id, int size);

}  // namespace talus
