#include "render/software_occlusion/coverage_buffer.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

/// How far inside a quad a point is, or negative if it is outside.
double depth_inside(const ScreenQuad& quad, int x, int y) {
    double least = 1e9, most = -1e9;
    for (int i = 0; i < 4; ++i) {
        const double dx = quad.x[(i + 1) % 4] - quad.x[i], dy = quad.y[(i + 1) % 4] - quad.y[i];
        const double side =
            (dx * (y - double{quad.y[i]}) - dy * (x - double{quad.x[i]})) / std::hypot(dx, dy);
        least = std::min(least, side);
        most = std::max(most, side);
    }
    return std::max(least, -most);
}

TEST(CoverageBuffer, AgreesWithTestingEveryPixel) {
    constexpr Size size{150, 40};
    Random random(4);
    int hidden = 0, shown = 0;
    for (int round = 0; round < 30; ++round) {
        CoverageBuffer coverage;
        coverage.clear(size);
        std::vector<double> covered(std::size_t{150} * 40, -1e9);
        for (int i = 0; i < 60; ++i) {
            const auto real = [&](double low, double high) {
                return static_cast<float>(random.real(low, high));
            };
            const double reach = i % 3 == 0 ? 90 : 5;
            const Float4 across{0, 1, 1, 0}, along{0, 0, 1, 1};
            const float lean = i % 5 == 0 ? 0 : real(-reach, reach);
            const ScreenQuad quad{
                real(-9, 159) + across * real(-reach, reach) + along * real(-9, 9),
                real(-9, 49) + across * lean + along * real(-reach, reach)};
            bool surely_shows = false, may_be_visible = false;
            for (int pixel = 0; pixel < size.width * size.height; ++pixel) {
                const double inside = depth_inside(quad, pixel % size.width, pixel / size.width);
                surely_shows = surely_shows || (inside > 0 && covered[pixel] < 0.003);
                may_be_visible = may_be_visible || (inside > -0.02 && covered[pixel] < 0.02);
                covered[pixel] = std::max(covered[pixel], inside);
            }
            const bool hides = coverage.hides(quad);
            ASSERT_TRUE(hides ? !surely_shows : may_be_visible)
                << round << " " << i << " " << hides;
            ++(hides ? hidden : shown);
            coverage.add(quad);
        }
    }
    EXPECT_GT(std::min(hidden, shown), 300);
}

using SoftwareOcclusion = RenderTest;

TEST_F(SoftwareOcclusion, LeavesOutMostQuadsAndChangesNoPixel) {
    World world = must(World::open({.seed = 2}));
    Renderer renderer =
        must(Renderer::create(world, {.quality = Quality::low, .software_tuning = true}));
    Camera camera = world.viewpoint();
    camera.distance = 2048;
    camera.detail = 64;
    Random random(1);
    std::array<std::size_t, 2> quads{};
    for (int i = 0; i < 12; ++i) {
        camera.yaw = random.real(0, 360);
        camera.pitch = random.real(-50, 10);
        camera.fov = random.real(30, 130);
        std::array<Image, 2> pictures;
        for (const bool culls_quads : {false, true}) {
            renderer.settings().occlusion = culls_quads;
            pictures[culls_quads] = settled_picture(world, renderer, camera, {333, 187});
            quads[culls_quads] += renderer.stats().quads_drawn;
        }
        EXPECT_EQ(differing_pixels(pictures[0], pictures[1]), 0) << i;
    }
    EXPECT_LT(4 * quads[1], quads[0]);
}

TEST_F(SoftwareOcclusion, UnderAStillCameraShowsWhatAnEditUncovers) {
    World world = must(World::open({.preset = "flat"}));
    Renderer renderer = must(Renderer::create(world, {.quality = Quality::low}));
    const Box wall{{-20, 1, -8}, {20, 20, -7}};
    must(world.fill({{-3, 1, -50}, {3, 9, -48}}, must(world.block("bricks"))));
    const Camera camera{.position = {0, 3, 0}, .distance = 128};
    const Image open = settled_picture(world, renderer, camera, {96, 54});
    must(world.fill(wall, must(world.block("stone"))));
    const Image walled = settled_picture(world, renderer, camera, open.size);
    EXPECT_GT(differing_pixels(walled, open), 1000);
    EXPECT_EQ(differing_pixels(must(renderer.capture(camera, open.size)), walled), 0);
    must(world.undo());
    EXPECT_EQ(differing_pixels(settled_picture(world, renderer, camera, open.size), open), 0);
}

TEST(NoContext, ARendererIsRefused) {
    World world = must(World::open({.preset = "void"}));
    EXPECT_TRUE(fails_with(Renderer::create(world), "context"));
}

}  // namespace
}  // namespace talus
