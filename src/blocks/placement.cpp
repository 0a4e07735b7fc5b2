#include "blocks/placement.hpp"

#include "blocks/placing.hpp"

namespace talus {

std::optional<Placement> placement_among(absl::FunctionRef<std::optional<BlockId>(BlockPos)> cells,
                                         BlockRegistry& blocks, Block held, const RayHit& hit,
                                         Vec3d looking) {
    auto id = static_cast<BlockId>(held);
    const std::optional<BlockId> clicked = cells(hit.position);
    if (id == air_id || id >= blocks.size() || !clicked) return std::nullopt;
    id = blocks.add_placements(id).value_or(id);

    // What gives way is built into as if the ground under it had been clicked.
    const bool gives_way = blocks.type(*clicked).replaceable;
    const std::optional<Facing> face = gives_way ? up : facing_of(hit.normal);
    if (!face) return std::nullopt;
    if (const auto whole = doubled_state(blocks, id, *clicked, face))
        return Placement{hit.position, static_cast<Block>(*whole)};

    const BlockPos cell = gives_way ? hit.position : hit.position + hit.normal;
    const std::optional<BlockId> there = cells(cell);
    if (!there) return std::nullopt;
    if (const auto whole = doubled_state(blocks, id, *there))
        return Placement{cell, static_cast<Block>(*whole)};
    if (!blocks.type(*there).replaceable) return std::nullopt;

    PlacingClick click{*face, hit.point - to_vec3d(cell), looking, *there, {}};
    for (int side = 0; side < cube_facings; ++side)
        click.around[side] = cells(cell + normal_of(side)).value_or(air_id);
    const std::optional<BlockId> placed = placed_state(blocks, id, click);
    if (!placed) return std::nullopt;
    if (const auto& other = blocks.type(*placed).other_half) {
        const auto beside = cells(cell + normal_of(other->side));
        if (!beside || !blocks.type(*beside).replaceable) return std::nullopt;
    }
    return Placement{cell, static_cast<Block>(*placed)};
}

}  // namespace talus
