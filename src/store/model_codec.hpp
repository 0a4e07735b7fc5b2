// A prop's model in a world file. docs/engine/world-format.md specifies it.
#pragma once

#include "formats/gltf/triangle_model.hpp"

namespace talus {

std::string encode_model(const TriangleModel& model);
std::optional<TriangleModel> decode_model(std::string_view stored);

}  // namespace talus
