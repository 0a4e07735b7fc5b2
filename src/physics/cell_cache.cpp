#include "physics/cell_cache.hpp"

#include "core/error.hpp"

namespace talus {

BlockId read_uncached(BlockReader& reader, CachedSection& entry, BlockPos cell, Status& status) {
    // No section lies across the world's edge, so one that is cached needs no such check.
    static_assert(max_horizontal % section_size == 0 && max_vertical % section_size == 0);
    if (!status || !world_box.contains(cell)) return air_id;
    const BlockPos section = cell >> section_shift;
    if (entry.section != section) entry = {section, 0, nullptr, nullptr};

    // The reader copies a column that is not loaded, which only a long query repays.
    constexpr int reads_worth_a_copy = 256;
    const bool is_loaded = entry.misses++ == 0 && reader.peek(cell).has_value();
    if (!is_loaded && entry.misses < reads_worth_a_copy) {
        const Result<BlockId> id = reader.get(cell);
        if (!id) status = fail(id.error());
        return id.value_or(air_id);
    }
    auto column = reader.column(node_at(cell), {section.y, section.y + 1});
    if (!column) {
        status = fail(column.error());
        return air_id;
    }
    entry.column = std::move(*column);
    entry.cells = &entry.column->section(section.y);
    return entry.cells->get(cell & section_mask);
}

}  // namespace talus
