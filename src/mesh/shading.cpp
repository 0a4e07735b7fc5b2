#include "mesh/shading.hpp"

#include <optional>

#include "blocks/baked_model.hpp"

namespace talus {
namespace {

constexpr Shade every_corner = 0x01010101;

// Tables by the 3 × 3 cells in front of a face: bit u + 3v, for u along the width and v the height.

constexpr unsigned middle_cell = 1U << 4;

struct Corner {
    bool beside_u, beside_v, across;
};

constexpr Corner corner_of(int cells, int corner) {
    const auto at = [&](int u, int v) { return (cells >> (u + 3 * v) & 1) != 0; };
    const int u = (corner & 1) * 2;
    const int v = corner & 2;
    return {at(u, 1), at(1, v), at(u, v) || (at(u, 1) && at(1, v))};
}

constexpr auto corner_shades = [] {
    std::array<Shade, 512> shades{};
    for (int cells = 0; cells < 512; ++cells) {
        for (int corner = 0; corner < 4; ++corner) {
            const auto [u, v, across] = corner_of(cells, corner);
            shades[cells] |= Shade{corner_light[int{u} + int{v} + int{across}]} << (8 * corner);
        }
    }
    return shades;
}();

/// How many times each cell counts towards each corner, a byte a corner.
struct Weights {
    Shade middle;
    Shade beside_u, beside_v, across;  ///< As masks.
};

constexpr auto corner_weights = [] {
    std::array<Weights, 512> weights{};
    for (int cells = 0; cells < 512; ++cells) {
        for (int corner = 0; corner < 4; ++corner) {
            const auto [u, v, across] = corner_of(cells, corner);
            const Shade byte = Shade{0xff} << (8 * corner);
            weights[cells].middle |= (1U + Shade{u} + Shade{v} + Shade{across}) << (8 * corner);
            weights[cells].beside_u |= u ? 0 : byte;
            weights[cells].beside_v |= v ? 0 : byte;
            weights[cells].across |= across ? 0 : byte;
        }
    }
    return weights;
}();

/// The 3 × 3 cells around the one in front of a face.
template <int Axis>
[[gnu::always_inline]] inline std::uint64_t window(const RimmedRows<std::uint64_t>& rows,
                                                   BlockPos front) {
    constexpr std::ptrdiff_t step = Axis == 1 ? 1 : RimmedRows<std::uint64_t>::y_stride;
    const std::uint64_t* middle = &rows.at(front.y, front.z);
    if constexpr (Axis == 0) {
        const std::uint64_t bit = std::uint64_t{1} << (front.x + 1);
        const auto along_z = [&](const std::uint64_t* row) {
            return (row[-1] & bit) + 2 * (row[0] & bit) + 4 * (row[1] & bit);
        };
        return (along_z(middle - step) + 8 * along_z(middle) + 64 * along_z(middle + step)) >>
               (front.x + 1);
    }
    const std::uint64_t bits = std::uint64_t{7} << front.x;
    return ((middle[-step] & bits) + 8 * (middle[0] & bits) + 64 * (middle[step] & bits)) >>
           front.x;
}

template <std::ptrdiff_t U, std::ptrdiff_t V>
Shade sum_corners(const std::uint8_t* cell, const Weights& weights) {
    const Shade beside_u = (cell[-U] | cell[U] << 8) * 0x10001U;
    const Shade beside_v = (cell[-V] | cell[V] << 16) * 0x101U;
    const Shade across = cell[-U - V] | cell[U - V] << 8 | cell[V - U] << 16 | cell[U + V] << 24;
    return *cell * weights.middle + (beside_u & weights.beside_u) + (beside_v & weights.beside_v) +
           (across & weights.across);
}

constexpr Shade darkened(Shade light, Shade by) {
    Shade result = 0;
    for (int shift = 0; shift < 32; shift += 8)
        result |= ((light >> shift & 0xff) + 1) * (by >> shift & 0xff) >> 8 << shift;
    return result;
}

/// `corner_shades`, and then the same in pitch darkness.
constexpr auto unblended_shades = [] {
    std::array<Shade, 2 * corner_shades.size()> shades{};
    for (std::size_t cells = 0; cells < corner_shades.size(); ++cells) {
        shades[cells] = corner_shades[cells];
        shades[cells + corner_shades.size()] =
            darkened(~(16U * full_light * every_corner), corner_shades[cells]);
    }
    return shades;
}();

}  // namespace

void ShadeTable::start(const FaceMasks& masks, const LightGrid& light) {
    masks_ = &masks;
    light_ = &light;
    has_lamps_ = false;
    used_ = 1;
    spare_ = static_cast<int>(capacity - max_faces) - quad_group::count;
    for (int channel = 0; channel < light_channels; ++channel)
        tables_[channel][0] = channel == 0 ? unshaded : 0;
}

template <int Axis, bool MayBeDark>
inline Shade ShadeTable::write_unblended(Quad quad, int outwards) {
    Shade* const first = &tables_[0][used_];
    Shade differences = 0;
    BlockPos front = quad.cell();
    front[Axis] += outwards;
    // One loop, since how long each would run cannot be predicted.
    const int width = quad.width();
    int u = 0;
    for (Shade& shade : std::span(first, quad.area())) {
        BlockPos at = front;
        at[width_axis(2 * Axis)] += u;
        const std::size_t is_dark = MayBeDark ? *light_->at(0, at) & 1 : 0;
        shade =
            unblended_shades[is_dark * corner_shades.size() + window<Axis>(masks_->shading, at)];
        differences |= shade ^ *first;
        const int row_ends = int{++u == width};
        front[height_axis(2 * Axis)] += row_ends;
        u &= row_ends - 1;
    }
    return differences;
}

template <int Axis, int Channels>
Shade ShadeTable::write_lit(Quad quad, int outwards, bool darken_corners) {
    constexpr std::ptrdiff_t u_stride = Axis == 0 ? LightGrid::z_stride : 1;
    constexpr std::ptrdiff_t v_stride = Axis == 1 ? LightGrid::z_stride : LightGrid::y_stride;
    const bool has_see_through = masks_->has_see_through;
    std::uint32_t entry = used_;
    Shade differences = 0;
    BlockPos front = quad.cell();
    front[Axis] += outwards;
    for (int v = quad.height(); v > 0; --v, ++front[height_axis(2 * Axis)]) {
        BlockPos at = front;
        for (int u = quad.width(); u > 0; --u, ++entry, ++at[width_axis(2 * Axis)]) {
            const std::uint64_t shading = window<Axis>(masks_->shading, at);
            const std::uint64_t unlit = has_see_through ? window<Axis>(masks_->unlit, at) : shading;
            Shade corners = darken_corners ? corner_shades[shading] : unshaded;
            // A slab shades the faces around it, so it must shade those that it half covers too.
            if ((unlit & middle_cell) != 0) [[unlikely]]
                corners = darkened(corners, corner_light[1] * every_corner);
            const Weights& weights = corner_weights[unlit];
            for (int channel = 0; channel < Channels; ++channel) {
                const Shade light =
                    4 * sum_corners<u_stride, v_stride>(light_->at(channel, at), weights);
                tables_[channel][entry] = darkened(channel == 0 ? ~light : light, corners);
                differences |= tables_[channel][entry] ^ tables_[channel][used_];
            }
        }
    }
    return differences;
}

template <int Channels>
inline void ShadeTable::keep(Quad& quad, Shade differences) {
    Shade unusual = differences | ~tables_[0][used_];
    for (int channel = 1; channel < Channels; ++channel) unusual |= tables_[channel][used_];
    const auto varies = std::uint32_t{differences != 0};
    const auto needs_entry = std::uint32_t{unusual != 0};
    quad.set_shade(used_ * needs_entry, varies != 0);
    const std::uint32_t kept = needs_entry + varies * static_cast<std::uint32_t>(quad.area() - 1);
    if ((light_->content() & LightGrid::lamplight) != 0) {
        for (int channel = Channels; channel < light_channels; ++channel)
            std::fill_n(&tables_[channel][used_], kept, 0);
        has_lamps_ = has_lamps_ || Channels > 1;
    }
    used_ += kept;
}

template <int Axis>
void ShadeTable::shade_all(std::span<Quad> quads, bool darken_corners) {
    const int outwards = is_positive(quads[0].facing()) ? 1 : -1;
    const unsigned anywhere = light_->content();
    // One way serves all the faces of a section that is all in daylight, or has no twilight.
    const bool is_mixed = anywhere != LightGrid::daylight &&
                          (anywhere != LightGrid::shade || masks_->has_see_through);
    for (Quad& quad : quads) {
        unsigned content = anywhere;
        if (is_mixed) {
            Box front = grown(quad.cells(), 1);
            front.min[Axis] += 1 + outwards;
            front.max[Axis] = front.min[Axis] + 1;
            content = light_->content(front);
        }
        if (content == LightGrid::daylight) {
            if (darken_corners) keep<1>(quad, write_unblended<Axis, false>(quad, outwards));
        } else if (content == LightGrid::shade && !masks_->has_see_through) {
            // Without twilight, all the cells that count towards a face are as light as each other.
            keep<1>(quad, write_unblended<Axis, true>(quad, outwards));
        } else if ((content & LightGrid::lamplight) == 0) {
            keep<1>(quad, write_lit<Axis, 1>(quad, outwards, darken_corners));
        } else {
            keep<light_channels>(quad,
                                 write_lit<Axis, light_channels>(quad, outwards, darken_corners));
        }
    }
}

void ShadeTable::shade_faces(std::span<Quad> quads, bool darken_corners) {
    if (quads.empty()) return;
    switch (axis_of(quads[0].facing())) {
        case 0: return shade_all<0>(quads, darken_corners);
        case 1: return shade_all<1>(quads, darken_corners);
        default: return shade_all<2>(quads, darken_corners);
    }
}

template <int Axis>
void ShadeTable::shade_one(Quad& face, int outwards, bool darken_corners) {
    unsigned content = light_->content();
    if (content != LightGrid::daylight) content = light_->content(grown(face.cells(), 1));
    if ((content & LightGrid::lamplight) != 0) {
        keep<light_channels>(face, write_lit<Axis, light_channels>(face, outwards, darken_corners));
    } else {
        keep<1>(face, write_lit<Axis, 1>(face, outwards, darken_corners));
    }
}

void ShadeTable::shade_parts(std::span<Quad> quads, const CellGrid& grid, bool darken_corners) {
    constexpr std::array by_axis{&ShadeTable::shade_one<0>, &ShadeTable::shade_one<1>,
                                 &ShadeTable::shade_one<2>};
    const BlockKinds& kinds = grid.kinds();
    std::optional<Quad> face;
    for (Quad& quad : quads) {
        const BlockPos cell = quad.cell();
        const bool is_second = quad.block() != grid.at(cell);
        if (!face || (face->cell() != cell && (!is_second || spare_ > 0))) {
            spare_ -= is_second ? 1 : 0;
            const int side = quad.side();
            const BakedModel* model = kinds.models[quad.block()];
            const bool looks_out = (model == nullptr || kinds.forms[quad.block()].is_dense) &&
                                   kinds[grid.at(cell + normal_of(side))] != BlockKind::opaque;
            face.emplace(cell, 1, 1, side, quad.block());
            (this->*by_axis[axis_of(side)])(
                *face, looks_out ? normal_of(side)[axis_of(side)] : 0,
                darken_corners && (model == nullptr || model->ambient_occlusion));
        }
        quad.set_shade(static_cast<std::uint32_t>(face->first_shade()), false);
    }
}

void ShadeTable::shade_plants(std::span<Quad> quads) {
    if (light_->content() == LightGrid::daylight) return;
    for (Quad& quad : quads) {
        for (int channel = 0; channel < light_channels; ++channel) {
            const Shade light = 16U * *light_->at(channel, quad.cell()) * every_corner;
            tables_[channel][used_] = channel == 0 ? ~light : light;
        }
        if ((light_->content(quad.cells()) & LightGrid::lamplight) != 0) {
            keep<light_channels>(quad, 0);
        } else {
            keep<1>(quad, 0);
        }
    }
}

void ShadeTable::copy_to(SectionMesh& mesh) const {
    const int channels = has_lamps_ ? light_channels : 1;
    mesh.lamp_stride = has_lamps_ ? used_ : 0;
    mesh.is_near_lamp = (light_->content() & LightGrid::lamplight) != 0;
    mesh.shades.reserve(std::size_t{used_} * channels);
    for (int channel = 0; channel < channels; ++channel)
        mesh.shades.insert(mesh.shades.end(), tables_[channel].data(),
                           tables_[channel].data() + used_);
}

}  // namespace talus
