// Steering a character along a route, and noticing when the route has been closed.
#pragma once

#include <talus/route.hpp>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

// The walker of each of these must have passed `check_walker`.

/// The blocks whose change could close a route.
[[nodiscard]] Box blocks_around(const Route& route, const Character& walker);
/// Clears a route that can no longer be walked.
[[nodiscard]] Status revalidate(BlockReader& reader, const BlockRegistry& blocks, Route& route,
                                const Character& walker);
/// Drops the steps that the walker has reached, and steers it towards the next.
[[nodiscard]] Result<Intent> steer_along(BlockReader& reader, const BlockRegistry& blocks,
                                         Route& route, const Character& walker);

}  // namespace talus
