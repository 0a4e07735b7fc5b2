#include "rules/release_0_1.hpp"

#include <nlohmann/json.hpp>

// A member that is missing takes its default.
#define DELVE_SAVED NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

namespace talus {
DELVE_SAVED(Vec3d, x, y, z)
DELVE_SAVED(BlockPos, x, y, z)
DELVE_SAVED(Route, steps, arrives)
DELVE_SAVED(Character, position, velocity, width, height, walking_speed, on_ground, in_liquid,
            last_move, eye_drop, last_eye_drop)
DELVE_SAVED(Avatar, body, yaw, pitch)
}  // namespace talus

namespace delve {

DELVE_SAVED(Hero, health, food, level, experience, pack, perks, offers, busy, since_hurt, digging,
            dug)
DELVE_SAVED(Creature, id, kind, floor, body, route, yaw, health, mood, mood_left, plan_in,
            since_hurt, walked)
DELVE_SAVED(Bolt, position, velocity, damage, thrower, seconds_left)
DELVE_SAVED(State, creatures, bolts, ticks, rolls, last_id, fate, deepest, kills, chests, nights)

talus::Result<OldRun> read_run_of_0_1(std::string_view text) {
    std::string problem = "it names something that this version lacks";
    try {
        const auto saved = nlohmann::json::parse(text);
        const auto hero = saved.value("hero", nlohmann::json::object());
        OldRun run{saved.get<State>(), hero.get<Hero>(), hero.get<talus::Avatar>(),
                   saved.value("hour", OldRun{}.hour)};
        run.state.is_night = is_night_at(run.hour);
        run.hero.lesson = saved.value("lesson", 0);
        run.hero.killer = saved.value("killer", "");
        // Decoding checks every range.
        if (talus::decode<State>(talus::encode(run.state)) &&
            talus::decode<Hero>(talus::encode(run.hero)))
            return run;
    } catch (const nlohmann::json::exception& error) {
        problem = error.what();
    }
    return tl::unexpected(talus::Error{problem});
}

}  // namespace delve
