#pragma once

#include <talus/window.hpp>

#include "rules/run.hpp"

namespace delve {

/// Adds Delve's own actions.
void bind_keys(talus::Settings& settings);

/// Shows a run until the player leaves it. True if they want another.
[[nodiscard]] bool play(talus::Window& window, const talus::Settings& settings, Run& run);

}  // namespace delve
