#pragma once

#include <set>

#include "formats/gltf/gltf_file.hpp"

namespace talus {

/// One sentence for each kind of thing that the reader passes over and that would change the look
/// of these meshes.
std::vector<std::string> gltf_notices(const tinygltf::Model& gltf,
                                      const std::set<int>& shown_meshes);

}  // namespace talus
