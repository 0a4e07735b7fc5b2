// Generators make land everywhere. What lies past the world's edge is cut away before meshing.
#pragma once

#include <memory>

#include "blocks/column.hpp"

namespace talus {

/// The node's cells whose middles are in the world. Away from the edge this is `cells` itself,
/// which may be null.
[[nodiscard]] std::shared_ptr<const Column> clipped_to_world(NodeKey key,
                                                             std::shared_ptr<const Column> cells);

/// Smooth ground cannot be cut, so a node has all of its patch or none.
[[nodiscard]] bool is_mostly_in_world(NodeKey key);

}  // namespace talus
