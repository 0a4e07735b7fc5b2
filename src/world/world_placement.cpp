// World: where a click puts a block, and which way round.
#include "blocks/placing.hpp"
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
    const BlockRegistry& blocks = state_->blocks;
    const auto id = static_cast<BlockId>(held);
    const std::optional<BlockId> clicked = block_in_world(*state_, hit.position);
    if (id == air_id || id >= blocks.size() || !clicked) return std::nullopt;

    // What gives way is built into as if the ground under it had been clicked.
    const bool gives_way = blocks.type(*clicked).replaceable;
    const std::optional<Facing> face = gives_way ? up : facing_of(hit.normal);
    if (!face) return std::nullopt;
    if (const auto whole = doubled_state(blocks, id, *clicked, face))
        return Placement{hit.position, static_cast<Block>(*whole)};

    const BlockPos cell = gives_way ? hit.position : hit.position + hit.normal;
    const std::optional<BlockId> there = block_in_world(*state_, cell);
    if (!there) return std::nullopt;
    if (const auto whole = doubled_state(blocks, id, *there))
        return Placement{cell, static_cast<Block>(*whole)};
    if (!blocks.type(*there).replaceable) return std::nullopt;

    PlacingClick click{*face, hit.point - to_vec3d(cell), looking, *there, {}};
    for (int side = 0; side < cube_facings; ++side)
        click.around[side] = block_in_world(*state_, cell + normal_of(side)).value_or(air_id);
    const std::optional<BlockId> placed = placed_state(blocks, id, click);
    if (!placed) return std::nullopt;
    if (const auto& other = blocks.type(*placed).other_half) {
        const auto beside = block_in_world(*state_, cell + normal_of(other->side));
        if (!beside || !blocks.type(*beside).replaceable) return std::nullopt;
    }
    return Placement{cell, static_cast<Block>(*placed)};
}

}  // namespace talus
