#include "formats/gltf/node_graph.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/gltf/extensions.hpp"

namespace talus {
namespace {

Vec3d vec3_at(const std::vector<double>& numbers, std::size_t first, Vec3d otherwise = {}) {
    return numbers.size() >= first + 3
               ? Vec3d{numbers[first], numbers[first + 1], numbers[first + 2]}
               : otherwise;
}

void check_node_depth(int depth) {
    if (depth == model_limits::depth)
        throw GltfFault(fmt::format("its nodes are nested more than {} deep", model_limits::depth),
                        ErrorCode::too_large);
}

GltfAttributes instance_attributes(const tinygltf::Node& node) {
    return GltfJson(node.extensions, "EXT_mesh_gpu_instancing")["attributes"].indices();
}

}  // namespace

Affine local_transform(const tinygltf::Node& node) {
    const auto& m = node.matrix;
    if (m.size() == 16) return {{vec3_at(m, 0), vec3_at(m, 4), vec3_at(m, 8)}, vec3_at(m, 12)};
    const auto& q = node.rotation;
    return Affine::from(
        vec3_at(node.translation, 0),
        q.size() == 4 ? std::array{q[0], q[1], q[2], q[3]} : std::array{0.0, 0.0, 0.0, 1.0},
        vec3_at(node.scale, 0, {1, 1, 1}));
}

GltfNodeGraph::GltfNodeGraph(const tinygltf::Model& gltf) : gltf_(gltf) {
    if (gltf.nodes.size() > model_limits::nodes)
        throw GltfFault(fmt::format("it has {} nodes, and the limit is {}", gltf.nodes.size(),
                                    model_limits::nodes),
                        ErrorCode::too_large);
    globals_.resize(gltf.nodes.size());
    parents_.assign(gltf.nodes.size(), -1);
    for (int parent = 0; parent < std::ssize(gltf.nodes); ++parent) {
        for (const int child : gltf.nodes[parent].children) {
            if (child >= 0 && child < std::ssize(parents_)) parents_[child] = parent;
        }
    }
    if (gltf.scenes.empty()) return;
    for (const int root : gltf_item(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").nodes)
        add_to_scene(root, std::nullopt, 0);
}

void GltfNodeGraph::add_to_scene(int index, std::optional<std::size_t> parent, int depth) {
    const tinygltf::Node& node = gltf_item(gltf_.nodes, index, "node");
    if (globals_[index])
        throw GltfFault(fmt::format("node {} has two parents, or is its own ancestor", index));
    check_node_depth(depth);
    parents_[index] = parent ? scene_[*parent].index : -1;
    globals_[index] =
        (parent ? global_transform(scene_[*parent].index) : Affine{}) * local_transform(node);
    const bool is_visible =
        (!parent || scene_[*parent].is_visible) &&
        GltfJson(node.extensions, "KHR_node_visibility")["visible"].boolean(true);
    const std::size_t own = scene_.size();
    scene_.push_back({index, parent, is_visible});
    for (const int child : node.children) add_to_scene(child, own, depth + 1);
}

const Affine& GltfNodeGraph::global_transform(int node, int depth) {
    const tinygltf::Node& source = gltf_item(gltf_.nodes, node, "node");
    std::optional<Affine>& global = globals_[node];
    if (global) return *global;
    check_node_depth(depth);
    const int parent = parents_[node];
    return global.emplace((parent < 0 ? Affine{} : global_transform(parent, depth + 1)) *
                          local_transform(source));
}

std::size_t count_instances(const tinygltf::Node& node, const GltfAccessors& accessors) {
    const GltfAttributes attributes = instance_attributes(node);
    return attributes.empty() ? 1 : accessors.count(attributes.begin()->second);
}

GltfInstances::GltfInstances(const tinygltf::Node& node, GltfAccessors& accessors)
    : size_(count_instances(node, accessors)) {
    const GltfAttributes attributes = instance_attributes(node);
    translations_ = accessors.attribute(attributes, "TRANSLATION", size_);
    rotations_ = accessors.attribute(attributes, "ROTATION", size_);
    scales_ = accessors.attribute(attributes, "SCALE", size_);
}

Affine GltfInstances::operator[](std::size_t instance) const {
    const auto [x, y, z, w] = rotations_.empty() ? GltfVector{0, 0, 0, 1} : rotations_[instance];
    return Affine::from(translations_.empty() ? Vec3d{} : xyz(translations_[instance]),
                        {x, y, z, w}, scales_.empty() ? Vec3d{1, 1, 1} : xyz(scales_[instance]));
}

}  // namespace talus
