// World: where a click puts a block, and which way round.
#include "blocks/shapes.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

using Half = BlockState::Half;

/// A click, as the cell that will take the block sees it.
struct Click {
    BlockPos cell;
    Facing face;    ///< The one that was clicked, which looks into the cell.
    double height;  ///< Above the cell's floor.
    Vec3d looking;

    [[nodiscard]] Half half() const {
        return face == down || (face != up && height > 0.5) ? Half::top : Half::bottom;
    }
    [[nodiscard]] Facing ahead() const {
        if (std::abs(looking.x) > std::abs(looking.z)) return looking.x > 0 ? east : west;
        return looking.z > 0 ? south : north;
    }
};

/// Null outside the world, and where the file cannot be read.
const BlockType* type_at(WorldState& world, BlockPos cell) {
    if (!world_box.contains(cell)) return nullptr;
    const auto id = world.reader.get(cell);
    return id ? &world.blocks.type(*id) : nullptr;
}

std::optional<BlockState> supported_state(WorldState& world, const BlockType& held,
                                          const Click& click) {
    if (click.face == down) return std::nullopt;
    for (const Facing facing : {held.shape == BlockShape::torch ? click.face : up, up}) {
        const BlockType* support = type_at(world, click.cell - normal_of(facing));
        if (support != nullptr && has_full_face(*support, facing)) return BlockState{facing};
    }
    return std::nullopt;
}

std::optional<BlockState> state_for(WorldState& world, const BlockType& held, const Click& click) {
    if (held.needs_support()) return supported_state(world, held, click);
    switch (held.shape) {
        case BlockShape::pillar:
            return BlockState{is_positive(click.face) ? click.face : opposite(click.face)};
        case BlockShape::slab: return BlockState{.half = click.half()};
        case BlockShape::stairs: return BlockState{click.ahead(), click.half()};
        default: return BlockState{};
    }
}

}  // namespace

std::optional<Placement> World::placement(Block held, const RayHit& hit, Vec3d looking) const {
    const BlockRegistry& registry = state_->blocks;
    const auto id = static_cast<BlockId>(held);
    const BlockType* clicked = type_at(*state_, hit.position);
    if (id == air_id || id >= registry.size() || clicked == nullptr) return std::nullopt;
    const BlockType& type = registry.type(id);
    const auto put = [&](BlockPos cell, const BlockState& state) {
        return Placement{cell, static_cast<Block>(registry.in_state(id, state))};
    };
    const auto is_other_half = [&](const BlockType& there) {
        return type.shape == BlockShape::slab && there.base == type.base &&
               there.state.half != Half::both;
    };

    // What gives way is built into as if the ground under it had been clicked.
    const std::optional<Facing> face = clicked->is_replaceable() ? up : facing_of(hit.normal);
    if (!face) return std::nullopt;
    if (is_other_half(*clicked) && *face == (clicked->state.half == Half::top ? down : up))
        return put(hit.position, {.half = Half::both});

    const BlockPos cell = clicked->is_replaceable() ? hit.position : hit.position + hit.normal;
    const BlockType* there = type_at(*state_, cell);
    if (there == nullptr) return std::nullopt;
    if (is_other_half(*there)) return put(cell, {.half = Half::both});
    if (!there->is_replaceable() || (there->liquid && type.needs_support())) return std::nullopt;
    const auto state = state_for(*state_, type, {cell, *face, hit.point.y - cell.y, looking});
    return state ? std::optional(put(cell, *state)) : std::nullopt;
}

}  // namespace talus
