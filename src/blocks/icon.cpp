#include "blocks/icon.hpp"

#include <algorithm>

#include "blocks/shapes.hpp"

namespace talus {
namespace {

constexpr int samples_a_side = 4;

/// Premultiplied, from 0 to 1.
struct IconPaint {
    Vec3d colour;
    double alpha = 0;

    void add_behind(IconPaint other) {
        colour = colour + other.colour * (1 - alpha);
        alpha += other.alpha * (1 - alpha);
    }
};

/// An orthographic camera aimed at the middle of the unit cube. `right` and `upwards` span the
/// icon.
struct Viewing {
    Vec3d forward, right, upwards;
};
constexpr Viewing from_the_side{{0, 0, -1}, {1, 0, 0}, {0, 1, 0}};
/// 30° down, so that edges fall one pixel in two.
constexpr Viewing from_a_corner{{-0.6124, -0.5, -0.6124},
                                Vec3d{0.7071, 0, -0.7071} * 1.6,
                                Vec3d{-0.3536, 0.866, -0.3536} * 1.6};

class IconScene {
public:
    IconScene(const BlockType& type, std::span<const Texture> textures)
        : type_(type), textures_(textures) {
        if (type.form.type == Form::torch) {
            for (const Box& box : torch_boxes(up)) boxes_.push_back(bounds_of_texels(box));
        } else if (type.kind == BlockKind::plant) {
            boxes_.push_back({{0, 0, 0}, {1, 1, 1}});
        } else {
            boxes_ = type.selection;
        }
    }

    /// `x` and `y` run from -0.5 to 0.5, rightwards and upwards.
    [[nodiscard]] IconPaint sample(double x, double y) const {
        const bool is_flat = type_.needs_support();
        const Viewing& view = is_flat ? from_the_side : from_a_corner;
        const Vec3d through = Vec3d{0.5, 0.5, 0.5} + view.right * x + view.upwards * y;
        IconPaint paint = trace(through, view.forward, is_flat ? std::optional(1.0) : std::nullopt);
        if (paint.alpha < 1 && !is_flat) paint.add_behind(trace(through, view.forward * -1, 0.55));
        return paint;
    }

private:
    /// Without a `brightness`, each face has its own.
    [[nodiscard]] IconPaint trace(Vec3d through, Vec3d way,
                                  std::optional<double> brightness) const {
        const Vec3d origin = through - way * 2;
        const auto hit = first_crossing(boxes_, origin, way);
        if (!hit) return {};
        const Colour texel = texel_at(hit->face, origin + way * hit->distance);
        constexpr std::array by_axis{0.62, 1.0, 0.82};
        const double glow = std::ranges::max(type_.glow) / double{full_light};
        const double lit =
            std::lerp(brightness.value_or(by_axis[axis_of(hit->face)]), 1.0, 0.6 * glow);
        const bool is_clear =
            type_.kind != BlockKind::opaque && (type_.kind != BlockKind::shaped || type_.liquid);
        const double alpha = is_clear ? texel.a / 255.0 : 1;
        return {to_vec3d({texel.r, texel.g, texel.b}) * (lit * alpha / 255), alpha};
    }

    /// Laid as `place_in_texture` in quad.glsl lays it.
    [[nodiscard]] Colour texel_at(Facing face, Vec3d point) const {
        if (type_.textures[face] == no_texture) return type_.colour;
        double u = point[width_axis(face)];
        double v = point[height_axis(face)];
        if (face == east || face == north) u = 1 - u;
        if (face != up) v = 1 - v;
        if ((type_.orientations[face] & swaps_uv) != 0) std::swap(u, v);
        const Texture& texture = textures_[type_.textures[face]];
        const auto texel = [side = texture.side()](double along) {
            return std::clamp(static_cast<int>(along * side), 0, side - 1);
        };
        return texture.strip.at(texel(u), texel(v));
    }

    const BlockType& type_;
    std::span<const Texture> textures_;
    std::vector<Bounds> boxes_;
};

Colour draw_pixel(const IconScene& scene, int x, int y, int size) {
    const auto place = [&](int pixel, int sample) {
        return (pixel + (sample + 0.5) / samples_a_side) / size - 0.5;
    };
    IconPaint sum;
    for (int row = 0; row < samples_a_side; ++row) {
        for (int column = 0; column < samples_a_side; ++column) {
            const IconPaint paint = scene.sample(place(x, column), -place(y, row));
            sum = {sum.colour + paint.colour, sum.alpha + paint.alpha};
        }
    }
    if (sum.alpha == 0) return {0, 0, 0, 0};
    const auto byte = [](double share) {
        return static_cast<std::uint8_t>(std::lround(255 * share));
    };
    const Vec3d colour = sum.colour * (1 / sum.alpha);
    return {byte(colour.x), byte(colour.y), byte(colour.z),
            byte(sum.alpha / (samples_a_side * samples_a_side))};
}

}  // namespace

Image draw_icon(const BlockType& type, std::span<const Texture> textures, int size) {
    const IconScene scene(type, textures);
    Image icon{{size, size}, {}};
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) icon.pixels.push_back(draw_pixel(scene, x, y, size));
    }
    return icon;
}

}  // namespace talus
