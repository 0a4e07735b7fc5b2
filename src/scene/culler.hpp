// Walks the quadtree from front to back and lists what a camera can see. It knows no OpenGL.
#pragma once

#include <vector>

#include "blocks/registry.hpp"
#include "entities/prop_index.hpp"
#include "scene/occlusion.hpp"
#include "view/quadtree.hpp"

namespace talus {

/// No corner of the near plane may be further than this from the eye.
inline constexpr double near_plane_reach = 0.1;

struct SectionDraw {
    const std::shared_ptr<const SectionMesh>* mesh;  ///< Valid until the world next updates.
    BlockPos corner;                                 ///< In blocks.
    int lod;
    float distance;        ///< From the eye to its nearest point.
    std::uint8_t facings;  ///< A bit for each cube facing that may be turned to the eye.
    std::uint8_t skirts;   ///< A bit for each of `wall_facings` to draw.

    friend bool operator==(const SectionDraw&, const SectionDraw&) = default;
};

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
    /// Valid until the next call.
    const DrawList& cull(const Quadtree& tree, const BlockRegistry& blocks, const Camera& camera,
                         const CullOptions& options);
    [[nodiscard]] const DrawList& last() const { return list_; }

private:
    class Walk;

    DrawList list_;
    OcclusionMap occlusion_;
};

}  // namespace talus
