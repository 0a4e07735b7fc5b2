// A game that `talus package` has made of mods: this program under another name, with them beside
// it.
#pragma once

#include <filesystem>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace cli {

struct LuaGame {
    std::string name = "talus";  ///< Of the user's folders.
    std::string title = "Talus";
    std::vector<std::filesystem::path> packs =
        {};  ///< Every world has them. The game's own is last.

    /// The one that this program is. Plain `talus` has no packs.
    [[nodiscard]] static talus::Result<LuaGame> of_this_program();
};

/// Within a game's folder: its packs, and the file that lists them in their order.
inline constexpr const char* game_packs_folder = "share/talus/game";
inline constexpr const char* game_packs_list = "share/talus/game.txt";

/// A text file's lines that are not empty, as paths.
[[nodiscard]] talus::Result<std::vector<std::filesystem::path>> read_paths(
    const std::filesystem::path& list);

}  // namespace cli
