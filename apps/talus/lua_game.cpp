#include "lua_game.hpp"

#include <fstream>
#include <talus/files.hpp>
#include <talus/game/shell.hpp>
#include <talus/packs.hpp>

namespace cli {

talus::Result<std::vector<std::filesystem::path>> read_paths(const std::filesystem::path& list) {
    std::ifstream lines(list);
    if (!lines) return tl::unexpected(talus::Error{"cannot read " + talus::display_name(list)});
    std::vector<std::filesystem::path> paths;
    for (std::string line; std::getline(lines, line);) {
        if (line.ends_with('\r')) line.pop_back();
        if (!line.empty()) paths.emplace_back(std::u8string(line.begin(), line.end()));
    }
    return paths;
}

talus::Result<LuaGame> LuaGame::of_this_program() {
    const std::filesystem::path folder = talus::program_folder();
    if (std::error_code unknown; !std::filesystem::exists(folder / game_packs_list, unknown))
        return LuaGame{};
    const auto names = read_paths(folder / game_packs_list);
    if (!names) return tl::unexpected(names.error());
    LuaGame game;
    for (const std::filesystem::path& name : *names) {
        game.packs.push_back(folder / game_packs_folder / name);
        const auto manifest =
            talus::PackContents::open(game.packs.back()).and_then(&talus::PackContents::manifest);
        if (!manifest) return tl::unexpected(manifest.error());
        game.name = talus::display_name(name.extension() == ".zip" ? name.stem() : name);
        game.title = manifest->game.empty() ? talus::for_people(game.name) : manifest->game;
    }
    return game;
}

}  // namespace cli
