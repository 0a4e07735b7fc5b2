#include "generate/fields/density_program.hpp"

#include <algorithm>
#include <memory>

namespace talus {

DensityProgram::DensityProgram(const FieldGraph& graph, FieldId density)
    : graph_(&graph), density_(density), place_of_(graph.size(), -1) {
    const auto put = [&](std::vector<FieldId>& list, FieldId id) {
        place_of_[id] = static_cast<int>(list.size());
        list.push_back(id);
    };
    const auto is_deep = [&](FieldId id) { return (graph[id].uses & FieldNode::depth) != 0; };
    if (!is_deep(density)) put(inputs_, density);
    const std::vector<bool> needed = graph.needed_by({density});
    for (FieldId id = 0; id <= density; ++id) {
        if (!needed[id] || !is_deep(id) || graph[id].op == FieldOp::y) continue;
        put(graph[id].op == FieldOp::noise3 ? noises_ : steps_, id);
        for (const FieldId operand : graph[id].operands) {
            if (!is_deep(operand) && !graph.is_constant(operand) && place_of_[operand] < 0)
                put(inputs_, operand);
        }
    }
}

int DensityProgram::cost() const {
    int cost = static_cast<int>(steps_.size());
    for (const FieldId id : noises_) cost += (*graph_)[id].cost();
    return cost;
}

void DensityProgram::run(std::span<const NoiseTile> inputs, BlockPos origin, int lod,
                         std::span<const Range> columns,
                         absl::FunctionRef<void(int, const NoiseTile&)> visit) const {
    const std::size_t layers = columns.size();
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): left uninitialised
    const std::unique_ptr<NoiseTile[]> tiles(
        new NoiseTile[1 + steps_.size() + noises_.size() * layers]);
    NoiseTile* const results = tiles.get() + 1;
    NoiseTile* const noises = results + steps_.size();
    for (std::size_t i = 0; i < noises_.size(); ++i) {
        const FieldNode& node = (*graph_)[noises_[i]];
        Octaves octaves{node.seed, 1.0 / node.value, node.count};
        while (octaves.count > 1 && node.value < static_cast<float>(1 << (octaves.count + lod)))
            --octaves.count;
        perlin_layers(octaves, origin, 1 << lod, {noises + i * layers, layers});
    }
    for (std::size_t layer = 0; layer < layers; ++layer) {
        const Range range = columns[layer];
        if (range.empty()) continue;
        const auto operand = [&](FieldId id) -> Operand {
            const FieldNode& node = (*graph_)[id];
            const int place = place_of_[id];
            if (node.op == FieldOp::y)
                return {nullptr, static_cast<float>(origin.y + static_cast<int>(layer << lod))};
            if (place < 0) return {nullptr, node.value};
            if (node.op == FieldOp::noise3) return {&noises[place * layers + layer][range.begin]};
            if ((node.uses & FieldNode::depth) == 0) return {&inputs[place][range.begin]};
            return {&results[place][range.begin]};
        };
        const auto part_of = [&](NoiseTile& tile) {
            return std::span(tile).subspan(range.begin, range.size());
        };
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            const FieldNode& node = (*graph_)[steps_[step]];
            const auto& [a, b, c, unused] = node.operands;
            apply_arithmetic(node.op, {operand(a), operand(b), operand(c)}, part_of(results[step]));
        }
        if (steps_.empty())
            apply_arithmetic(FieldOp::add, {operand(density_), {}, {}}, part_of(tiles[0]));
        visit(static_cast<int>(layer), tiles[steps_.size()]);
    }
}

}  // namespace talus
