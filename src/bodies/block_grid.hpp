#pragma once

#include <map>
#include <memory>

#include "blocks/neighbours.hpp"
#include "blocks/section.hpp"

namespace talus {

/// The blocks of one body. It is a value whose copies share their sections.
class BlockGrid {
public:
    static constexpr int max_side = 128;
    static constexpr Box limits = grown({}, max_side);
    /// Sections are offset by half their size, so that a small body fits in one.
    static constexpr BlockPos bias{section_size / 2, section_size / 2, section_size / 2};

    struct Part {
        Section cells;
        Box box = {};            ///< Around its blocks, in the body's cells.
        std::uint64_t hash = 0;  ///< Of its record.
    };

    static constexpr SectionKey key_of(BlockPos cell) { return section_at(cell + bias); }
    static constexpr BlockPos corner_of(SectionKey key) { return key.corner() - bias; }

    /// Air outside its box.
    [[nodiscard]] BlockId get(BlockPos cell) const;
    [[nodiscard]] const Section& section(SectionKey key) const;
    [[nodiscard]] const std::map<SectionKey, Part>& parts() const { return parts_; }
    [[nodiscard]] const Box& box() const { return box_; }
    /// A hash of its parts, which is never 0.
    [[nodiscard]] std::uint64_t version() const;

    /// False only if the cells are all air. It looks a brick at a time.
    [[nodiscard]] bool may_have_blocks(const Box& cells) const;
    /// Whether a cell has solid blocks under it and on all four sides, however far off, so that the
    /// water around the body does not reach it.
    [[nodiscard]] bool is_inside_hull(BlockPos cell, const BlockRegistry& blocks) const;
    /// Visits all but air.
    void for_each_block(absl::FunctionRef<void(BlockPos, BlockId)> visit) const;

    /// A part with an empty box is removed.
    void put(SectionKey key, Part part);

private:
    std::map<SectionKey, Part> parts_;
    Box box_;
};

using SharedGrid = std::shared_ptr<const BlockGrid>;

/// Around the cells in which two sections differ.
[[nodiscard]] Box differing_cells(const Section& a, const Section& b);

/// The six around a cell, as `get(BlockPos)` gives them.
template <class Get>
Neighbours neighbours_by(Get get, BlockPos cell) {
    Neighbours around{};
    for (int side = 0; side < cube_facings; ++side) around[side] = get(cell + normal_of(side));
    return around;
}

}  // namespace talus
