// Quick reads of blocks that lie close together.
#pragma once

#include <array>
#include <climits>

#include "terrain/block_reader.hpp"

namespace talus {

struct CachedSection {
    BlockPos section{INT_MIN, 0, 0};
    int misses = 0;
    const Section* cells = nullptr;
    std::shared_ptr<const Column> column;
};

/// Reads a cell that an entry lacks, and fills the entry if that is worth while.
[[nodiscard]] BlockId read_uncached(BlockReader& reader, CachedSection& entry, BlockPos cell,
                                    Status& status);

/// A direct-mapped cache of the sections that one query reads, `Side` across and two high. It must
/// not outlive an edit.
template <int Side>
class CellCache {
public:
    explicit CellCache(BlockReader& reader) : reader_(reader) {}

    /// A block outside the world is air. So is one that cannot be read, and `status` keeps the
    /// failure.
    [[nodiscard, gnu::always_inline, gnu::flatten]] BlockId get(BlockPos cell) {
        const BlockPos section = cell >> section_shift;
        const BlockPos slot = section & (Side - 1);
        CachedSection& entry = entries_[slot.x + Side * (slot.z + Side * (slot.y & 1))];
        if (entry.cells == nullptr || entry.section != section) [[unlikely]]
            return read_uncached(reader_, entry, cell, status_);
        return entry.cells->get(cell & section_mask);
    }

    [[nodiscard]] const Status& status() const { return status_; }

private:
    BlockReader& reader_;
    std::array<CachedSection, std::size_t{2} * Side * Side> entries_;
    Status status_;
};

}  // namespace talus
