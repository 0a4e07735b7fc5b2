#pragma once

#include <talus/world.hpp>

namespace cli {

talus::Vec3d middle_of(const talus::Box& box);

/// A camera on this bearing that just takes in a box.
talus::Camera frame_bounds(const talus::Bounds& box, double yaw, double fov, talus::Size size);

/// A camera that just takes in a model: from its front right, unless another corner shows much
/// more, as with a room that is open at the back.
talus::Camera frame_box(const talus::World& world, const talus::Box& box, double fov,
                        talus::Size size);

}  // namespace cli
