#pragma once

#include <talus/block_body.hpp>

namespace sandbox {

/// A third-person camera on a spring arm. The arm shortens at once for the land and for block
/// bodies, and grows back gently. It only reads the world.
class ChaseCamera {
public:
    explicit ChaseCamera(talus::World& world) : world_(world), bodies_(world) {}

    struct Shot {
        talus::Vec3d shoulder;  ///< On the line of sight and beside the eye: where to aim from.
        talus::Vec3d position;
    };
    /// With a `vessel` it stands far enough back to show all of that, if the land leaves room.
    [[nodiscard]] Shot follow(const talus::Camera& eye, talus::Entity vessel, double seconds);

private:
    /// How far a camera gets from a point along a line, up to its end.
    [[nodiscard]] double room_along(talus::Vec3d from, talus::Vec3d line, bool meets_bodies) const;
    [[nodiscard]] std::optional<talus::Vec3d> place_behind(talus::Entity vessel,
                                                           const talus::Camera& eye) const;

    talus::World& world_;
    talus::BlockBodies bodies_;
    double arm_ = 0;
};

}  // namespace sandbox
