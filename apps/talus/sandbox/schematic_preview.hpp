#pragma once

#include <talus/prop_model.hpp>
#include <talus/schematic.hpp>

namespace sandbox {

/// Its outer blocks as plain cubes, coarser the larger it is. The bounds are those of its whole
/// box. Its blocks must have been added to the world.
talus::Result<talus::PropModel> preview_of(const talus::Schematic& schematic, talus::World& world);

}  // namespace sandbox
