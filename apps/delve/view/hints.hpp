#pragma once

#include <talus/input.hpp>

#include "view/sight.hpp"

namespace delve {

/// The one thing that is most worth saying now, if any.
[[nodiscard]] std::string hint_for(const Sight& sight, const talus::Input& input);

}  // namespace delve
