#pragma once

#include "sandbox/hotbar.hpp"
#include "sandbox/player.hpp"

namespace sandbox {

/// What the sandbox keeps in a world besides its blocks and the player's place.
struct Bookmark {
    Player& player;
    Hotbar& hotbar;
    double& time_of_day;

    /// False if the world has none. Whatever it cannot understand is left as it is.
    bool read(talus::World& world) const;
    [[nodiscard]] talus::Status write(talus::World& world, double time_to_keep) const;
};

}  // namespace sandbox
