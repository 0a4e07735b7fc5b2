#include "packs/pack_list.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/toml/toml_document.hpp"
#include "packs/pack_files.hpp"

namespace talus {
namespace {

bool is_pack_hash(std::string_view text) {
    return text.size() == 16 &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_folder_gone(const std::filesystem::path& folder) {
    std::error_code unknown;
    return !std::filesystem::exists(folder, unknown);
}

template <class T>
void keep_newest(std::vector<T>& items, std::size_t count) {
    if (items.size() > count)
        items.erase(items.begin(), items.end() - static_cast<std::ptrdiff_t>(count));
}

}  // namespace

Result<PackList> PackList::read(const std::filesystem::path& file) {
    PackList list;
    if (std::error_code unknown; !std::filesystem::exists(file, unknown)) return list;
    const auto document = TomlDocument::read(file);
    if (!document) return fail(document.error());
    const TomlValue* packs = document->root().find("pack");
    if (packs == nullptr) return list;
    for (const TomlValue& pack : packs->items) {
        const TomlValue* folder = pack.find("folder");
        const TomlValue* hashes = pack.find("hashes");
        if (folder == nullptr || hashes == nullptr) continue;
        Entry entry{std::u8string(folder->text.begin(), folder->text.end()), {}};
        for (const TomlValue& hash : hashes->items) {
            if (is_pack_hash(hash.text)) entry.hashes.push_back(hash.text);
        }
        if (entry.folder.is_absolute()) list.entries_.push_back(std::move(entry));
    }
    return list;
}

Status PackList::note(const std::filesystem::path& file, const std::vector<PackInfo>& packs) {
    auto list = read(file);
    if (!list) return fail(list.error());
    const std::string before = list->to_toml();
    for (const PackInfo& pack : packs) list->add(pack);
    const std::string after = list->to_toml();
    if (after == before) return {};
    if (!TomlDocument::parse(after, "")) return fail("a pack's path is not UTF-8");
    return write_file(file, bytes_of_text(after));
}

void PackList::add(const PackInfo& pack) {
    // A folder of the same name that is gone was moved here, and brings its history along.
    const auto is_same = [&](const Entry& old) {
        return old.folder == pack.folder ||
               (pack_name(old.folder) == pack.name && is_folder_gone(old.folder));
    };
    Entry entry{pack.folder, {}};
    for (const Entry& old : entries_) {
        if (is_same(old))
            entry.hashes.insert(entry.hashes.end(), old.hashes.begin(), old.hashes.end());
    }
    std::erase_if(entries_, is_same);
    std::erase(entry.hashes, pack.hash);
    entry.hashes.push_back(pack.hash);
    keep_newest(entry.hashes, max_hashes);
    entries_.push_back(std::move(entry));
    keep_newest(entries_, max_folders);
}

std::string PackList::to_toml() const {
    std::string text =
        "# The folders in which Talus looks for a world's packs. Delete any entry.\n";
    for (const Entry& entry : entries_) {
        text +=
            fmt::format("\n[[pack]]\nfolder = {}\nhashes = [\"{}\"]\n",
                        toml_string(display_name(entry.folder)), fmt::join(entry.hashes, "\", \""));
    }
    return text;
}

std::filesystem::path PackList::find(const PackInfo& wanted) const {
    std::filesystem::path edited;
    for (const Entry& entry : std::views::reverse(entries_)) {
        const bool has_held_it = std::ranges::count(entry.hashes, wanted.hash) > 0;
        if (!has_held_it && pack_name(entry.folder) != wanted.name) continue;
        const auto files = PackFiles::list(entry.folder);
        if (!files) continue;
        if (files->hash() == wanted.hash) return entry.folder;
        if (has_held_it && edited.empty()) edited = entry.folder;
    }
    return edited;
}

std::filesystem::path PackList::last_seen(const PackInfo& wanted) const {
    const auto found = std::ranges::find_if(std::views::reverse(entries_), [&](const Entry& entry) {
        return std::ranges::count(entry.hashes, wanted.hash) > 0 ||
               pack_name(entry.folder) == wanted.name;
    });
    return found == entries_.rend() ? std::filesystem::path() : found->folder;
}

std::string packs_record(const std::vector<PackInfo>& packs) {
    std::string record;
    for (const PackInfo& pack : packs) record += fmt::format("{} {}\n", pack.hash, pack.name);
    return record;
}

std::vector<PackInfo> packs_from_record(std::string_view record) {
    constexpr std::size_t most_packs = 256, hash_digits = 16;
    std::vector<PackInfo> packs;
    for (const std::string_view line : split(record, "\n")) {
        if (packs.size() == most_packs) break;
        if (line.size() <= hash_digits + 1 || !is_pack_hash(line.substr(0, hash_digits))) continue;
        packs.push_back({printable_pack_name(line.substr(hash_digits + 1)),
                         std::string(line.substr(0, hash_digits)),
                         {}});
    }
    return packs;
}

}  // namespace talus
