// A recipe's expressions as one directed acyclic graph. Equal subexpressions share a node, and
// constants are folded.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "generate/fields/field_ops.hpp"

namespace talus {

/// Thrown while a recipe is compiled, and turned into an Error before it leaves `compile_recipe`.
struct RecipeMistake : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A node's place in its graph. Operands always come before the nodes that use them.
using FieldId = int;

struct FieldNode {
    /// What a node depends on, directly or through its operands.
    enum Uses : std::uint8_t { rivers = 1, slope = 2, depth = 4 };

    FieldOp op = FieldOp::constant;
    /// Those that are not used are the constant 0. The first two of a source are its warp.
    std::array<FieldId, 4> operands{};
    float value = 0;  ///< A constant, a wavelength or a spacing.
    float gain = 0;
    int count = 0;  ///< Octaves, or which part of a river or a site.
    std::uint32_t seed = 0;
    std::uint8_t uses = 0;

    /// In arithmetic operations for each point.
    [[nodiscard]] int cost() const;
};

class FieldGraph {
public:
    static constexpr std::size_t max_nodes = 8192;
    static constexpr FieldId zero = 0;

    FieldGraph() { constant(0); }

    /// These throw a RecipeMistake past `max_nodes`.
    FieldId constant(float value) { return add({.value = value}); }
    FieldId apply(FieldOp op, FieldId a, FieldId b = zero, FieldId c = zero);
    FieldId add(FieldNode node);
    /// Domain warping: a copy of `field` whose sources are sampled so far east and south.
    FieldId warped(FieldId field, FieldId east, FieldId south);

    [[nodiscard]] const FieldNode& operator[](FieldId id) const { return nodes_[id]; }
    [[nodiscard]] bool is_constant(FieldId id) const { return nodes_[id].op == FieldOp::constant; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    /// For each node, whether it is one of `fields` or one of them depends on it.
    [[nodiscard]] std::vector<bool> needed_by(const std::vector<FieldId>& fields) const;
    [[nodiscard]] int cost_of(const std::vector<FieldId>& fields) const;

private:
    using Key = std::tuple<FieldOp, std::array<FieldId, 4>, float, float, int, std::uint32_t>;

    std::vector<FieldNode> nodes_;
    absl::flat_hash_map<Key, FieldId> known_;
};

}  // namespace talus
