// The worlds in the user's folder. A world's name is its file's, less `.talus`.
#pragma once

#include <talus/image.hpp>
#include <talus/world.hpp>

namespace sandbox {

struct Save {
    std::string name;
    std::filesystem::path file;
    std::filesystem::file_time_type played;
    std::uintmax_t bytes;
};

std::string utf8(const std::filesystem::path& path);
std::filesystem::path path_of(std::string_view utf8);

/// Without the blanks and quotes that come with pasting one, and with `~` for the home folder.
std::filesystem::path typed_path(std::string_view typed);

/// The latest first. No world is opened, so a damaged one is listed like any other.
talus::Result<std::vector<Save>> list_saves();
/// Fails if the name cannot be a file's on every system, or is taken.
talus::Result<std::filesystem::path> file_for_new_world(std::string_view name);
/// The same for a name, but anything with a folder in it is taken for a path.
talus::Result<std::filesystem::path> file_to_save_as(std::string_view typed);
/// `wanted`, with a number after it if that is taken.
std::string free_name(const std::string& wanted);

talus::Status rename_save(const Save& save, std::string_view new_name);
talus::Status remove_save(const Save& save);

/// Copies a world into the user's folder of backups, and returns where it went. Safe on any thread.
talus::Result<std::filesystem::path> back_up(const std::filesystem::path& world,
                                             const std::string& stamp);
/// The local date and time, fit for a file's name.
std::string time_stamp();

/// Empty if the world is not in the user's folder.
std::filesystem::path thumbnail_of(const std::filesystem::path& world);
/// Returns where it went.
talus::Result<std::filesystem::path> save_screenshot(const talus::Image& picture);

}  // namespace sandbox
