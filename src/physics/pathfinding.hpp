// A* pathfinding, and steering along its routes.
#pragma once

#include <talus/route.hpp>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

[[nodiscard]] Status check_walker(const Character& walker);
[[nodiscard]] Result<Route> search_route(BlockReader& reader, const BlockRegistry& blocks,
                                         const Character& walker, Vec3d goal,
                                         const RouteDesc& desc);
/// The blocks whose change could close a route.
[[nodiscard]] Box blocks_around(const Route& route, const Character& walker);
/// Clears a route that can no longer be walked.
[[nodiscard]] Status revalidate(BlockReader& reader, const BlockRegistry& blocks, Route& route,
                                const Character& walker);
[[nodiscard]] Intent steer_along(Route& route, const Character& walker);

}  // namespace talus
