// The worlds, backups and screenshots in a program's folder. A world's name is its file's, less
// `.talus`.
//
//     const talus::Saves saves("my_game");
//     for (const talus::SavedWorld& world : must(saves.list())) puts(world.name.c_str());
//     auto world = must(talus::World::open({.file = must(saves.file_for_new_world("Home"))}));
//
// Names and typed paths are UTF-8. Safe on any thread.
#pragma once

#include <filesystem>
#include <string_view>
#include <talus/files.hpp>
#include <talus/image.hpp>
#include <vector>

namespace talus {

/// Without the blanks and quotes that come with pasting one, and with `~` for the home folder.
[[nodiscard]] std::filesystem::path typed_path(std::string_view typed);

struct SavedWorld {
    std::string name = {};
    std::filesystem::path file = {};
    std::filesystem::file_time_type played = {};
    std::uintmax_t bytes = 0;
};

class Saves {
public:
    /// As in `user_folder`.
    explicit Saves(std::string program) : program_(std::move(program)) {}

    /// The folder of worlds.
    [[nodiscard]] Result<std::filesystem::path> folder() const;
    /// The latest first. No world is opened, so a damaged one is listed like any other.
    [[nodiscard]] Result<std::vector<SavedWorld>> list() const;
    /// Fails if the name cannot be a file's on every system, or is taken.
    [[nodiscard]] Result<std::filesystem::path> file_for_new_world(std::string_view name) const;
    /// The same for a name, but anything with a folder in it is taken for a path.
    [[nodiscard]] Result<std::filesystem::path> file_to_save_as(std::string_view typed) const;
    /// `wanted`, with a number after it if that is taken.
    [[nodiscard]] std::string free_name(const std::string& wanted) const;

    [[nodiscard]] Status rename(const SavedWorld& world, std::string_view new_name) const;
    [[nodiscard]] Status remove(const SavedWorld& world) const;

    /// Where a Game keeps a picture of a world. Empty if the world is not in the folder.
    [[nodiscard]] std::filesystem::path thumbnail_of(const std::filesystem::path& world) const;
    /// These name a new file by the date and time, and return it.
    [[nodiscard]] Result<std::filesystem::path> back_up(const std::filesystem::path& world) const;
    [[nodiscard]] Result<std::filesystem::path> save_screenshot(const Image& picture) const;

private:
    std::string program_;
};

}  // namespace talus
