#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <talus/files.hpp>
#include <talus/settings.hpp>
#include <variant>
#include <vector>

#include "lua_game.hpp"

namespace cli {

enum class Command : std::uint8_t {
    browse,
    play,
    render,
    info,
    bench,
    selftest,
    mod,
    package,
    create,
    edit,
    serve,
    check,
    backup,
    import_model,
    export_box
};
enum ExitStatus : std::uint8_t { done = 0, failed = 1, wrong_usage = 2 };

/// The command line, already checked for everything that needs no file.
struct Options {
    Command command = Command::browse;
    LuaGame game;  ///< Its packs are the first of `packs`.
    /// For `new`, the heightmap and the world. For `check`, the world and its salvage, and
    /// for `backup`, the world and its copy.
    std::filesystem::path source, output;
    std::string invitation;  ///< In place of a source.
    std::string name, listen, public_host;
    std::filesystem::path script, config, runtime;
    bool standby = false, tests_mod = false, prints_reference = false;
    std::filesystem::path model;  ///< To import.
    talus::BlockPos at;
    bool as_prop = false;
    bool mirror = false, no_air = false;  ///< For a schematic that is imported.
    bool from_minecraft = false;          ///< For `new`: the source is a Minecraft world.
    std::string dimension;
    std::optional<double> prop_scale;
    double turn = 0;
    std::optional<std::string> animation;  ///< A clip's name or number.
    double seconds = 0;
    std::optional<talus::Box> box;
    std::vector<std::filesystem::path> packs;
    std::vector<std::string> dropped_packs;
    talus::WorldDesc world;
    talus::HeightmapFormat map_format;
    std::optional<double> vertical_scale, horizontal_scale;
    bool bare = false, arid = false;
    bool has_seed = false, has_preset = false;
    std::filesystem::path recipe;
    bool smooth = false;
    std::optional<talus::Vec3d> eye, target;
    talus::Size size{1280, 720};
    bool json = false;
    int frames = 240;
    double flight = 2400;

    /// Kept as text, to be laid over defaults that depend on the source and the GPU.
    std::vector<std::pair<std::string, std::string>> settings;
    [[nodiscard]] talus::Status apply_to(talus::Settings& defaults) const;

    [[nodiscard]] bool has_map_format() const {
        return map_format.raw_size || map_format.raw_type || map_format.byte_order ||
               map_format.encoding != talus::HeightEncoding::grey;
    }
};

/// An exit status means that help or an error has been printed.
std::variant<Options, ExitStatus> parse_command_line(int argc, char** argv);

}  // namespace cli
