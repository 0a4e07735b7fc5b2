// Continuous collision of a block body with the land.
#pragma once

#include <talus/block_body.hpp>

#include "bodies/block_grid.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

/// How far a grid gets between two sound transforms. The turn is tested in steps too short to pass
/// through a block, and the move is swept exactly. What overlaps at the start stops nothing.
[[nodiscard]] Result<DriveResult> drive_grid(BlockReader& reader, const BlockRegistry& blocks,
                                             const BlockGrid& grid, const Transform& from,
                                             const Transform& to);

}  // namespace talus
