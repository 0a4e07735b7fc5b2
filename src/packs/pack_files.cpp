#include "packs/pack_files.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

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
    PackFiles files{folder, {}, [](const std::filesystem::path& file) {
                        return read_file(file, max_file_bytes);
                    }};
    std::error_code error;
    std::size_t entries = 0;
    for (std::filesystem::recursive_directory_iterator entry(
             folder, std::filesystem::directory_options::skip_permission_denied, error);
         !error && entry != end(entry); entry.increment(error)) {
        if (++entries > max_entries) {
            return fail("{} holds over {} files: give the pack a folder of its own",
                        display_name(folder), max_entries);
        }
        if (display_name(entry->path().filename()).starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (is_plain_file_within(*entry, folder)) {
            files.paths[pack_file_key(display_name(entry->path().lexically_relative(folder)))] =
                entry->path();
        }
    }
    if (error) {
        return fail(
            "cannot read the pack {}: {}. A pack is a folder of PNG files, a pack.toml, or both",
            display_name(folder), error.message());
    }
    return files;
}

Result<Bytes> PackFiles::read(std::string_view name) const {
    const auto found = paths.find(pack_file_key(name));
    if (found == paths.end()) return fail("there is no file '{}' inside the pack's folder", name);
    return open(found->second);
}

std::string PackFiles::path_of(std::string_view name) const {
    const auto found = paths.find(pack_file_key(name));
    return found == paths.end() ? std::string(name) : display_name(found->second);
}

std::string pack_file_key(std::string_view name) {
    std::string key = lower_case(trimmed(name));
    std::ranges::replace(key, '\\', '/');
    return key.starts_with("./") ? key.substr(2) : key;
}

std::string texture_name(std::string_view typed) {
    std::string name = pack_file_key(typed);
    name.erase(0, name.rfind('/') + 1);
    if (name.ends_with(".png")) name.resize(name.size() - 4);
    return setting_name(name);
}

}  // namespace talus
