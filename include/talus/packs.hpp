// The packs that a world remembers. docs/modding/packs.md describes packs themselves.
//
//     auto world = must(talus::World::open({.file = "town.talus"}));
//     for (const std::string& notice : must(talus::WorldPacks(world).load())) puts(notice.c_str());
//
// A world keeps the name and hash of each pack that it was given, and never a path. `load` looks
// for them only in a list of the folders that this user has given it before. A program that always
// brings its own packs needs only `World::load_pack`, which neither reads nor writes that list.
//
// A WorldPacks is a view: use it on its world's thread, and no longer than the world.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <talus/types.hpp>
#include <vector>

namespace talus {

class World;
struct WorldState;

struct PackInfo {
    std::string name = {};              ///< That of its folder, zip or jar.
    std::string hash = {};              ///< Of its contents when it was last loaded: 16 hex digits.
    std::filesystem::path folder = {};  ///< Empty if it is missing, or has not been looked for.
    /// A game's or a mod's jar, which the user has no right to pass on. A server never sends one.
    bool is_private = false;
};

/// The `[mod]` table of a pack.toml.
struct ModManifest {
    std::string version = "0";
    std::vector<std::string> depends = {};  ///< Each is a pack's name, and maybe ` >= VERSION`.
    std::string game = {};                  ///< A title, if the mods are to be the whole game.
};

struct PackFiles;

/// The files of a pack, be it a folder or a zip. No name leads to anything outside it.
class PackContents {
public:
    [[nodiscard]] static Result<PackContents> open(const std::filesystem::path& pack);

    /// A name is a path within the pack, in any case.
    [[nodiscard]] bool has(std::string_view name) const;
    /// Up to 32 MiB of UTF-8, or of UTF-16 with a byte-order mark, as UTF-8.
    [[nodiscard]] Result<std::string> read_text(std::string_view name) const;
    /// For readers that take a path. Fails in a zip.
    [[nodiscard]] Result<std::filesystem::path> path_of(std::string_view name) const;
    [[nodiscard]] Result<ModManifest> manifest() const;

private:
    friend class WorldPacks;
    std::shared_ptr<const PackFiles> files_;
};

class WorldPacks {
public:
    /// `list_file` keeps the folders that the user has given. Empty: `packs.toml` in the data
    /// folder of `talus`, so that packs which were given to that command are found too.
    explicit WorldPacks(World& world, std::filesystem::path list_file = {});

    /// Loads the packs that the world remembers, then `folders`, which it and the list remember
    /// from now on. A folder takes the place of a remembered pack with its name or its contents.
    /// Returns notices: packs that are missing or have changed, and the warnings of
    /// `World::load_pack`. Fails if one of `folders` is not a pack; those before it stay loaded.
    [[nodiscard]] Result<std::vector<std::string>> load(
        const std::vector<std::filesystem::path>& folders = {});
    /// Lays more text over the blocks, as if it were that pack's pack.toml, until packs are
    /// reloaded. Returns the warnings of `World::load_pack`.
    [[nodiscard]] Result<std::vector<std::string>> define(const PackContents& pack,
                                                          std::string_view toml);
    /// In the order in which they are laid, so later ones win.
    [[nodiscard]] std::vector<PackInfo> list() const;
    /// Forgets the packs of that name, and undoes what they did to other blocks. Their own blocks
    /// stay where they stand, and are unknown the next time. A world that is open only for reading
    /// forgets until it is closed.
    [[nodiscard]] Status drop(std::string_view name);

private:
    WorldState* state_;
    std::filesystem::path list_file_;
};

}  // namespace talus
