#include <fmt/chrono.h>

#include <ctime>
#include <talus/files.hpp>
#include <talus/game/saves.hpp>

namespace talus {
namespace {

namespace fs = std::filesystem;

fs::path path_of(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// The local date and time, fit for a file's name.
std::string time_stamp() {
    return fmt::format("{:%Y-%m-%d_%H-%M-%S}", fmt::localtime(std::time(nullptr)));
}

tl::unexpected<Error> bad_name(std::string message) {
    return tl::unexpected(Error{std::move(message)});
}

/// `stem` and `ending`, with a number between them if that is taken.
fs::path unused_file(const fs::path& folder, const std::string& stem, const char* ending) {
    fs::path file = folder / path_of(stem + ending);
    std::error_code unknown;
    for (int number = 2; fs::exists(file, unknown); ++number)
        file = folder / path_of(fmt::format("{}_{}{}", stem, number, ending));
    return file;
}

}  // namespace

fs::path typed_path(std::string_view typed) {
    constexpr const char* padding = " \"'";
    typed.remove_prefix(std::min(typed.find_first_not_of(padding), typed.size()));
    typed = typed.substr(0, typed.find_last_not_of(padding) + 1);
    const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing here sets one
    return typed.starts_with("~/") && home != nullptr ? path_of(home) / path_of(typed.substr(2))
                                                      : path_of(typed);
}

Result<fs::path> Saves::folder() const {
    return user_folder(Folder::data, program_ + "/worlds");
}

Result<std::vector<SavedWorld>> Saves::list() const {
    return folder().and_then([](const fs::path& worlds) -> Result<std::vector<SavedWorld>> {
        std::vector<SavedWorld> saves;
        std::error_code error;
        for (fs::directory_iterator entry(worlds, error);
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            std::error_code unknown;
            if (entry->path().extension() != ".talus") continue;
            const std::uintmax_t bytes = entry->file_size(unknown);
            saves.push_back({display_name(entry->path().stem()), entry->path(),
                             entry->last_write_time(unknown), unknown ? 0 : bytes});
        }
        if (error)
            return bad_name(
                fmt::format("cannot list {}: {}", display_name(worlds), error.message()));
        std::ranges::sort(saves, std::greater(), &SavedWorld::played);
        return saves;
    });
}

Result<fs::path> Saves::file_for_new_world(std::string_view name) const {
    name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    if (name.empty()) return bad_name("a world needs a name");
    if (name.size() > 200) return bad_name("that name is too long");
    if (name.starts_with('.') || name.find_first_of(R"(/\:*?"<>|)") != std::string_view::npos)
        return bad_name(R"(a name cannot start with a dot, or have any of / \ : * ? " < > |)");
    return folder().and_then([&](const fs::path& worlds) -> Result<fs::path> {
        fs::path file = worlds / path_of(std::string(name) + ".talus");
        std::error_code unknown;
        if (fs::exists(fs::symlink_status(file, unknown)))
            return bad_name(fmt::format("there is already a world named {}", name));
        return file;
    });
}

Result<fs::path> Saves::file_to_save_as(std::string_view typed) const {
    fs::path file = typed_path(typed);
    if (!file.has_parent_path()) return file_for_new_world(typed);
    std::error_code unknown;
    if (!file.has_filename() || fs::is_directory(file, unknown))
        return bad_name("that is a folder: add a name for the world");
    return file.extension() == ".talus" ? file : file += ".talus";
}

std::string Saves::free_name(const std::string& wanted) const {
    for (int number = 1; number < 1000; ++number) {
        std::string name = number == 1 ? wanted : fmt::format("{} {}", wanted, number);
        if (file_for_new_world(name)) return name;
    }
    return wanted;
}

Status Saves::rename(const SavedWorld& world, std::string_view new_name) const {
    if (new_name == world.name) return {};
    return file_for_new_world(new_name).and_then([&](const fs::path& file) {
        return rename_world(world.file, file).map([&] {
            std::error_code no_thumbnail;
            fs::rename(thumbnail_of(world.file), thumbnail_of(file), no_thumbnail);
        });
    });
}

Status Saves::remove(const SavedWorld& world) const {
    return remove_world(world.file).map([&] {
        std::error_code no_thumbnail;
        fs::remove(thumbnail_of(world.file), no_thumbnail);
    });
}

Result<fs::path> Saves::back_up(const fs::path& world) const {
    auto backups = user_folder(Folder::data, program_ + "/backups");
    if (!backups) return backups;
    fs::path copy =
        unused_file(*backups, display_name(world.stem()) + " " + time_stamp(), ".talus");
    const auto copied = backup_world(world, copy);
    if (!copied) return tl::unexpected(copied.error());
    return copy;
}

fs::path Saves::thumbnail_of(const fs::path& world) const {
    std::error_code unknown;
    if (!fs::equivalent(fs::absolute(world, unknown).parent_path(), folder().value_or(""), unknown))
        return {};
    return user_folder(Folder::cache, program_ + "/thumbnails")
        .map([&](const fs::path& thumbnails) {
            return thumbnails / world.filename().replace_extension(".png");
        })
        .value_or("");
}

Result<fs::path> Saves::save_screenshot(const Image& picture) const {
    return user_folder(Folder::data, program_ + "/screenshots")
        .and_then([&](const fs::path& screenshots) {
            fs::path file = unused_file(screenshots, time_stamp(), ".png");
            return write_png(file, picture).map([&] { return file; });
        });
}

}  // namespace talus
