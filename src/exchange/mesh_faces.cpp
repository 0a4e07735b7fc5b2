#include "exchange/mesh_faces.hpp"

#include <algorithm>

#include "blocks/model_baker.hpp"

namespace talus {
namespace {

BakedFace plant_face(int facing) {
    constexpr float reach = 0.4F;
    const float slant = facing == diagonal ? -reach : reach;
    return {.corners = {{{0.5F - reach, 0, 0.5F - slant},
                         {0.5F + reach, 0, 0.5F + slant},
                         {0.5F + reach, 1, 0.5F + slant},
                         {0.5F - reach, 1, 0.5F - slant}}},
            .uvs = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}}};
}

BakedFace liquid_face(Quad quad) {
    BakedFace face = cube_face(quad.side(), {{}, {1, 1, 1}}, 0);
    for (int i = 0; i < 4; ++i) {
        Vec3<float>& corner = face.corners[i];
        corner.y *=
            static_cast<float>(quad.liquid_height(corner.x > 0, corner.z > 0)) / Form::full_depth;
        face.uvs[i][1] = static_cast<float>(cube_uv(quad.side(), vec3_cast<double>(corner))[1]);
    }
    return face;
}

/// From the lowest corner of its cells.
BakedFace shape_of(const PlacedQuad& placed, const BlockType& type) {
    const Quad quad = placed.quad;
    if (quad.is_part() && type.model) return type.model->faces[quad.part()];
    const int side = std::min<int>(quad.side(), south);
    BakedFace face{};
    if (quad.is_part()) {
        face = liquid_face(quad);
    } else if (quad.facing() >= cube_facings) {
        face = plant_face(quad.facing());
    } else {
        face = cube_face(side, {{}, to_vec3d(placed.cells.max - placed.cells.min)},
                         type.orientations[side]);
    }
    face.texture = type.textures[side];
    face.tint = type.tints[side];
    return face;
}

std::array<Vec3<float>, 4> placed_corners(const BakedFace& face, const PlacedQuad& placed) {
    std::array<Vec3<float>, 4> corners = face.corners;
    for (Vec3<float>& corner : corners) corner = corner + vec3_cast<float>(placed.cells.min);
    return corners;
}

/// A mesh may outlive its model, from a pack's reloading until the next update.
bool is_outdated(Quad quad, const BlockType& type) {
    if (!quad.is_part()) return false;
    return type.model ? quad.part() >= std::ssize(type.model->faces) : !type.liquid;
}

}  // namespace

ExactFace exact_face(const PlacedQuad& placed, const BlockRegistry& blocks) {
    const BlockType& type = blocks.type(placed.quad.block());
    const auto block = static_cast<Block>(placed.quad.block());
    if (is_outdated(placed.quad, type)) return {.block = block};
    const BakedFace face = shape_of(placed, type);
    return {.block = block,
            .normal = vec3_cast<float>(normalised(area_vector(face.corners))),
            .corners = placed_corners(face, placed),
            .uvs = face.uvs,
            .texture = face.texture,
            .colour = face.texture == no_texture ? tinted(type.colour, face.tint) : face.tint,
            .two_sided = type.kind == BlockKind::plant};
}

void add_rectangles(const PlacedQuad& placed, const BlockRegistry& blocks,
                    std::vector<MeshFace>& faces) {
    const Quad quad = placed.quad;
    const BlockType& type = blocks.type(quad.block());
    const auto add = [&](const BakedFace& face) {
        faces.push_back({static_cast<Block>(quad.block()),
                         type.kind == BlockKind::plant ? BlockPos{} : normal_of(face.facing),
                         placed_corners(face, placed), face.uvs});
    };
    if (is_outdated(quad, type)) return;
    if (!quad.is_part() || !type.liquid) {
        if (const BakedFace face = shape_of(placed, type); face.is_aligned) add(face);
        return;
    }
    // A step is as high as the lowest corner of its slope, and has a riser where both corners of an
    // edge are higher.
    const auto lowest = [&](int side) {
        int eighths = Form::full_depth;
        for_each_cell({{}, {2, 1, 2}}, [&](BlockPos at) {
            if (axis_of(side) == 1 || (at[axis_of(side)] != 0) == is_positive(side))
                eighths = std::min(eighths, quad.liquid_height(at.x != 0, at.z != 0));
        });
        return double{1} * eighths / Form::full_depth;
    };
    const double step = lowest(quad.side());
    add(cube_face(quad.side(), {{}, {1, step, 1}}, 0));
    for (const Facing side : compass) {
        if (quad.side() != up || lowest(side) == step) continue;
        const Vec3d beside = to_vec3d(normal_of(side));
        add(cube_face(opposite(side),
                      {beside + Vec3d{0, step, 0}, beside + Vec3d{1, lowest(side), 1}}, 0));
    }
}

}  // namespace talus
