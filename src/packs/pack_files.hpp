#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/file.hpp"

namespace talus {

class ZipArchive;

inline constexpr const char* pack_list_name = "pack.toml";

/// The files of a pack. Nothing else can be read through it, whatever a name says.
struct PackFiles {
    static constexpr std::size_t max_entries = 16'384;
    static constexpr std::uintmax_t max_file_bytes = std::uintmax_t{32} << 20;

    /// With the folders in it, less those that are hidden and links that lead out of it. It may
    /// be a zip or a jar, of which only the directory is read.
    [[nodiscard]] static Result<PackFiles> list(const std::filesystem::path& folder);
    /// `file` is only its name. Of a jar, only `assets` is listed.
    [[nodiscard]] static PackFiles of_archive(const std::filesystem::path& file,
                                              const ZipArchive& archive);

    /// By its path within the pack, in any case and with either kind of slash.
    [[nodiscard]] Result<Bytes> read(std::string_view name) const;
    /// Of the names and bytes of every file of a kind that a pack can use: 16 hex digits.
    [[nodiscard]] std::string hash() const;
    /// Whether it is laid out as Minecraft's are.
    [[nodiscard]] bool is_resource_pack() const;
    /// For messages.
    [[nodiscard]] std::string path_of(std::string_view name) const;

    std::filesystem::path folder;
    std::map<std::string, std::filesystem::path> paths;  ///< By `pack_file_key`.
    std::function<Result<Bytes>(const std::filesystem::path&)> open;
    /// Files that were left out because another's path differs only in case, with that one's key.
    std::vector<std::pair<std::string, std::filesystem::path>> hidden = {};
    /// A game's or a mod's jar, whatever its name. It is its owner's alone, and is never sent.
    bool is_jar = false;
    /// An archive's sizes and checksums, by key, which spare `hash` from unpacking it.
    std::map<std::string, std::uint64_t> stamps = {};
};

/// A pack is named after its folder.
std::string pack_name(const std::filesystem::path& folder);
/// At most 255 bytes, and no control characters.
std::string printable_pack_name(std::string_view name);

std::string pack_file_key(std::string_view name);
/// Whether a key is that of a file which only a jar has.
bool is_jar_file(std::string_view key);
/// Whether a key is that of an Ogg or WAV file in `sounds`, which talus::audio reads.
bool is_pack_sound(std::string_view key);
/// Where a resource pack keeps `namespace:path`, as a key. Empty if that is not a resource's name.
std::string resource_file(std::string_view resource, std::string_view kind,
                          std::string_view ending);
/// The texture that a file, or a name as typed, stands for: `art/Old Brick.PNG` is `old_brick`.
std::string texture_name(std::string_view typed);

}  // namespace talus
