#include "mesh/column_mesh.hpp"

#include <algorithm>
#include <bit>

#include "core/per_thread.hpp"
#include "mesh/mesher.hpp"

namespace talus {
namespace {

/// Wherever this column or a neighbour varies, and one section lower, so that the skirts reach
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

Neighbourhood sections_around(const ColumnNeighbourhood& columns, int y) {
    Neighbourhood around;
    for (int i = 0; i < 27; ++i) around.sections[i] = &columns[i % 9]->section(y + i / 9 - 1);
    return around;
}

/// A section whose light or blocks may have changed.
struct Pending {
    ColumnMesh::Entry* entry;
    Range layers;

    [[nodiscard]] Box lit_cells() const {
        return layers.empty() ? Box{} : LightGrid::cells_for(entry->y, layers);
    }
};

/// Sections close enough together to be lit at once. An entry that still has its mesh keeps it if
/// its light is as it was.
void light_and_mesh(const Surroundings& around, const BlockKinds& kinds,
                    std::span<const Pending> batch) {
    Box cells;
    for (const Pending& section : batch) cells = enclosing(cells, section.lit_cells());
    Lighter& lighter = Lighter::for_this_thread();
    if (!cells.empty()) lighter.light(around, {cells.min.y, cells.max.y});

    LightGrid* const light = &per_thread<LightGrid>();
    for (const Pending& section : batch) {
        ColumnMesh::Entry& entry = *section.entry;
        const std::uint64_t digest =
            section.layers.empty() ? 0 : lighter.digest(section.lit_cells());
        if (std::exchange(entry.light, digest) == digest && entry.mesh) continue;
        light->assign(lighter, entry.y, digest == 0 ? Range{} : section.layers);
        SectionMesh mesh =
            Mesher::for_this_thread().mesh(sections_around(around.cells, entry.y), kinds, *light);
        entry.mesh =
            mesh.quads.empty() ? nullptr : std::make_shared<const SectionMesh>(std::move(mesh));
    }
}

std::vector<ColumnMesh::Occluder> find_occluders(const ColumnMesh& column) {
    std::vector<ColumnMesh::Occluder> occluders;
    for (int tile = 0; tile < tile_count; ++tile) {
        for (const auto& [y, mesh, light] : column.sections) {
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

std::size_t ColumnMesh::translucent_quads() const {
    std::size_t total = 0;
    for (const Entry& entry : sections)
        total += entry.mesh->groups(quad_group::translucent, quad_group::plants).size();
    return total;
}

std::size_t ColumnMesh::bytes() const {
    return sizeof(ColumnMesh) + sections.size() * (sizeof(Entry) + sizeof(SectionMesh)) +
           occluders.size() * sizeof(Occluder) + payload_bytes();
}

ColumnMesh mesh_column(const Surroundings& around, const BlockKinds& kinds,
                       const ColumnMesh* previous, Staleness stale) {
    ColumnMesh column;
    column.meshed = sections_to_mesh(around.cells);
    std::vector<ColumnMesh::Entry> entries;
    entries.reserve(column.meshed.size());
    std::vector<Pending> pending;
    for (int y = column.meshed.begin; y < column.meshed.end; ++y) {
        if (previous == nullptr || stale.blocks.contains(y) || !previous->meshed.contains(y)) {
            if (around.cells[own_column]->section(y).is_all(air_id)) continue;
            entries.push_back({y, nullptr});
        } else {
            const auto kept =
                std::ranges::lower_bound(previous->sections, y, {}, &ColumnMesh::Entry::y);
            if (kept == previous->sections.end() || kept->y != y) continue;
            entries.push_back(*kept);
            if (!stale.light.contains(y)) continue;
        }
        pending.push_back(
            {&entries.back(), layers_with_faces(sections_around(around.cells, y), kinds)});
    }
    for (auto first = pending.begin(); first != pending.end();) {
        const int end_y = first->entry->y + Lighter::max_height / section_size;
        const auto last = std::find_if(first, pending.end(),
                                       [&](const Pending& next) { return next.entry->y >= end_y; });
        light_and_mesh(around, kinds, {first, last});
        first = last;
    }

    for (ColumnMesh::Entry& entry : entries) {
        if (!entry.mesh) continue;
        column.bounds =
            enclosing(column.bounds, moved(entry.mesh->bounds, {0, entry.y * section_size, 0}));
        column.sections.push_back(std::move(entry));
    }
    column.occluders = find_occluders(column);
    return column;
}

}  // namespace talus
