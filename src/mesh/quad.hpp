#pragma once

#include <array>
#include <cstdint>

#include "blocks/brick.hpp"
#include "core/facing.hpp"

namespace talus {

/// In eighths, from 1 to 8: north-west, north-east, south-west and south-east.
using CornerHeights = std::array<int, 4>;

/// A rectangle of equal faces. `quad.glsl` reads the same bits:
///
///      0  x, z, y of its first cell, 5 bits each
///     15  width - 1, height - 1, 5 bits each; for a plant, the first lifts it in sixteenths
///     25  facing, 3 bits
///     28  set if it is a part: see below
///     29  set if each face has its own shade; clear if the first serves them all
///     30  the first face's place in the section's shades, 18 bits
///     48  block, 16 bits
///
/// A part is a face within one cell, with an 11-bit number in place of its size and bit 29. For a
/// model, that is the face's place in the BakedModel. For a liquid, it is the heights of the
/// face's corners, 3 bits each; a top has four, so it takes facings 6 and 7 for a twelfth bit.
class Quad {
public:
    static constexpr int width_shift = 15;
    static constexpr int height_shift = 20;

    Quad() = default;
    constexpr Quad(BlockPos cell, int width, int height, int facing, BlockId block)
        : Quad(from_shape(
              static_cast<std::uint32_t>(cell_index(cell.x, cell.y, cell.z) |
                                         (width - 1) << width_shift | (height - 1) << height_shift),
              facing, block)) {}

    /// `shape` is the bits of its place and size.
    static constexpr Quad from_shape(std::uint32_t shape, int facing, BlockId block) {
        Quad quad{};
        quad.bits_ = std::uint64_t{block} << 48 | static_cast<std::uint32_t>(facing) << 25 | shape;
        return quad;
    }

    /// A part has no width, height, area or cells.
    static constexpr Quad of_part(BlockPos cell, int part, int facing, BlockId block) {
        return from_shape(
            static_cast<std::uint32_t>(cell_index(cell.x, cell.y, cell.z) |
                                       (part & 1023) << width_shift | 1 << 28 | (part >> 10) << 29),
            facing, block);
    }
    static constexpr Quad of_liquid(BlockPos cell, const CornerHeights& heights, int side,
                                    BlockId block) {
        int bits = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const BlockPos at{corner & 1, 0, corner >> 1};
            if (axis_of(side) == 1 || (at[axis_of(side)] != 0) == is_positive(side))
                bits |= (side == down ? 7 : heights[corner] - 1) << height_place(side, at.x, at.z);
        }
        return of_part(cell, bits & 2047, side == up ? cube_facings + (bits >> 11) : side, block);
    }

    [[nodiscard]] constexpr bool is_part() const { return field(28, 1) != 0; }
    [[nodiscard]] constexpr int part() const { return field(width_shift, 10) | field(29, 1) << 10; }
    /// As `facing`, but also for the top of a liquid.
    [[nodiscard]] constexpr int side() const {
        return is_part() && facing() >= cube_facings ? up : facing();
    }
    /// Of a liquid's part, in eighths, over one of the corners that it touches.
    [[nodiscard]] constexpr int liquid_height(bool is_east, bool is_south) const {
        const int bits = part() | (facing() & 1) << 11;
        return (bits >> height_place(side(), int{is_east}, int{is_south}) & 7) + 1;
    }
    [[nodiscard]] constexpr BlockPos cell() const {
        return {field(0, 5), field(10, 5), field(5, 5)};
    }
    [[nodiscard]] constexpr int width() const { return field(width_shift, 5) + 1; }
    [[nodiscard]] constexpr int height() const { return field(height_shift, 5) + 1; }
    [[nodiscard]] constexpr int area() const { return width() * height(); }
    [[nodiscard]] constexpr int facing() const { return field(25, 3); }
    [[nodiscard]] constexpr bool has_shade_per_face() const { return field(29, 1) != 0; }
    [[nodiscard]] constexpr int first_shade() const { return field(30, 18); }
    [[nodiscard]] constexpr BlockId block() const { return static_cast<BlockId>(bits_ >> 48); }

    /// The cells that it is a face of.
    [[nodiscard]] constexpr Box cells() const {
        BlockPos size{1, 1, 1};
        size[width_axis(facing())] = width();
        size[height_axis(facing())] = height();
        return {cell(), cell() + size};
    }

    constexpr void set_shade(std::uint32_t first, bool per_face) {
        bits_ |= (std::uint64_t{first} << 1 | std::uint64_t{per_face}) << 29;
    }

    friend constexpr bool operator==(Quad, Quad) = default;

private:
    static constexpr int height_place(int side, int x, int z) {
        if (side == up) return 3 * (x + 2 * z);
        return 3 * (axis_of(side) == 0 ? z : x);
    }
    [[nodiscard]] constexpr int field(int shift, int bits) const {
        return static_cast<int>(bits_ >> shift) & ((1 << bits) - 1);
    }

    std::uint64_t bits_;  // left uninitialised, so that large scratch buffers cost nothing
};
static_assert(sizeof(Quad) == 8);

/// How much of one kind of light reaches the corners of a face, a byte each. From the lowest byte:
/// first corner, along the width, along the height, along both.
using Shade = std::uint32_t;
inline constexpr Shade unshaded = 0xffffffff;

/// A section's quads lie in groups, so that a draw can leave out those that it does not need.
namespace quad_group {
inline constexpr int opaque = 0;  ///< These three have one group for each cube facing.
inline constexpr int cutout = opaque + cube_facings;
inline constexpr int translucent = cutout + cube_facings;
inline constexpr int plants = translucent + cube_facings;
/// Faces on the node's four sides that its neighbour hides, for when another LOD is drawn there.
inline constexpr int skirts = plants + 1;
inline constexpr int count = skirts + 4;
}  // namespace quad_group

inline constexpr std::array<Facing, 4> skirt_facings{west, east, north, south};

/// Group g is the quads from `starts[g]` up to `starts[g + 1]`.
using GroupStarts = std::array<std::uint32_t, quad_group::count + 1>;

}  // namespace talus
