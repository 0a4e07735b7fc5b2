// Where the world is seen from, and how far. A World loads around cameras; a Renderer draws from
// one.
//
//     talus::Camera camera{.position = {0, 80, 0}, .distance = 4096};
//     camera.look_at({100, 60, -300});
//
// A plain value. Lengths are in blocks and angles in degrees.
#pragma once

#include <talus/types.hpp>

namespace talus {

struct Camera {
    static constexpr double min_distance = 16, max_distance = 65'536;
    static constexpr double min_detail = 16, max_detail = 1'024;

    Vec3d position = {};
    double yaw = 0;            ///< A compass bearing: 0 is north (-z) and 90 is east (+x).
    double pitch = 0;          ///< -90 is straight down.
    double fov = 70;           ///< Vertical, from 1 to 170.
    double distance = 16'384;  ///< How far one sees, measured level.
    double detail = 256;       ///< How far every block is drawn. Cells double with each doubling.

    /// Turns to face `target`. Straight up or down, north is at the top of the picture or the foot.
    void look_at(Vec3d target);

    [[nodiscard]] Vec3d forward() const;
    [[nodiscard]] Vec3d right() const;
    [[nodiscard]] Vec3d up() const { return cross(right(), forward()); }

    /// Names the first member that is out of range or not a number.
    [[nodiscard]] Status check() const;

    friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace talus
