// Models with joints and clips. They face +z, with their feet at the origin.
#pragma once

#include <talus/prop_model.hpp>

#include "rules/species.hpp"

namespace delve {

/// Its clips are `idle`, `walk`, `wind_up`, `strike`, `flinch` and `die`.
[[nodiscard]] talus::PropModel creature_model(Kind kind);
/// Its clips are `idle`, `walk`, `strike`, `flinch` and `die`. It has the joints `head` and `hand`.
[[nodiscard]] talus::PropModel hero_model(talus::Colour cloak);
/// White, for tinting. Its clip is `spin`.
[[nodiscard]] talus::PropModel bolt_model();

}  // namespace delve
