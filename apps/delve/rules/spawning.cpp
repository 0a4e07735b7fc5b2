// Run: where creatures come from.
#include "rules/run.hpp"

namespace delve {

Creature Run::spawn(Kind kind, talus::Vec3d feet, int floor) {
    const Species& own = species[kind];
    Creature creature;
    creature.kind = kind;
    creature.floor = floor;
    creature.body = {
        .position = feet, .width = own.width, .height = own.height, .walking_speed = own.speed};
    must(creature.body.climb_out(world()));
    // The guardian is half as strong again for each companion.
    const double party =
        kind == guardian ? 0.5 + 0.5 * std::max(static_cast<int>(heroes.size()), 1) : 1;
    creature.health = creature.full_health = own.health * creature.toughness() * party;
    creature.id =
        must(entities().spawn({.kind = std::string(own.entity_kind),
                               .transform = {creature.body.position, facing(360 * roll())},
                               .model = models_[kind],
                               .body = creature.body,
                               .solid = true,
                               .data = talus::encode<Mind>(creature)}));
    return creature;
}

void Run::people_floor(int floor) {
    const Dungeon& dungeon = land->dungeon();
    if (floor == Dungeon::floor_count) {
        host().emit(Event{Event::told, {}, "Something vast stirs ahead"});
        spawn(guardian, feet_in(dungeon.throne()), floor);
        return;
    }
    host().emit(Event{Event::told, {}, "Floor " + std::to_string(floor)});
    const int companions = static_cast<int>(heroes.size()) - 1;
    for (const Room& room : std::span(dungeon.floors[floor - 1].rooms).subspan(1)) {
        const auto count = static_cast<int>(roll() * (0.8 + 0.7 * floor + 0.6 * companions) + 0.4) +
                           int{room.has_chest};
        for (int i = 0; i < count; ++i) {
            const double luck = roll();
            const Kind kind = luck < 0.1 * floor ? shade : (luck < 0.7 ? husk : skitter);
            spawn(kind, feet_in(room.middle + talus::BlockPos{i % 3 - 1, 0, (i / 3 + 1) % 3 - 1}),
                  floor);
        }
    }
}

void Run::people_surface(const Delver& hero) {
    const auto kin = std::ranges::count_if(creatures_of(entities()), [&](const Creature& creature) {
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
    const auto is_near = [&](const Delver* other) {
        return length(other->feet() - feet_in(at)) < 14;
    };
    if (std::ranges::any_of(living(), is_near) || at.y < 1 || !is_solid(-1) || is_solid(0) ||
        is_solid(1) || lamplight(feet_in(at)) > 0)
        return;
    const double luck = roll();
    spawn(!state.is_night ? boar : (luck < 0.55 ? husk : (luck < 0.85 ? skitter : shade)),
          feet_in(at), 0);
}

}  // namespace delve
