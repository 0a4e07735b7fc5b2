#include "models/model_parts.hpp"

#include "blocks/baked_model.hpp"
#include "core/error.hpp"
#include "formats/gltf/rig.hpp"

namespace talus {

Status check_model_image(const Image& image, int largest_side) {
    const auto [width, height] = image.size;
    if (std::min(width, height) < 1 ||
        image.pixels.size() != static_cast<std::size_t>(width) * height)
        return fail("an image of {} by {} cannot have {} pixels in a model", width, height,
                    image.pixels.size());
    if (std::max(width, height) > largest_side)
        return fail(ErrorCode::too_large, "that image is {} by {}, and may be up to {} a side",
                    width, height, largest_side);
    return {};
}

void add_model_quad(TriangleModel& model, std::size_t surface, const std::array<Vec3d, 4>& corners,
                    const std::array<std::array<float, 2>, 4>& uvs, Colour colour) {
    const Vec3d normal = normalised(cross(corners[2] - corners[0], corners[3] - corners[1]));
    for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
        model.surfaces[surface].indices.push_back(
            static_cast<std::uint32_t>(model.vertices.size()) + corner);
    for (std::size_t corner = 0; corner < 4; ++corner)
        model.vertices.push_back(
            {as_floats(corners[corner]), as_floats(normal), uvs[corner], colour});
}

std::array<Vec3d, 4> corners_of_side(const Bounds& box, int facing) {
    std::array<Vec3d, 4> corners;
    for (int i = 0; i < 4; ++i) {
        Vec3d unit;
        unit[axis_of(facing)] = is_positive(facing) ? 1 : 0;
        unit[width_axis(facing)] = i & 1;
        unit[height_axis(facing)] = i >> 1;
        const auto [u, v] = cube_uv(facing, unit);
        Vec3d& corner = corners[u > 0 ? (v > 0 ? 2 : 3) : (v > 0 ? 1 : 0)];
        for (int axis = 0; axis < 3; ++axis)
            corner[axis] = (unit[axis] > 0 ? box.max : box.min)[axis];
    }
    return corners;
}

void bleed_into_holes(Image& image) {
    const auto [width, height] = image.size;
    std::vector<bool> has_colour(image.pixels.size());
    std::vector<int> queue;
    for (int at = 0; at < width * height; ++at) {
        has_colour[at] = image.pixels[at].a > 0;
        if (has_colour[at]) queue.push_back(at);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int at = queue[next], x = at % width;
        const auto [red, green, blue, alpha] = image.pixels[at];
        for (const int beside :
             {x > 0 ? at - 1 : at, x + 1 < width ? at + 1 : at, at - width, at + width}) {
            if (beside < 0 || beside >= width * height || has_colour[beside]) continue;
            has_colour[beside] = true;
            image.pixels[beside] = {red, green, blue, 0};
            queue.push_back(beside);
        }
    }
}

Result<PropModel> finished_model(TriangleModel model) {
    if (!model.finish())
        return fail("a model's vertices must be numbers within {:.0f} of the origin",
                    model_limits::reach);
    return TriangleModel::handle(std::make_shared<const TriangleModel>(std::move(model)));
}

}  // namespace talus
