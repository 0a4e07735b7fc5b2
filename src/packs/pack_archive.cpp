// PackFiles: a pack that is a zip or a jar.
#include <algorithm>
#include <memory>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/zip/zip_archive.hpp"
#include "packs/pack_files.hpp"

namespace talus {
namespace {

/// A script that joins `art/` to `/a.png` leaves two slashes, which `unzip` takes for one.
std::string entry_key(std::string_view name) {
    std::string key = pack_file_key(name);
    const auto spare =
        std::ranges::unique(key, [](char a, char b) { return a == '/' && b == '/'; });
    key.erase(spare.begin(), spare.end());
    return key;
}

/// False for folders, for what is hidden, and for any name that would lead out of a folder.
bool is_plain_entry(std::string_view key) {
    const auto is_odd = [](unsigned char c) { return c < ' ' || c == ':' || c == 0x7f; };
    return !key.empty() && key.size() <= 1024 && !key.starts_with('/') && !key.ends_with('/') &&
           !key.starts_with('.') && key.find("/.") == std::string_view::npos &&
           !key.starts_with("__macosx/") && std::ranges::none_of(key, is_odd);
}

/// People often zip the pack's folder, and not what is in it.
std::size_t wrapping_folder_size(const std::map<std::string, std::size_t>& entries) {
    if (entries.empty()) return 0;
    const std::string& first = entries.begin()->first;
    const std::string folder = first.substr(0, first.find('/') + 1);
    const bool is_own = folder == "assets/" || folder == "sounds/" || folder == "ui/";
    return !is_own && entries.rbegin()->first.starts_with(folder) ? folder.size() : 0;
}

}  // namespace

PackFiles PackFiles::of_archive(const std::filesystem::path& file, const ZipArchive& archive) {
    PackFiles files{file, {}, {}};
    files.is_jar = lower_case(display_name(file.extension())) == ".jar";
    std::map<std::string, std::size_t> entries;
    for (std::size_t index = 0; index < archive.entries().size(); ++index) {
        const std::string key = entry_key(archive.entries()[index].name);
        if (is_jar_file(key)) {
            files.is_jar = true;
        } else if (is_plain_entry(key)) {
            entries[key] = index;
        }
    }
    const std::size_t skipped = wrapping_folder_size(entries);
    const auto indices = std::make_shared<std::map<std::u8string, std::size_t>>();
    for (const auto& [name, index] : entries) {
        const std::string key = name.substr(skipped);
        if (files.is_jar && !key.starts_with("assets/")) continue;
        const std::filesystem::path path = file / std::u8string(name.begin(), name.end());
        files.paths[key] = path;
        files.stamps[key] = (archive.entries()[index].size << 32) + archive.entries()[index].crc;
        (*indices)[path.u8string()] = index;
    }
    files.open = [archive, indices](const std::filesystem::path& path) -> Result<Bytes> {
        const auto found = indices->find(path.u8string());
        if (found == indices->end())
            return fail(ErrorCode::not_found, "there is no file {}", display_name(path));
        return archive.read(found->second, max_file_bytes).map_error([&](const Error& error) {
            return about_file(path, error);
        });
    };
    return files;
}

}  // namespace talus
