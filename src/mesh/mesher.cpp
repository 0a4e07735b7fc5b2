#include "mesh/mesher.hpp"

#include <algorithm>
#include <bit>

#include "core/per_thread.hpp"
#include "mesh/greedy.hpp"
#include "mesh/shading.hpp"
#include "mesh/shaped_faces.hpp"

namespace talus {
namespace {

/// Around the cells that have any face.
Box bounds_of(const FaceMasks& masks, Range layers) {
    const std::uint32_t see_through = masks.has_see_through ? ~0U : 0;
    const auto& hidden = masks.hidden;
    std::array<std::uint32_t, section_size> by_z{};
    Range heights;
    for (int y = layers.begin; y < layers.end; ++y) {
        std::uint32_t any = 0;
        for (int z = 0, row = row_index(y, 0); z < section_size; ++z, ++row) {
            const std::uint32_t cubes =
                masks.opaque[row] | ((masks.cutout[row] | masks.translucent[row]) & see_through);
            const std::uint32_t buried = hidden[0][row] & hidden[1][row] & hidden[2][row] &
                                         hidden[3][row] & hidden[4][row] & hidden[5][row];
            const std::uint32_t seen = (cubes & ~buried) | (masks.plant[row] & see_through);
            by_z[z] |= seen;
            any |= seen;
        }
        if (any != 0) heights = enclosing(heights, {y, y + 1});
    }
    if (heights.empty()) return {};
    std::uint32_t xs = 0;
    std::uint32_t zs = 0;
    for (int z = 0; z < section_size; ++z) {
        xs |= by_z[z];
        zs |= std::uint32_t{by_z[z] != 0} << z;
    }
    return {
        {std::countr_zero(xs), heights.begin, std::countr_zero(zs)},
        {section_size - std::countl_zero(xs), heights.end, section_size - std::countl_zero(zs)}};
}

template <class RowBitsOf, class Visit>
void for_each_set_cell(const CellGrid& grid, RowBitsOf bits_of, Visit visit) {
    for (int y = grid.layers().begin; y < grid.layers().end; ++y) {
        for (int z = 0; z < section_size; ++z) {
            for (std::uint32_t left = bits_of(row_index(y, z)); left != 0; left &= left - 1) {
                const int x = std::countr_zero(left);
                visit(BlockPos{x, y, z}, grid.row(y, z)[x]);
            }
        }
    }
}

/// Hides the faces between two ids of one liquid, such as water in the tints of two biomes.
void join_liquids(const CellGrid& grid, FaceMasks& masks) {
    const auto& forms = grid.kinds().forms;
    const std::vector<BlockId>& ids = grid.see_through_ids();
    const auto is_variant = [&](BlockId id) {
        return grid.kinds()[id] == BlockKind::translucent && forms[id].liquid != air_id &&
               forms[id].liquid != id;
    };
    if (ids.size() <= CellGrid::max_listed_ids && std::ranges::none_of(ids, is_variant)) return;
    for (int facing = 0; facing < cube_facings; ++facing) {
        RowBits& hidden = masks.hidden[facing];
        for_each_set_cell(
            grid, [&](int row) { return masks.translucent[row] & ~hidden[row]; },
            [&](BlockPos cell, BlockId id) {
                const BlockId liquid = forms[id].liquid;
                if (liquid != air_id && forms[grid.at(cell + normal_of(facing))].liquid == liquid)
                    hidden[row_index(cell.y, cell.z)] |= 1U << cell.x;
            });
    }
}

}  // namespace

struct Mesher::Scratch {
    CellGrid grid;
    FaceMasks masks;
    MergeScratch merge;
    RowBits not_wall;
    ShapedFaces shaped;
    std::array<Quad, max_faces + ShapedFaces::max_quads> quads;
    ShadeTable shades;
};

// Not zeroed, so that the pages that only the worst land needs are never touched.
Mesher::Mesher() : scratch_(std::make_unique_for_overwrite<Scratch>()) {}
Mesher::~Mesher() = default;

Mesher& Mesher::for_this_thread() {
    return per_thread<Mesher>();
}

Quad* Mesher::add_plants(Quad* out) const {
    for_each_set_cell(
        scratch_->grid, [&](int row) { return scratch_->masks.plant[row]; },
        [&](BlockPos cell, BlockId id) {
            *out++ = Quad(cell, 1, 1, diagonal, id);
            *out++ = Quad(cell, 1, 1, other_diagonal, id);
        });
    return out;
}

bool Mesher::has_several_translucent_blocks() const {
    BlockId first = air_id;
    bool several = false;
    for_each_set_cell(
        scratch_->grid, [&](int row) { return several ? 0 : scratch_->masks.translucent[row]; },
        [&](BlockPos /*cell*/, BlockId id) {
            if (const BlockId liquid = scratch_->grid.kinds().forms[id].liquid; liquid != air_id)
                id = liquid;
            first = first == air_id ? id : first;
            several = several || id != first;
        });
    return several;
}

Quad* Mesher::add_single_faces(int facing, Quad* out) const {
    const FaceMasks& masks = scratch_->masks;
    for_each_set_cell(
        scratch_->grid,
        [&](int row) { return masks.translucent[row] & ~masks.hidden[facing][row]; },
        [&](BlockPos cell, BlockId id) { *out++ = Quad(cell, 1, 1, facing, id); });
    return out;
}

std::span<const Quad> Mesher::visible_quads(const Neighbourhood& around, const BlockKinds& kinds) {
    auto& [grid, masks, merge, not_wall, shaped, quads, shades] = *scratch_;
    starts_.fill(0);
    needs_sorting_ = false;
    shaped.clear();
    grid.gather(around, kinds);
    if (grid.layers().empty()) return {};
    build_face_masks(grid, masks);
    const auto is_translucent = [&](BlockId id) { return kinds[id] == BlockKind::translucent; };
    if (grid.see_through_ids().size() > CellGrid::max_listed_ids ||
        std::ranges::count_if(grid.see_through_ids(), is_translucent) > 1) {
        join_liquids(grid, masks);
        needs_sorting_ = has_several_translucent_blocks();
    }
    if (grid.may_have_shapes()) {
        shaped.find(grid, masks);
        needs_sorting_ |= shaped.needs_sorting();
    }

    Quad* out = quads.data();
    int group = quad_group::opaque;
    for (const RowBits* cells : {&masks.opaque, &masks.cutout, &masks.translucent}) {
        for (int facing = 0; facing < cube_facings; ++facing) {
            if (cells == &masks.opaque || masks.has_see_through) {
                out = cells == &masks.translucent && needs_sorting_
                          ? add_single_faces(facing, out)
                          : merge_faces(grid, masks, *cells, masks.hidden[facing], facing, merge,
                                        out);
            }
            out = shaped.append(group, out);
            starts_[++group] = static_cast<std::uint32_t>(out - quads.data());
        }
    }
    if (masks.has_see_through) out = add_plants(out);
    starts_[quad_group::skirts] = static_cast<std::uint32_t>(out - quads.data());
    return {quads.data(), out};
}

Quad* Mesher::add_skirt(Facing facing, Quad* out) {
    auto& [grid, masks, merge, not_wall, shaped, quads, shades] = *scratch_;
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

SectionMesh Mesher::mesh(const Neighbourhood& around, const BlockKinds& kinds,
                         const LightGrid& light) {
    SectionMesh mesh;
    visible_quads(around, kinds);
    mesh.bounds =
        enclosing(bounds_of(scratch_->masks, scratch_->grid.layers()), scratch_->shaped.bounds());
    mesh.has_parts = !scratch_->shaped.bounds().empty();
    mesh.has_turned_faces = scratch_->shaped.has_turned_faces();
    mesh.solid_layers = find_solid_layers();

    Quad* const quads = scratch_->quads.data();
    const auto quads_of = [&](int group) {
        return std::span(quads + starts_[group], quads + starts_[group + 1]);
    };
    ShadeTable& shades = scratch_->shades;
    shades.start(scratch_->masks, light);
    for (int group = quad_group::opaque; group < quad_group::plants; ++group) {
        const std::span<Quad> faces = quads_of(group);
        const std::size_t parts = scratch_->shaped.count(group);
        shades.shade_faces(faces.first(faces.size() - parts), group < quad_group::translucent);
        shades.shade_parts(faces.last(parts), scratch_->grid, group < quad_group::translucent);
    }
    shades.shade_plants(quads_of(quad_group::plants));

    int group = quad_group::skirts;
    for (const Facing facing : skirt_facings) {
        const Quad* end = add_skirt(facing, quads + starts_[group]);
        starts_[++group] = static_cast<std::uint32_t>(end - quads);
    }
    mesh.starts = starts_;
    mesh.quads.assign(quads, quads + starts_.back());
    mesh.needs_sorting = needs_sorting_;
    if (!mesh.quads.empty()) shades.copy_to(mesh);
    return mesh;
}

}  // namespace talus
