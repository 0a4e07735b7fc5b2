#include "mesh/mesher.hpp"

#include <algorithm>
#include <bit>

#include "mesh/greedy.hpp"
#include "mesh/shading.hpp"

namespace talus {
namespace {

/// Every face of every cell, and the four walls.
constexpr std::size_t max_faces = cube_facings * section_volume + 4 * section_area;

Box bounds_of(std::span<const Quad> quads) {
    Box bounds;
    for (const Quad quad : quads) bounds = enclosing(bounds, quad.cells());
    return bounds;
}

}  // namespace

struct Mesher::Scratch {
    CellGrid grid;
    FaceMasks masks;
    MergeScratch merge;
    RowBits not_wall;
    std::array<Quad, max_faces> quads;
    std::array<Shade, max_faces> shades;
};

// Not zeroed, so that the pages that only the worst land needs are never touched.
Mesher::Mesher() : scratch_(std::make_unique_for_overwrite<Scratch>()) {}
Mesher::~Mesher() = default;

Mesher& Mesher::for_this_thread() {
    thread_local Mesher mesher;
    return mesher;
}

Quad* Mesher::add_plants(Quad* out) const {
    const CellGrid& grid = scratch_->grid;
    for (int y = grid.layers().begin; y < grid.layers().end; ++y) {
        for (int z = 0; z < section_size; ++z) {
            for (auto left = scratch_->masks.plant[row_index(y, z)]; left != 0; left &= left - 1) {
                const int x = std::countr_zero(left);
                *out++ = Quad({x, y, z}, 1, 1, diagonal, grid.row(y, z)[x]);
                *out++ = Quad({x, y, z}, 1, 1, other_diagonal, grid.row(y, z)[x]);
            }
        }
    }
    return out;
}

std::span<const Quad> Mesher::visible_quads(const Neighbourhood& around, const BlockKinds& kinds) {
    auto& [grid, masks, merge, not_wall, quads, shades] = *scratch_;
    starts_.fill(0);
    grid.gather(around, kinds);
    if (grid.layers().empty()) return {};
    build_face_masks(grid, masks);

    Quad* out = quads.data();
    int group = quad_group::opaque;
    for (const RowBits* cells : {&masks.opaque, &masks.cutout, &masks.translucent}) {
        for (int facing = 0; facing < cube_facings; ++facing) {
            if (cells == &masks.opaque || masks.has_see_through) {
                out = merge_faces(grid, masks, *cells, masks.hidden[facing], facing, merge, out);
            }
            starts_[++group] = static_cast<std::uint32_t>(out - quads.data());
        }
    }
    if (masks.has_see_through) out = add_plants(out);
    starts_[quad_group::walls] = static_cast<std::uint32_t>(out - quads.data());
    return {quads.data(), out};
}

Quad* Mesher::add_wall(Facing facing, Quad* out) {
    auto& [grid, masks, merge, not_wall, quads, shades] = *scratch_;
    const int edge = is_positive(facing) ? section_mask : 0;
    const Range layers = grid.layers();
    if (layers.begin > 0 && grid.kinds()[grid.floor()] == BlockKind::opaque) {
        BlockPos cell;
        cell[axis_of(facing)] = edge;
        *out++ = Quad(cell, section_size, layers.begin, facing, grid.floor());
    }
    if (layers.empty()) return out;

    std::array<std::uint32_t, section_size> on_edge{};
    if (axis_of(facing) == 0) {
        on_edge.fill(1U << edge);
    } else {
        on_edge[edge] = ~0U;
    }
    for (int y = layers.begin; y < layers.end; ++y) {
        for (int z = 0; z < section_size; ++z) {
            not_wall[row_index(y, z)] = ~(masks.hidden[facing][row_index(y, z)] & on_edge[z]);
        }
    }
    return merge_faces(grid, masks, masks.opaque, not_wall, facing, merge, out);
}

std::array<std::uint32_t, tile_count> Mesher::find_solid_layers() const {
    const CellGrid& grid = scratch_->grid;
    std::array<std::uint32_t, tile_count> solid{};
    if (grid.kinds()[grid.floor()] == BlockKind::opaque) {
        solid.fill(static_cast<std::uint32_t>((std::uint64_t{1} << grid.layers().begin) - 1));
    }
    constexpr std::uint32_t tile_bits = (1U << tile_size) - 1;
    for (int y = grid.layers().begin; y < grid.layers().end; ++y) {
        for (int tile_z = 0; tile_z < tiles_across; ++tile_z) {
            std::uint32_t all = ~0U;
            for (int z = 0; z < tile_size; ++z) {
                all &= scratch_->masks.opaque[row_index(y, tile_z * tile_size + z)];
            }
            for (int tile_x = 0; tile_x < tiles_across; ++tile_x, all >>= tile_size) {
                solid[tile_z * tiles_across + tile_x] |=
                    std::uint32_t{(all & tile_bits) == tile_bits} << y;
            }
        }
    }
    return solid;
}

SectionMesh Mesher::mesh(const Neighbourhood& around, const BlockKinds& kinds) {
    SectionMesh mesh;
    mesh.bounds = bounds_of(visible_quads(around, kinds));
    mesh.solid_layers = find_solid_layers();

    Quad* const quads = scratch_->quads.data();
    Shade* const shades = scratch_->shades.data();
    shades[0] = unshaded;
    std::uint32_t shade_count = 1;
    for (int group = quad_group::opaque; group < quad_group::translucent; ++group) {
        shade_count =
            shade_quads(scratch_->masks, {quads + starts_[group], quads + starts_[group + 1]},
                        shades, shade_count);
    }

    int group = quad_group::walls;
    for (const Facing facing : wall_facings) {
        const Quad* end = add_wall(facing, quads + starts_[group]);
        starts_[++group] = static_cast<std::uint32_t>(end - quads);
    }
    mesh.starts = starts_;
    mesh.quads.assign(quads, quads + starts_.back());
    if (!mesh.quads.empty()) mesh.shades.assign(shades, shades + shade_count);
    return mesh;
}

}  // namespace talus
