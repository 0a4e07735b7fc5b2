// A brick is 4³ cells, so that any set of its cells is one 64-bit mask and a bulk edit is a few
// bit operations.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/coords.hpp"

namespace talus {

using BlockId = std::uint16_t;
inline constexpr BlockId air_id = 0;
/// In a section of edits, a cell that nobody has changed. Never the id of a block.
inline constexpr BlockId untouched_id = 0xffff;

inline constexpr int brick_shift = 2;
inline constexpr int brick_size = 1 << brick_shift;
inline constexpr int brick_volume = 64;

using BrickMask = std::uint64_t;
inline constexpr BrickMask whole_brick = ~BrickMask{0};

/// The bit of a BrickMask for any cell of a section or of the world.
constexpr int brick_bit(BlockPos cell) {
    return (cell.x & 3) | (cell.z & 3) << 2 | (cell.y & 3) << 4;
}
constexpr BlockPos brick_cell(int bit) {
    return {bit & 3, bit >> 4, (bit >> 2) & 3};
}

/// The cells of `box` that lie in the brick whose lowest corner is `corner`.
constexpr BrickMask brick_mask(const Box& box, BlockPos corner) {
    const Box part = intersection(box, {corner, corner + BlockPos{4, 4, 4}});
    if (part.empty()) return 0;
    const auto [low, high] = moved(part, corner * -1);
    const auto bits = [](int from, int to) { return (whole_brick >> (64 - (to - from))) << from; };
    return (bits(low.x, high.x) * 0x1111'1111'1111'1111) &
           (bits(4 * low.z, 4 * high.z) * 0x0001'0001'0001'0001) & bits(16 * low.y, 16 * high.y);
}

/// A brick's cells, grouped by block. The masks never overlap and together cover the brick.
class Brick {
public:
    struct Part {
        BrickMask cells;
        BlockId id;
    };

    /// Has no parts yet: `add` them.
    Brick() = default;
    explicit Brick(BlockId id) { add(whole_brick, id); }

    /// Reads a brick out of a section's dense array, starting at its lowest corner.
    static Brick from_dense(const BlockId* corner);

    /// Writes it to a grid in which x is contiguous.
    void to_grid(BlockId* corner, std::ptrdiff_t z_stride, std::ptrdiff_t y_stride) const;

    /// `id` must be new to the brick, and `cells` not taken.
    void add(BrickMask cells, BlockId id) { parts_[count_++] = {cells, id}; }

    void paint(BrickMask cells, BlockId id) {
        std::size_t kept = 0;
        BrickMask painted = cells;
        for (const Part part : parts()) {
            if (part.id == id) {
                painted |= part.cells;
            } else if ((part.cells & ~cells) != 0) {
                parts_[kept++] = {part.cells & ~cells, part.id};
            }
        }
        count_ = kept;
        if (painted != 0) add(painted, id);
    }

    [[nodiscard]] BrickMask cells_of(BlockId id) const {
        for (const Part& part : parts()) {
            if (part.id == id) return part.cells;
        }
        return 0;
    }

    [[nodiscard]] std::span<const Part> parts() const { return {parts_.data(), count_}; }
    [[nodiscard]] bool uniform() const { return count_ == 1; }

private:
    std::size_t count_ = 0;
    std::array<Part, brick_volume> parts_;  // left uninitialised: most bricks use one or two
};

}  // namespace talus
