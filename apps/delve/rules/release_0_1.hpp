#pragma once

#include "rules/creature.hpp"
#include "rules/state.hpp"

namespace delve {

/// Release 0.1 saved a run and its one hero as JSON, under this key.
inline constexpr const char* key_of_0_1 = "delve/run";

struct OldCreature {
    Kind kind = boar;
    int floor = 0;
    talus::Character body;
    double yaw = 0, health = 0;
    Mood mood = Mood::calm;
};

struct OldBolt {
    talus::Vec3d position, velocity;
    double damage = 0;
    Kind thrower = shade;
    double seconds_left = 4;
};

struct OldRun {
    State state;
    Hero hero;
    talus::Avatar avatar;
    double hour = 8;
    std::array<int, item_table.size()> pack{};
    std::vector<OldCreature> creatures = {};
    std::vector<OldBolt> bolts = {};
};

[[nodiscard]] talus::Result<OldRun> read_run_of_0_1(std::string_view text);

}  // namespace delve
