#include "mesh/shading.hpp"

namespace talus {
namespace {

/// By the 3 × 3 cells in front of a face: bit 3u + v, for u along the width and v the height.
constexpr auto shades_by_columns = [] {
    std::array<Shade, 512> shades{};
    for (int cells = 0; cells < 512; ++cells) {
        const auto at = [&](int u, int v) { return cells >> (3 * u + v) & 1; };
        for (int corner = 0; corner < 4; ++corner) {
            const int u = (corner & 1) * 2;
            const int v = corner & 2;
            const int sides = at(u, 1) + at(1, v);
            shades[cells] |= Shade{corner_light[sides == 2 ? 3 : sides + at(u, v)]} << (8 * corner);
        }
    }
    return shades;
}();

/// The same by bit 3v + u.
constexpr auto shades_by_rows = [] {
    std::array<Shade, 512> shades{};
    for (int cells = 0; cells < 512; ++cells) {
        int transposed = 0;
        for (int bit = 0; bit < 9; ++bit)
            transposed |= (cells >> bit & 1) << (bit % 3 * 3 + bit / 3);
        shades[cells] = shades_by_columns[transposed];
    }
    return shades;
}();

constexpr std::ptrdiff_t y_step = RimmedRows<std::uint64_t>::y_stride;

/// Writes each face's shade, and returns the bits in which any differs from the first.
template <int Axis>
Shade shade_faces(const FaceMasks& masks, Quad quad, int outwards, Shade* out) {
    const BlockPos cell = quad.cell();
    const int width = quad.width();
    const Shade* const first = out;
    Shade differences = 0;
    const std::uint64_t* row =
        &masks.shading.at(cell.y + (Axis == 1 ? outwards : 0), cell.z + (Axis == 2 ? outwards : 0));
    constexpr std::ptrdiff_t step = Axis == 1 ? 1 : y_step;
    for (int v = quad.height(); v > 0; --v, row += step) {
        if constexpr (Axis == 0) {
            const int bit = cell.x + 1 + outwards;
            const auto column = [&](std::ptrdiff_t u) {
                return (row[u - step] >> bit & 1) | (row[u] >> bit & 1) << 1 |
                       (row[u + step] >> bit & 1) << 2;
            };
            std::uint64_t cells = column(-1) << 3 | column(0) << 6;
            for (int u = 0; u < width; ++u) {
                cells = cells >> 3 | column(u + 1) << 6;
                *out = shades_by_columns[cells];
                differences |= *out++ ^ *first;
            }
        } else {
            for (int x = cell.x; x < cell.x + width; ++x) {
                *out = shades_by_rows[(row[-step] >> x & 7) | (row[0] >> x & 7) << 3 |
                                      (row[step] >> x & 7) << 6];
                differences |= *out++ ^ *first;
            }
        }
    }
    return differences;
}

template <int Axis>
std::uint32_t shade_all(const FaceMasks& masks, std::span<Quad> quads, Shade* table,
                        std::uint32_t used) {
    const int outwards = is_positive(quads[0].facing()) ? 1 : -1;
    for (Quad& quad : quads) {
        const bool varies = shade_faces<Axis>(masks, quad, outwards, table + used) != 0;
        const bool needs_entry = varies || table[used] != unshaded;
        quad.set_shade(needs_entry ? used : 0, varies);
        used += static_cast<std::uint32_t>(varies ? quad.area() : int{needs_entry});
    }
    return used;
}

}  // namespace

std::uint32_t shade_quads(const FaceMasks& masks, std::span<Quad> quads, Shade* table,
                          std::uint32_t used) {
    if (quads.empty()) return used;
    switch (axis_of(quads[0].facing())) {
        case 0: return shade_all<0>(masks, quads, table, used);
        case 1: return shade_all<1>(masks, quads, table, used);
        default: return shade_all<2>(masks, quads, table, used);
    }
}

}  // namespace talus
