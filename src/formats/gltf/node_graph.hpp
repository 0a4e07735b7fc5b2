#pragma once

#include "formats/gltf/accessors.hpp"

namespace talus {

/// The hierarchy of a glTF's nodes, and where each is at rest.
class GltfNodeGraph {
public:
    struct SceneNode {
        int index;                          ///< In the file.
        std::optional<std::size_t> parent;  ///< In `scene()`.
        bool is_visible;
    };

    explicit GltfNodeGraph(const tinygltf::Model& gltf);

    /// The nodes of the default scene, parents first.
    [[nodiscard]] const std::vector<SceneNode>& scene() const { return scene_; }
    /// From a node's space to the model's. A joint need not be in the scene, so any node will do.
    const Affine& global_transform(int node, int depth = 0);
    /// Negative for a root.
    [[nodiscard]] int parent_of(int node) const { return parents_[node]; }

private:
    void add_to_scene(int index, std::optional<std::size_t> parent, int depth);

    const tinygltf::Model& gltf_;
    std::vector<SceneNode> scene_;
    std::vector<int> parents_;
    std::vector<std::optional<Affine>> globals_;
};

/// From a node's space to its parent's, at rest.
Affine local_transform(const tinygltf::Node& node);

/// How many copies of its mesh a node shows: one, unless it has EXT_mesh_gpu_instancing.
std::size_t count_instances(const tinygltf::Node& node, const GltfAccessors& accessors);

/// Where those copies are, in the node's space.
class GltfInstances {
public:
    GltfInstances(const tinygltf::Node& node, GltfAccessors& accessors);

    [[nodiscard]] std::size_t size() const { return size_; }
    Affine operator[](std::size_t instance) const;

private:
    std::size_t size_;
    GltfVectors translations_, rotations_, scales_;
};

}  // namespace talus
