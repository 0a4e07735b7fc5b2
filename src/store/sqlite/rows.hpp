// The rows of a world file and their checksums, as docs/engine/world-format.md specifies them.
#pragma once

#include "store/codec.hpp"
#include "store/sqlite/sqlite.hpp"
#include "store/store.hpp"

namespace talus {

inline constexpr int talus_application_id = 0x54'41'4c'53;  // "TALS"
inline constexpr std::size_t world_page_size = 4096;

/// Throws unless the file is a world of a format that this program knows, which it returns.
int check_format(const Database& database);

bool is_in_world(NodeKey key);
bool is_in_world(NodeKey key, int section_y);

inline std::int64_t record_checksum(std::string_view key, std::string_view value) {
    return checksum({}, key, value);
}
inline std::int64_t section_checksum(NodeKey key, int y, std::string_view cells) {
    return checksum({key.lod, key.x, key.z, y}, cells);
}
inline std::int64_t column_record_checksum(NodeKey key, std::string_view name,
                                           std::string_view value) {
    return checksum({key.lod, key.x, key.z, static_cast<int>(name.size())}, name, value);
}

// Keys and values of the directory.

inline constexpr std::string_view column_tag = "c", record_tag = "r";

/// These sort as the nodes do.
std::string column_entry_key(NodeKey key);
/// What the keys of one LOD start with.
std::string lod_entry_prefix(int lod);
std::optional<NodeKey> node_of_entry(std::string_view key);
inline std::string record_entry_key(std::string_view key) {
    return std::string(record_tag).append(key);
}

struct ColumnEntry {
    NodeSummary summary;
    int records = 0;

    [[nodiscard]] std::string to_value() const;
    static ColumnEntry from_value(std::string_view value);
};

/// A record's entry holds the checksum of its row.
std::string record_entry_value(std::int64_t checksum);

/// The one row of the `head` table.
struct FileHead {
    /// It is on this page of every file, so it can be found where the schema cannot be trusted.
    static constexpr std::uint32_t page = 3;

    std::uint64_t stamp = 0;     ///< Drawn at random by each transaction.
    std::uint64_t previous = 0;  ///< The stamp that the transaction found.
    std::int64_t total = 0;      ///< The sum of the checksums in the directory.

    [[nodiscard]] std::string to_value() const;
    /// Finds a sound one within a value or a page.
    static std::optional<FileHead> find_in(std::string_view bytes);
    static std::optional<FileHead> read(const Database& database);
};

}  // namespace talus
