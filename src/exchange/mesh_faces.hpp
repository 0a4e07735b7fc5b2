// Rectangles in texels, as the corners and texture places that other programs take.
#pragma once

#include <talus/mesh.hpp>

#include "exchange/bare_faces.hpp"

namespace talus {

MeshFace to_mesh_face(const BareFace& face, const BlockType& type);
std::array<MeshFace, 2> to_mesh_faces(const BarePlant& plant);

}  // namespace talus
