// Reading the rows of a world file. Each gives nothing if the row fails its checksum.
#pragma once

#include "store/sqlite/world_file.hpp"

namespace talus {

inline constexpr int talus_application_id = 0x54'41'4c'53;  // "TALS"

/// Of `key, value, checksum`.
inline std::optional<std::pair<std::string, std::string>> read_record(const Statement& row) {
    if (checksum({}, row.bytes(0), row.bytes(1)) != row.integer(2)) return std::nullopt;
    return std::pair(std::string(row.bytes(0)), std::string(row.bytes(1)));
}

inline NodeKey read_key(const Statement& row) {
    return {row.small(0), row.small(1), row.small(2)};
}

inline bool is_in_world(NodeKey key) {
    if (key.lod < -max_lod || key.lod > max_lod) return false;
    return coarsened(world_box, std::abs(key.lod) + section_shift).contains({key.x, 0, key.z});
}

inline std::int64_t checksum_of(NodeKey key, NodeSummary summary) {
    return checksum({key.lod, key.x, key.z, summary.top, summary.sections});
}

/// Of `level, x, z, top, sections, checksum`.
inline std::optional<NodeSummary> read_summary(const Statement& row) {
    const NodeSummary summary{row.small(3), row.small(4)};
    if (checksum_of(read_key(row), summary) != row.integer(5) || !is_in_world(read_key(row)))
        return std::nullopt;
    return summary;
}

/// Of `level, x, z, y, cells, checksum`.
inline std::optional<Section> read_section(const Statement& row, const IdMap& from_file) {
    const NodeKey key = read_key(row);
    if (checksum({key.lod, key.x, key.z, row.small(3)}, row.bytes(4)) != row.integer(5) ||
        !is_in_world(key) ||
        !coarsened(world_box, std::abs(key.lod) + section_shift)
             .contains({key.x, row.small(3), key.z})) {
        return std::nullopt;
    }
    return decode_section(row.bytes(4), from_file);
}

/// Throws unless the file is a world of a format that this program knows.
void check_format(const Database& database);
/// Throws if any row is damaged or missing.
WorldIndex read_index(const Database& database);

/// Inside a transaction of its own.
void write_batch(const Database& database, const SaveBatch& batch, const IdMap& to_file);

}  // namespace talus
