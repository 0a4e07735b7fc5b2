#include "packs/pack_files.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "formats/zip/zip_archive.hpp"

namespace talus {
namespace {

bool is_plain_file_within(const std::filesystem::directory_entry& entry,
                          const std::filesystem::path& folder) {
    std::error_code error;
    if (!entry.is_regular_file(error)) return false;
    if (!entry.is_symlink(error)) return true;
    const std::filesystem::path root = std::filesystem::canonical(folder, error);
    const std::filesystem::path target = std::filesystem::canonical(entry.path(), error);
    return !root.empty() && std::ranges::mismatch(root, target).in1 == root.end();
}

}  // namespace

Result<PackFiles> PackFiles::list(const std::filesystem::path& folder) {
    if (std::error_code unknown; std::filesystem::is_regular_file(folder, unknown)) {
        const auto archive = ZipArchive::open(folder);
        if (archive) return of_archive(folder, *archive);
        return fail(archive.error().code,
                    "cannot read the pack {}: {}. A pack is a folder, a zip or a jar",
                    display_name(folder), archive.error().message);
    }
    PackFiles files{folder, {}, [](const std::filesystem::path& file) {
                        return read_file(file, max_file_bytes);
                    }};
    std::error_code error;
    std::size_t entries = 0;
    std::vector<std::filesystem::path> found;
    for (std::filesystem::recursive_directory_iterator entry(
             folder, std::filesystem::directory_options::skip_permission_denied, error);
         !error && entry != end(entry); entry.increment(error)) {
        if (++entries > max_entries) {
            return fail(ErrorCode::too_large,
                        "{} holds over {} files: give the pack a folder of its own",
                        display_name(folder), max_entries);
        }
        if (display_name(entry->path().filename()).starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (is_plain_file_within(*entry, folder)) {
            found.push_back(entry->path());
        }
    }
    if (error) {
        return fail(
            error == std::errc::no_such_file_or_directory ? ErrorCode::not_found : ErrorCode::io,
            "cannot read the pack {}: {}. A pack is a folder of PNG files, a pack.toml, or both",
            display_name(folder), error.message());
    }
    // Lower case sorts last and wins, whatever order the file system lists them in.
    std::ranges::sort(found, std::greater());
    for (const std::filesystem::path& file : found) {
        const std::string key = pack_file_key(display_name(file.lexically_relative(folder)));
        files.is_jar = files.is_jar || is_jar_file(key);
        if (!files.paths.try_emplace(key, file).second) files.hidden.emplace_back(key, file);
    }
    files.is_jar = files.is_jar && !files.paths.contains(pack_list_name);
    return files;
}

std::string PackFiles::hash() const {
    constexpr auto endings = std::to_array<std::string_view>(
        {".toml", ".txt", ".png", ".json", ".mcmeta", ".vox", ".lua"});
    std::uint64_t digest = 0;
    const auto take = [&](ByteSpan bytes) {
        digest = mix64(digest + (std::uint64_t{bytes.size()} << 32) +
                       crc32_z(0, bytes.data(), bytes.size()));
    };
    for (const auto& file : paths) {
        if (!is_pack_sound(file.first) &&
            std::ranges::none_of(endings, [&](auto end) { return file.first.ends_with(end); }))
            continue;
        take(bytes_of_text(file.first));
        if (const auto stamp = stamps.find(file.first); stamp != stamps.end()) {
            digest = mix64(digest + stamp->second);
        } else if (const auto bytes = open(file.second)) {
            take(*bytes);
        }
    }
    return fmt::format("{:016x}", digest);
}

Result<Bytes> PackFiles::read(std::string_view name) const {
    const auto found = paths.find(pack_file_key(name));
    if (found == paths.end())
        return fail(ErrorCode::not_found, "there is no file '{}' inside the pack's folder", name);
    return open(found->second);
}

bool PackFiles::is_resource_pack() const {
    if (paths.contains("pack.mcmeta")) return true;
    for (auto file = paths.lower_bound("assets/");
         file != paths.end() && file->first.starts_with("assets/"); ++file) {
        if (file->first.find("/blockstates/") != std::string::npos) return true;
    }
    return false;
}

std::string PackFiles::path_of(std::string_view name) const {
    const auto found = paths.find(pack_file_key(name));
    return found == paths.end() ? std::string(name) : display_name(found->second);
}

std::string pack_name(const std::filesystem::path& folder) {
    return printable_pack_name(display_name(folder.has_filename() ? folder.filename() : folder));
}

std::string printable_pack_name(std::string_view name) {
    std::string printable(name.substr(0, 255));
    std::ranges::replace_if(printable, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return printable;
}

std::string pack_file_key(std::string_view name) {
    std::string key = lower_case(trimmed(name));
    std::ranges::replace(key, '\\', '/');
    return key.starts_with("./") ? key.substr(2) : key;
}

bool is_jar_file(std::string_view key) {
    return key.ends_with(".class") || key.ends_with("meta-inf/manifest.mf") ||
           key.ends_with(".mcassetsroot");
}

bool is_pack_sound(std::string_view key) {
    return key.starts_with("sounds/") &&
           (key.ends_with(".ogg") || key.ends_with(".opus") || key.ends_with(".wav"));
}

std::string resource_file(std::string_view resource, std::string_view kind,
                          std::string_view ending) {
    const std::size_t colon = resource.find(':');
    if (colon == std::string_view::npos) return "";
    return pack_file_key(fmt::format("assets/{}/{}/{}{}", resource.substr(0, colon), kind,
                                     resource.substr(colon + 1), ending));
}

std::string texture_name(std::string_view typed) {
    std::string name = pack_file_key(typed);
    name.erase(0, name.rfind('/') + 1);
    if (name.ends_with(".png")) name.resize(name.size() - 4);
    return setting_name(name);
}

}  // namespace talus
