#include "blocks/icon.hpp"

#include <algorithm>

#include "blocks/model_baker.hpp"
#include "blocks/neighbours.hpp"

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

/// An orthographic camera. An icon is `span` blocks wide for a cube.
struct IconView {
    Vec3d right, upwards, forward;
    double span;
};
constexpr IconView from_ahead{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1};
/// 30° down, so that edges fall one pixel in two.
constexpr IconView from_a_corner{
    {0.7071, 0, -0.7071}, {-0.3536, 0.866, -0.3536}, {-0.6124, -0.5, -0.6124}, 1.6};

/// The faces of a block that has no model.
std::vector<BakedFace> plain_faces(const BlockType& type) {
    std::vector<BakedFace> faces;
    for (int facing = 0; facing < cube_facings && type.kind != BlockKind::empty; ++facing) {
        if (type.kind == BlockKind::plant && facing != south) continue;
        BakedFace face = cube_face(facing, {{}, {1, type.liquid ? type.liquid_height() : 1, 1}},
                                   type.orientations[facing]);
        face.texture = type.textures[facing];
        face.tint = type.tints[facing];
        faces.push_back(face);
    }
    return faces;
}

/// With its front to the south.
std::vector<BakedFace> faces_to_show(const BlockRegistry& blocks, BlockId id) {
    if (const BlockType& type = blocks.type(id); type.desc->connects && type.base == id)
        id = fitted_state(blocks, id, {id, id});
    if (blocks.type(id).base == id) {
        while (const auto older = blocks.type(id).grown) id = *older;
    }
    const BlockType& type = blocks.type(id);
    std::vector<BakedFace> faces = faces_of_state(type);
    if (type.other_half) {
        for (BakedFace face : faces_of_state(blocks.type(type.other_half->id))) {
            for (Vec3<float>& corner : face.corners)
                corner = corner + vec3_cast<float>(normal_of(type.other_half->side));
            faces.push_back(face);
        }
    }
    const BlockProperty* facing = type.space().find("facing");
    if (facing == nullptr || facing->values[0] != "north" ||
        facing->placing == Placing::away_from_player || type.kind == BlockKind::plant)
        return faces;
    for (BakedFace& face : faces) {
        for (Vec3<float>& corner : face.corners) corner = {1 - corner.x, corner.y, 1 - corner.z};
    }
    return faces;
}

class IconScene {
public:
    IconScene(const BlockRegistry& blocks, BlockId id)
        : type_(blocks.type(id)), textures_(blocks.textures()) {
        const std::vector<BakedFace> faces = faces_to_show(blocks, id);
        const Bounds box = extent_of(faces, from_ahead);
        const Vec3d size = box.max - box.min;
        const bool is_flat = size.z < 0.2 || type_.style == BlockStyle::plant ||
                             (!type_.is_solid() && type_.needs_support() && size.y > 0.5);
        const IconView& view = is_flat ? from_ahead : from_a_corner;
        const Bounds seen = extent_of(faces, view);
        // What fits is drawn where it stands in its cell, and anything larger is shrunk.
        const double margin = is_flat && type_.kind != BlockKind::plant ? 1.15 : 1;
        const double needed = margin * std::max(seen.max.x - seen.min.x, seen.max.y - seen.min.y);
        const double span = std::max(view.span, needed);
        const Vec3d middle =
            needed > view.span ? (seen.min + seen.max) * 0.5 : project({0.5, 0.5, 0.5}, view);
        for (const BakedFace& face : faces) {
            const auto place = [&](int corner) {
                return (project(vec3_cast<double>(face.corners[corner]), view) - middle) *
                       (1 / span);
            };
            const Vec3d normal = normalised(area_vector(face.corners));
            const double turned = dot(normal, view.forward);
            // Only through a cube's holes are the backs of faces seen.
            if (turned > -1e-6 && (turned < 1e-6 || type_.model || type_.kind == BlockKind::opaque))
                continue;
            const double brightness = dot(
                {normal.x * normal.x, normal.y * normal.y, normal.z * normal.z}, {0.62, 1.0, 0.82});
            const double front = is_flat || !face.is_shaded ? 1 : brightness;
            flats_.push_back({face, place(0), place(1) - place(0), place(3) - place(0),
                              turned > 0 ? 0.55 : front});
        }
    }

    /// Limits `sample` to the faces between two heights.
    void keep_to(double low, double high) {
        active_.clear();
        for (const Flat& flat : flats_) {
            const double reach = (std::abs(flat.across.y) + std::abs(flat.along.y)) / 2;
            const double middle = flat.origin.y + (flat.across.y + flat.along.y) / 2;
            if (middle + reach >= low && middle - reach <= high) active_.push_back(&flat);
        }
    }

    /// `x` and `y` run from -0.5 to 0.5, rightwards and upwards.
    IconPaint sample(double x, double y) {
        hits_.clear();
        for (const Flat* flat : active_) {
            const auto& [face, origin, across, along, brightness] = *flat;
            const double area = across.x * along.y - across.y * along.x;
            const double a = ((x - origin.x) * along.y - (y - origin.y) * along.x) / area;
            const double b = ((y - origin.y) * across.x - (x - origin.x) * across.y) / area;
            if (a >= 0 && a < 1 && b >= 0 && b < 1)
                hits_.emplace_back(origin.z + a * across.z + b * along.z, paint_at(*flat, a, b));
        }
        std::ranges::sort(hits_, {}, &Hit::first);
        IconPaint paint;
        for (const Hit& hit : hits_) paint.add_behind(hit.second);
        return paint;
    }

private:
    /// A face as the icon has it, with z for depth.
    struct Flat {
        BakedFace face;
        Vec3d origin, across, along;
        double brightness;
    };
    using Hit = std::pair<double, IconPaint>;

    static Vec3d project(Vec3d point, const IconView& view) {
        return {dot(point, view.right), dot(point, view.upwards), dot(point, view.forward)};
    }

    static Bounds extent_of(std::span<const BakedFace> faces, const IconView& view) {
        Bounds box{{9, 9, 9}, {-9, -9, -9}};
        for (const BakedFace& face : faces) {
            for (const Vec3<float> corner : face.corners)
                extend_bounds(box, project(vec3_cast<double>(corner), view));
        }
        return box;
    }

    [[nodiscard]] IconPaint paint_at(const Flat& flat, double a, double b) const {
        const BakedFace& face = flat.face;
        Colour texel = type_.colour;
        if (face.texture != no_texture) {
            const Texture& texture = textures_[face.texture];
            const auto place = [&](int i) {
                const double first = face.uvs[0][i];
                const double at =
                    first + a * (face.uvs[1][i] - first) + b * (face.uvs[3][i] - first);
                return std::min(static_cast<int>((at - std::floor(at)) * texture.side()),
                                texture.side() - 1);
            };
            texel = texture.strip.at(place(0), place(1));
        }
        texel = tinted(texel, face.tint);
        const double glow = std::ranges::max(type_.glow) / double{full_light};
        const double lit = std::lerp(flat.brightness, 1.0, 0.6 * glow);
        const double alpha = type_.style == BlockStyle::opaque ? 1 : texel.a / 255.0;
        return {to_vec3d({texel.r, texel.g, texel.b}) * (lit * alpha / 255), alpha};
    }

    const BlockType& type_;
    const TextureSet& textures_;
    std::vector<Flat> flats_;
    std::vector<const Flat*> active_;
    std::vector<Hit> hits_;
};

Colour draw_pixel(IconScene& scene, int x, int y, int size) {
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

std::vector<BakedFace> faces_of_state(const BlockType& type) {
    if (!type.model) return plain_faces(type);
    std::vector<BakedFace> faces;
    for (const BakedModel::Choice& choice : type.model->choices) {
        const auto first = type.model->faces.begin();
        if (choice.hashes.begin == 0)
            faces.insert(faces.end(), first + choice.faces.begin, first + choice.faces.end);
    }
    return faces;
}

Image draw_icon(const BlockRegistry& blocks, BlockId id, int size) {
    IconScene scene(blocks, id);
    Image icon{{size, size}, {}};
    icon.pixels.reserve(static_cast<std::size_t>(size) * size);
    for (int y = 0; y < size; ++y) {
        scene.keep_to(0.5 - (y + 1.0) / size, 0.5 - (y + 0.0) / size);
        for (int x = 0; x < size; ++x) icon.pixels.push_back(draw_pixel(scene, x, y, size));
    }
    return icon;
}

}  // namespace talus
