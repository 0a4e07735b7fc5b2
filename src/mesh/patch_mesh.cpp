#include "mesh/patch_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace talus {
namespace {

PatchVertex patch_vertex(const GroundPatch::Point& point) {
    const auto steps = static_cast<std::uint32_t>(std::lround(
        (double{point.height} + PatchVertex::height_bias) * PatchVertex::steps_a_block));
    const float downhill = -127 / std::hypot(point.rise_east, 1.0F, point.rise_south);
    return {steps << 8 | static_cast<std::uint32_t>(std::lround(255 * point.open_sky)), point.cover,
            static_cast<std::int8_t>(std::lround(point.rise_east * downhill)),
            static_cast<std::int8_t>(std::lround(point.rise_south * downhill))};
}

ColumnMesh::Entry mesh_patch(const GroundPatch& patch, int lod) {
    const auto [lowest, highest] =
        std::ranges::minmax(patch.points, {}, &GroundPatch::Point::height);
    const int bottom = static_cast<int>(std::floor(lowest.height)) >> lod;
    const int top = (static_cast<int>(std::floor(highest.height)) >> lod) + 1;
    // A section lower, so that the skirts reach under any dip in a neighbour of another LOD.
    const int y = (bottom >> section_shift) - 1;
    SectionMesh mesh;
    mesh.bounds =
        moved({{0, bottom, 0}, {section_size, top, section_size}}, {0, -y * section_size, 0});
    mesh.patch.reserve(patch.points.size());
    for (const GroundPatch::Point& point : patch.points) mesh.patch.push_back(patch_vertex(point));
    return {y, std::make_shared<const SectionMesh>(std::move(mesh))};
}

Quad standing_on(const GroundPatch& patch, Quad plant, int section_y) {
    const BlockPos cell = plant.cell();
    const std::array<float, 4> corners = patch.corners_of(cell.x, cell.z);
    // The middle of a cell lies on the edge between its two triangles.
    const float gap =
        (corners[1] + corners[2]) / 2 - static_cast<float>(section_y * section_size + cell.y);
    const int sixteenths = std::clamp(static_cast<int>(16 * gap) - 1, 0, 31);
    Quad lifted(cell, 1 + sixteenths, 1, plant.facing(), plant.block());
    lifted.set_shade(static_cast<std::uint32_t>(plant.first_shade()), plant.has_shade_per_face());
    return lifted;
}

SectionMesh without_filler(const GroundPatch& patch, const ColumnMesh::Entry& entry) {
    SectionMesh mesh = *entry.mesh;
    mesh.quads.clear();
    for (int group = 0; group < quad_group::count; ++group) {
        for (const Quad quad : entry.mesh->groups(group, group + 1)) {
            if (quad.block() == patch.filler) continue;
            mesh.quads.push_back(group == quad_group::plants ? standing_on(patch, quad, entry.y)
                                                             : quad);
        }
        mesh.starts[group + 1] = static_cast<std::uint32_t>(mesh.quads.size());
    }
    mesh.quads.shrink_to_fit();
    if (!mesh.groups(quad_group::plants, quad_group::skirts).empty()) mesh.bounds.max.y += 2;
    return mesh;
}

}  // namespace

void lay_patch(const GroundPatch& patch, int lod, ColumnMesh& column) {
    std::vector<ColumnMesh::Entry> entries{mesh_patch(patch, lod)};
    for (const ColumnMesh::Entry& entry : column.sections) {
        SectionMesh mesh = without_filler(patch, entry);
        if (!mesh.quads.empty())
            entries.push_back({entry.y, std::make_shared<const SectionMesh>(std::move(mesh))});
    }
    std::ranges::sort(entries, {}, [](const ColumnMesh::Entry& entry) {
        return std::pair(entry.y, !entry.mesh->quads.empty());
    });
    column.sections = std::move(entries);
    column.bounds = {};
    for (const ColumnMesh::Entry& entry : column.sections)
        column.bounds =
            enclosing(column.bounds, moved(entry.mesh->bounds, {0, entry.y * section_size, 0}));
}

}  // namespace talus
