// Hierarchical frustum and occlusion culling, in one front-to-back walk of the quadtree.
#pragma once

#include <vector>

#include "blocks/registry.hpp"
#include "entities/prop_index.hpp"
#include "frame/frame.hpp"
#include "scene/occlusion.hpp"
#include "view/quadtree.hpp"

namespace talus {

/// Points into the world, and is valid until the world changes.
struct DrawList {
    std::vector<SectionDraw> sections;  ///< Front to back.
    std::vector<const Node*> nodes;     ///< Those that have any of the sections.
    std::vector<const PlacedProp*> props;
    int node_tests = 0;     ///< Against the frustum.
    int section_tests = 0;  ///< Against the frustum, in nodes that it cuts.
    int occlusion_tests = 0;
    int occluded = 0;
};

struct CullOptions {
    double aspect = 1;
    bool frustum_and_facing = true;
    bool occlusion = true;
    const PropIndex* props = nullptr;
};

class Culler {
public:
    /// The list is valid until the next call.
    const DrawList& cull(const Quadtree& tree, const BlockRegistry& blocks, const Camera& camera,
                         const CullOptions& options);
    [[nodiscard]] const DrawList& last() const { return list_; }

private:
    class Walk;

    DrawList list_;
    OcclusionMap occlusion_;
};

}  // namespace talus
