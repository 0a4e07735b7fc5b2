// Putting a model into an empty world, to be looked at.
#pragma once

#include "options.hpp"

namespace cli {

/// A camera that takes it in, and its middle.
using Framed = talus::Result<std::pair<talus::Camera, talus::Vec3d>>;

Framed show_voxels(talus::World& world, const Options& options, double fov);
Framed show_gltf(talus::World& world, const Options& options, double fov);

}  // namespace cli
