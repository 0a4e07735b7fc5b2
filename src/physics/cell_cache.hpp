// Quick reads of blocks that lie close together.
#pragma once

#include <array>
#include <climits>

#include "terrain/block_reader.hpp"

namespace talus {

/// Remembers the sections that one query has read, so it must not outlive an edit.
class CellCache {
public:
    explicit CellCache(BlockReader& reader) : reader_(reader) {}

    /// A block that cannot be read is air, and `status` keeps the failure.
    [[nodiscard]] BlockId get(BlockPos cell) {
        if (!world_box.contains(cell)) return air_id;
        const BlockPos section = cell >> section_shift;
        Entry& entry = entries_[(section.x & 3) | (section.z & 3) << 2 | (section.y & 1) << 4];
        if (entry.cells == nullptr || entry.section != section) [[unlikely]]
            return miss(entry, cell);
        return entry.cells->get(cell & section_mask);
    }

    [[nodiscard]] const Status& status() const { return status_; }

private:
    struct Entry {
        BlockPos section{INT_MIN, 0, 0};
        int misses = 0;
        const Section* cells = nullptr;
        std::shared_ptr<const Column> column;
    };

    [[nodiscard]] BlockId miss(Entry& entry, BlockPos cell);

    BlockReader& reader_;
    std::array<Entry, 32> entries_;
    Status status_;
};

}  // namespace talus
