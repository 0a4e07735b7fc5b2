// The state in which a click places a block.
#pragma once

#include <optional>

#include "blocks/neighbours.hpp"

namespace talus {

/// A click, as the cell that will take the block sees it.
struct PlacingClick {
    Facing face;  ///< The one that was clicked, which looks into the cell.
    Vec3d point;  ///< From the cell's corner.
    Vec3d looking;
    BlockId there;  ///< What the cell holds now.
    Neighbours around;
};

/// Empty if it has no support there in any state that the click could mean.
std::optional<BlockId> placed_state(const BlockRegistry& blocks, BlockId held,
                                    const PlacingClick& click);

/// What `held` and the half block `there` make together, as two slabs do. With a `face` of it that
/// was clicked, that must be the one that looks into its empty half.
std::optional<BlockId> doubled_state(const BlockRegistry& blocks, BlockId held, BlockId there,
                                     std::optional<Facing> face = {});

}  // namespace talus
