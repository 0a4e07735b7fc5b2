#pragma once

#include <talus/block.hpp>

namespace talus {

/// Checks what a description's shorthand says, before it is expanded. These errors read on from the
/// block's name.
Status check_shorthand(const BlockDesc& desc);
/// Checks all of an expanded description but its conditions and the names of textures and blocks.
Status check_expanded(const BlockDesc& desc);

}  // namespace talus
