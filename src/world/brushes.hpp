// Each brush works out new versions of the columns that it touches, and changes nothing itself.
// That is what makes an edit all or nothing.
#pragma once

#include "blocks/registry.hpp"
#include "formats/vox.hpp"
#include "world/edit_layer.hpp"

namespace talus {

inline constexpr double max_sections_per_edit = 65'536;

tl::unexpected<Error> outside_the_world();

Result<std::vector<ColumnEdit>> fill_box(const EditLayer& layer, const Box& box, BlockId id);

/// Adds a block for each of the scene's colours. The voxels must stay inside the world.
Result<std::vector<ColumnEdit>> paste_scene(const EditLayer& layer, const VoxScene& scene,
                                            BlockPos offset, BlockRegistry& blocks);

}  // namespace talus
