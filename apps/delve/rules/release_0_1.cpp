#include "rules/release_0_1.hpp"

#include <nlohmann/json.hpp>

// A member that is missing takes its default.
#define DELVE_SAVED NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

namespace talus {
DELVE_SAVED(Vec3d, x, y, z)
DELVE_SAVED(BlockPos, x, y, z)
DELVE_SAVED(Character, position, velocity, width, height, walking_speed, on_ground, in_liquid,
            last_move, eye_drop, last_eye_drop)
DELVE_SAVED(Avatar, body, yaw, pitch)
}  // namespace talus

namespace delve {

DELVE_SAVED(Hero, health, food, level, experience, perks, offers, busy, since_hurt, digging, dug)
DELVE_SAVED(OldCreature, kind, floor, body, yaw, health, mood)
DELVE_SAVED(OldBolt, position, velocity, damage, thrower, seconds_left)
DELVE_SAVED(State, ticks, rolls, fate, deepest, kills, chests, nights)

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
        run.pack = hero.value("pack", run.pack);
        run.creatures = saved.value("creatures", run.creatures);
        run.bolts = saved.value("bolts", run.bolts);
        const auto is_known = [](Kind kind) { return kind < kind_count; };
        // Decoding checks every range.
        if (std::ranges::all_of(run.creatures, is_known, &OldCreature::kind) &&
            std::ranges::all_of(run.bolts, is_known, &OldBolt::thrower) &&
            talus::decode<State>(talus::encode(run.state)) &&
            talus::decode<Hero>(talus::encode(run.hero)))
            return run;
    } catch (const nlohmann::json::exception& error) {
        problem = error.what();
    }
    return tl::unexpected(talus::Error{problem});
}

}  // namespace delve
