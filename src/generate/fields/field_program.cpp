#include "generate/fields/field_program.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "generate/fields/rivers.hpp"

namespace talus {

FieldValues::FieldValues(const FieldProgram& program, int count)
    : program_(&program),
      stride_((count + 15) / 16),
      storage_(new Line[static_cast<std::size_t>(program.registers_) * stride_]) {}

FieldProgram::FieldProgram(const FieldGraph& graph, const std::vector<FieldId>& fields,
                           const Rivers* rivers, std::vector<FieldId> everywhere)
    : graph_(&graph), rivers_(rivers), register_of_(graph.size(), -1) {
    const auto size = static_cast<FieldId>(graph.size());
    const std::vector<bool> needed = graph.needed_by(fields);
    std::vector<FieldId> last_reader(graph.size());
    for (FieldId id = 0; id < size; ++id) {
        if (!needed[id]) continue;
        for (const FieldId operand : graph[id].operands) last_reader[operand] = id;
        if (graph[id].op == FieldOp::slope) everywhere.push_back(graph[id].operands[0]);
    }
    for (const FieldId id : fields) last_reader[id] = size;
    const std::vector<bool> is_everywhere = graph.needed_by(everywhere);

    std::vector<int> spare;
    for (FieldId id = 0; id < size; ++id) {
        if (!needed[id] || graph.is_constant(id)) continue;
        const FieldNode& node = graph[id];
        Instruction& instruction = instructions_.emplace_back(Instruction{id, is_everywhere[id]});
        if (node.op == FieldOp::noise || node.op == FieldOp::ridges)
            instruction.fractal.emplace(node.seed, node.value, node.count, node.gain);
        if (node.op == FieldOp::erosion)
            instruction.erosion.emplace(node.seed, node.value, node.count, node.gain);
        if (spare.empty()) spare.push_back(registers_++);
        register_of_[id] = spare.back();
        spare.pop_back();
        for (const FieldId operand : node.operands) {
            if (register_of_[operand] < 0 || last_reader[operand] != id) continue;
            spare.push_back(register_of_[operand]);
            last_reader[operand] = 0;
        }
    }
}

class FieldProgram::Run {
public:
    Run(const FieldProgram& program, const Points& points, Stencil stencil, int lod,
        const FieldValues& values)
        : program_(program), points_(points), stencil_(stencil), lod_(lod), values_(values) {}

    void execute(const Instruction& instruction, std::span<float> out) {
        const FieldNode& node = (*program_.graph_)[instruction.field];
        const auto operand = [&](int place) { return values_[node.operands[place]]; };
        points_.count = static_cast<int>(out.size());
        if (is_arithmetic(node.op)) {
            apply_arithmetic(node.op, {operand(0), operand(1), operand(2)}, out);
        } else if (is_source(node.op)) {
            sample(instruction, node, out);
        } else if (node.op == FieldOp::slope && stencil_.count > 0) {
            find_slopes(operand(0), out);
        } else {
            std::ranges::fill(out, node.op == FieldOp::cell ? static_cast<float>(1 << lod_) : 0);
        }
    }

private:
    /// The lattice's integers would overflow on a longer warp.
    static constexpr float longest_warp = 8000, steepest = 100;

    void copy_limited(FieldId field, float limit, Field& out) const {
        const Operand from = values_[field];
        if (from.values == nullptr) {
            std::fill_n(out.begin(), points_.count, limited(from.uniform, -limit, limit));
            return;
        }
        for (int i = 0; i < points_.count; ++i) out[i] = limited(from.values[i], -limit, limit);
    }

    const Warp* warp_of(const FieldNode& node) {
        const std::array wanted{node.operands[0], node.operands[1], points_.count};
        if (wanted[0] == FieldGraph::zero && wanted[1] == FieldGraph::zero) return nullptr;
        if (std::exchange(warped_by_, wanted) != wanted) {
            copy_limited(wanted[0], longest_warp, warp_.x);
            copy_limited(wanted[1], longest_warp, warp_.z);
        }
        return &warp_;
    }

    void sample(const Instruction& instruction, const FieldNode& node, std::span<float> out) {
        const Warp* warp = warp_of(node);
        const auto keep = [&](const Field& field) {
            std::copy_n(field.begin(), out.size(), out.begin());
        };
        if (node.op == FieldOp::noise) return keep(instruction.fractal->sum(points_, lod_, warp));
        if (node.op == FieldOp::ridges)
            return keep(instruction.fractal->ridges(points_, lod_, warp));
        if (node.op == FieldOp::erosion) {
            Warp gradient;
            copy_limited(node.operands[2], steepest, gradient.x);
            copy_limited(node.operands[3], steepest, gradient.z);
            return keep(instruction.erosion->offsets(points_, lod_, warp, gradient));
        }
        static constexpr Warp still;
        const Warp& pushed = warp != nullptr ? *warp : still;
        if (node.op == FieldOp::river) return sample_rivers(node, pushed, out);
        if (node.op == FieldOp::random) return sample_randoms(node.seed, points_, pushed, out);
        if (node.op == FieldOp::site) return sample_site(node, pushed, out);
        const auto& blocks = node.op == FieldOp::x ? points_.x : points_.z;
        const Field& shift = node.op == FieldOp::x ? pushed.x : pushed.z;
        for (std::size_t i = 0; i < out.size(); ++i)
            out[i] = static_cast<float>(blocks[i]) + shift[i];
    }

    void sample_site(const FieldNode& node, const Warp& warp, std::span<float> out) {
        const auto spacing = static_cast<int>(node.value);
        const std::array wanted{node.operands[0], node.operands[1], points_.count, spacing};
        if (std::exchange(gridded_by_, wanted) != wanted)
            place_on_grid(points_, warp, spacing, grid_x_, grid_z_);
        sample_sites(static_cast<SitePart>(node.count), node.seed, spacing, grid_x_, grid_z_, out);
    }

    void sample_rivers(const FieldNode& node, const Warp& warp, std::span<float> out) {
        std::vector<RiverSample>& samples = rivers_[{node.operands[0], node.operands[1]}];
        if (samples.size() < out.size()) program_.rivers_->sample(points_, warp, samples);
        constexpr std::array parts{&RiverSample::distance, &RiverSample::level,
                                   &RiverSample::water};
        for (std::size_t i = 0; i < out.size(); ++i) out[i] = samples[i].*parts[node.count];
    }

    void find_slopes(Operand heights, std::span<float> out) const {
        // Wide steps smooth a slope out, and distant cliffs would turn green without an allowance.
        const float scale =
            (1 + 0.05F * static_cast<float>(std::max(lod_ - 1, 0))) / static_cast<float>(1 << lod_);
        for (int i = 0; i < points_.count; ++i) {
            const float east = heights[i + stencil_.east] - heights[i];
            const float south = heights[i + stencil_.south] - heights[i];
            out[i] = scale * std::sqrt(east * east + south * south);
        }
    }

    const FieldProgram& program_;
    Points points_;
    Stencil stencil_;
    int lod_;
    const FieldValues& values_;
    Warp warp_;
    std::array<int, 3> warped_by_{};
    GridPlaces grid_x_, grid_z_;
    std::array<int, 4> gridded_by_{};
    std::map<std::pair<FieldId, FieldId>, std::vector<RiverSample>> rivers_;
};

FieldValues FieldProgram::run(const Points& points, Stencil stencil, int lod) const {
    FieldValues values(*this, points.count);
    Run run(*this, points, stencil, lod, values);
    for (const Instruction& instruction : instructions_) {
        const int count =
            stencil.count == 0 || instruction.is_everywhere ? points.count : stencil.count;
        run.execute(instruction, {values.registers(register_of_[instruction.field]),
                                  static_cast<std::size_t>(count)});
    }
    return values;
}

}  // namespace talus
