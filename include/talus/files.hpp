// Where a program keeps its user's files, and looking after saved worlds.
//
//     const auto saves = must(talus::user_folder(talus::Folder::data, "my_game"));
//     must(talus::rename_world(saves / "old.talus", saves / "new.talus"));
//
// Safe on any thread.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <talus/types.hpp>
#include <vector>

namespace talus {

enum class Folder : std::uint8_t { data, settings, cache };

/// `$XDG_DATA_HOME/program` and the like, or their usual places, which on Windows are under
/// `%LOCALAPPDATA%`. It is created if need be.
[[nodiscard]] Result<std::filesystem::path> user_folder(Folder kind, std::string_view program);
/// Where the running program is, and so where `talus_package_game` has put its assets.
[[nodiscard]] std::filesystem::path program_folder();

/// Wherever a world's file is asked for, `postgresql://…/DATABASE#NAME` will do too.
[[nodiscard]] bool is_database_address(const std::filesystem::path& place);
/// As UTF-8, for messages. An address loses its user, its password and its parameters.
[[nodiscard]] std::string display_name(const std::filesystem::path& place);

/// Writes a whole, compact copy of a world as it was last saved, also while it is being played. It
/// never replaces a file, and refuses a damaged world. Returns what `World::file_notices` would.
[[nodiscard]] Result<std::vector<std::string>> backup_world(const std::filesystem::path& file,
                                                            const std::filesystem::path& copy);

/// These take a world's side files along, work on a damaged one too, and refuse one that is open
/// for writing. Renaming never replaces anything.
[[nodiscard]] Status rename_world(const std::filesystem::path& file,
                                  const std::filesystem::path& new_file);
[[nodiscard]] Status remove_world(const std::filesystem::path& file);

}  // namespace talus
