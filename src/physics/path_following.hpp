// Steering a character along a route, and noticing when the route has been closed.
#pragma once

#include <talus/route.hpp>

#include "blocks/registry.hpp"
#include "edit/changed_boxes.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

/// For `Route::checked`. It is never 0.
[[nodiscard]] std::uint64_t state_of_blocks(const ChangedBoxes& changes,
                                            const BlockRegistry& blocks);
/// `Route::follow`, for a walker that has passed `check_walker`.
[[nodiscard]] Result<Intent> follow_route(BlockReader& reader, const BlockRegistry& blocks,
                                          const ChangedBoxes& changes, Route& route,
                                          const Character& walker);

}  // namespace talus
