#pragma once

#include <talus/character.hpp>

#include "sandbox/shell.hpp"

namespace sandbox {

/// The body, and the camera in its head.
class Player {
public:
    /// Near the ground it stands, unless it `flies`.
    void start(const talus::World& world, const talus::Camera& eye, bool flies);
    void take_input(Shell& shell);
    talus::Status move(const talus::World& world, const talus::Intent& intent, double seconds);
    talus::Status teleport(const talus::World& world, talus::Vec3d feet);

    /// Upright and at rest, for saving.
    [[nodiscard]] talus::Camera standing_camera() const;

    talus::Character body;
    talus::Camera camera;

private:
    talus::FixedStep clock_{1.0 / 60};
    double since_jump_ = 1;
    bool wants_jump_ = false;  ///< A tap in a frame that had no step still counts.
};

}  // namespace sandbox
