#include "mesh/shaped_faces.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "core/hash.hpp"

namespace talus {
namespace {

constexpr int first_group_of(BlockStyle style) {
    if (style == BlockStyle::opaque) return quad_group::opaque;
    return style == BlockStyle::translucent ? quad_group::translucent : quad_group::cutout;
}

}  // namespace

bool is_chosen(const BakedModel::Choice& choice, int part, BlockPos cell) {
    if (choice.hashes.size() == choice.total) return true;
    const std::uint32_t hash =
        hash_position(static_cast<std::uint32_t>(part) << 8, cell.x, cell.y, cell.z);
    return choice.hashes.contains(
        static_cast<int>(hash % static_cast<std::uint32_t>(choice.total)));
}

SideMask ShapedFaces::hidden_by(BlockId id, int side) const {
    const BlockKind kind = (*kinds_)[id];
    if (kind != BlockKind::shaped) return kind == BlockKind::opaque ? whole_side : 0;
    const BakedModel* model = kinds_->models[id];
    return model != nullptr && model->style == BlockStyle::opaque ? model->covers[side] : 0;
}

void ShapedFaces::add_model(BlockPos cell, BlockId id, const BakedModel& model) {
    std::array<SideMask, cube_facings> open{};
    for (int side = 0; side < cube_facings; ++side) {
        const BlockId next = grid_->at(cell + normal_of(side));
        open[side] = ~hidden_by(next, opposite(side));
        // Panes of glass that meet hide each other's ends, as cubes of it do.
        if (model.style != BlockStyle::translucent) continue;
        if (const BakedModel* other = kinds_->models[next];
            other != nullptr && other->style == model.style)
            open[side] = ~other->covers[opposite(side)];
    }
    std::vector<Quad>* const groups = &groups_[first_group_of(model.style)];
    mixes_translucents_ |= model.style == BlockStyle::translucent;
    bounds_ = enclosing(bounds_, grown(Box::spanning(cell, cell), int{model.overhangs}));
    if (model_quads_ + model.faces.size() > max_model_quads) [[unlikely]] {
        for (int side = 0; side < cube_facings; ++side) {
            if (open[side] != 0) groups[side].emplace_back(cell, 1, 1, side, id);
        }
        return;
    }
    int part = 0;
    for (const BakedModel::Choice& choice : model.choices) {
        part += int{choice.hashes.begin == 0};
        if (!is_chosen(choice, part, cell)) continue;
        for (int index = choice.faces.begin; index < choice.faces.end; ++index) {
            const BakedFace& face = model.faces[index];
            if (face.touches != 0 && (face.touches & open[face.cull]) == 0) continue;
            groups[face.facing].push_back(Quad::of_part(cell, index, face.facing, id));
            has_turned_faces_ |= !face.is_aligned;
            ++model_quads_;
        }
    }
}

/// A liquid with more over it fills its cell, so that a fall has no gaps.
int ShapedFaces::depth_at(BlockPos cell, BlockId liquid) const {
    const Form form = form_at(cell);
    if (form.liquid != liquid) return 0;
    return form_at(cell + normal_of(up)).liquid == liquid ? Form::full_depth : form.depth;
}

/// A corner is as high as the deepest of the four cells around it. So the surface has no steps, and
/// a source stays a whole cube, whose faces merge.
CornerHeights ShapedFaces::surface_of(BlockPos cell, BlockId liquid) const {
    CornerHeights heights{};
    for (int dz = -1; dz <= 1; ++dz) {
        for (int dx = -1; dx <= 1; ++dx) {
            const int depth = depth_at(cell + BlockPos{dx, 0, dz}, liquid);
            for (int corner = 0; corner < 4; ++corner) {
                if (dx != 1 - 2 * (corner & 1) && dz != 1 - (corner & 2))
                    heights[corner] = std::max(heights[corner], depth);
            }
        }
    }
    return heights;
}

void ShapedFaces::add_liquid(BlockPos cell, BlockId id) {
    const BlockId liquid = kinds_->forms[id].liquid;
    const BlockId drawn = kinds_->models[id] == nullptr ? id : liquid;
    std::optional<CornerHeights> heights;
    for (int side = 0; side < cube_facings; ++side) {
        const BlockId next = grid_->at(cell + normal_of(side));
        if (kinds_->forms[next].liquid == liquid) continue;
        const bool is_covered =
            (hidden_by(next, opposite(side)) | hidden_by(id, side)) == whole_side;
        if (is_covered && side != up) continue;
        if (!heights) heights = surface_of(cell, liquid);
        if (is_covered && std::ranges::min(*heights) == Form::full_depth) continue;
        groups_[quad_group::translucent + side].push_back(
            Quad::of_liquid(cell, *heights, side, drawn));
    }
    if (!heights) return;
    bounds_ = enclosing(bounds_, Box::spanning(cell, cell));
    mixes_translucents_ |= liquid_ != air_id && liquid_ != liquid;
    liquid_ = liquid;
}

void ShapedFaces::hide_sources(BlockPos cell, BlockId liquid, FaceMasks& masks) const {
    for (int facing = 0; facing < cube_facings; ++facing) {
        const BlockPos source = cell - normal_of(facing);
        if (own_cells_.contains(source) && form_at(source).liquid == liquid)
            masks.hidden[facing][row_index(source.y, source.z)] |= 1U << source.x;
    }
}

void ShapedFaces::visit(BlockPos cell, BlockId id, FaceMasks& masks) {
    const Form form = kinds_->forms[id];
    if (form.is_dense) {
        // It holds the light of its brighter side, which must not be smoothed onto the other.
        const std::uint64_t bit = std::uint64_t{1} << (cell.x + 1);
        masks.unlit.at(cell.y, cell.z) |= bit;
        masks.shading.at(cell.y, cell.z) |= bit;
    }
    if (form.liquid != air_id) hide_sources(cell, form.liquid, masks);
    if (!own_cells_.contains(cell)) return;
    if (const BakedModel* model = kinds_->models[id]) add_model(cell, id, *model);
    if (form.liquid != air_id) add_liquid(cell, id);
}

bool ShapedFaces::needs_sorting() const {
    const auto is_another = [&](BlockId id) {
        return (*kinds_)[id] == BlockKind::translucent && kinds_->forms[id].liquid != liquid_;
    };
    const std::vector<BlockId>& ids = grid_->see_through_ids();
    return mixes_translucents_ || (liquid_ != air_id && (ids.size() > CellGrid::max_listed_ids ||
                                                         std::ranges::any_of(ids, is_another)));
}

void ShapedFaces::clear() {
    for (std::vector<Quad>& group : groups_) group.clear();
    bounds_ = {};
    model_quads_ = 0;
    liquid_ = air_id;
    mixes_translucents_ = has_turned_faces_ = false;
}

void ShapedFaces::find(const CellGrid& grid, FaceMasks& masks) {
    grid_ = &grid;
    kinds_ = &grid.kinds();
    own_cells_ = {{0, grid.layers().begin, 0}, {section_size, grid.layers().end, section_size}};
    for (int y = own_cells_.min.y - 1; y <= own_cells_.max.y; ++y) {
        for (int z = -1; z <= section_size; ++z) {
            const BlockId* row = grid.row(y, z);
            for (std::uint64_t left = masks.shaped.at(y, z); left != 0; left &= left - 1) {
                const int x = std::countr_zero(left) - 1;
                visit({x, y, z}, row[x], masks);
            }
        }
    }
}

}  // namespace talus
