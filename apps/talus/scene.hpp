#pragma once

#include <chrono>
#include <talus/net/connection.hpp>

#include "options.hpp"

namespace cli {

enum class SourceKind : std::uint8_t {
    preset,
    world,
    model,
    gltf,
    heightmap,
    schematic,
    minecraft
};

/// Whether it is shown by itself, in an empty world.
constexpr bool is_model(SourceKind kind) {
    return kind == SourceKind::model || kind == SourceKind::gltf || kind == SourceKind::schematic;
}

/// By its contents, or failing that its name. Anything else is tried as a heightmap.
SourceKind kind_of(const std::filesystem::path& file);
/// Prints its notices.
talus::Result<talus::Heightmap> read_map(const Options& options);

/// The land that the options describe, with `source` as its heightmap if there is one.
talus::Result<talus::WorldDesc> describe_land(const Options& options);

/// A model's world is empty. A world file is only read, except to play in it. One of
/// Minecraft's is converted first.
talus::Result<talus::World> open_world(const Options& options, SourceKind kind,
                                       const talus::Settings& settings);
/// Returns their warnings. They have been printed, unless the sandbox is to show them.
talus::Result<std::vector<std::string>> load_packs(talus::World& world, const Options& options);

/// To the server of `options.invitation`, with the packs that the options name.
talus::Result<talus::Connection> connect(const Options& options, talus::Purpose purpose,
                                         const talus::Settings& settings = {});

/// A world that is only read, and what keeps it up to date if it is a server's.
struct Source {
    std::optional<talus::Connection> connection;
    talus::World world;
    std::vector<std::string> warnings = {};
};
talus::Result<Source> open_source(const Options& options, SourceKind kind,
                                  const talus::Settings& settings);

/// What the command line asks to see.
struct Scene {
    std::optional<talus::Connection> connection;
    talus::World world;
    talus::Camera camera;
    talus::Settings settings;
    std::vector<std::string> warnings = {};
};

talus::Result<Scene> open_scene(const Options& options, talus::Settings settings = {});

class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }
    [[nodiscard]] double ms() const { return 1000 * seconds(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace cli
