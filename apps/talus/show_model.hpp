// Putting a model into an empty world, to be looked at.
#pragma once

#include "options.hpp"

namespace cli {

/// A camera that takes it in, and its middle.
using Framed = talus::Result<std::pair<talus::Camera, talus::Vec3d>>;

Framed show_voxels(talus::World& world, const Options& options, double fov);
/// Prints the model's notices, or adds them to `warnings` for the sandbox to show.
Framed show_gltf(talus::World& world, const Options& options, double fov,
                 std::vector<std::string>& warnings);

void print_model_notices(const std::vector<std::string>& notices);

}  // namespace cli
