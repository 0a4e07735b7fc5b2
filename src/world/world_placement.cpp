// World: where a click puts a block, and which way round.
#include "blocks/placement.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// Empty outside the world, and where the file cannot be read.
std::optional<BlockId> block_in_world(WorldState& world, BlockPos cell) {
    if (!world_box.contains(cell)) return std::nullopt;
    const auto id = world.reader.get(cell);
    return id ? std::optional(*id) : std::nullopt;
}

}  // namespace

std::optional<Placement> World::placement(Block held, const RayHit& hit, Vec3d looking) const {
    return placement_among([&](BlockPos cell) { return block_in_world(*state_, cell); },
                           state_->blocks, held, hit, looking);
}

}  // namespace talus
