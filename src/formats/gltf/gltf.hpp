#pragma once

#include "core/file.hpp"
#include "formats/gltf/triangle_model.hpp"

namespace talus {

struct Gltf {
    TriangleModel model;
    std::size_t nodes, meshes, materials, images;  ///< In the file, used or not.
};

/// The default scene, at rest.
Result<Gltf> read_gltf(const std::filesystem::path& file);

}  // namespace talus
