// Where a click puts a block, and which way round.
#pragma once

#include <absl/functional/function_ref.h>

#include <talus/world.hpp>

#include "blocks/registry.hpp"

namespace talus {

/// `World::placement`, among any cells. `cells` gives nothing where no block may go.
std::optional<Placement> placement_among(absl::FunctionRef<std::optional<BlockId>(BlockPos)> cells,
                                         BlockRegistry& blocks, Block held, const RayHit& hit,
                                         Vec3d looking);

}  // namespace talus
