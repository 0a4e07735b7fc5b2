#pragma once

#include <talus/input.hpp>

#include "rules/run.hpp"

namespace delve {

/// The one thing that is most worth saying now, if any. Moves the run's lessons on as they are
/// done.
[[nodiscard]] std::string hint(Run& run, const talus::Input& input);

}  // namespace delve
