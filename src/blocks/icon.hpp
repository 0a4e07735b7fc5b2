#pragma once

#include <span>
#include <talus/image.hpp>

#include "blocks/block_type.hpp"

namespace talus {

/// A block seen from above its south-east corner, or a plant or a torch from the side.
Image draw_icon(const BlockType& type, std::span<const Image> textures, int size);

}  // namespace talus
