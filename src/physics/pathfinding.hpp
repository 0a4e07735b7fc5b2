// A* pathfinding for a character.
#pragma once

#include <talus/route.hpp>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

[[nodiscard]] Status check_walker(const Character& walker);

/// `find_route`, with its checks. It leaves `Route::checked` at 0.
[[nodiscard]] Result<Route> search_route(BlockReader& reader, const BlockRegistry& blocks,
                                         const Character& walker, Vec3d goal,
                                         const RouteDesc& desc);

}  // namespace talus
