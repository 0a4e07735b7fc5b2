// Morph targets, at the weights that the file gives them.
#pragma once

#include <span>

#include "formats/gltf/accessors.hpp"

namespace talus {

/// A node's own weights, or else its mesh's.
inline std::span<const double> morph_weights(const tinygltf::Node& node,
                                             const tinygltf::Mesh& mesh) {
    return node.weights.empty() ? mesh.weights : node.weights;
}

/// An attribute plus the weighted displacements of the primitive's targets. Empty if it has no
/// such attribute.
GltfVectors read_morphed(const tinygltf::Primitive& primitive, const std::string& name,
                         std::span<const double> weights, GltfAccessors& accessors);

}  // namespace talus
