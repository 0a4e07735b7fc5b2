// Blocks out of a world, for other programs.
//
//     const auto castle = talus::Box::spanning({0, 60, 0}, {99, 120, 99});
//     must(talus::export_blocks(world, "castle.glb", castle));
//
// Use it on the world's thread. It reports to `World::on_progress`, which may stop it.
#pragma once

#include <filesystem>
#include <optional>
#include <talus/world.hpp>

namespace talus {

struct Exported {
    Box box;
    /// For a .vox: how many colours the blocks had, and how many of them the file has room for.
    std::size_t colours = 0, colours_kept = 0;
};

/// Writes a MagicaVoxel `.vox`, a binary glTF `.glb` or a Sponge `.schem`, by the file's ending,
/// whole or not at all. Without a box, it takes the one around all the world's edits. Fails if the
/// box holds only air, or is past the limits in docs/playing/export.md.
[[nodiscard]] Result<Exported> export_blocks(const World& world, const std::filesystem::path& file,
                                             std::optional<Box> box = {});

}  // namespace talus
