#include "mesh/column_mesh.hpp"

#include <algorithm>
#include <bit>

#include "mesh/mesher.hpp"

namespace talus {
namespace {

/// Wherever this column or a neighbour varies, and one section lower, so that the walls reach
/// under any dip in a finer neighbour.
Range sections_to_mesh(const ColumnNeighbourhood& around) {
    const Column& own = *around[own_column];
    if (own.runs().empty()) return {};
    Range range = own.extent();
    if (own.below().is_all(air_id)) return range;
    for (const Column* column : around) {
        if (!column->runs().empty()) range.begin = std::min(range.begin, column->extent().begin);
    }
    return {range.begin - 1, range.end};
}

std::shared_ptr<const SectionMesh> mesh_section(const ColumnNeighbourhood& around, int y,
                                                const BlockKinds& kinds) {
    if (around[own_column]->section(y).is_all(air_id)) return nullptr;
    Neighbourhood sections;
    for (int i = 0; i < 27; ++i) sections.sections[i] = &around[i % 9]->section(y + i / 9 - 1);
    SectionMesh mesh = Mesher::for_this_thread().mesh(sections, kinds);
    if (mesh.quads.empty()) return nullptr;
    return std::make_shared<const SectionMesh>(std::move(mesh));
}

std::vector<ColumnMesh::Occluder> find_occluders(const ColumnMesh& column) {
    std::vector<ColumnMesh::Occluder> occluders;
    for (int tile = 0; tile < tile_count; ++tile) {
        for (const auto& [y, mesh] : column.sections) {
            for (std::uint64_t layers = mesh->solid_layers[tile]; layers != 0;) {
                const int first = std::countr_zero(layers);
                const int end = first + std::countr_one(layers >> first);
                layers = layers >> end << end;
                const Range cells{y * section_size + first, y * section_size + end};
                if (!occluders.empty() && occluders.back().tile == tile &&
                    occluders.back().cells.end == cells.begin) {
                    occluders.back().cells.end = cells.end;
                } else {
                    occluders.push_back({tile, cells});
                }
            }
        }
    }
    occluders.shrink_to_fit();
    return occluders;
}

}  // namespace

std::size_t ColumnMesh::payload_bytes() const {
    std::size_t total = 0;
    for (const Entry& entry : sections) total += entry.mesh->payload_bytes();
    return total;
}

std::size_t ColumnMesh::bytes() const {
    return sizeof(ColumnMesh) + sections.size() * (sizeof(Entry) + sizeof(SectionMesh)) +
           occluders.size() * sizeof(Occluder) + payload_bytes();
}

ColumnMesh mesh_column(const ColumnNeighbourhood& around, const BlockKinds& kinds,
                       const ColumnMesh* previous, Range stale) {
    ColumnMesh column;
    column.meshed = sections_to_mesh(around);
    for (int y = column.meshed.begin; y < column.meshed.end; ++y) {
        std::shared_ptr<const SectionMesh> mesh;
        if (previous == nullptr || stale.contains(y) || !previous->meshed.contains(y)) {
            mesh = mesh_section(around, y, kinds);
        } else {
            const auto kept =
                std::ranges::lower_bound(previous->sections, y, {}, &ColumnMesh::Entry::y);
            if (kept != previous->sections.end() && kept->y == y) mesh = kept->mesh;
        }
        if (!mesh) continue;
        column.bounds = enclosing(column.bounds, moved(mesh->bounds, {0, y * section_size, 0}));
        column.sections.push_back({y, std::move(mesh)});
    }
    column.occluders = find_occluders(column);
    return column;
}

}  // namespace talus
