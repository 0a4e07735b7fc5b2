// Ray casts against the selection or collision boxes of blocks.
#pragma once

#include <talus/world.hpp>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

[[nodiscard]] Status check_ray(const Ray& ray);
/// Through any cells, for a sound ray whose direction has a length of 1.
[[nodiscard]] std::optional<RayHit> cast_ray(absl::FunctionRef<BlockId(BlockPos)> cells,
                                             const BlockRegistry& blocks, const Ray& ray);
/// `World::raycast`, with its checks.
[[nodiscard]] Result<std::optional<RayHit>> cast_ray(BlockReader& reader,
                                                     const BlockRegistry& blocks, const Ray& ray);

}  // namespace talus
