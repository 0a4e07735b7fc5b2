// No bit is ever cleared to mark a face as taken. Whole-row operations find each quad's first
// cell and size, so the only work done a quad at a time is looking up its block.
#include "mesh/greedy.hpp"

#include <algorithm>
#include <bit>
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

/// Moves some lanes to the front of a vector.
class Squeeze {
public:
#if HWY_TARGET == HWY_AVX2
    // Highway 1.0 builds its own table for this on the stack, at every call.
    HWY_INLINE explicit Squeeze(hn::Mask<RowTag> kept) : order_(order_for(kept)) {}
    HWY_INLINE Rows operator()(Rows values) const { return hn::TableLookupLanes(values, order_); }

private:
    using Order =
        decltype(hn::SetTableIndices(RowTag(), static_cast<const std::int32_t*>(nullptr)));

    static HWY_INLINE Order order_for(hn::Mask<RowTag> kept) {
        alignas(32) static constexpr auto orders = [] {
            std::array<std::array<std::int32_t, 8>, 256> table{};
            for (std::size_t mask = 0; mask < table.size(); ++mask) {
                for (int lane = 0, count = 0; lane < 8; ++lane) {
                    if ((mask >> lane & 1) != 0) table[mask][count++] = lane;
                }
            }
            return table;
        }();
        std::array<std::uint8_t, 8> mask{};
        hn::StoreMaskBits(RowTag(), kept, mask.data());
        return hn::SetTableIndices(RowTag(), orders[mask[0]].data());
    }

    Order order_;
#else
    HWY_INLINE explicit Squeeze(hn::Mask<RowTag> kept) : kept_(kept) {}
    HWY_INLINE Rows operator()(Rows values) const { return hn::Compress(values, kept_); }

private:
    hn::Mask<RowTag> kept_;
#endif
};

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
            // No stack runs from one layer into the next, so two layers go side by side.
            for (int layer = first_row; layer < end_row; layer += 2 * section_size) {
                std::array<std::uint32_t, 2> aligned{};
                for (int z = section_mask; z >= 0; --z) {
                    for (const int half : {0, 1}) {
                        const int row = layer + half * section_size + z;
                        aligned[half] =
                            scratch.aligned[row] & (aligned[half] | ~scratch.stacked[row + 1]);
                        scratch.aligned[row] = aligned[half];
                    }
                }
            }
        }
    }

    /// Also lists the vectors in which any quad starts, and returns their number.
    HWY_INLINE std::size_t join_stacks() const {
        std::size_t count = 0;
        for (int row = first_row; row < end_row; row += lanes()) {
            const Rows stacked = load(scratch.stacked, row);
            const Rows joined = hn::AndNot(hn::Or(stacked, previous(scratch.stacked, row)),
                                           load(scratch.aligned, row));
            store(joined, scratch.joined, row);
            const Rows firsts = hn::AndNot(hn::Or(stacked, joined), load(scratch.faces, row));
            scratch.busy_rows[count] = row;
            count += hn::AllTrue(RowTag(), hn::Eq(firsts, hn::Zero(RowTag()))) ? 0 : 1;
        }
        scratch.joined[end_row] = 0;
        return count;
    }

    /// Rows that still have quads to give up, and all that it takes to measure those.
    struct Waiting {
        Rows firsts, places;
        ShortRuns heights;
        ShortRuns widths;  ///< Across x, `ones` is simply `joined`.

        template <class Visit>
        HWY_INLINE void for_each_field(Visit visit) {
            visit(0, firsts), visit(1, places);
            visit(2, heights.ones), visit(3, heights.twos), visit(4, heights.fours);
            visit(5, widths.ones);
            if constexpr (across != 0) visit(6, widths.twos), visit(7, widths.fours);
        }
    };

    /// Appends the rows that are not spent, and returns the new count.
    HWY_INLINE std::size_t enqueue(Waiting rows, std::size_t count) const {
        const auto left = hn::Not(hn::Eq(rows.firsts, hn::Zero(RowTag())));
        const Squeeze squeeze(left);
        rows.for_each_field([&](int field, Rows value) HWY_ATTR {
            hn::StoreU(squeeze(value), RowTag(), &scratch.waiting[field][count]);
        });
        return count + hn::CountTrue(RowTag(), left);
    }

    /// Takes the lowest quad from each row.
    static HWY_INLINE Rows take_shapes(Waiting& rows) {
        const Rows zero = hn::Zero(RowTag());
        const Rows from_first = hn::Sub(zero, rows.firsts);
        const Rows first = hn::And(rows.firsts, from_first);
        const Rows x = bit_position(first);
        Rows shape = hn::Or(hn::Or(rows.places, x), rows.heights.at(first, Quad::height_shift));
        if constexpr (across == 0) {
            const Rows lasts =
                hn::AndNot(hn::ShiftRight<1>(rows.widths.ones), hn::Or(rows.firsts, from_first));
            const Rows last = hn::And(lasts, hn::Sub(zero, lasts));
            shape = hn::Or(shape, hn::ShiftLeft<Quad::width_shift>(hn::Sub(bit_position(last), x)));
        } else {
            shape = hn::Or(shape, rows.widths.at(first, Quad::width_shift));
        }
        rows.firsts = hn::Xor(rows.firsts, first);
        return shape;
    }

    /// In each round every waiting row gives up one quad. Spent rows leave the queue, so vectors
    /// stay full and no branch depends on the land.
    HWY_INLINE std::size_t measure_quads(std::size_t busy_vectors) const {
        const RowTag tag;
        const Rows lane_numbers = hn::Iota(tag, 0);
        std::size_t count = 0;
        for (const int row : std::span(scratch.busy_rows.data(), busy_vectors)) {
            const Rows joined = load(scratch.joined, row);
            count = enqueue(
                {hn::AndNot(hn::Or(load(scratch.stacked, row), joined), load(scratch.faces, row)),
                 hn::ShiftLeft<section_shift>(hn::Add(lane_numbers, hn::Set(tag, row))),
                 ShortRuns::after<step>(scratch.stacked, row),
                 across == 0 ? ShortRuns{joined, joined, joined}
                             : ShortRuns::after<1>(scratch.joined, row)},
                count);
        }
        std::size_t shapes = 0;
        while (count > 0) {
            const std::size_t in_round = std::exchange(count, 0);
            for (std::size_t next = 0; next < in_round; next += hn::Lanes(tag)) {
                Waiting rows{};
                rows.for_each_field([&](int field, Rows& value) HWY_ATTR {
                    value = hn::Load(tag, &scratch.waiting[field][next]);
                });
                rows.firsts = hn::IfThenElseZero(hn::FirstN(tag, in_round - next), rows.firsts);
                hn::StoreU(take_shapes(rows), tag, &scratch.shapes[shapes + next]);
                count = enqueue(rows, count);
            }
            shapes += in_round;
        }
        return shapes;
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

    /// Finishes each shape, and finds where its first cell is in the grid.
    HWY_INLINE void place_shapes(std::size_t count) const {
        const RowTag tag;
        constexpr std::uint32_t ones =
            1U << Quad::height_shift | (across == 0 ? 0 : 1U << Quad::width_shift);
        const Rows mask = hn::Set(tag, section_mask);
        hn::StoreU(hn::Zero(tag), tag, &scratch.shapes[count]);
        for (std::size_t first = 0; first < count; first += hn::Lanes(tag)) {
            const Rows shapes = hn::LoadU(tag, &scratch.shapes[first]);
            const Rows y = hn::And(hn::ShiftRight<2 * section_shift>(shapes), mask);
            const Rows z = hn::And(hn::ShiftRight<section_shift>(shapes), mask);
            hn::StoreU(hn::Add(hn::Add(hn::Mul(y, hn::Set(tag, CellGrid::y_stride)),
                                       hn::Mul(z, hn::Set(tag, CellGrid::z_stride))),
                               hn::And(shapes, mask)),
                       tag, &scratch.places[first]);
            const Rows carries = hn::And(hn::Add(shapes, hn::Set(tag, ones)),
                                         hn::Set(tag, ones * (ShortRuns::longest + 1)));
            std::array<std::uint8_t, 8> is_long{};
            hn::StoreMaskBits(tag, hn::Not(hn::Eq(carries, hn::Zero(tag))), is_long.data());
            for (unsigned left = is_long[0] | (hn::Lanes(tag) > 8 ? is_long[1] << 8 : 0); left != 0;
                 left &= left - 1) {
                std::uint32_t& shape = scratch.shapes[first + std::countr_zero(left)];
                shape = with_long_runs(shape);
            }
        }
    }

    Quad* merge(const CellGrid& grid, int facing, Quad* HWY_RESTRICT out) const {
        stack_faces();
        align_stacks();
        const std::size_t count = measure_quads(join_stacks());
        place_shapes(count);
        const BlockId* HWY_RESTRICT blocks = grid.row(0, 0);
        for (std::size_t i = 0; i < count; ++i)
            out[i] = Quad::from_shape(scratch.shapes[i], facing, blocks[scratch.places[i]]);
        return out + count;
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
