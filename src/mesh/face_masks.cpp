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

template <class Tag>
HWY_INLINE std::uint32_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    // No more is read than was written, or the load would stall on the store.
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes.data(), (hn::MaxLanes(Tag()) + 7) / 8);
    return bits;
}

/// A bit for each cell of `row` that equals its lane of `other(x)`.
template <class Other>
HWY_INLINE std::uint32_t matching_cells(const BlockId* row, Other other) {
    const IdTag tag;
    const auto equal = [&](std::size_t x)
                           HWY_ATTR { return hn::Eq(hn::LoadU(tag, row + x), other(x)); };
#if HWY_TARGET == HWY_AVX2
    // Bits come far more cheaply from bytes than from words.
    const __m256i bytes = _mm256_packs_epi16(equal(0).raw, equal(16).raw);
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xd8)));
#else
    std::uint32_t bits = 0;
    for (std::size_t x = 0; x < section_size; x += hn::Lanes(tag))
        bits |= bits_of(tag, equal(x)) << x;
    return bits;
#endif
}

HWY_INLINE std::uint32_t equal_cells(const BlockId* a, const BlockId* b) {
    return matching_cells(a, [&](std::size_t x) HWY_ATTR { return hn::LoadU(IdTag(), b + x); });
}

HWY_INLINE std::uint32_t cells_that_are(const BlockId* row, BlockId id) {
    return matching_cells(row, [&](std::size_t /*x*/) HWY_ATTR { return hn::Set(IdTag(), id); });
}

constexpr int index_of(BlockKind kind) {
    return static_cast<int>(kind);
}

/// A row's cells by kind. Opaque ones are left out: they are whatever remains.
HWY_INLINE std::array<std::uint32_t, 6> sort_by_kind(const BlockId* row, const CellGrid& grid) {
    std::array<std::uint32_t, 6> cells{};
    if (grid.see_through_ids().size() > CellGrid::max_listed_ids) {
        for (int x = 0; x < section_size; ++x) cells[index_of(grid.kinds()[row[x]])] |= 1U << x;
        return cells;
    }
    for (const BlockId id : grid.see_through_ids()) {
        cells[index_of(grid.kinds()[id])] |= cells_that_are(row, id);
    }
    return cells;
}

HWY_INLINE void compare_row(const BlockId* row, int y, int z, FaceMasks& masks) {
    const std::uint32_t west = equal_cells(row, row - 1);
    const std::uint32_t below = equal_cells(row, row - CellGrid::y_stride);
    const std::uint32_t north = equal_cells(row, row - CellGrid::z_stride);
    masks.same_as_west.at(y, z) = west;
    masks.same_as_below.at(y, z) = below;
    masks.same_as_north.at(y, z) = north;
}

/// Most sections hold only air and opaque blocks, and get a loop with nothing else in it.
template <bool Compares>
HWY_INLINE void classify_plain_layer(const CellGrid& grid, int y, FaceMasks& masks) {
    for (int z = -1; z <= section_size; ++z) {
        const BlockId* row = grid.row(y, z);
        const std::uint32_t solid = ~cells_that_are(row, air_id);
        const std::uint32_t rim = row[-1] | std::uint32_t{row[section_size]} << 16;
        if constexpr (Compares) compare_row(row, y, z, masks);
        masks.solid.at(y, z) = solid;
        masks.rim_hides.at(y, z) = rim;
    }
    // Apart from the above, so that the compiler does it a vector at a time.
    std::uint32_t* HWY_RESTRICT rims = &masks.rim_hides.at(y, -1);
    const std::uint32_t* HWY_RESTRICT solid = &masks.solid.at(y, -1);
    std::uint64_t* HWY_RESTRICT shading = &masks.shading.at(y, -1);
    for (int z = 0; z < section_size + 2; ++z) {
        const std::uint32_t west_solid = std::min(rims[z] & 0xffff, 1U);
        const std::uint32_t east_solid = std::min(rims[z] >> 16, 1U);
        rims[z] = west_solid | east_solid << 31;
        shading[z] = west_solid | std::uint64_t{solid[z]} << 1 | std::uint64_t{east_solid} << 33;
    }
}

HWY_INLINE void classify_layer(const CellGrid& grid, int y, FaceMasks& masks) {
    const BlockKinds& kinds = grid.kinds();
    const bool own_layer = grid.layers().contains(y);
    const auto with_rim = [](bool west_end, std::uint32_t cells, bool east_end) {
        return std::uint64_t{west_end} | std::uint64_t{cells} << 1 | std::uint64_t{east_end} << 33;
    };
    for (int z = -1; z <= section_size; ++z) {
        const BlockId* row = grid.row(y, z);
        const auto cells = sort_by_kind(row, grid);
        const std::uint32_t cutout = cells[index_of(BlockKind::cutout)];
        const std::uint32_t translucent = cells[index_of(BlockKind::translucent)];
        const std::uint32_t plant = cells[index_of(BlockKind::plant)];
        const std::uint32_t shading = ~(cells[index_of(BlockKind::empty)] |
                                        cells[index_of(BlockKind::shaped)] | translucent | plant);
        const std::uint32_t solid = shading & ~cutout;
        if (own_layer && z >= 0 && z < section_size) {
            masks.cutout[row_index(y, z)] = cutout;
            masks.translucent[row_index(y, z)] = translucent;
            masks.plant[row_index(y, z)] = plant;
        }
        const BlockKind west_kind = kinds[row[-1]];
        const BlockKind east_kind = kinds[row[section_size]];
        const bool west_solid = west_kind == BlockKind::opaque;
        const bool east_solid = east_kind == BlockKind::opaque;
        const bool east_hides = east_solid || row[section_size] == row[section_mask];
        masks.solid.at(y, z) = solid;
        masks.rim_hides.at(y, z) = std::uint32_t{west_solid} | std::uint32_t{east_hides} << 31;
        masks.unlit.at(y, z) = with_rim(west_solid, solid, east_solid);
        masks.shading.at(y, z) = with_rim(west_solid || west_kind == BlockKind::cutout, shading,
                                          east_solid || east_kind == BlockKind::cutout);
        masks.shaped.at(y, z) =
            with_rim(west_kind == BlockKind::shaped, cells[index_of(BlockKind::shaped)],
                     east_kind == BlockKind::shaped);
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
            classify_layer(grid, y, masks);
            for (int z = 0; z <= section_size && y >= layers.begin; ++z)
                compare_row(grid.row(y, z), y, z, masks);
        } else if (y >= layers.begin) {
            classify_plain_layer<true>(grid, y, masks);
        } else {
            classify_plain_layer<false>(grid, y, masks);
        }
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
