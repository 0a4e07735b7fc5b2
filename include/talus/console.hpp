// Text commands for a world, as in `talus edit`. docs/playing/commands.md lists them.
//
//     must(talus::run_command(world, "fill 0 0 0 9 9 9 bricks"));  // "ok"
//     must(talus::run_command(world, "count 0 0 0 9 9 9 bricks")); // "1000"
//
// Call it on the world's thread.
#pragma once

#include <talus/world.hpp>

namespace talus {

/// Runs one line and returns its answer, which is empty only for a blank line or a comment. Case
/// and spacing do not matter. A line that fails changes nothing.
[[nodiscard]] Result<std::string> run_command(World& world, std::string_view line);
/// The same, but it fails with `ErrorCode::read_only` if a coordinate lies outside the box.
[[nodiscard]] Result<std::string> run_command(World& world, std::string_view line,
                                              const Box& reach);

/// Each command with the names of its values, such as "set X Y Z BLOCK".
[[nodiscard]] std::vector<std::string> command_usages();

}  // namespace talus
