#include "models/block_models.hpp"

#include <map>

#include "blocks/face_look.hpp"
#include "blocks/icon.hpp"
#include "core/error.hpp"
#include "models/model_parts.hpp"

namespace talus {
namespace {

/// A plain plant is two crossed quads, where its icon has one.
std::vector<BakedFace> faces_of_block_model(const BlockType& type) {
    std::vector<BakedFace> faces = faces_of_state(type);
    if (type.model || type.kind != BlockKind::plant) return faces;
    faces.push_back(faces.front());
    for (Vec3<float>& corner : faces[0].corners) corner.z = corner.x;
    for (Vec3<float>& corner : faces[1].corners) corner.z = 1 - corner.x;
    return faces;
}

TriangleModel::Material block_material(TriangleModel& model, const TextureSet& textures,
                                       const BlockType& type, const FaceLook& look) {
    const auto add_image = [&](int texture) {
        if (texture == no_texture) return TriangleModel::no_image;
        Image image = tinted_frame(textures[texture], 0, no_tint, textures[texture].side());
        if (texture == look.mask) {
            for (Colour& texel : image.pixels) {
                const auto strength =
                    static_cast<std::uint8_t>(255 * std::sqrt(mask_strength(texel)));
                texel = {strength, strength, strength};
            }
        }
        bleed_into_holes(image);
        model.images.push_back(std::make_shared<const Image>(std::move(image)));
        return static_cast<std::int32_t>(model.images.size()) - 1;
    };
    TriangleModel::Material material{.image = add_image(look.texture),
                                     .glow_image = add_image(look.mask),
                                     .flags = TriangleModel::glows_as_coloured,
                                     .sampler = {.nearest = true},
                                     .glow_sampler = {.nearest = true}};
    material.glow.fill(full_model_glow[0] * static_cast<float>(look.glow) / full_light);
    if (type.style == BlockStyle::translucent) {
        material.flags |= TriangleModel::blended;
    } else if (type.style != BlockStyle::opaque) {
        material.flags |= TriangleModel::masked;
        if (!type.model) material.flags |= TriangleModel::two_sided;
    }
    return material;
}

}  // namespace

Result<PropModel> model_of_block(const BlockRegistry& blocks, BlockId id) {
    const BlockType& type = blocks.type(id);
    const FaceLooks looks(blocks.textures());
    const bool is_masked = looks.is_masked(type);
    TriangleModel model;
    std::map<int, std::size_t> surfaces;  // by texture
    for (const BakedFace& face : faces_of_block_model(type)) {
        const FaceLook look = looks.of(type, is_masked, face.texture, face.tint);
        const auto [surface, is_new] = surfaces.try_emplace(face.texture, model.surfaces.size());
        if (is_new)
            model.surfaces.push_back({block_material(model, blocks.textures(), type, look), {}});
        std::array<Vec3d, 4> corners;
        for (std::size_t i = 0; i < 4; ++i)
            corners[i] = vec3_cast<double>(face.corners[i]) - Vec3d{0.5, 0, 0.5};
        add_model_quad(model, surface->second, corners, face.uvs, look.colour);
    }
    if (model.vertices.empty())
        return fail("{} has nothing to draw, so it makes no model", type.name);
    return finished_model(std::move(model));
}

}  // namespace talus
