// Run: where creatures come from.
#include "rules/run.hpp"

namespace delve {

void Run::spawn(Kind kind, talus::Vec3d feet, int floor) {
    const Species& own = species[kind];
    Creature creature{.id = ++state.last_id, .kind = kind, .floor = floor, .yaw = 360 * roll()};
    creature.body = {
        .position = feet, .width = own.width, .height = own.height, .walking_speed = own.speed};
    creature.health = creature.full_health();
    must(creature.body.climb_out(world()));
    state.creatures.push_back(std::move(creature));
}

void Run::people_floor(int floor) {
    const Dungeon& dungeon = land->dungeon();
    if (floor == Dungeon::floor_count) {
        host().emit(Event{Event::told, {}, "Something vast stirs ahead"});
        return spawn(guardian, feet_in(dungeon.throne()), floor);
    }
    host().emit(Event{Event::told, {}, "Floor " + std::to_string(floor)});
    for (const Room& room : std::span(dungeon.floors[floor - 1].rooms).subspan(1)) {
        const auto count =
            static_cast<int>(roll() * (0.8 + 0.7 * floor) + 0.4) + int{room.has_chest};
        for (int i = 0; i < count; ++i) {
            const double luck = roll();
            const Kind kind = luck < 0.1 * floor ? shade : (luck < 0.7 ? husk : skitter);
            spawn(kind, feet_in(room.middle + talus::BlockPos{i - 1, 0, i % 2}), floor);
        }
    }
}

void Run::people_surface(const Delver& hero) {
    const auto kin = std::ranges::count_if(state.creatures, [&](const Creature& creature) {
        return creature.floor == 0 && (creature.kind != boar) == state.is_night &&
               length(creature.body.position - hero.feet()) < awake_within;
    });
    if (kin >= (state.is_night ? 3 + 2 * state.nights : 3) || roll() < 0.5) return;
    const talus::Vec3d way = talus::Camera{.yaw = 360 * roll()}.forward();
    talus::BlockPos at = block_at(hero.feet() + way * (16 + 14 * roll()));
    at.y = world().ground(at.x, at.z) + 1;
    const auto is_solid = [&](int rise) {
        return world().info(must(world().get(at + talus::BlockPos{0, rise, 0}))).solid;
    };
    if (at.y < 1 || !is_solid(-1) || is_solid(0) || is_solid(1) || lamplight(feet_in(at)) > 0)
        return;
    const double luck = roll();
    spawn(!state.is_night ? boar : (luck < 0.55 ? husk : (luck < 0.85 ? skitter : shade)),
          feet_in(at), 0);
}

}  // namespace delve
