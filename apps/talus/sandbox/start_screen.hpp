#pragma once

#include <talus/shell.hpp>

namespace sandbox {

struct OpenWorld {
    talus::World world;
    std::filesystem::path file;
};

/// Shows the list of worlds until one is opened or created. Empty if the user quits instead.
std::optional<OpenWorld> choose_world(talus::Shell& shell);

}  // namespace sandbox
