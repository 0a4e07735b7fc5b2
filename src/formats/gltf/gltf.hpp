#pragma once

#include "core/file.hpp"
#include "formats/gltf/triangle_model.hpp"

namespace talus {

struct Gltf {
    TriangleModel model;
    std::size_t nodes, meshes, materials, images;  ///< In the file, used or not.
    std::size_t joints;                            ///< The nodes that its skins use.
};

/// Reads the default scene, with skins and morph targets as the file's own nodes and weights pose
/// them, and its rig and clips.
Result<Gltf> read_gltf(const std::filesystem::path& file);

}  // namespace talus
