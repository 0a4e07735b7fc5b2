#include "scene/effects/block_faces.hpp"

#include "mesh/shading.hpp"
#include "mesh/shaped_faces.hpp"

namespace talus {
namespace {

BakedFace whole_side_of(const BlockType& type, Facing side) {
    BakedFace face{.facing = side, .touches = whole_side, .cull = side};
    for (std::size_t corner = 0; corner < 4; ++corner) {
        Vec3d point;
        point[axis_of(side)] = is_positive(side) ? 1 : 0;
        point[width_axis(side)] = corner == 1 || corner == 2 ? 1 : 0;
        point[height_axis(side)] = corner >= 2 ? 1 : 0;
        const auto [u, v] = oriented_uv(cube_uv(side, point), type.orientations[side]);
        face.corners[corner] = vec3_cast<float>(point);
        face.uvs[corner] = {static_cast<float>(u), static_cast<float>(v)};
    }
    if (dot(area_vector(face.corners), to_vec3d(normal_of(side))) < 0) {
        std::swap(face.corners[1], face.corners[3]);
        std::swap(face.uvs[1], face.uvs[3]);
    }
    return face;
}

/// One side of one of a plant's crossed quads, where `terrain.vert` puts them.
BakedFace plant_side(bool is_other_diagonal, bool is_back) {
    const float first = is_other_diagonal ? 0.1F : 0.9F, last = 1 - first;
    BakedFace face{
        .corners = {{{0.1F, 0, first}, {0.9F, 0, last}, {0.9F, 1, last}, {0.1F, 1, first}}},
        .uvs = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
        .facing = south};
    if (is_back) {
        std::swap(face.corners[1], face.corners[3]);
        std::swap(face.uvs[1], face.uvs[3]);
    }
    return face;
}

bool is_hidden_by_neighbour(const BakedFace& face, BlockPos cell, BlockCursor& blocks) {
    const BlockPos beyond = cell + normal_of(face.cull);
    return face.touches != 0 &&
           (blocks.type(beyond).kind == BlockKind::opaque ||
            (!blocks.type(cell).model && blocks.id(beyond) == blocks.id(cell)));
}

}  // namespace

std::vector<CoveredFace> faces_to_cover(BlockCursor& blocks, BlockPos cell) {
    const BlockId id = blocks.id(cell);
    const BlockType& type = blocks.type(cell);
    std::vector<CoveredFace> faces;
    if (type.kind == BlockKind::empty || type.liquid) return faces;
    const bool is_plant = type.style == BlockStyle::plant;
    const bool has_holes = is_plant || type.style == BlockStyle::cutout;
    const auto add = [&](const BakedFace& face, int number) {
        if (is_hidden_by_neighbour(face, cell, blocks)) return;
        CoveredFace& covered = faces.emplace_back(
            CoveredFace{cell, id, face.facing, type.style == BlockStyle::translucent, {}});
        const Vec3<float> normal = vec3_cast<float>(normalised(area_vector(face.corners)));
        for (std::size_t corner = 0; corner < 4; ++corner) {
            covered.corners[corner] = {.position = face.corners[corner],
                                       .normal = normal,
                                       .place = {},
                                       .block_uv = face.uvs[corner],
                                       .block = id,
                                       .mask_face = has_holes ? number : DecalVertex::no_mask,
                                       .lift = is_plant || type.sways ? 0.1F : 0};
        }
    };
    if (type.model) {
        int part = 0;
        for (const BakedModel::Choice& choice : type.model->choices) {
            part += int{choice.hashes.begin == 0};
            if (!is_chosen(choice, part, cell & section_mask)) continue;
            for (int index = choice.faces.begin; index < choice.faces.end; ++index)
                add(type.model->faces[index], cube_facings + index);
        }
    } else if (is_plant) {
        for (int side = 0; side < 4; ++side) add(plant_side(side >= 2, side % 2 == 1), south);
    } else {
        for (int side = 0; side < cube_facings; ++side)
            add(whole_side_of(type, static_cast<Facing>(side)), side);
    }
    return faces;
}

std::array<std::uint8_t, 4> shades_in(Light light) {
    const auto shade = [](int level, int floor) {
        return static_cast<std::uint8_t>(16 * level + floor);
    };
    return {shade(light.sky, 15), shade(light.red, 0), shade(light.green, 0), shade(light.blue, 0)};
}

void light_covered_face(CoveredFace& face, BlockCursor& blocks, LightProbes& probes) {
    const BlockType& type = blocks.type(face.cell);
    const bool looks_out = !type.model ? type.style != BlockStyle::plant : type.form.is_dense;
    const BlockPos ahead = face.cell + normal_of(face.facing);
    const bool is_open_ahead = (blocks.optics(ahead) & Optics::blocks) == 0;
    const BlockPos front = looks_out && is_open_ahead ? ahead : face.cell;
    const Light own = blocks.light(probes, front).value_or(Light{});

    // The corners of the cell's whole side, from the four cells that meet in front of each.
    const int across = width_axis(face.facing), along = height_axis(face.facing);
    std::array<std::array<double, 4>, 4> corners{};
    for (std::size_t corner = 0; corner < 4; ++corner) {
        BlockPos u, v;
        u[across] = (corner & 1) != 0 ? 1 : -1;
        v[along] = (corner & 2) != 0 ? 1 : -1;
        const auto first = blocks.light(probes, front + u),
                   second = blocks.light(probes, front + v);
        const auto third = first || second ? blocks.light(probes, front + u + v) : std::nullopt;
        const double open = corner_light[int{!first} + int{!second} + int{!third}] / 255.0;
        for (const Light light :
             {own, first.value_or(own), second.value_or(own), third.value_or(own)}) {
            const auto shades = shades_in(light);
            for (std::size_t channel = 0; channel < 4; ++channel)
                corners[corner][channel] += shades[channel] * open / 4;
        }
    }
    for (DecalVertex& vertex : face.corners) {
        const double u = std::clamp(vertex.position[across], 0.0F, 1.0F);
        const double v = std::clamp(vertex.position[along], 0.0F, 1.0F);
        for (std::size_t i = 0; i < 4; ++i) {
            vertex.shades[i] = static_cast<std::uint8_t>(
                std::lround(std::lerp(std::lerp(corners[0][i], corners[1][i], u),
                                      std::lerp(corners[2][i], corners[3][i], u), v)));
        }
    }
}

}  // namespace talus
