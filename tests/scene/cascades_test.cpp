#include "scene/cascades.hpp"

#include "support/tree_checks.hpp"

namespace talus {
namespace {

class CascadesTest : public testing::Test {
protected:
    CascadesTest() { must(world.settle(camera)); }

    /// How many maps this frame begins. A wide one goes on over the next frames.
    int redraws() {
        return static_cast<int>(std::ranges::count(cascades.plan(tree_of(world), parameters, false),
                                                   true, &Cascades::Redraw::clears));
    }

    World world = must(World::open({.preset = "flat"}));
    Camera camera{.position = {1e8, 5, -1e8}, .distance = 4000, .detail = 64};
    ShadowParameters parameters{camera.position, {0.48, 0.6, 0.64}, 4000, 2048};
    Cascades cascades;
};

TEST_F(CascadesTest, AFixedPointKeepsItsPlaceWithinATexelAsTheCameraMoves) {
    const Vec3d point = parameters.eye + Vec3d{3.3, -4, 7.7};
    redraws();
    const auto within_texel = [&](int index) {
        const Vec3d at = cascades[index].project(point) * (parameters.map_size / 2.0);
        return std::pair(at.x - std::floor(at.x), at.y - std::floor(at.y));
    };
    const std::array first{within_texel(0), within_texel(1), within_texel(2), within_texel(3)};
    Random random(1);
    int drawn = 0;
    for (int move = 0; move < 100; ++move) {
        parameters.eye =
            parameters.eye + Vec3d{random.real(0, 1), random.real(-0.2, 0.3), random.real(-1, 0.4)};
        drawn += redraws();
        for (int index = 0; index < cascades.count(); ++index) {
            ASSERT_NEAR(within_texel(index).first, first[index].first, 1e-3);
            ASSERT_NEAR(within_texel(index).second, first[index].second, 1e-3);
            ASSERT_LE(length(parameters.eye - cascades[index].centre) + cascades[index].reach,
                      cascades[index].radius);
        }
    }
    EXPECT_GT(drawn, 10);
    EXPECT_LT(drawn, 30);
}

TEST_F(CascadesTest, AreRedrawnOnlyWhenTheSunOrTheBlocksCallForIt) {
    EXPECT_EQ(redraws(), 4);
    const auto over_frames = [&](int frames) {
        int drawn = 0;
        while (frames-- > 0) drawn += redraws();
        return drawn;
    };
    EXPECT_EQ(over_frames(100), 0);

    must(world.set(block_at(camera.position), must(world.block("stone"))));
    must(world.update(camera));
    EXPECT_EQ(cascades.plan(tree_of(world), parameters, false).at(0).index, 0) << "at once";
    EXPECT_GE(over_frames(100), 2);

    const BlockPos far_off = block_at(camera.position) + BlockPos{0, 0, -2000};
    must(world.fill({far_off, far_off + BlockPos{99, 99, 99}}, must(world.block("stone"))));
    must(world.settle(camera));
    const int far_maps = over_frames(100);
    EXPECT_TRUE(far_maps == 1 || far_maps == 2);

    parameters.to_light = {0.47, 0.6, std::sqrt(1 - 0.47 * 0.47 - 0.36)};
    int begun = 0;
    for (int frame = 0; frame < 20; ++frame) {
        const int now = redraws();
        EXPECT_LE(now, 1);
        begun += now;
    }
    EXPECT_EQ(begun, 4);
    EXPECT_EQ(over_frames(10), 0);
}

}  // namespace
}  // namespace talus
