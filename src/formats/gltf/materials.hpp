#pragma once

#include "formats/gltf/accessors.hpp"

namespace talus {

/// How a texture is laid on a mesh: its UV set, and its KHR_texture_transform.
struct GltfUvMapping {
    int set = 0;
    std::array<double, 2> offset{0, 0}, u_axis{1, 0}, v_axis{0, 1};

    [[nodiscard]] std::array<float, 2> apply(const GltfVector& uv) const;
    friend bool operator==(const GltfUvMapping&, const GltfUvMapping&) = default;
};

/// The colour factor and the UV mappings are baked into vertices, and the rest is drawn with.
struct GltfMaterial {
    TriangleModel::Material drawn;
    std::array<double, 4> colour{1, 1, 1, 1};  ///< Linear.
    GltfUvMapping colour_uvs, glow_uvs;
};

/// Converts materials, and decodes each image that they use once.
class GltfMaterials {
public:
    GltfMaterials(const tinygltf::Model& gltf, std::vector<std::shared_ptr<const Image>>& images)
        : gltf_(gltf), images_(images) {}

    /// A negative index gives glTF's default material.
    const GltfMaterial& get(int index);

private:
    GltfMaterial convert(const tinygltf::Material& source);
    std::int32_t image_of(int texture);

    const tinygltf::Model& gltf_;
    std::vector<std::shared_ptr<const Image>>& images_;
    std::map<int, GltfMaterial> materials_;
    std::map<int, std::int32_t> image_indices_;
    std::size_t pixels_left_ = model_limits::image_pixels;
};

}  // namespace talus
