// Panels that stop the game. Each is drawn afresh in every frame.
#pragma once

#include <talus/input.hpp>

#include "view/icons.hpp"

namespace delve {

enum class Choice : std::uint8_t { none, resume, give_up, new_run, quit };

Choice show_crafting(talus::Ui& ui, Run& run, const Icons& icons);
void show_perks(talus::Ui& ui, Run& run);
Choice show_pause(talus::Ui& ui, const talus::Input& input, bool& is_giving_up);
Choice show_summary(talus::Ui& ui, const Run& run);

}  // namespace delve
