// Brushes write shapes into a draft. They work on whole sections and bricks where they can. One
// that fails may have written a part, which its transaction then drops.
#pragma once

#include <talus/block.hpp>

#include "edit/draft.hpp"
#include "formats/vox/vox.hpp"

namespace talus {

/// Gives the true blocks of a column, land and all, right within some sections.
using ColumnSource = absl::FunctionRef<Result<SharedColumn>(NodeKey, Range)>;

Status fill_box(Draft& draft, const Box& box, BlockId id, ProgressFn advance);
Status fill_sphere(Draft& draft, BlockPos centre, double radius, BlockId id, ProgressFn advance);
Status replace_in_box(Draft& draft, ColumnSource present, const Box& box,
                      std::span<const BlockId> old_ids, BlockId id, ProgressFn advance);
/// One block for each cell of the box: x fastest, then z, then y.
Status write_array(Draft& draft, const Box& box, std::span<const Block> blocks, ProgressFn advance);

struct RegionPlacement {
    BlockPos corner;    ///< The lowest, after these two.
    bool is_mirrored;   ///< East and west are swapped first.
    int quarter_turns;  ///< Clockwise, as seen from above.
    /// The region has cells of `untouched_id`, which leave the world as it is.
    bool has_gaps = false;
};

Status paste_region(Draft& draft, const Region& region, const RegionPlacement& placement,
                    BlockRegistry& blocks, ProgressFn advance);
/// Adds a block for each of the scene's colours. The voxels must stay inside the world.
Status paste_scene(Draft& draft, const VoxScene& scene, BlockPos offset, BlockRegistry& blocks,
                   MakeRoom make_room, ProgressFn advance);

}  // namespace talus
