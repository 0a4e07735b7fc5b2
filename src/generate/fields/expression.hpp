// The expression language of recipes, which docs/modding/recipes.md describes.
#pragma once

#include <absl/functional/function_ref.h>

#include <string_view>

#include "generate/fields/field_graph.hpp"

namespace talus {

/// The parts of a `FieldOp::river`, which a node's `count` chooses.
enum class RiverPart : std::uint8_t { distance, level, water };

/// Adds an expression to the graph by recursive descent, or throws a RecipeMistake. Its noises are
/// numbered from `own_seed`, and its sites come from `world_seed`, so that all fields share them.
FieldId parse_expression(std::string_view text, FieldGraph& graph, std::uint32_t own_seed,
                         std::uint32_t world_seed,
                         absl::FunctionRef<FieldId(std::string_view name)> look_up);

}  // namespace talus
