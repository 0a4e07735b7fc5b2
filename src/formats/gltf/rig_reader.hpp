#pragma once

#include <span>

#include "formats/gltf/node_graph.hpp"
#include "formats/gltf/rig.hpp"

namespace talus {

/// A primitive whose vertices are in the model, once for each of its node's instances.
struct GltfPlacedPrimitive {
    int node;
    const tinygltf::Primitive* primitive;
};

/// Reads the joints, skins, morph targets and animations of a model that has been flattened from
/// `placed`, in that order. Null if it has none. Past a limit it is null too, and adds a notice.
std::shared_ptr<const Rig> read_gltf_rig(const tinygltf::Model& gltf, GltfNodeGraph& nodes,
                                         std::span<const GltfPlacedPrimitive> placed,
                                         TriangleModel& model);

}  // namespace talus
