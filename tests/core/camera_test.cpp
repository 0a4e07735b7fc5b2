#include <talus/camera.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

TEST(Camera, LooksAtAnyTargetWithARightHandedBasis) {
    for (const Vec3d way : {Vec3d{0, 0, -1}, {3, 1, 2}, {0, -5, 0}, {0, 2, 0}, {-1, 0, 0}}) {
        Camera camera{.position = {10, 20, 30}};
        camera.look_at(camera.position + way);
        EXPECT_NEAR(dot(camera.forward(), way), length(way), 1e-9) << way;
        EXPECT_NEAR(dot(cross(camera.right(), camera.up()), camera.forward()), -1, 1e-9) << way;
        EXPECT_TRUE(camera.check());
    }
}

TEST(Camera, NorthIsNegativeZAndEastIsToItsRight) {
    EXPECT_EQ(Camera{}.forward(), (Vec3d{0, 0, -1}));
    EXPECT_NEAR(Camera{.yaw = 90}.forward().x, 1, 1e-12);
}

TEST(Camera, CheckNamesWhatIsWrong) {
    EXPECT_TRUE(fails_with(Camera{.position = {0, std::nan(""), 0}}.check(), "camera's y"));
    EXPECT_TRUE(fails_with(Camera{.position = {3e9, 0, 0}}.check(), "camera's x"));
    EXPECT_TRUE(fails_with(Camera{.fov = 180}.check(), "fov"));
    EXPECT_TRUE(fails_with(Camera{.distance = 70'000}.check(), "65536"));
}

}  // namespace
}  // namespace talus
