// The folders that one user has given as packs. A world names a pack only by name and hash, and
// only this list turns those into a folder.
#pragma once

#include <filesystem>
#include <string>
#include <talus/packs.hpp>
#include <vector>

namespace talus {

class PackList {
public:
    static constexpr std::size_t max_folders = 128, max_hashes = 256;

    /// A missing file is an empty list.
    [[nodiscard]] static Result<PackList> read(const std::filesystem::path& file);
    /// Adds the packs to the file, unless it has them or cannot be read.
    [[nodiscard]] static Status note(const std::filesystem::path& file,
                                     const std::vector<PackInfo>& packs);

    /// A folder that has those very contents, or else one that had them and was edited. Empty if
    /// there is none.
    [[nodiscard]] std::filesystem::path find(const PackInfo& wanted) const;
    /// The last folder given under that name or hash, whatever is there now.
    [[nodiscard]] std::filesystem::path last_seen(const PackInfo& wanted) const;

private:
    struct Entry {
        std::filesystem::path folder;
        std::vector<std::string> hashes;  ///< Of each version that was loaded, oldest first.
    };

    void add(const PackInfo& pack);
    [[nodiscard]] std::string to_toml() const;

    std::vector<Entry> entries_;  ///< Oldest first.
};

/// The `packs` record of a world: a line of hash and name for each.
std::string packs_record(const std::vector<PackInfo>& packs);
std::vector<PackInfo> packs_from_record(std::string_view record);

}  // namespace talus
