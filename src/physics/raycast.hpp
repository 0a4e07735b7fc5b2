// Ray casts against the selection or collision boxes of blocks.
#pragma once

#include <talus/world.hpp>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

/// `World::raycast`, with its checks.
[[nodiscard]] Result<std::optional<RayHit>> cast_ray(BlockReader& reader,
                                                     const BlockRegistry& blocks, const Ray& ray);

}  // namespace talus
