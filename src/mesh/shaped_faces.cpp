#include "mesh/shaped_faces.hpp"

#include <bit>
#include "mesh/parts.hpp"

namespace talus {

bool ShapedFaces::is_opaque(BlockPos cell) const {
    return grid_->kinds()[grid_->at(cell)] == BlockKind::opaque;
}

/// `octant` may lie in the next cell.
bool ShapedFaces::is_filled(BlockPos cell, BlockPos octant) const {
    cell = cell + (octant >> 1);
    const auto [x, y, z] = octant & 1;
    const Form form = form_at(cell);
    return form.type == Form::octants ? (form.detail >> (x + 2 * y + 4 * z) & 1) != 0
                                      : is_opaque(cell);
}

/// A liquid with more over it fills its cell, so that a fall has no gaps.
int ShapedFaces::depth_at(BlockPos cell) const {
    const Form form = form_at(cell);
    if (form.type != Form::liquid) return 0;
    return form_at(cell + normal_of(up)).type == Form::liquid ? Form::full_depth : form.detail;
}

void ShapedFaces::add(int first_group, BlockPos cell, int part, int facing) {
    groups_[first_group + facing].push_back(Quad::of_part(cell, part, facing, grid_->at(cell)));
    bounds_ = enclosing(bounds_, Box::spanning(cell, cell));
}

/// Covers the bare faces of four octants with the fewest rectangles.
void ShapedFaces::add_octant_layer(BlockPos cell, int facing, int layer) {
    const auto octant = [&](int quarter) {
        BlockPos at;
        at[axis_of(facing)] = layer;
        at[width_axis(facing)] = quarter & 1;
        at[height_axis(facing)] = quarter >> 1;
        return at;
    };
    unsigned bare = 0;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const BlockPos at = octant(quarter);
        if (is_filled(cell, at) && !is_filled(cell, at + normal_of(facing))) bare |= 1U << quarter;
    }
    for (const unsigned rectangle : {15U, 3U, 12U, 5U, 10U, 1U, 2U, 4U, 8U}) {
        if ((rectangle & ~bare) != 0) continue;
        bare &= ~rectangle;
        const Box halves = Box::spanning(octant(std::countr_zero(rectangle)),
                                         octant(31 - std::countl_zero(rectangle)));
        add(quad_group::opaque, cell, octant_part(halves), facing);
    }
}

void ShapedFaces::add_torch(BlockPos cell) {
    const int leaning = form_at(cell).detail;
    const TorchBoxes boxes = torch_boxes(leaning);
    for (int facing = 0; facing < cube_facings; ++facing) {
        const int axis = axis_of(facing);
        for (int index = 0; index < std::ssize(boxes); ++index) {
            // The texels just in front of the face.
            Box front = boxes[index];
            front.min[axis] = is_positive(facing) ? front.max[axis] : front.min[axis] - 1;
            front.max[axis] = front.min[axis] + 1;
            const bool is_flush = front.min[axis] < 0 || front.min[axis] == texels_a_side;
            if (is_flush && is_opaque(cell + normal_of(facing))) continue;
            if (std::ranges::none_of(boxes, [&](const Box& box) { return contains(box, front); }))
                add(quad_group::opaque, cell, torch_part(leaning, index), facing);
        }
    }
}

void ShapedFaces::add_flow(BlockPos cell) {
    has_liquid_ = true;
    const int depth = depth_at(cell);
    for (const Facing facing : {down, up}) {
        const BlockPos next = cell + normal_of(facing);
        const bool is_flush = facing == down || depth == Form::full_depth;
        if (form_at(next).type != Form::liquid && !(is_flush && is_opaque(next)))
            add(quad_group::translucent, cell, liquid_part(0, depth), facing);
    }
    for (const Facing facing : compass) {
        const BlockPos next = cell + normal_of(facing);
        if (const int lower = depth_at(next); lower < depth && !is_opaque(next))
            add(quad_group::translucent, cell, liquid_part(lower, depth), facing);
    }
}

/// A source shows only the strip of its face that stands above the flow beside it.
void ShapedFaces::cover_sources(BlockPos flow, FaceMasks& masks) {
    for (int facing = 0; facing < cube_facings; ++facing) {
        const BlockPos source = flow - normal_of(facing);
        if (!own_cells_.contains(source) || form_at(source).type != Form::liquid ||
            grid_->kinds()[grid_->at(source)] == BlockKind::shaped)
            continue;
        masks.hidden[facing][row_index(source.y, source.z)] |= 1U << source.x;
        if (axis_of(facing) == 1) continue;
        if (const int depth = depth_at(flow); depth < Form::full_depth)
            add(quad_group::translucent, source, liquid_part(depth, Form::full_depth), facing);
    }
}

void ShapedFaces::visit(BlockPos cell, FaceMasks& masks) {
    const bool is_own = own_cells_.contains(cell);
    const Form::Type type = form_at(cell).type;
    if (type == Form::octants) {
        // They hold the light of their brighter side, which must not be smoothed onto the other.
        const std::uint64_t bit = std::uint64_t{1} << (cell.x + 1);
        masks.unlit.at(cell.y, cell.z) |= bit;
        masks.shading.at(cell.y, cell.z) |= bit;
        for (int facing = 0; is_own && facing < cube_facings; ++facing) {
            for (const int layer : {0, 1}) add_octant_layer(cell, facing, layer);
        }
    } else if (type == Form::liquid) {
        cover_sources(cell, masks);
        if (is_own) add_flow(cell);
    } else if (is_own) {
        add_torch(cell);
    }
}

void ShapedFaces::clear() {
    for (std::vector<Quad>& group : groups_) group.clear();
    bounds_ = {};
    has_liquid_ = false;
}

void ShapedFaces::find(const CellGrid& grid, FaceMasks& masks) {
    grid_ = &grid;
    own_cells_ = {{0, grid.layers().begin, 0}, {section_size, grid.layers().end, section_size}};
    for_each_cell(grown(own_cells_, 1), [&](BlockPos cell) {
        if (grid.kinds()[grid.at(cell)] == BlockKind::shaped) visit(cell, masks);
    });
}

}  // namespace talus
