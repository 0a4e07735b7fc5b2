#include "rules/state.hpp"

#include <nlohmann/json.hpp>

// A member that is missing takes its default, so a later version can add some and read old runs.
#define DELVE_SAVED NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

namespace talus {
DELVE_SAVED(Vec3d, x, y, z)
DELVE_SAVED(BlockPos, x, y, z)
DELVE_SAVED(Route, steps, arrives)
DELVE_SAVED(Character, position, velocity, width, height, walking_speed, on_ground, in_liquid,
            last_move, eye_drop, last_eye_drop)
}  // namespace talus

namespace delve {

DELVE_SAVED(Hero, body, yaw, pitch, health, food, level, experience, pack, perks, offers, busy,
            since_hurt, digging, dug)
DELVE_SAVED(Creature, id, kind, floor, body, route, yaw, health, mood, mood_left, plan_in,
            since_hurt, walked)
DELVE_SAVED(Bolt, position, velocity, damage, thrower, seconds_left)
DELVE_SAVED(State, hero, creatures, bolts, ticks, rolls, last_id, hour, fate, killer, deepest,
            kills, chests, nights, lesson)

std::string to_text(const State& state) {
    return nlohmann::json(state).dump();
}

talus::Result<State> from_text(std::string_view text) {
    std::string problem = "it names something that this version lacks";
    try {
        auto state = nlohmann::json::parse(text).get<State>();
        using std::ranges::all_of;
        if (all_of(state.creatures, [](const Creature& one) { return one.kind < kind_count; }) &&
            all_of(state.bolts, [](const Bolt& bolt) { return bolt.thrower < kind_count; }) &&
            all_of(state.hero.offers, [](Perk perk) { return perk < perk_count; }))
            return state;
    } catch (const nlohmann::json::exception& error) {
        problem = error.what();
    }
    return tl::unexpected(talus::Error{"the saved run cannot be read: " + problem});
}

}  // namespace delve
