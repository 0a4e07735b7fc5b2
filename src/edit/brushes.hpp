// Each brush works out new versions of the columns that it touches, and changes nothing itself.
// That is what makes an edit all or nothing. They work on whole sections and bricks where they can.
#pragma once

#include "formats/vox/vox.hpp"
#include "simulate/simulation.hpp"
#include "terrain/region.hpp"

namespace talus {

using EditResult = Result<std::vector<ColumnEdit>>;

EditResult fill_box(EditLayer& layer, const Box& box, BlockId id, ProgressFn advance);
EditResult fill_sphere(EditLayer& layer, BlockPos centre, double radius, BlockId id,
                       ProgressFn advance);
EditResult replace_in_box(EditLayer& layer, BlockReader& reader, const Box& box,
                          std::span<const BlockId> old_ids, BlockId id, ProgressFn advance);
/// In order, so that the last for a cell wins. They must be inside the world.
EditResult set_cells(EditLayer& layer, std::span<const CellChange> changes);
/// Takes only the changed box of each of these columns, and leaves the rest as it is now.
EditResult restore_boxes(EditLayer& layer, std::span<const ColumnEdit> columns);
/// Turned clockwise as seen from above, with its lowest corner then at `corner`.
EditResult paste_region(EditLayer& layer, const Region& region, BlockPos corner, int quarter_turns,
                        const BlockRegistry& blocks, ProgressFn advance);
/// Adds a block for each of the scene's colours. The voxels must stay inside the world.
EditResult paste_scene(EditLayer& layer, const VoxScene& scene, BlockPos offset,
                       BlockRegistry& blocks, ProgressFn advance);

}  // namespace talus
