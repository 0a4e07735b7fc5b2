// Continuous collision of a block body with the land.
#pragma once

#include <talus/block_body.hpp>

#include "bodies/block_grid.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

/// How far a grid gets between two sound transforms. The turn is tested in steps too short to pass
/// through a block, and the move is swept exactly. What overlaps at the start stops nothing.
/// With `pushes_off`, it gives way sideways to land that is in the way of its turn.
[[nodiscard]] Result<DriveResult> drive_grid(BlockReader& reader, const BlockRegistry& blocks,
                                             const BlockGrid& grid, const Transform& from,
                                             const Transform& to, bool pushes_off);

}  // namespace talus
