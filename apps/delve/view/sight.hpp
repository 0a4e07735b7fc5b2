#pragma once

#include "rules/creature.hpp"
#include "rules/messages.hpp"

namespace delve {

struct Companion : Appearance {
    talus::Avatar avatar;

    /// Of their cloak and their name.
    [[nodiscard]] talus::Colour colour() const {
        constexpr auto colours = std::to_array<talus::Colour>(
            {{214, 92, 72}, {96, 156, 232}, {112, 190, 104}, {226, 186, 72}});
        return colours[(avatar.id - 1) % colours.size()];
    }
};

/// All that the view knows of the run, from the last snapshot and the world.
struct Sight : Outlook {
    talus::Avatar self;
    double hour = 0;
    double now = 0;  ///< On the creatures' clock.
    talus::Inventory pack;
    std::vector<Creature> creatures;
    std::vector<Companion> companions;
};

}  // namespace delve
