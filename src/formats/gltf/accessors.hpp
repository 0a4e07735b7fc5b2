#pragma once

#include "core/affine.hpp"
#include "formats/gltf/gltf_file.hpp"

namespace talus {

using GltfVector = std::array<float, 4>;
using GltfVectors = std::vector<GltfVector>;
/// Accessors by name, as a primitive, a morph target or a list of instances has them.
using GltfAttributes = std::map<std::string, int>;

inline Vec3d xyz(const GltfVector& v) {
    return {v[0], v[1], v[2]};
}

/// Reads accessors of any component type, strided or sparse. A small file can name one accessor
/// many times, so the elements read count against one limit.
class GltfAccessors {
public:
    explicit GltfAccessors(const tinygltf::Model& gltf) : gltf_(gltf) {}

    /// The number of elements, capped so that sums and products of counts cannot overflow.
    [[nodiscard]] std::size_t count(int accessor) const;
    /// Elements of up to four numbers. Missing components take the value `fill`.
    GltfVectors vectors(int accessor, float fill = 1);
    /// The named attribute, which must have `expected` elements. Empty if there is none.
    GltfVectors attribute(const GltfAttributes& attributes, const std::string& name,
                          std::size_t expected, float fill = 1);
    std::vector<std::uint32_t> indices(int accessor);
    std::vector<Affine> matrices(int accessor);

private:
    void charge(int accessor, std::size_t limit);

    const tinygltf::Model& gltf_;
    std::size_t elements_left_ = model_limits::accessor_elements;
};

}  // namespace talus
