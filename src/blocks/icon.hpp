#pragma once

#include <span>
#include <talus/image.hpp>

#include "blocks/block_type.hpp"
#include "blocks/texture_set.hpp"

namespace talus {

/// A block seen from above its south-east corner, or a plant or a torch from the side.
Image draw_icon(const BlockType& type, std::span<const Texture> textures, int size);

}  // namespace talus
