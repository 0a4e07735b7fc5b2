#pragma once

#include <array>
#include <cstdint>

#include "blocks/brick.hpp"

namespace talus {

/// All that the kernels need to know about a block.
enum class BlockKind : std::uint8_t { empty, opaque, cutout, translucent, plant };

/// A kind for every possible id. Its size is fixed, so that workers can read the ids they were
/// given while the registry writes new ones.
using BlockKinds = std::array<BlockKind, 1 << 16>;

}  // namespace talus
