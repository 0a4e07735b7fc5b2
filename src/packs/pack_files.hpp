#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/file.hpp"

namespace talus {

/// The files of a pack. Nothing else can be read through it, whatever a name says.
struct PackFiles {
    static constexpr std::size_t max_entries = 16'384;
    static constexpr std::uintmax_t max_file_bytes = std::uintmax_t{32} << 20;

    /// With the folders in it, less those that are hidden and links that lead out of it.
    [[nodiscard]] static Result<PackFiles> list(const std::filesystem::path& folder);

    /// By its path within the pack, in any case and with either kind of slash.
    [[nodiscard]] Result<Bytes> read(std::string_view name) const;
    /// For messages.
    [[nodiscard]] std::string path_of(std::string_view name) const;

    std::filesystem::path folder;
    std::map<std::string, std::filesystem::path> paths;  ///< By `pack_file_key`.
    std::function<Result<Bytes>(const std::filesystem::path&)> open;
};

std::string pack_file_key(std::string_view name);
/// The texture that a file, or a name as typed, stands for: `art/Old Brick.PNG` is `old_brick`.
std::string texture_name(std::string_view typed);

}  // namespace talus
