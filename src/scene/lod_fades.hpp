// When a node gives way to its parent or its children, both are drawn for a moment, dithered
// against each other.
#pragma once

#include <absl/container/flat_hash_map.h>

#include "scene/culler.hpp"

namespace talus {

class LodFades {
public:
    /// Marks the frame's sections that are coming in, and adds those that are going out.
    void apply(const DrawList& list, double seconds, Frame& frame);
    void forget() { *this = {}; }

private:
    struct Drawn {
        NodeKey key;
        std::shared_ptr<const ColumnMesh> mesh;
        BlockPos origin;
        double since = 0;  ///< When it began to go out.
    };

    void start_fades(const DrawList& list, double seconds, const Frame& frame);

    std::vector<Drawn> last_, outgoing_;
    std::uint64_t last_version_ = 0;
    absl::flat_hash_map<NodeKey, double> incoming_;
};

}  // namespace talus
