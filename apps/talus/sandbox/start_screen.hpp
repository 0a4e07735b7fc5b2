#pragma once

#include <talus/game/game.hpp>

#include "lua_game.hpp"

namespace sandbox {

/// A world of the user's own, or a server, or neither if they have quit.
struct Choice {
    std::optional<talus::World> world = {};
    std::filesystem::path file = {};
    std::optional<talus::Connection> connection = {};
    std::vector<std::filesystem::path> mods = {};  ///< For a world that is new.
};

/// Shows the list of worlds until one is opened, created or joined.
Choice choose_world(talus::Shell& shell, const cli::LuaGame& game);

}  // namespace sandbox
