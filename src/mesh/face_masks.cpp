#include "mesh/face_masks.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/face_masks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using IdTag = hn::CappedTag<BlockId, section_size>;

HWY_INLINE std::uint32_t bits_of(hn::Mask<IdTag> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(IdTag(), mask, bytes.data());
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes.data(), sizeof(bits));
    return bits;
}

HWY_INLINE std::uint32_t equal_cells(const BlockId* a, const BlockId* b) {
    const IdTag tag;
    std::uint32_t bits = 0;
    for (std::size_t x = 0; x < section_size; x += hn::Lanes(tag)) {
        bits |= bits_of(hn::Eq(hn::LoadU(tag, a + x), hn::LoadU(tag, b + x))) << x;
    }
    return bits;
}

HWY_INLINE std::uint32_t cells_that_are(const BlockId* row, BlockId id) {
    const IdTag tag;
    std::uint32_t bits = 0;
    for (std::size_t x = 0; x < section_size; x += hn::Lanes(tag)) {
        bits |= bits_of(hn::Eq(hn::LoadU(tag, row + x), hn::Set(tag, id))) << x;
    }
    return bits;
}

constexpr int index_of(BlockKind kind) {
    return static_cast<int>(kind);
}

/// A row's cells by kind. Opaque ones are left out: they are whatever remains.
HWY_INLINE std::array<std::uint32_t, 5> sort_by_kind(const BlockId* row, const CellGrid& grid) {
    std::array<std::uint32_t, 5> cells{};
    if (grid.see_through_ids().size() > CellGrid::max_listed_ids) {
        for (int x = 0; x < section_size; ++x) cells[index_of(grid.kinds()[row[x]])] |= 1U << x;
        return cells;
    }
    for (const BlockId id : grid.see_through_ids()) {
        cells[index_of(grid.kinds()[id])] |= cells_that_are(row, id);
    }
    return cells;
}

/// Most sections hold only air and opaque blocks, and get a loop with nothing else in it.
template <bool HasSeeThrough>
HWY_INLINE void classify_layer(const CellGrid& grid, int y, FaceMasks& masks) {
    const BlockKinds& kinds = grid.kinds();
    const bool own_layer = grid.layers().contains(y);
    for (int z = -1; z <= section_size; ++z) {
        const BlockId* row = grid.row(y, z);
        std::uint32_t solid = 0;
        std::uint32_t shading = 0;
        bool west_solid = row[-1] != air_id;
        bool east_solid = row[section_size] != air_id;
        bool west_shades = west_solid;
        bool east_shades = east_solid;
        if constexpr (HasSeeThrough) {
            const auto cells = sort_by_kind(row, grid);
            const std::uint32_t cutout = cells[index_of(BlockKind::cutout)];
            const std::uint32_t translucent = cells[index_of(BlockKind::translucent)];
            const std::uint32_t plant = cells[index_of(BlockKind::plant)];
            shading = ~(cells[index_of(BlockKind::empty)] | translucent | plant);
            solid = shading & ~cutout;
            if (own_layer && z >= 0 && z < section_size) {
                masks.cutout[row_index(y, z)] = cutout;
                masks.translucent[row_index(y, z)] = translucent;
                masks.plant[row_index(y, z)] = plant;
            }
            west_solid = kinds[row[-1]] == BlockKind::opaque;
            east_solid = kinds[row[section_size]] == BlockKind::opaque;
            west_shades = west_solid || kinds[row[-1]] == BlockKind::cutout;
            east_shades = east_solid || kinds[row[section_size]] == BlockKind::cutout;
        } else {
            solid = shading = ~cells_that_are(row, air_id);
        }
        const bool east_hides =
            east_solid || (HasSeeThrough && row[section_size] == row[section_mask]);
        masks.solid.at(y, z) = solid;
        masks.rim_hides.at(y, z) = std::uint32_t{west_solid} | std::uint32_t{east_hides} << 31;
        masks.shading.at(y, z) = std::uint64_t{west_shades} | std::uint64_t{shading} << 1 |
                                 std::uint64_t{east_shades} << 33;
    }
}

HWY_INLINE void compare_neighbours(const CellGrid& grid, int y, FaceMasks& masks) {
    for (int z = 0; z <= section_size; ++z) {
        const BlockId* row = grid.row(y, z);
        const std::uint32_t west = equal_cells(row, row - 1);
        const std::uint32_t below = equal_cells(row, row - CellGrid::y_stride);
        const std::uint32_t north = equal_cells(row, row - CellGrid::z_stride);
        masks.same_as_west.at(y, z) = west;
        masks.same_as_below.at(y, z) = below;
        masks.same_as_north.at(y, z) = north;
    }
}

using RowTag = hn::CappedTag<std::uint32_t, 16>;

HWY_INLINE hn::Vec<RowTag> rows_at(const RimmedRows<std::uint32_t>& rows, int y, int z) {
    return hn::LoadU(RowTag(), &rows.at(y, z));
}
HWY_INLINE void put(hn::Vec<RowTag> bits, RowBits& rows, int row) {
    hn::Store(bits, RowTag(), &rows[row]);
}

HWY_INLINE void find_hidden_faces(int y, FaceMasks& masks) {
    const RowTag tag;
    const auto first_bit = hn::Set(tag, 1U);
    const auto last_bit = hn::Set(tag, 1U << 31);
    for (int z = 0; z < section_size; z += static_cast<int>(hn::Lanes(tag))) {
        const int row = row_index(y, z);
        const auto solid = rows_at(masks.solid, y, z);
        const auto rim = rows_at(masks.rim_hides, y, z);
        const auto as_west = rows_at(masks.same_as_west, y, z);
        const auto as_below = rows_at(masks.same_as_below, y, z);
        const auto as_north = rows_at(masks.same_as_north, y, z);
        put(solid, masks.opaque, row);
        put(hn::Or(hn::Or(hn::ShiftLeft<1>(solid), as_west), hn::And(rim, first_bit)),
            masks.hidden[west], row);
        put(hn::Or(hn::ShiftRight<1>(hn::Or(solid, as_west)), hn::And(rim, last_bit)),
            masks.hidden[east], row);
        put(hn::Or(rows_at(masks.solid, y - 1, z), as_below), masks.hidden[down], row);
        put(hn::Or(rows_at(masks.solid, y + 1, z), rows_at(masks.same_as_below, y + 1, z)),
            masks.hidden[up], row);
        put(hn::Or(rows_at(masks.solid, y, z - 1), as_north), masks.hidden[north], row);
        put(hn::Or(rows_at(masks.solid, y, z + 1), rows_at(masks.same_as_north, y, z + 1)),
            masks.hidden[south], row);
        put(hn::AndNot(first_bit, as_west), masks.continues[0], row);
        put(as_below, masks.continues[1], row);
        put(as_north, masks.continues[2], row);
    }
    masks.continues[2][row_index(y, 0)] = 0;
}

}  // namespace

void build_masks(const CellGrid& grid, FaceMasks& masks) {
    const Range layers = grid.layers();
    const auto& see_through = grid.see_through_ids();
    masks.has_see_through =
        see_through.size() > 1 || (see_through.size() == 1 && see_through[0] != air_id);
    for (int y = layers.begin - 1; y <= layers.end; ++y) {
        if (masks.has_see_through) {
            classify_layer<true>(grid, y, masks);
        } else {
            classify_layer<false>(grid, y, masks);
        }
        if (y >= layers.begin) compare_neighbours(grid, y, masks);
    }
    for (int y = layers.begin; y < layers.end; ++y) find_hidden_faces(y, masks);
    std::fill_n(&masks.continues[1][row_index(layers.begin, 0)], section_size, 0U);
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(build_masks);

void build_face_masks(const CellGrid& grid, FaceMasks& masks) {
    if (!grid.layers().empty()) HWY_DYNAMIC_DISPATCH(build_masks)(grid, masks);
}

}  // namespace talus
#endif
