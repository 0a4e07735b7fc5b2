// Models placed by rule. Each plot of a grid has at most one, decided from the fields at LOD 0
// alone, so every node that it reaches finds the same one, and draws its part.
#pragma once

#include "generate/recipes/land_design.hpp"

namespace talus {

struct PlacedStamp {
    const Stamp* stamp;
    BlockPos foot;  ///< The block over the ground.
    int quarter_turns;
    BlockId plain, shaded;  ///< The one becomes the other.

    /// The cell that holds its foot, which rests on the ground as that LOD has rounded it.
    [[nodiscard]] BlockPos foot_cell(int lod) const;
};

/// Adds the points that `slope` needs beside each of some places.
Stencil add_stencil(Points& points);

class Scatter {
public:
    static constexpr int batch = max_points / 3;

    struct Canopy {
        BlockId crown;
        int height;
    };

    Scatter(const LandDesign& design, std::size_t index, const Rivers* rivers);

    /// Appends those that reach into a box, in an order that is the same for all boxes.
    void find(const Box& box, std::vector<PlacedStamp>& found) const;
    /// What stands for them in a cell that is too coarse for their shapes.
    [[nodiscard]] std::optional<Canopy> canopy(const FieldValues& values, int point, BlockPos place,
                                               int lod) const;
    [[nodiscard]] const ScatterDesign& design() const { return design_; }

private:
    void pass_gate(const Points& places, Points& passed, std::vector<PlacedStamp>& found) const;
    void place(Points& places, std::vector<PlacedStamp>& found) const;

    const ScatterDesign& design_;
    std::uint32_t seed_;
    FieldProgram gate_, sites_;
    int reach_ = 0;
};

}  // namespace talus
