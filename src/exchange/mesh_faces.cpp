#include "exchange/mesh_faces.hpp"

#include "blocks/shapes.hpp"

namespace talus {
namespace {

/// Round a rectangle, as which end of its width and of its height each corner is at.
constexpr std::array<std::array<bool, 2>, 4> corner_ends{
    {{false, false}, {true, false}, {true, true}, {false, true}}};

}  // namespace

/// Textures lie as they do on screen: see `place_in_texture` in the shaders.
MeshFace to_mesh_face(const BareFace& face, const BlockType& type) {
    const int facing = face.facing;
    const bool is_mirrored = facing == east || facing == up || facing == north;
    const auto blocks = [](int texels) { return static_cast<float>(texels) / texels_a_side; };
    MeshFace made{static_cast<Block>(face.block), normal_of(facing), {}, {}};
    for (std::size_t i = 0; i < 4; ++i) {
        const auto [far_across, far_along] = corner_ends[is_mirrored ? 3 - i : i];
        const float across = blocks(far_across ? face.spans[0].end : face.spans[0].begin);
        const float along = blocks(far_along ? face.spans[1].end : face.spans[1].begin);
        made.corners[i][axis_of(facing)] = blocks(face.plane);
        made.corners[i][width_axis(facing)] = across;
        made.corners[i][height_axis(facing)] = along;
        auto& [u, v] = made.uvs[i];
        // Measured from the face's own first block, so that they stay small and precise.
        u = across - std::floor(blocks(face.spans[0].begin));
        v = along - std::floor(blocks(face.spans[1].begin));
        if (is_mirrored && facing != up) u = -u;
        if (facing != up) v = -v;
        if ((type.orientations[facing] & swaps_uv) != 0) std::swap(u, v);
    }
    return made;
}

std::array<MeshFace, 2> to_mesh_faces(const BarePlant& plant) {
    constexpr float reach = 0.4F;
    std::array<MeshFace, 2> faces{};
    float slant = 1;
    for (MeshFace& face : faces) {
        face.block = static_cast<Block>(plant.block);
        for (std::size_t i = 0; i < 4; ++i) {
            const auto [is_right, is_top] = corner_ends[i];
            const float spread = is_right ? reach : -reach;
            face.corners[i] = {static_cast<float>(plant.cell.x) + 0.5F + spread,
                               static_cast<float>(plant.cell.y + (is_top ? 1 : 0)),
                               static_cast<float>(plant.cell.z) + 0.5F + slant * spread};
            face.uvs[i] = {is_right ? 1.0F : 0.0F, is_top ? 0.0F : 1.0F};
        }
        slant = -slant;
    }
    return faces;
}

}  // namespace talus
