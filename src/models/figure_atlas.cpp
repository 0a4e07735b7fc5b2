#include "models/figure_atlas.hpp"

#include <bit>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "models/model_parts.hpp"

namespace talus {
namespace {

/// Cells begin at multiples of twice this, so the first two mipmaps mix no faces.
constexpr int atlas_gutter = 2;

int atlas_cell(int texels) {
    return (texels + 4 * atlas_gutter - 1) / (2 * atlas_gutter) * (2 * atlas_gutter);
}

Result<Size> pack_figure_faces(std::span<FigureFace> faces) {
    double area = 0;
    int widest = 0;
    std::vector<FigureFace*> order;
    order.reserve(faces.size());
    for (FigureFace& face : faces) {
        area += static_cast<double>(atlas_cell(face.size.width)) * atlas_cell(face.size.height);
        widest = std::max(widest, atlas_cell(face.size.width));
        order.push_back(&face);
    }
    std::ranges::sort(order, {},
                      [](const FigureFace* face) { return std::pair(-face->size.height, face); });
    const auto whole = [](double side) {
        return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
    };
    const int width = whole(std::max<double>(widest, std::sqrt(area)));
    int x = 0, y = 0, foot = 0;
    for (FigureFace* face : order) {
        if (x + atlas_cell(face->size.width) > width) std::tie(x, y) = std::pair(0, foot);
        face->left = x + atlas_gutter;
        face->top = y + atlas_gutter;
        x += atlas_cell(face->size.width);
        foot = std::max(foot, y + atlas_cell(face->size.height));
    }
    constexpr int largest = 4096;
    if (std::max(width, foot) > largest)
        return fail(ErrorCode::too_large,
                    "a figure's faces must fit in a texture of {} texels a side", largest);
    return Size{width, whole(foot)};
}

Image paint_figure_face(const FigureFace& face, std::uint32_t seed) {
    const FigureBox& box = *face.box;
    const auto corners = corners_of_side(box.bounds, face.facing);
    Image image{face.size, {}};
    for (int y = 0; y < face.size.height; ++y) {
        for (int x = 0; x < face.size.width; ++x) {
            const Vec3d point = corners[0] +
                                (corners[3] - corners[0]) * ((x + 0.5) / face.size.width) +
                                (corners[1] - corners[0]) * ((y + 0.5) / face.size.height);
            Colour colour = box.paint ? box.paint({static_cast<BlockSide>(face.facing), x, y,
                                                   face.size, point, box.colour})
                                      : box.colour;
            const double gain = 1 + box.grain * (2 * unit_float(hash_position(seed, x, y)) - 1);
            for (std::uint8_t* channel : {&colour.r, &colour.g, &colour.b})
                *channel = static_cast<std::uint8_t>(std::min(*channel * gain + 0.5, 255.0));
            image.pixels.push_back(colour);
        }
    }
    bleed_into_holes(image);
    return image;
}

}  // namespace

Result<Image> paint_figure_atlas(std::span<FigureFace> faces) {
    const auto size = pack_figure_faces(faces);
    if (!size) return fail(size.error());
    Image atlas{*size, std::vector(static_cast<std::size_t>(size->width) * size->height,
                                   Colour{0, 0, 0, 0})};
    std::uint32_t seed = 0;
    for (const FigureFace& face : faces) {
        const Image image = paint_figure_face(face, mix(++seed));
        const auto [width, height] = face.size;
        for (int y = -atlas_gutter; y < atlas_cell(height) - atlas_gutter; ++y) {
            for (int x = -atlas_gutter; x < atlas_cell(width) - atlas_gutter; ++x)
                atlas.at(face.left + x, face.top + y) =
                    image.at(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
        }
    }
    bleed_into_holes(atlas);
    return atlas;
}

}  // namespace talus
