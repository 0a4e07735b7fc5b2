// Each brush works out new versions of the columns that it touches, and changes nothing itself.
// That is what makes an edit all or nothing. They work on whole sections and bricks where they can.
#pragma once

#include "formats/vox.hpp"
#include "world/region.hpp"
#include "world/simulation.hpp"

namespace talus {

using Stroke = Result<std::vector<ColumnEdit>>;

Stroke fill_box(EditLayer& layer, const Box& box, BlockId id, Advance advance);
Stroke fill_sphere(EditLayer& layer, BlockPos centre, double radius, BlockId id, Advance advance);
Stroke replace_in_box(EditLayer& layer, BlockReader& reader, const Box& box,
                      std::span<const BlockId> old_ids, BlockId id, Advance advance);
/// In order, so that the last for a cell wins. They must be inside the world.
Stroke set_cells(EditLayer& layer, std::span<const CellChange> changes);
/// Takes only the changed box of each of these columns, and leaves the rest as it is now.
Stroke restore_boxes(EditLayer& layer, std::span<const ColumnEdit> columns);
/// Turned clockwise as seen from above, with its lowest corner then at `corner`.
Stroke paste_region(EditLayer& layer, const Region& region, BlockPos corner, int quarter_turns,
                    const BlockRegistry& blocks, Advance advance);
/// Adds a block for each of the scene's colours. The voxels must stay inside the world.
Stroke paste_scene(EditLayer& layer, const VoxScene& scene, BlockPos offset, BlockRegistry& blocks,
                   Advance advance);

}  // namespace talus
