#pragma once

#include "rules/state.hpp"

namespace delve {

/// Release 0.1 saved a run and its one hero as JSON, under this key.
inline constexpr const char* key_of_0_1 = "delve/run";

struct OldRun {
    State state;
    Hero hero;
    talus::Avatar avatar;
    double hour = 8;
};

[[nodiscard]] talus::Result<OldRun> read_run_of_0_1(std::string_view text);

}  // namespace delve
