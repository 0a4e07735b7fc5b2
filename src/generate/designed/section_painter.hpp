// Turns a node's plan into cells, a section at a time.
#pragma once

#include "generate/designed/node_plan.hpp"

namespace talus {

class SectionPainter {
public:
    SectionPainter(const LandDesign& design, const NodePlan& plan)
        : design_(design), plan_(plan), lod_(plan.key.lod) {}

    [[nodiscard]] Section paint(int section_y);

private:
    /// With a layer under the section and one over it, so that a cell knows its floor and its roof.
    static constexpr int slab_layers = section_size + 2;
    template <class T>
    using Slab = std::array<PerColumn<T>, slab_layers>;

    [[nodiscard]] BlockId& at(int column, int y) { return cells_[y - layers_.begin][column]; }
    [[nodiscard]] bool is_solid(BlockId id) const {
        return design_.firmness[id] == Firmness::solid;
    }
    /// The place in a column's strata of a cell's middle.
    [[nodiscard]] int band(const ColumnPlan& own, int y) const {
        return y * (1 << lod_) + (1 << lod_ >> 1) + own.band_offset;
    }

    void lay_ground();
    void lay_skin(int column);
    void scatter_ores(int section_y);
    void apply(const VolumePlan& volume);
    /// Marks the cells of some layers that are in a volume.
    void find_inside(const VolumePlan& volume, Range layers);
    void apply_to_cell(const VolumePlan& volume, int column, int y);
    void finish_cell(const VolumePlan& volume, int column, int y);
    template <class Visit>
    void for_each_inside(Range layers, Visit visit);
    void lay_growth(int column);
    void draw(const PlacedStamp& placed);

    const LandDesign& design_;
    const NodePlan& plan_;
    int lod_;
    Range layers_, own_layers_;
    Slab<BlockId> cells_;
    Slab<std::uint8_t> inside_;
    DenseSection packed_;
};

}  // namespace talus
