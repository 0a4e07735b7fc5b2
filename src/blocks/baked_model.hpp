// A block state's model as the mesher wants it: turned into place, with its textures looked up.
#pragma once

#include <array>
#include <cstdint>
#include <talus/block.hpp>
#include <vector>

#include "core/coords.hpp"
#include "core/facing.hpp"

namespace talus {

inline constexpr int no_texture = -1;
inline constexpr Colour no_tint{255, 255, 255};

/// One side of a cell as 8 × 8 squares: bit u + 8v, along `width_axis` and `height_axis`.
using SideMask = std::uint64_t;
inline constexpr SideMask whole_side = ~SideMask{0};

/// A rectangle, which may be turned.
struct BakedFace {
    /// In blocks from the cell's corner, anticlockwise as seen from the front.
    std::array<Vec3<float>, 4> corners = {};
    std::array<std::array<float, 2>, 4> uvs = {};  ///< (0, 0) is the texture's top left.
    int texture = no_texture;
    Colour tint = no_tint;
    Facing facing = up;      ///< The nearest to its normal.
    bool is_aligned = true;  ///< A rectangle whose edges run along the axes.
    bool is_shaded = true;
    /// The face is hidden if the neighbour towards `cull` covers all these squares, and if there
    /// are none it never is.
    SideMask touches = 0;
    Facing cull = up;

    friend bool operator==(const BakedFace&, const BakedFace&) = default;
};

struct BakedModel {
    /// Some faces, which are drawn where a part's hash, modulo `total`, is in `hashes`.
    struct Choice {
        Range faces;
        Range hashes;
        int total = 1;

        friend bool operator==(const Choice&, const Choice&) = default;
    };

    std::vector<BakedFace> faces;
    std::vector<Choice> choices;
    /// What its faces cover of each side of the cell, whichever are chosen.
    std::array<SideMask, cube_facings> covers{};
    BlockStyle style = BlockStyle::opaque;
    bool ambient_occlusion = true;
    bool overhangs = false;  ///< Some face reaches outside the cell.

    friend bool operator==(const BakedModel&, const BakedModel&) = default;
};

/// Where a point on a cube's side lies in its texture. Both are in units of `side_length`.
constexpr std::array<double, 2> cube_uv(int facing, Vec3d point, double side_length = 1) {
    const double u = point[width_axis(facing)], v = point[height_axis(facing)];
    return {facing == east || facing == north ? side_length - u : u,
            facing == up ? v : side_length - v};
}

/// How a texture lies on a cube's side: the coordinates of `cube_uv` are swapped, then reversed.
enum UvOrientation : std::uint8_t { swaps_uv = 1, reverses_u = 2, reverses_v = 4 };

constexpr std::array<double, 2> oriented_uv(std::array<double, 2> uv, unsigned orientation) {
    if ((orientation & swaps_uv) != 0) uv = {uv[1], uv[0]};
    return {(orientation & reverses_u) != 0 ? 1 - uv[0] : uv[0],
            (orientation & reverses_v) != 0 ? 1 - uv[1] : uv[1]};
}

template <class To, class From>
constexpr Vec3<To> vec3_cast(Vec3<From> v) {
    return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}

/// Along its normal, and as long as its area.
inline Vec3d area_vector(const std::array<Vec3<float>, 4>& corners) {
    return cross(vec3_cast<double>(corners[2] - corners[0]),
                 vec3_cast<double>(corners[3] - corners[1])) *
           0.5;
}

constexpr Colour tinted(Colour colour, Colour tint) {
    const auto channel = [](int a, int b) {
        return static_cast<std::uint8_t>((a * b + 127) / 255);
    };
    return {channel(colour.r, tint.r), channel(colour.g, tint.g), channel(colour.b, tint.b),
            channel(colour.a, tint.a)};
}

}  // namespace talus
