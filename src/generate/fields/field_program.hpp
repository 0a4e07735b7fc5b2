// Evaluates some fields of a graph for a batch of points, an operation at a time, as an array
// language does. Registers are reused once their last reader has run.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "generate/field.hpp"
#include "generate/fields/erosion.hpp"
#include "generate/fields/field_graph.hpp"

namespace talus {

class FieldProgram;
class Rivers;

constexpr int floor_divide(int value, int divisor) {
    return value / divisor - int{value % divisor < 0};
}

/// Where a batch holds the neighbours that `slope` is taken from.
struct Stencil {
    int count = 0;  ///< The first so many points are wanted. With 0, all are, and slopes are 0.
    int east = 0, south = 0;  ///< From the index of a point.
};

/// What a program's run has left.
class FieldValues {
public:
    /// Only for the fields that the program was made for.
    [[nodiscard]] Operand operator[](FieldId field) const;

private:
    friend FieldProgram;
    FieldValues(const FieldProgram& program, int count);
    [[nodiscard]] float* registers(int index) const {
        return reinterpret_cast<float*>(storage_.get() +
                                        static_cast<std::ptrdiff_t>(index) * stride_);
    }

    /// Registers start on cache lines, so that no vector lies across two.
    struct alignas(64) Line {
        std::array<float, 16> values;
    };

    const FieldProgram* program_;
    int stride_;
    std::unique_ptr<Line[]> storage_;  // NOLINT(modernize-avoid-c-arrays): left uninitialised
};

/// Safe on any thread. The graph and the rivers must outlast it.
class FieldProgram {
public:
    /// Those of the fields that are also `everywhere` are worked out at a stencil's neighbours too.
    FieldProgram(const FieldGraph& graph, const std::vector<FieldId>& fields,
                 const Rivers* rivers = nullptr, std::vector<FieldId> everywhere = {});

    /// Octaves that are too fine for the LOD are left out.
    [[nodiscard]] FieldValues run(const Points& points, Stencil stencil, int lod) const;

private:
    friend FieldValues;
    struct Instruction {
        FieldId field;
        bool is_everywhere;
        std::optional<Fractal> fractal = {};
        std::optional<Erosion> erosion = {};
    };
    class Run;

    const FieldGraph* graph_;
    const Rivers* rivers_;
    std::vector<Instruction> instructions_;
    std::vector<int> register_of_;  ///< By field. -1 for a constant.
    int registers_ = 0;
};

inline Operand FieldValues::operator[](FieldId field) const {
    const int index = program_->register_of_[field];
    return index < 0 ? Operand{nullptr, (*program_->graph_)[field].value}
                     : Operand{registers(index)};
}

}  // namespace talus
