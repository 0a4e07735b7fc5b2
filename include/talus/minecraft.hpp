// Worlds of Minecraft: Java Edition, converted into world files.
//
//     must(talus::convert_minecraft_world({.folder = "saves/Hermits"}, "hermits.talus"));
//     auto world = must(talus::World::open({.file = "hermits.talus"}));
//
// These return when the work is done, and call back only on the calling thread, which may be any.
// The folder is only read, and the game may have it open. docs/playing/minecraft.md has the
// details.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus {

struct MinecraftSource {
    /// A world's folder, a folder of regions, or one `r.X.Z.mca`.
    std::filesystem::path folder = {};
    /// Such as `nether`, `end` or `mod:caves`. Empty: the overworld, or else the first that it has.
    std::string dimension = {};
    /// If set, only the chunks that it touches, at every height.
    std::optional<Box> area = {};

    /// From 0 to 256. Unset: one for each core. 0: all is done on the calling thread.
    std::optional<int> workers = {};
    /// Is told the share that is done. Returning false stops the work with `ErrorCode::cancelled`.
    std::function<bool(double)> on_progress = {};
    /// Is told what the user should know, such as each damaged chunk that is left out.
    std::function<void(const std::string&)> on_notice = {};
};

struct MinecraftSummary {
    std::string name;  ///< Empty if it has no level.dat.
    std::string dimension;
    std::vector<std::string> dimensions;  ///< All that it has.
    std::uint64_t chunks = 0;             ///< Those that were read.
    std::uint64_t unfinished_chunks = 0;  ///< The game has only begun these, and they are left out.
    std::uint64_t damaged_chunks = 0;
    std::uint64_t blocks = 0;  ///< Those that are not air.
    Box bounds;                ///< Around them, in whole chunks along x and z.
    std::optional<BlockPos> spawn;
    std::vector<std::string> states;  ///< The names of its block states, in order.
};

/// Reads every chunk, and keeps none.
[[nodiscard]] Result<MinecraftSummary> inspect_minecraft_world(const MinecraftSource& source);

/// Makes a new world with the same coordinates, in bounded memory. It never replaces a file. Until
/// it is whole the world is in `unfinished_conversion(file)`, and the same call goes on from there
/// after a stop, a failure or a crash.
[[nodiscard]] Result<MinecraftSummary> convert_minecraft_world(const MinecraftSource& source,
                                                               const std::filesystem::path& file);
/// `file` with `.partial` after it. To give up on it, use `remove_world`.
[[nodiscard]] std::filesystem::path unfinished_conversion(const std::filesystem::path& file);

}  // namespace talus
