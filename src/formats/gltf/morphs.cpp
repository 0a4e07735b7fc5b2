#include "formats/gltf/morphs.hpp"

#include <algorithm>

namespace talus {

GltfVectors read_morphed(const tinygltf::Primitive& primitive, const std::string& name,
                         std::span<const double> weights, GltfAccessors& accessors) {
    const std::size_t vertices = accessors.count(primitive.attributes.at("POSITION"));
    GltfVectors values = accessors.attribute(primitive.attributes, name, vertices);
    if (values.empty()) return values;
    for (std::size_t target = 0; target < std::min(weights.size(), primitive.targets.size());
         ++target) {
        if (weights[target] == 0) continue;
        const GltfVectors shifts =
            accessors.attribute(primitive.targets[target], name, vertices, 0);
        for (std::size_t i = 0; i < shifts.size(); ++i) {
            for (std::size_t c = 0; c < 4; ++c)
                values[i][c] += static_cast<float>(weights[target]) * shifts[i][c];
        }
    }
    return values;
}

}  // namespace talus
