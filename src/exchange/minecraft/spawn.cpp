#include "exchange/minecraft/spawn.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

struct Foothold {
    const LodNode& column;
    const StateTable& states;

    [[nodiscard]] const StateTable::Traits& at(BlockPos cell, int rise) const {
        return states.traits(
            column.cells.get({cell.x & section_mask, cell.y + rise, cell.z & section_mask}));
    }
    [[nodiscard]] bool is_open(BlockPos cell, int rise) const {
        return !at(cell, rise).is_solid && !at(cell, rise).is_liquid;
    }
    /// On solid ground, with that many open blocks over it.
    [[nodiscard]] bool can_stand(BlockPos feet, int room) const {
        while (room > 0 && is_open(feet, room - 1)) --room;
        return room == 0 && at(feet, -1).is_solid;
    }
};

Camera standing_at(BlockPos feet, double yaw) {
    constexpr double eye_height = 1.62;
    return {.position = to_vec3d(feet) + Vec3d{0.5, eye_height, 0.5}, .yaw = yaw};
}

/// The game ignores the spawn point's height, which is often in rock. But a map's maker may mean
/// it.
std::optional<Camera> start_at_spawn(const JavaSpawn& spawn, const Foothold& ground) {
    BlockPos feet = spawn.block;
    if (!ground.can_stand(feet, 2)) {
        const int bottom = ground.column.cells.extent().begin * section_size;
        for (feet.y = std::max(ground.column.top, bottom);
             feet.y > bottom && ground.is_open(feet, -1);)
            --feet.y;
        if (feet.y == bottom) return std::nullopt;
    }
    return standing_at(feet, std::fmod(spawn.yaw + 180, 360));
}

std::optional<Camera> start_under_roof(const Foothold& ground) {
    constexpr Range between_lava_and_roof{32, 112};
    for (const int room : {12, 2}) {
        std::optional<Camera> start;
        for_each_cell(ground.column.key.box(between_lava_and_roof), [&](BlockPos feet) {
            if (!start && ground.can_stand(feet, room)) start = standing_at(feet, 135);
        });
        if (start) return start;
    }
    return std::nullopt;
}

}  // namespace

Result<std::optional<Camera>> find_start(const JavaWorld& world, const Box& land,
                                         const Store& store, const StateTable& states) {
    if (!world.spawn && world.dimension != JavaWorld::nether) return std::nullopt;
    const BlockPos place = world.spawn ? world.spawn->block : (land.min + land.max) >> 1;
    const auto column = read_lod_node(store, node_at(place));
    if (!column) return fail(column.error());
    const Foothold ground{*column, states};
    return world.spawn ? start_at_spawn(*world.spawn, ground) : start_under_roof(ground);
}

}  // namespace talus
