// Moving blocks and their data between the world and a body, inside a transaction.
#pragma once

#include <talus/block_body.hpp>

#include "bodies/grid_store.hpp"
#include "bodies/pose.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

struct TransferParts {
    BlockRegistry& blocks;
    BlockReader& reader;
    GridStore& grids;
    /// Whether a block has handlers, which must not take its move for breaking and placing.
    absl::FunctionRef<bool(BlockId)> has_behaviour;
    ProgressFn advance;
};

struct LiftedGrid {
    BlockPos origin;
    SharedGrid grid;
};

/// `takes` stands for that of `desc`.
[[nodiscard]] Result<LiftedGrid> lift_blocks(const TransferParts& parts, Entity body,
                                             const LiftDesc& desc,
                                             absl::FunctionRef<bool(BlockPos, BlockId)> takes);

/// Where a body's blocks went.
struct Berth {
    Transform transform;
    Box cells, box;  ///< Aboard, and in the world.
};

/// At the nearest whole block and quarter turn.
[[nodiscard]] Transform snapped_transform(const PosedGrid& body);
/// It leaves the body's own records as they are.
[[nodiscard]] Result<Berth> set_down_blocks(const TransferParts& parts, const PosedGrid& body);

}  // namespace talus
