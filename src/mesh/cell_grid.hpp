// The mesher's input: the part of a section that can have faces, unpacked with a rim of its
// neighbours' cells.
#pragma once

#include <array>
#include <vector>

#include "blocks/block_kinds.hpp"
#include "blocks/section.hpp"

namespace talus {

/// A section and the 26 around it.
struct Neighbourhood {
    std::array<const Section*, 27> sections{};

    /// Each of x, y and z is -1, 0 or 1.
    static constexpr int index(BlockPos offset) {
        return (offset.x + 1) + 3 * (offset.z + 1) + 9 * (offset.y + 1);
    }
    [[nodiscard]] const Section& at(BlockPos offset) const { return *sections[index(offset)]; }
    [[nodiscard]] const Section& centre() const { return at({}); }
};

/// The layers of the middle section that may have a visible face.
Range layers_with_faces(const Neighbourhood& around, const BlockKinds& kinds);

class CellGrid {
public:
    // The rim is whole bricks, though only its nearest cells are read, and rows are whole vectors.
    static constexpr std::ptrdiff_t z_stride = 48;
    static constexpr std::ptrdiff_t y_stride = z_stride * (section_size + 2 * brick_size);
    /// With more than this many, looking up each cell beats comparing rows with each id.
    static constexpr std::size_t max_listed_ids = 16;

    void gather(const Neighbourhood& around, const BlockKinds& kinds);

    /// The layers that may have a visible face. Those under them are all `floor()`, and those
    /// over them have none.
    [[nodiscard]] Range layers() const { return layers_; }
    [[nodiscard]] BlockId floor() const { return floor_; }

    /// Valid from x = -1 to 32, for z from -1 to 32 and y within one of `layers()`.
    [[nodiscard]] const BlockId* row(int y, int z) const { return &cells_[offset(y, z)]; }
    [[nodiscard]] BlockId at(BlockPos cell) const { return row(cell.y, cell.z)[cell.x]; }

    [[nodiscard]] const BlockKinds& kinds() const { return *kinds_; }
    /// Every id here that is not opaque, unless there are more than `max_listed_ids`.
    [[nodiscard]] const std::vector<BlockId>& see_through_ids() const { return see_through_; }
    /// False if no block here, or in the rim, is shaped.
    [[nodiscard]] bool may_have_shapes() const { return may_have_shapes_; }

private:
    static constexpr std::ptrdiff_t offset(int y, int z) {
        return (y + brick_size) * y_stride + (z + brick_size) * z_stride + brick_size;
    }
    void list_see_through_ids(const Section& section);

    alignas(64) std::array<BlockId, (section_size + 2 * brick_size) * y_stride> cells_{};
    Range layers_;
    BlockId floor_ = air_id;
    const BlockKinds* kinds_ = nullptr;
    std::vector<BlockId> see_through_;
    bool may_have_shapes_ = false;
};

}  // namespace talus
