// A .vox file's scene graph, in its own axes, and its flattening into instances.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <optional>

#include "formats/vox/vox.hpp"

namespace talus {

/// A signed permutation of the axes, then a shift.
struct VoxTransform {
    std::array<int, 3> column{0, 1, 2};  ///< For each row, the one that is not zero.
    std::array<int, 3> sign{1, 1, 1};
    std::array<std::int64_t, 3> shift{};

    /// Applies `inner` first.
    [[nodiscard]] VoxTransform around(const VoxTransform& inner) const;
};

struct VoxNode {
    bool hidden = false;
    int layer = -1;
    VoxTransform transform;
    std::vector<int> children;
    std::optional<int> model;
};

struct VoxGraph {
    absl::flat_hash_map<int, VoxNode> nodes;
    absl::flat_hash_set<int> hidden_layers;
};

Result<std::vector<VoxInstance>> flatten(const VoxGraph& graph,
                                         const std::vector<VoxModel>& models);

}  // namespace talus
