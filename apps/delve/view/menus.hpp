// Panels that stop the game. Each is drawn afresh in every frame.
#pragma once

#include <talus/game/game.hpp>

#include "view/sight.hpp"

namespace delve {

void show_perks(talus::Ui& ui, talus::Game& game, const Hero& hero);
void show_pause(talus::Ui& ui, talus::Game& game, bool& is_giving_up);
void show_summary(talus::Ui& ui, talus::Game& game, const Sight& sight);

}  // namespace delve
