#include "mesh/unpack.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/unpack.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int row_cells = CellGrid::z_stride;
static_assert(row_cells == BrickPlanes::capacity * brick_size);

#if HWY_TARGET == HWY_SCALAR

void expand(const BrickPlanes& bricks, Range layers, Range rows, BlockId* corner) {
    for_each_cell({{0, layers.begin, rows.begin}, {row_cells, layers.end, rows.end}},
                  [&](BlockPos p) {
                      const int brick = p.x >> brick_shift;
                      const auto which = (bricks.low[brick] >> brick_bit(p) & 1) +
                                         2 * (bricks.high[brick] >> brick_bit(p) & 1);
                      corner[p.y * CellGrid::y_stride + p.z * CellGrid::z_stride + p.x] =
                          static_cast<BlockId>(bricks.ids[brick] >> (16 * which));
                  });
}

#else

using IdTag = hn::CappedTag<BlockId, 16>;

HWY_INLINE hn::Vec<IdTag> load_bricks(const std::uint64_t* words) {
    return hn::BitCast(IdTag(), hn::LoadU(hn::Repartition<std::uint64_t, IdTag>(), words));
}

/// A brick has four lanes. This copies one of them over the other three.
HWY_INLINE hn::Vec<IdTag> spread(hn::Vec<IdTag> bricks, int lane) {
    alignas(16) static constexpr std::array<BlockId, 8> lane_0_bytes{
        0x0100, 0x0100, 0x0100, 0x0100, 0x0908, 0x0908, 0x0908, 0x0908};
    return hn::TableLookupBytes(bricks,
                                hn::Add(hn::LoadDup128(IdTag(), lane_0_bytes.data()),
                                        hn::Set(IdTag(), static_cast<BlockId>(0x0202 * lane))));
}

HWY_INLINE void expand(const BrickPlanes& bricks, Range layers, Range rows, BlockId* corner) {
    const IdTag tag;
    alignas(16) static constexpr std::array<BlockId, 8> x_bits{1, 2, 4, 8, 1, 2, 4, 8};
    const auto first_bit = hn::ShiftLeftSame(hn::LoadDup128(tag, x_bits.data()), 4 * rows.begin);
    for (std::size_t x = 0; x < row_cells; x += hn::Lanes(tag)) {
        const auto ids = load_bricks(&bricks.ids[x / brick_size]);
        const auto id0 = spread(ids, 0);
        const auto id1 = spread(ids, 1);
        const auto id2 = spread(ids, 2);
        const auto id3 = spread(ids, 3);
        const auto lows = load_bricks(&bricks.low[x / brick_size]);
        const auto highs = load_bricks(&bricks.high[x / brick_size]);
        for (int y = layers.begin; y < layers.end; ++y) {
            const auto low = spread(lows, y);
            const auto high = spread(highs, y);
            auto bit = first_bit;
            for (int z = rows.begin; z < rows.end; ++z, bit = hn::ShiftLeft<4>(bit)) {
                const auto odd = hn::TestBit(low, bit);
                hn::StoreU(hn::IfThenElse(hn::TestBit(high, bit), hn::IfThenElse(odd, id3, id2),
                                          hn::IfThenElse(odd, id1, id0)),
                           tag, corner + y * CellGrid::y_stride + z * CellGrid::z_stride + x);
            }
        }
    }
}

#endif

/// The west, middle and east sections of the row of bricks at this y and z.
HWY_INLINE const Section* const* row_sections(const Neighbourhood& around, int y, int z) {
    return &around.sections[Neighbourhood::index(BlockPos{-1, y, z} >> section_shift)];
}

HWY_INLINE unsigned read_row(const Neighbourhood& around, int y, int z, BrickPlanes& bricks) {
    const auto* sections = row_sections(around, y, z);
    const BlockPos first = BlockPos{0, y, z} & section_mask;
    return sections[0]->read_planes<1>({section_size - brick_size, first.y, first.z}, bricks, 0) |
           sections[1]->read_planes<8>(first, bricks, 1) |
           sections[2]->read_planes<1>(first, bricks, 9);
}

HWY_INLINE void write_row(const Neighbourhood& around, int y, int z, Range layers,
                          const BrickPlanes& bricks, unsigned too_varied, BlockId* origin) {
    BlockId* corner = origin + y * CellGrid::y_stride + z * CellGrid::z_stride - brick_size;
    if (z < 0) {
        expand(bricks, layers, {3, 4}, corner);
    } else if (z == section_size) {
        expand(bricks, layers, {0, 1}, corner);
    } else {
        expand(bricks, layers, {0, 4}, corner);
    }
    for (; too_varied != 0; too_varied &= too_varied - 1) {
        const int x = (std::countr_zero(too_varied) - 1) * brick_size;
        row_sections(around, y, z)[1 + (x >> section_shift)]
            ->brick(BlockPos{x, y, z} & section_mask)
            .to_grid(corner + brick_size + x, CellGrid::z_stride, CellGrid::y_stride);
    }
}

}  // namespace

void unpack(const Neighbourhood& around, Range layers, BlockId* origin) {
    // A whole layer is read before any is written: a vector load of fresh scalar stores stalls.
    constexpr int rows = section_size / brick_size + 2;
    thread_local std::array<BrickPlanes, rows> kept_bricks;
    std::array<BrickPlanes, rows>& bricks = kept_bricks;
    std::array<unsigned, rows> too_varied{};
    for (int y = layers.begin & ~3; y < layers.end; y += brick_size) {
        const Range part = intersection(Range{layers.begin - y, layers.end - y}, {0, brick_size});
        for (int row = 0; row < rows; ++row) {
            too_varied[row] = read_row(around, y, (row - 1) * brick_size, bricks[row]);
        }
        for (int row = 0; row < rows; ++row) {
            write_row(around, y, (row - 1) * brick_size, part, bricks[row], too_varied[row],
                      origin);
        }
    }
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(unpack);

void unpack_layers(const Neighbourhood& around, Range layers, BlockId* origin) {
    HWY_DYNAMIC_DISPATCH(unpack)(around, layers, origin);
}

}  // namespace talus
#endif
