// What the commands do with schematics and with Minecraft's worlds.
#pragma once

#include <talus/schematic.hpp>

#include "report.hpp"
#include "show_model.hpp"

namespace cli {

/// Reads it, adds its blocks to the world, and appends what the user should know to `notices`.
talus::Result<talus::Schematic> read_schematic(talus::World& world,
                                               const std::filesystem::path& file,
                                               std::vector<std::string>& notices);
/// Pastes `options.source` at the origin. Prints its notices, or adds them to `warnings` for the
/// sandbox to show.
Framed show_schematic(talus::World& world, const Options& options, double fov,
                      std::vector<std::string>& warnings);

/// Of `options.source`. The world is an empty one, with the packs that give blocks their looks.
talus::Result<Report> describe_schematic(talus::World& world, const Options& options);
talus::Result<Report> describe_minecraft_world(talus::World& world, const Options& options);

/// Converts `options.source` into `options.output`, showing progress.
talus::Status create_from_minecraft(const Options& options);
/// The same, into a file that is deleted when the program ends.
talus::Result<std::filesystem::path> convert_for_now(const Options& options);

}  // namespace cli
