#pragma once

#include <array>
#include <cstdint>

#include "blocks/brick.hpp"

namespace talus {

/// Facing 2a looks down axis a, and 2a + 1 up it. The diagonals are the two quads of a plant.
enum Facing : std::uint8_t { west, east, down, up, north, south, diagonal, other_diagonal };
inline constexpr int cube_facings = 6;

constexpr int axis_of(int facing) {
    return facing >> 1;
}
constexpr bool is_positive(int facing) {
    return (facing & 1) != 0;
}
constexpr BlockPos normal_of(int facing) {
    BlockPos normal;
    normal[axis_of(facing)] = is_positive(facing) ? 1 : -1;
    return normal;
}
/// The axes along which a quad's width and height run.
constexpr int width_axis(int facing) {
    return axis_of(facing) == 0 ? 2 : 0;
}
constexpr int height_axis(int facing) {
    return axis_of(facing) == 1 ? 2 : 1;
}

/// A rectangle of equal faces. `terrain.vert` reads the same bits:
///
///      0  x, z, y of its first cell, 5 bits each
///     15  width - 1, height - 1, 5 bits each
///     25  facing, 3 bits
///     28  kept for blocks that are not cubes, whose size bits can then name a part of the shape
///     29  set if each face has its own shade; clear if the first serves them all
///     30  the first face's place in the section's shades, 18 bits
///     48  block, 16 bits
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
/// Faces on the node's four sides that its neighbour hides, for when another level is drawn there.
inline constexpr int walls = plants + 1;
inline constexpr int count = walls + 4;
}  // namespace quad_group

inline constexpr std::array<Facing, 4> wall_facings{west, east, north, south};

/// Group g is the quads from `starts[g]` up to `starts[g + 1]`.
using GroupStarts = std::array<std::uint32_t, quad_group::count + 1>;

}  // namespace talus
