#pragma once

#include "blocks/registry.hpp"

namespace talus {

/// The blocks that every world has: the embedded packs in assets/.
BlockRegistry builtin_blocks();
/// Undoes whatever other packs have done to them.
void lay_builtin_pack(BlockRegistry& blocks);

}  // namespace talus
