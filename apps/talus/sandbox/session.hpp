#pragma once

#include "sandbox/shell.hpp"

namespace sandbox {

struct Visit {
    talus::World world;
    std::filesystem::path file;  ///< Empty if nothing is saved.
    std::string title;
    /// Where to start, and flying, in place of where the player left off.
    std::optional<talus::Camera> eye = {};
    std::vector<std::string> warnings = {};  ///< About its file and its packs.
    bool is_smooth = false;                  ///< Smooth ground takes no edits.
};

enum class Ending : std::uint8_t { worlds, quit };

/// Plays until the user leaves. Fails if drawing does, or if the world is left with a save failing.
talus::Result<Ending> play_world(Shell& shell, Visit visit);

}  // namespace sandbox
