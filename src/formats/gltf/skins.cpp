#include "formats/gltf/skins.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace talus {

std::vector<Affine> inverse_bind_matrices(const tinygltf::Skin& skin, GltfAccessors& accessors) {
    // Absent inverse bind matrices are identities.
    std::vector<Affine> matrices = skin.inverseBindMatrices < 0
                                       ? std::vector<Affine>(skin.joints.size())
                                       : accessors.matrices(skin.inverseBindMatrices);
    if (matrices.size() < skin.joints.size())
        throw GltfFault("a skin has fewer inverse bind matrices than joints");
    return matrices;
}

std::vector<Affine> joint_matrices(const tinygltf::Skin& skin, GltfNodeGraph& nodes,
                                   GltfAccessors& accessors) {
    const std::vector<Affine> matrices = inverse_bind_matrices(skin, accessors);
    std::vector<Affine> posed;
    posed.reserve(skin.joints.size());
    for (const int joint : skin.joints)
        posed.push_back(nodes.global_transform(joint) * matrices[posed.size()]);
    return posed;
}

GltfInfluences::GltfInfluences(const tinygltf::Primitive& primitive, std::size_t vertices,
                               GltfAccessors& accessors) {
    for (int set = 0;; ++set) {
        GltfVectors joints =
            accessors.attribute(primitive.attributes, fmt::format("JOINTS_{}", set), vertices, 0);
        GltfVectors weights =
            accessors.attribute(primitive.attributes, fmt::format("WEIGHTS_{}", set), vertices, 0);
        if (joints.empty() || weights.empty()) return;
        if ((sets_.size() + 1) * vertices > 2 * model_limits::vertices)
            throw GltfFault("it is too large: a skinned mesh has too many weights",
                            ErrorCode::too_large);
        sets_.push_back({std::move(joints), std::move(weights)});
    }
}

std::optional<Affine> GltfInfluences::blend(std::size_t vertex,
                                            const std::vector<Affine>& joints) const {
    // Exporters round weights, so they need not sum to 1.
    double total = 0;
    for (const Set& set : sets_) {
        for (const float weight : set.weights[vertex]) total += weight > 0 ? weight : 0;
    }
    if (total == 0) return std::nullopt;
    Affine mean{.axes = {}, .origin = {}};
    for (const Set& set : sets_) {
        for (std::size_t i = 0; i < 4; ++i) {
            const double share = set.weights[vertex][i] / total;
            const double joint = set.joints[vertex][i];
            if (!(share > 0)) continue;
            if (!is_between(std::floor(joint), 0, static_cast<double>(joints.size()) - 1))
                throw GltfFault(fmt::format("a mesh uses joint {}, and its skin has only {}", joint,
                                            joints.size()));
            const Affine& matrix = joints[static_cast<std::size_t>(joint)];
            for (std::size_t axis = 0; axis < 3; ++axis)
                mean.axes[axis] = mean.axes[axis] + matrix.axes[axis] * share;
            mean.origin = mean.origin + matrix.origin * share;
        }
    }
    return mean;
}

void GltfInfluences::list(std::size_t vertex, std::vector<Influence>& influences) const {
    influences.clear();
    for (const Set& set : sets_) {
        for (std::size_t i = 0; i < 4; ++i) {
            const float weight = set.weights[vertex][i], joint = set.joints[vertex][i];
            if (weight > 0 && joint >= 0 && joint < model_limits::nodes)
                influences.push_back({weight, static_cast<std::size_t>(joint)});
        }
    }
    std::ranges::sort(influences, std::greater(), [](const Influence& influence) {
        return std::pair(influence.weight, influence.joint);
    });
}

}  // namespace talus
