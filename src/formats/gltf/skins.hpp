// Linear blend skinning, in the pose that the file's nodes have.
#pragma once

#include "formats/gltf/node_graph.hpp"

namespace talus {

std::vector<Affine> inverse_bind_matrices(const tinygltf::Skin& skin, GltfAccessors& accessors);

/// For each of a skin's joints, the transform from the mesh's space to the model's. The skinned
/// node's own transform has no part in it.
std::vector<Affine> joint_matrices(const tinygltf::Skin& skin, GltfNodeGraph& nodes,
                                   GltfAccessors& accessors);

/// A primitive's joints and weights.
class GltfInfluences {
public:
    GltfInfluences(const tinygltf::Primitive& primitive, std::size_t vertices,
                   GltfAccessors& accessors);

    /// The weighted mean of a vertex's joint matrices. Nothing if it has no weight.
    [[nodiscard]] std::optional<Affine> blend(std::size_t vertex,
                                              const std::vector<Affine>& joints) const;

    struct Influence {
        float weight;
        std::size_t joint;
    };
    /// Those of a vertex that have any weight, the greatest first. `blend` must have checked them.
    void list(std::size_t vertex, std::vector<Influence>& influences) const;

private:
    /// Four influences of every vertex.
    struct Set {
        GltfVectors joints, weights;
    };
    std::vector<Set> sets_;
};

}  // namespace talus
