// Evaluates a field that varies with height, a layer of a node at a time. Whatever it needs that
// is the same at every height comes from a FieldProgram, once for each column.
#pragma once

#include <absl/functional/function_ref.h>

#include "generate/fields/field_graph.hpp"
#include "generate/noise.hpp"

namespace talus {

/// Safe on any thread. The graph must outlast it.
class DensityProgram {
public:
    DensityProgram(const FieldGraph& graph, FieldId density);

    /// The two-dimensional fields that it reads.
    [[nodiscard]] const std::vector<FieldId>& inputs() const { return inputs_; }
    /// In arithmetic operations for each cell.
    [[nodiscard]] int cost() const;

    /// Visits the density in each of some layers, from the one whose first cell's middle is
    /// `origin`. Each layer is worked out only for its range of columns. `inputs` are in the order
    /// of `inputs()`.
    void run(std::span<const NoiseTile> inputs, BlockPos origin, int lod,
             std::span<const Range> columns,
             absl::FunctionRef<void(int layer, const NoiseTile& density)> visit) const;

private:
    const FieldGraph* graph_;
    FieldId density_;
    std::vector<FieldId> inputs_, noises_, steps_;
    std::vector<int> place_of_;  ///< By field: its index in whichever of those holds it.
};

}  // namespace talus
