#pragma once

#include <span>

#include "bodies/block_grid.hpp"

namespace talus {

/// Writes over a grid, which is left as it is. GridStore makes the next grid from them.
class GridEdit {
public:
    using Cell = std::pair<BlockPos, BlockId>;

    GridEdit(const BlockRegistry& blocks, const BlockGrid& base) : blocks_(blocks), base_(base) {}

    [[nodiscard]] BlockId get(BlockPos cell) const;
    /// Writes one cell within the grid's limits, and nothing follows from it.
    void put(BlockPos cell, BlockId id);
    /// Writes as an edit of the world does: pairs stay whole, shapes fit their neighbours, and what
    /// has lost its support goes. Fails outside the grid's limits.
    [[nodiscard]] Status build(std::span<const Cell> cells);
    /// Gives a fence or a stair the state that suits its neighbours.
    void fit(BlockPos cell);

    [[nodiscard]] const BlockGrid& base() const { return base_; }
    [[nodiscard]] const std::map<SectionKey, Section>& written() const { return written_; }
    /// Whether any block has given way to one of another kind.
    [[nodiscard]] bool has_replaced() const { return has_replaced_; }

private:
    [[nodiscard]] Neighbours around(BlockPos cell) const;
    /// Whether a block must go, now that the cell on one `side` of it has changed.
    [[nodiscard]] bool is_stranded(BlockPos cell, Facing side) const;

    const BlockRegistry& blocks_;
    const BlockGrid& base_;
    std::map<SectionKey, Section> written_;
    bool has_replaced_ = false;
};

/// The failure for a body that would pass `BlockGrid::max_side`.
tl::unexpected<Error> body_too_large();

}  // namespace talus
