// The names of the records that are kept with a column. docs/engine/world-format.md specifies them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/coords.hpp"

namespace talus {

/// A record's kind is the first byte of its name.
enum class RecordKind : char {
    data = 'd',            ///< What one block carries.
    entities = 'e',        ///< All that are saved with the column.
    generated_data = 'g',  ///< Marks a section whose generated data is now among the records.
    motion = 'm',          ///< A box in which something may still move.
    scheduled_tick = 't',  ///< When one block is next due.
};

/// Names sort by kind, then y, z and x, so a range of heights is a range of names.
inline std::string record_name(RecordKind kind, BlockPos cell) {
    const int y = cell.y + 0x8000;
    return {static_cast<char>(kind), static_cast<char>(y >> 8), static_cast<char>(y),
            static_cast<char>(cell.z & section_mask), static_cast<char>(cell.x & section_mask)};
}

/// The block that a record of `column` is about, if its name is of that kind and makes sense.
inline std::optional<BlockPos> recorded_cell(RecordKind kind, NodeKey column,
                                             std::string_view name) {
    if (name.size() != 5 || name[0] != static_cast<char>(kind)) return std::nullopt;
    const auto byte = [&](int i) { return static_cast<std::uint8_t>(name[i]); };
    const BlockPos cell{column.min_x() + (byte(4) & section_mask),
                        (byte(1) << 8 | byte(2)) - 0x8000,
                        column.min_z() + (byte(3) & section_mask)};
    return world_box.contains(cell) ? std::optional(cell) : std::nullopt;
}

/// Calls `visit(cell, value)` for the records of a kind in a box, which lies within one column.
template <class Map, class Visit>
void for_each_record_in(const Map& records, RecordKind kind, const Box& box, Visit visit) {
    if (records.empty()) return;
    const std::string last = record_name(kind, box.max - BlockPos{1, 1, 1});
    for (auto record = records.lower_bound(record_name(kind, box.min));
         record != records.end() && record->first <= last; ++record) {
        const auto cell = recorded_cell(kind, node_at(box.min), record->first);
        if (cell && box.contains(*cell)) visit(*cell, record->second);
    }
}

constexpr Box whole_column(NodeKey column) {
    return column.box({world_box.min.y, world_box.max.y});
}

}  // namespace talus
