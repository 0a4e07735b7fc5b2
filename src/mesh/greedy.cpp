// No bit is ever cleared to mark a face as taken. Whole-row operations find each quad's first
// cell and size, so the only work done a quad at a time is looking up its block.
#include "mesh/greedy.hpp"

#include <algorithm>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/greedy.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using RowTag = hn::CappedTag<std::uint32_t, 16>;
using Rows = hn::Vec<RowTag>;

HWY_INLINE int lanes() {
    return static_cast<int>(hn::Lanes(RowTag()));
}
HWY_INLINE Rows load(const RowBits& bits, int row) {
    return hn::LoadU(RowTag(), &bits[row]);
}
HWY_INLINE void store(Rows value, RowBits& bits, int row) {
    hn::Store(value, RowTag(), &bits[row]);
}

/// Of the one bit set in each word, read from the exponent that it has as a float.
HWY_INLINE Rows bit_position(Rows bit) {
    const auto as_float =
        hn::ConvertTo(hn::RebindToFloat<RowTag>(), hn::BitCast(hn::RebindToSigned<RowTag>(), bit));
    const Rows exponent = hn::ShiftRight<23>(hn::BitCast(RowTag(), as_float));
    return hn::And(hn::Add(exponent, hn::Set(RowTag(), 1U)), hn::Set(RowTag(), section_mask));
}

/// For every cell at once, how many of the following rows have its bit set, up to `longest`.
struct ShortRuns {
    static constexpr int longest = 7;
    Rows ones, twos, fours;

    template <int Stride>
    static HWY_INLINE ShortRuns after(const RowBits& bits, int row) {
        const Rows r1 = load(bits, row + Stride);
        const Rows r2 = hn::And(r1, load(bits, row + 2 * Stride));
        const Rows r3 = hn::And(r2, load(bits, row + 3 * Stride));
        const Rows r4 = hn::And(r3, load(bits, row + 4 * Stride));
        const Rows r5 = hn::And(r4, load(bits, row + 5 * Stride));
        const Rows r6 = hn::And(r5, load(bits, row + 6 * Stride));
        const Rows r7 = hn::And(r6, load(bits, row + 7 * Stride));
        const Rows even = hn::Xor(hn::Xor(r2, r4), r6);
        return {hn::Xor(hn::Xor(hn::Xor(r1, r3), hn::Xor(r5, r7)), even), even, r4};
    }

    [[nodiscard]] HWY_INLINE Rows at(Rows bit, int shift) const {
        return hn::Or(hn::Or(digit(ones, bit, 1U << shift), digit(twos, bit, 2U << shift)),
                      digit(fours, bit, 4U << shift));
    }

    static HWY_INLINE Rows digit(Rows plane, Rows bit, std::uint32_t value) {
        return hn::IfThenElseZero(hn::TestBit(plane, bit), hn::Set(RowTag(), value));
    }
};

/// Merges the faces that look along one axis.
template <int Axis>
struct Merger {
    static constexpr int across = width_axis(2 * Axis);
    static constexpr int along = height_axis(2 * Axis);
    /// From a row to the next one along the height.
    static constexpr int step = along == 1 ? section_size : 1;

    const FaceMasks& masks;
    MergeScratch& scratch;
    int first_row, end_row;

    /// Each cell's predecessor across the width.
    static HWY_INLINE Rows previous(const RowBits& bits, int row) {
        return across == 0 ? hn::ShiftLeft<1>(load(bits, row)) : load(bits, row - 1);
    }

    HWY_INLINE void stack_faces() const {
        for (int row = first_row; row < end_row; row += lanes()) {
            const Rows both = hn::And(load(scratch.faces, row), load(scratch.faces, row - step));
            store(hn::And(both, load(masks.continues[along], row)), scratch.stacked, row);
        }
        std::fill_n(&scratch.stacked[end_row], section_size, 0U);
    }

    /// Two stacks side by side are aligned if both end here, or both go on and are aligned there.
    HWY_INLINE void align_stacks() const {
        for (int row = end_row - lanes(); row >= first_row; row -= lanes()) {
            const Rows beside =
                hn::And(hn::And(load(scratch.faces, row), previous(scratch.faces, row)),
                        load(masks.continues[across], row));
            const Rows goes_on = load(scratch.stacked, row + step);
            Rows aligned =
                hn::AndNot(hn::Xor(goes_on, previous(scratch.stacked, row + step)), beside);
            if constexpr (step > 1) {
                aligned =
                    hn::AndNot(hn::AndNot(load(scratch.aligned, row + step), goes_on), aligned);
            }
            store(aligned, scratch.aligned, row);
        }
        if constexpr (step == 1) {
            std::uint32_t aligned = 0;
            for (int row = end_row - 1; row >= first_row; --row) {
                aligned = scratch.aligned[row] & (aligned | ~scratch.stacked[row + 1]);
                scratch.aligned[row] = aligned;
            }
        }
    }

    HWY_INLINE void join_stacks() const {
        for (int row = first_row; row < end_row; row += lanes()) {
            const Rows either_continues =
                hn::Or(load(scratch.stacked, row), previous(scratch.stacked, row));
            store(hn::AndNot(either_continues, load(scratch.aligned, row)), scratch.joined, row);
        }
        scratch.joined[end_row] = 0;
    }

    /// Every row of a vector gives up its lowest quad at once, until none has any left.
    HWY_INLINE std::size_t measure_quads() const {
        const RowTag tag;
        std::uint32_t* HWY_RESTRICT out = scratch.shapes.data();
        for (int row = first_row; row < end_row; row += lanes()) {
            const Rows joined = load(scratch.joined, row);
            Rows firsts =
                hn::AndNot(hn::Or(load(scratch.stacked, row), joined), load(scratch.faces, row));
            auto left = hn::Not(hn::Eq(firsts, hn::Zero(tag)));
            if (hn::AllFalse(tag, left)) continue;

            const ShortRuns heights = ShortRuns::after<step>(scratch.stacked, row);
            const ShortRuns widths = ShortRuns::after<1>(scratch.joined, row);
            const Rows rows = hn::ShiftLeft<section_shift>(hn::Iota(tag, row));
            do {
                const Rows from_first = hn::Sub(hn::Zero(tag), firsts);
                const Rows first = hn::And(firsts, from_first);
                const Rows x = bit_position(first);
                Rows shape = hn::Or(hn::Or(rows, x), heights.at(first, Quad::height_shift));
                if constexpr (across == 0) {
                    const Rows lasts =
                        hn::AndNot(hn::ShiftRight<1>(joined), hn::Or(firsts, from_first));
                    const Rows last = hn::And(lasts, hn::Sub(hn::Zero(tag), lasts));
                    shape = hn::Or(
                        shape, hn::ShiftLeft<Quad::width_shift>(hn::Sub(bit_position(last), x)));
                } else {
                    shape = hn::Or(shape, widths.at(first, Quad::width_shift));
                }
                hn::StoreU(hn::Compress(shape, left), tag, out);
                out += hn::CountTrue(tag, left);
                firsts = hn::Xor(firsts, first);
                left = hn::Not(hn::Eq(firsts, hn::Zero(tag)));
            } while (!hn::AllFalse(tag, left));
        }
        return static_cast<std::size_t>(out - scratch.shapes.data());
    }

    /// Follows the runs that were too long for ShortRuns.
    [[nodiscard]] std::uint32_t with_long_runs(std::uint32_t shape) const {
        const int row = static_cast<int>(shape >> section_shift) & (section_area - 1);
        const auto extend = [&](const RowBits& bits, int stride, int shift) {
            if ((shape >> shift & section_mask) != ShortRuns::longest) return;
            int next = row + (ShortRuns::longest + 1) * stride;
            for (; (bits[next] >> (shape & section_mask) & 1) != 0; next += stride)
                shape += 1U << shift;
        };
        extend(scratch.stacked, step, Quad::height_shift);
        if constexpr (across != 0) extend(scratch.joined, 1, Quad::width_shift);
        return shape;
    }

    Quad* merge(const CellGrid& grid, int facing, Quad* out) const {
        stack_faces();
        align_stacks();
        join_stacks();
        constexpr std::uint32_t ones =
            1U << Quad::height_shift | (across == 0 ? 0 : 1U << Quad::width_shift);
        const BlockId* HWY_RESTRICT blocks = grid.row(0, 0);
        for (std::uint32_t shape : std::span(scratch.shapes.data(), measure_quads())) {
            if (HWY_UNLIKELY(((shape + ones) & ones * (ShortRuns::longest + 1)) != 0)) {
                shape = with_long_runs(shape);
            }
            const std::uint32_t y = shape >> (2 * section_shift) & section_mask;
            const std::uint32_t z = shape >> section_shift & section_mask;
            *out++ = Quad::from_shape(
                shape, facing,
                blocks[y * CellGrid::y_stride + z * CellGrid::z_stride + (shape & section_mask)]);
        }
        return out;
    }
};

}  // namespace

Quad* merge(const CellGrid& grid, const FaceMasks& masks, const RowBits& cells,
            const RowBits& hidden, int facing, MergeScratch& scratch, Quad* out) {
    const int first_row = row_index(grid.layers().begin, 0);
    const int end_row = row_index(grid.layers().end, 0);
    Rows any = hn::Zero(RowTag());
    for (int row = first_row; row < end_row; row += lanes()) {
        const Rows faces = hn::AndNot(load(hidden, row), load(cells, row));
        store(faces, scratch.faces, row);
        any = hn::Or(any, faces);
    }
    if (hn::AllTrue(RowTag(), hn::Eq(any, hn::Zero(RowTag())))) return out;
    switch (axis_of(facing)) {
        case 0: return Merger<0>{masks, scratch, first_row, end_row}.merge(grid, facing, out);
        case 1: return Merger<1>{masks, scratch, first_row, end_row}.merge(grid, facing, out);
        default: return Merger<2>{masks, scratch, first_row, end_row}.merge(grid, facing, out);
    }
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(merge);

Quad* merge_faces(const CellGrid& grid, const FaceMasks& masks, const RowBits& cells,
                  const RowBits& hidden, int facing, MergeScratch& scratch, Quad* out) {
    return HWY_DYNAMIC_DISPATCH(merge)(grid, masks, cells, hidden, facing, scratch, out);
}

}  // namespace talus
#endif
