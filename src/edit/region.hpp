#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <string>
#include <vector>

#include "blocks/column.hpp"

namespace talus {

/// The data that some blocks carry.
using BlockDataList = std::vector<std::pair<BlockPos, std::string>>;

struct WorldState;

/// What is behind a Clipboard: the blocks of a box, as the columns that held them.
struct Region {
    Box box;
    absl::flat_hash_map<NodeKey, SharedColumn> columns = {};
    BlockDataList data = {};
    std::weak_ptr<const WorldState> world = {};  ///< Whose ids they are.

    [[nodiscard]] const Section& section(BlockPos position) const {
        return columns.at({0, position.x, position.z})->section(position.y);
    }
};

}  // namespace talus
