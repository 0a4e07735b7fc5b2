#include "generate/fields/field_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace talus {

int FieldNode::cost() const {
    switch (op) {
        case FieldOp::constant: return 0;
        case FieldOp::noise:
        case FieldOp::ridges: return 8 * count;
        case FieldOp::noise3: return 4 * count;
        case FieldOp::erosion: return 24 * count;
        case FieldOp::river: return 60;
        case FieldOp::site:
        case FieldOp::random: return 12;
        default: return 1;
    }
}

FieldId FieldGraph::add(FieldNode node) {
    if (!std::isfinite(node.value)) throw RecipeMistake("a number is too large");
    const Key key{node.op, node.operands, node.value, node.gain, node.count, node.seed};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    if (nodes_.size() == max_nodes)
        throw RecipeMistake(fmt::format("the recipe has more than {} operations", max_nodes));
    node.uses = 0;
    if (node.op == FieldOp::river) node.uses = FieldNode::rivers;
    if (node.op == FieldOp::slope) node.uses = FieldNode::slope;
    if (node.op == FieldOp::y || node.op == FieldOp::noise3) node.uses = FieldNode::depth;
    for (const FieldId operand : node.operands) {
        if (operand != zero) node.uses |= nodes_[operand].uses;
    }
    nodes_.push_back(node);
    return known_[key] = static_cast<FieldId>(nodes_.size() - 1);
}

FieldId FieldGraph::apply(FieldOp op, FieldId a, FieldId b, FieldId c) {
    if (op == FieldOp::add && (a == zero || b == zero)) return std::max(a, b);
    if (!is_constant(a) || !is_constant(b) || !is_constant(c))
        return add({.op = op, .operands = {a, b, c}});
    const auto operand = [&](FieldId id) { return Operand{nullptr, nodes_[id].value}; };
    float folded = 0;
    apply_arithmetic(op, {operand(a), operand(b), operand(c)}, {&folded, 1});
    return constant(folded);
}

FieldId FieldGraph::warped(FieldId field, FieldId east, FieldId south) {
    const int uses = nodes_[field].uses | nodes_[east].uses | nodes_[south].uses;
    if ((uses & (FieldNode::slope | FieldNode::depth)) != 0)
        throw RecipeMistake("what depends on slope, y or noise3 cannot be warped or eroded");
    const std::vector<bool> needed = needed_by({field});
    std::vector<FieldId> copies(needed.size(), zero);
    for (FieldId id = 1; id <= field; ++id) {
        if (!needed[id]) continue;
        FieldNode node = nodes_[id];
        for (FieldId& operand : node.operands) operand = copies[operand];
        if (is_source(node.op)) {
            node.operands[0] = apply(FieldOp::add, node.operands[0], east);
            node.operands[1] = apply(FieldOp::add, node.operands[1], south);
        }
        copies[id] = add(node);
    }
    return copies[field];
}

std::vector<bool> FieldGraph::needed_by(const std::vector<FieldId>& fields) const {
    std::vector<bool> needed(nodes_.size());
    for (const FieldId id : fields) needed[id] = true;
    for (std::size_t id = nodes_.size(); id-- > 0;) {
        if (!needed[id]) continue;
        for (const FieldId operand : nodes_[id].operands) needed[operand] = true;
    }
    return needed;
}

int FieldGraph::cost_of(const std::vector<FieldId>& fields) const {
    const std::vector<bool> needed = needed_by(fields);
    int cost = 0;
    for (std::size_t id = 0; id < nodes_.size(); ++id) cost += needed[id] ? nodes_[id].cost() : 0;
    return cost;
}

}  // namespace talus
