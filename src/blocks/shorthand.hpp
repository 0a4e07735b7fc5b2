#pragma once

#include <talus/block.hpp>

namespace talus {

/// Writes out a description's shape, and the defaults of plants and liquids, as properties, parts
/// and rules. Slabs and stairs hold water if the world `has_water`.
BlockDesc expanded(BlockDesc desc, bool has_water);

/// The crossed quads of a plant, for the states that the mesher cannot draw as plain plants.
const BlockModel& crossed_quads();

}  // namespace talus
