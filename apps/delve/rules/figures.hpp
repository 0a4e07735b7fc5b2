// Models with joints and clips. They face +z, with their feet at the origin.
#pragma once

#include <talus/prop_model.hpp>
#include <vector>

#include "rules/species.hpp"

namespace delve {

/// By Kind. Their clips are `idle`, `walk`, `wind_up`, `strike`, `flinch` and `die`.
[[nodiscard]] std::vector<talus::PropModel> creature_models();
/// Its clips are `idle`, `walk`, `strike`, `flinch` and `die`. It has the joints `head` and `hand`.
[[nodiscard]] talus::PropModel hero_model(talus::Colour cloak);
/// White, for tinting. Its clip is `spin`.
[[nodiscard]] talus::PropModel bolt_model();

}  // namespace delve
