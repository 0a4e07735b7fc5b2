#include "sandbox/saves.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <talus/files.hpp>

namespace sandbox {
namespace {

namespace fs = std::filesystem;

talus::Result<fs::path> worlds_folder() {
    return talus::user_folder(talus::Folder::data, "talus/worlds");
}

tl::unexpected<talus::Error> bad_name(std::string message) {
    return tl::unexpected(talus::Error{std::move(message)});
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

std::string utf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

fs::path path_of(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

fs::path typed_path(std::string_view typed) {
    constexpr const char* padding = " \"'";
    typed.remove_prefix(std::min(typed.find_first_not_of(padding), typed.size()));
    typed = typed.substr(0, typed.find_last_not_of(padding) + 1);
    const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing here sets one
    return typed.starts_with("~/") && home != nullptr ? home / path_of(typed.substr(2))
                                                      : path_of(typed);
}

talus::Result<std::vector<Save>> list_saves() {
    return worlds_folder().and_then([](const fs::path& folder) -> talus::Result<std::vector<Save>> {
        std::vector<Save> saves;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error);
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            std::error_code unknown;
            if (entry->path().extension() != ".talus") continue;
            const std::uintmax_t bytes = entry->file_size(unknown);
            saves.push_back({utf8(entry->path().stem()), entry->path(),
                             entry->last_write_time(unknown), unknown ? 0 : bytes});
        }
        if (error)
            return bad_name(fmt::format("cannot list {}: {}", utf8(folder), error.message()));
        std::ranges::sort(saves, std::greater(), &Save::played);
        return saves;
    });
}

talus::Result<fs::path> file_for_new_world(std::string_view name) {
    name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    if (name.empty()) return bad_name("a world needs a name");
    if (name.size() > 200) return bad_name("that name is too long");
    if (name.starts_with('.') || name.find_first_of(R"(/\:*?"<>|)") != std::string_view::npos)
        return bad_name(R"(a name cannot start with a dot, or have any of / \ : * ? " < > |)");
    return worlds_folder().and_then([&](const fs::path& folder) -> talus::Result<fs::path> {
        fs::path file = folder / path_of(std::string(name) + ".talus");
        std::error_code unknown;
        if (fs::exists(fs::symlink_status(file, unknown)))
            return bad_name(fmt::format("there is already a world named {}", name));
        return file;
    });
}

talus::Result<fs::path> file_to_save_as(std::string_view typed) {
    fs::path file = typed_path(typed);
    if (!file.has_parent_path()) return file_for_new_world(typed);
    std::error_code unknown;
    if (!file.has_filename() || fs::is_directory(file, unknown))
        return bad_name("that is a folder: add a name for the world");
    return file.extension() == ".talus" ? file : file += ".talus";
}

std::string free_name(const std::string& wanted) {
    for (int number = 1; number < 1000; ++number) {
        std::string name = number == 1 ? wanted : fmt::format("{} {}", wanted, number);
        if (file_for_new_world(name)) return name;
    }
    return wanted;
}

talus::Status rename_save(const Save& save, std::string_view new_name) {
    if (new_name == save.name) return {};
    return file_for_new_world(new_name).and_then([&](const fs::path& file) {
        return talus::rename_world(save.file, file).map([&] {
            std::error_code no_thumbnail;
            fs::rename(thumbnail_of(save.file), thumbnail_of(file), no_thumbnail);
        });
    });
}

talus::Status remove_save(const Save& save) {
    return talus::remove_world(save.file).map([&] {
        std::error_code no_thumbnail;
        fs::remove(thumbnail_of(save.file), no_thumbnail);
    });
}

talus::Result<fs::path> back_up(const fs::path& world, const std::string& stamp) {
    const auto folder = talus::user_folder(talus::Folder::data, "talus/backups");
    if (!folder) return folder;
    const fs::path copy = unused_file(*folder, utf8(world.stem()) + " " + stamp, ".talus");
    const auto copied = talus::backup_world(world, copy);
    if (!copied) return tl::unexpected(copied.error());
    return copy;
}

std::string time_stamp() {
    const std::time_t now = std::time(nullptr);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread asks for the local time
    return fmt::format("{:%Y-%m-%d_%H-%M-%S}", *std::localtime(&now));
}

fs::path thumbnail_of(const fs::path& world) {
    std::error_code unknown;
    if (!fs::equivalent(fs::absolute(world, unknown).parent_path(), worlds_folder().value_or(""),
                        unknown))
        return {};
    return talus::user_folder(talus::Folder::cache, "talus/thumbnails")
        .map([&](const fs::path& folder) {
            return folder / world.filename().replace_extension(".png");
        })
        .value_or("");
}

talus::Result<fs::path> save_screenshot(const talus::Image& picture) {
    return talus::user_folder(talus::Folder::data, "talus/screenshots")
        .and_then([&](const fs::path& folder) {
            const fs::path file = unused_file(folder, time_stamp(), ".png");
            return talus::write_png(file, picture).map([&] { return file; });
        });
}

}  // namespace sandbox
