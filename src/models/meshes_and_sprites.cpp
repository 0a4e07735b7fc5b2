#include <numeric>

#include "core/error.hpp"
#include "core/facing.hpp"
#include "formats/gltf/rig.hpp"
#include "models/model_parts.hpp"

namespace talus {
namespace {

Status check_model_mesh(const ModelMesh& mesh) {
    const std::size_t corners = mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size();
    if (mesh.vertices.size() > model_limits::vertices || corners > 3 * model_limits::triangles) {
        return fail(ErrorCode::too_large, "a model may have up to {} vertices and {} triangles",
                    model_limits::vertices, model_limits::triangles);
    }
    if (corners == 0 || corners % 3 != 0)
        return fail("a mesh needs whole triangles, and has {} corners", corners);
    for (const std::uint32_t index : mesh.indices) {
        if (index >= mesh.vertices.size())
            return fail("a mesh uses vertex {}, and has only {}", index, mesh.vertices.size());
    }
    for (const ModelVertex& vertex : mesh.vertices) {
        if (!(length(vertex.position) <= model_limits::reach) ||
            !std::isfinite(length(vertex.normal)) ||
            !(std::hypot(vertex.u, vertex.v) <= model_limits::reach))
            return fail("vertex {} of a mesh must be numbers within {:.0f} of the origin",
                        &vertex - mesh.vertices.data(), model_limits::reach);
    }
    return mesh.image ? check_model_image(*mesh.image, model_limits::image_side) : Status();
}

/// Adds a wall for each run of opaque pixels that have a hole on one side.
void add_sprite_walls(TriangleModel& model, const Image& image, const Bounds& card, Facing facing) {
    const auto [width, height] = image.size;
    const auto is_opaque = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < image.size.width && y < image.size.height &&
               image.at(x, y).a >= 128;
    };
    const bool runs_down = axis_of(facing) == 0;
    const int lines = runs_down ? width : height, steps = runs_down ? height : width;
    const auto pixel_at = [&](int line, int step) {
        return runs_down ? std::pair(line, step) : std::pair(step, line);
    };
    const auto has_wall = [&](int line, int step) {
        const auto [x, y] = pixel_at(line, step);
        return is_opaque(x, y) && !is_opaque(x + normal_of(facing).x, y - normal_of(facing).y);
    };
    const double pixel = card.max.y / height;
    for (int line = 0; line < lines; ++line) {
        for (int step = 0; step < steps; ++step) {
            if (!has_wall(line, step)) continue;
            const auto [left, top] = pixel_at(line, step);
            while (has_wall(line, step + 1)) ++step;
            const auto [right, bottom] = pixel_at(line, step);
            const auto corners = corners_of_side(
                {{card.min.x + left * pixel, (height - bottom - 1) * pixel, card.min.z},
                 {card.min.x + (right + 1) * pixel, (height - top) * pixel, card.max.z}},
                facing);
            // A wall shows the middles of its pixels, so that it never samples the hole.
            std::array<std::array<float, 2>, 4> uvs;
            for (std::size_t i = 0; i < 4; ++i) {
                const double x = runs_down ? left + 0.5
                                           : std::clamp((corners[i].x - card.min.x) / pixel,
                                                        left + 0.01, right + 0.99);
                const double y =
                    runs_down ? std::clamp(height - corners[i].y / pixel, top + 0.01, bottom + 0.99)
                              : top + 0.5;
                uvs[i] = {static_cast<float>(x / width), static_cast<float>(y / height)};
            }
            add_model_quad(model, 0, corners, uvs);
        }
    }
}

}  // namespace

Result<PropModel> PropModel::from_mesh(const ModelMesh& mesh) {
    if (const Status sound = check_model_mesh(mesh); !sound) return fail(sound.error());
    TriangleModel model;
    model.vertices.reserve(mesh.vertices.size());
    for (const ModelVertex& vertex : mesh.vertices)
        model.vertices.push_back({as_floats(vertex.position),
                                  as_floats(normalised(vertex.normal)),
                                  {static_cast<float>(vertex.u), static_cast<float>(vertex.v)},
                                  vertex.colour});
    auto& [material, indices] = model.surfaces.emplace_back();
    indices = mesh.indices;
    if (indices.empty()) {
        indices.resize(mesh.vertices.size());
        std::iota(indices.begin(), indices.end(), 0U);
    }
    if (mesh.image) {
        model.images.push_back(std::make_shared<const Image>(*mesh.image));
        material.image = 0;
    }
    material.sampler.nearest = material.glow_sampler.nearest = mesh.pixelated;
    if (mesh.alpha == AlphaMode::mask) material.flags |= TriangleModel::masked;
    if (mesh.alpha == AlphaMode::blend) material.flags |= TriangleModel::blended;
    if (mesh.two_sided) material.flags |= TriangleModel::two_sided;
    if (mesh.glows) {
        material.flags |= TriangleModel::glows_as_coloured;
        material.glow = full_model_glow;
    }
    return finished_model(std::move(model));
}

Result<PropModel> PropModel::from_sprite(const Image& image, double thickness) {
    constexpr int largest_extruded = 512;
    if (!is_between(thickness, 0, 16))
        return fail("a sprite's thickness is {}, and must be from 0 to 16", thickness);
    if (const Status sound =
            check_model_image(image, thickness > 0 ? largest_extruded : model_limits::image_side);
        !sound)
        return fail(sound.error());
    const auto [width, height] = image.size;
    const double pixel = 1.0 / std::max(width, height);
    const Bounds card{{-width * pixel / 2, 0, -thickness / 2},
                      {width * pixel / 2, height * pixel, thickness / 2}};

    TriangleModel model;
    Image texture = image;
    bleed_into_holes(texture);
    model.images.push_back(std::make_shared<const Image>(std::move(texture)));
    constexpr TriangleModel::Sampler sampler{TriangleModel::Wrap::clamp, TriangleModel::Wrap::clamp,
                                             true};
    model.surfaces.push_back(
        {{.image = 0, .flags = TriangleModel::masked, .sampler = sampler, .glow_sampler = sampler},
         {}});
    add_model_quad(model, 0, corners_of_side(card, south), uvs_of_rectangle({1, 1}, 0, 0, 1, 1));
    add_model_quad(model, 0, corners_of_side(card, north), uvs_of_rectangle({1, 1}, 1, 0, -1, 1));
    for (const Facing facing : {west, east, down, up}) {
        if (thickness > 0) add_sprite_walls(model, image, card, facing);
    }
    return finished_model(std::move(model));
}

}  // namespace talus
