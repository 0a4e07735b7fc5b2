#pragma once

#include <talus/prop_model.hpp>

#include "blocks/registry.hpp"

namespace talus {

/// See `PropModel::from_block`.
[[nodiscard]] Result<PropModel> model_of_block(const BlockRegistry& blocks, BlockId id);

}  // namespace talus
