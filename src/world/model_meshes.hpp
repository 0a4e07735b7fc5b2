#pragma once

#include <absl/functional/function_ref.h>

#include <talus/model.hpp>

#include "blocks/registry.hpp"
#include "mesh/column_mesh.hpp"

namespace talus {

/// Stores and meshes a model as a world would, a column at a time. Its lowest corner is at x = z =
/// 0.
Status for_each_model_column(
    const Model& model,
    absl::FunctionRef<void(NodeKey, const Column&, const ColumnMesh&, const BlockRegistry&)> visit);

}  // namespace talus
