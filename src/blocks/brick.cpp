#include "blocks/brick.hpp"

#include <bit>
#include <cstring>

namespace talus {
namespace {

static_assert(std::endian::native == std::endian::little, "rows of ids are read as words");

constexpr std::uint64_t each_id = 0x0001'0001'0001'0001;

/// One bit for each of the row's four ids that is zero.
constexpr std::uint64_t zero_ids(std::uint64_t row) {
    constexpr std::uint64_t low_bits = each_id * 0x7fff;
    const std::uint64_t flags = ~(((row & low_bits) + low_bits) | row | low_bits) >> 15;
    return (flags * 0x1000'2000'4000'8000) >> 60;
}

}  // namespace

Brick Brick::from_dense(const BlockId* corner) {
    std::array<std::uint64_t, 16> rows;
    const std::uint64_t first = corner[0] * each_id;
    std::uint64_t differences = 0;
    for (int row = 0; row < 16; ++row) {
        std::memcpy(&rows[row], corner + cell_index(0, row >> 2, row & 3), sizeof(rows[row]));
        differences |= rows[row] ^ first;
    }
    Brick brick;
    if (differences == 0) {
        brick.add(whole_brick, corner[0]);
        return brick;
    }
    for (BrickMask left = whole_brick; left != 0;) {
        const int bit = std::countr_zero(left);
        const auto id = static_cast<BlockId>(rows[bit >> 2] >> (16 * (bit & 3)));
        BrickMask cells = 0;
        for (int row = 0; row < 16; ++row) cells |= zero_ids(rows[row] ^ id * each_id) << (4 * row);
        brick.add(cells, id);
        left &= ~cells;
    }
    return brick;
}

void Brick::to_grid(BlockId* corner, std::ptrdiff_t z_stride, std::ptrdiff_t y_stride) const {
    for (int row = 0; row < 16; ++row) {
        std::uint64_t ids = 0;
        for (const Part& part : parts()) {
            ids |= ((part.cells >> (4 * row) & 15) * 0x0000'2000'4000'8001 & each_id) * part.id;
        }
        std::memcpy(corner + (row >> 2) * y_stride + (row & 3) * z_stride, &ids, sizeof(ids));
    }
}

}  // namespace talus
