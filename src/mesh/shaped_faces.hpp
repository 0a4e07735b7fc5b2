#pragma once

#include <vector>

#include "blocks/baked_model.hpp"
#include "mesh/face_masks.hpp"

namespace talus {

/// Each part has a hash of its own. The pattern repeats in every section.
bool is_chosen(const BakedModel::Choice& choice, int part, BlockPos cell);

/// The faces of models and of flowing liquids. They never merge, so this goes a cell at a time, and
/// sections that have none never come here.
class ShapedFaces {
public:
    /// Once a section has this many faces of models, its other models are drawn as cubes.
    static constexpr std::size_t max_model_quads = std::size_t{1} << 20;
    /// Then each cell may still have a cube and a liquid.
    static constexpr std::size_t max_quads =
        max_model_quads + std::size_t{2} * cube_facings * section_volume;

    /// Also tells the masks which of these blocks shade cubes, and which faces of sources they
    /// hide.
    void find(const CellGrid& grid, FaceMasks& masks);
    void clear();

    /// Appends those of one quad_group, cell by cell.
    Quad* append(int group, Quad* out) const { return std::ranges::copy(groups_[group], out).out; }
    [[nodiscard]] std::size_t count(int group) const { return groups_[group].size(); }
    /// Around every face.
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// Whether a face is turned, so that it may be seen from where its group cannot.
    [[nodiscard]] bool has_turned_faces() const { return has_turned_faces_; }
    /// Whether its translucent faces must be sorted, among themselves or with translucent cubes.
    [[nodiscard]] bool needs_sorting() const;

private:
    [[nodiscard]] Form form_at(BlockPos cell) const { return kinds_->forms[grid_->at(cell)]; }
    /// What a block hides of whatever lies against one of its sides.
    [[nodiscard]] SideMask hidden_by(BlockId id, int side) const;
    /// In eighths.
    [[nodiscard]] int depth_at(BlockPos cell, BlockId liquid) const;
    [[nodiscard]] CornerHeights surface_of(BlockPos cell, BlockId liquid) const;

    void add_model(BlockPos cell, BlockId id, const BakedModel& model);
    void add_liquid(BlockPos cell, BlockId id);
    void hide_sources(BlockPos cell, BlockId liquid, FaceMasks& masks) const;
    void visit(BlockPos cell, BlockId id, FaceMasks& masks);

    const CellGrid* grid_ = nullptr;
    const BlockKinds* kinds_ = nullptr;
    Box own_cells_, bounds_;
    std::size_t model_quads_ = 0;
    BlockId liquid_ = air_id;  ///< The last that had a face.
    bool mixes_translucents_ = false, has_turned_faces_ = false;
    std::array<std::vector<Quad>, quad_group::plants> groups_;
};

}  // namespace talus
