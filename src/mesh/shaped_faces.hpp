#pragma once

#include <vector>

#include "mesh/face_masks.hpp"

namespace talus {

/// The faces of blocks that are not cubes. They are few and never merge, so this goes a cell at a
/// time, and sections that have none never come here.
class ShapedFaces {
public:
    /// Also tells the masks which of these blocks shade cubes, and which faces of sources they
    /// hide.
    void find(const CellGrid& grid, FaceMasks& masks);
    void clear();

    /// Appends those of one quad_group, cell by cell.
    Quad* append(int group, Quad* out) const { return std::ranges::copy(groups_[group], out).out; }
    [[nodiscard]] std::size_t count(int group) const { return groups_[group].size(); }
    /// Around the cells that have any.
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] bool has_liquid() const { return has_liquid_; }

private:
    [[nodiscard]] Form form_at(BlockPos cell) const {
        return grid_->kinds().forms[grid_->at(cell)];
    }
    [[nodiscard]] bool is_opaque(BlockPos cell) const;
    [[nodiscard]] bool is_filled(BlockPos cell, BlockPos octant) const;
    [[nodiscard]] int depth_at(BlockPos cell) const;

    void add(int first_group, BlockPos cell, int part, int facing);
    void add_octant_layer(BlockPos cell, int facing, int layer);
    void add_torch(BlockPos cell);
    void add_flow(BlockPos cell);
    void cover_sources(BlockPos flow, FaceMasks& masks);
    void visit(BlockPos cell, FaceMasks& masks);

    const CellGrid* grid_ = nullptr;
    Box own_cells_, bounds_;
    bool has_liquid_ = false;
    std::array<std::vector<Quad>, quad_group::plants> groups_;
};

}  // namespace talus
