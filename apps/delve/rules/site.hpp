// Choosing where a run begins and where it ends.
#pragma once

#include <talus/world.hpp>

namespace delve {

struct Sites {
    talus::BlockPos camp, gate;   ///< Where one stands.
    bool is_in_the_open = false;  ///< Otherwise the camp may be among trees.
};

/// Two level, dry places a few minutes apart, with a way between them that can be walked.
[[nodiscard]] Sites choose_sites(const talus::World& world);

}  // namespace delve
