#pragma once

#include "blocks/registry.hpp"

namespace talus {

/// The blocks that every world has, with the textures of the embedded atlas.
BlockRegistry builtin_blocks();

}  // namespace talus
