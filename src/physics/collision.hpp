// Ray casts and box sweeps against blocks.
#pragma once

#include <talus/world.hpp>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

[[nodiscard]] Result<std::optional<RayHit>> cast_ray(BlockReader& reader,
                                                     const BlockRegistry& blocks, const Ray& ray);
[[nodiscard]] Result<Sweep> sweep_box(BlockReader& reader, const BlockRegistry& blocks,
                                      const Bounds& box, Vec3d motion);

}  // namespace talus
