#include <numeric>
#include "renderer/renderer_state.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

class Shadows : public RenderTest {
protected:
    /// For each pixel, how much darker shadows make it, from 0 to 1.
    std::vector<double> darkening(const Camera& camera, Size size) {
        renderer.settings().shadows = true;
        const Image with = settled_picture(world, renderer, camera, size);
        renderer.settings().shadows = false;
        const Image without = must(renderer.capture(camera, size));
        std::vector<double> shares;
        shares.reserve(with.pixels.size());
        for (std::size_t i = 0; i < with.pixels.size(); ++i)
            shares.push_back(1 - brightness(with.pixels[i]) / brightness(without.pixels[i]));
        return shares;
    }
    /// The sun is then due south at noon.
    void put_sun_at(double degrees) {
        RenderSettings& settings = renderer.settings();
        settings.time_of_day = degrees < 10 ? 6.1 : 12;
        settings.latitude =
            degrees < 10 ? 0 : 90 - degrees + 60.0 * 0.06 * std::cos(degrees * radians_per_degree);
        to_sun = Daylight(settings).to_light;
        ASSERT_NEAR(std::asin(to_sun.y) / radians_per_degree, degrees, 0.5);
    }

    World world = must(World::open({.preset = "flat"}));
    Renderer renderer = must(
        Renderer::create(world, {.quality = Quality::medium, .shadow_size = 1024, .fog = false}));
    Block stone = must(world.block("stone"));
    Vec3d to_sun;
};

TEST_F(Shadows, OpenGroundHasNoAcneAndAPillarIsShadedToItsFootInEachCascade) {
    for (const double range : {12.0, 100.0, 700.0, 4000.0}) {
        const int half = range < 20 ? 1 : (range < 200 ? 4 : (range < 1000 ? 32 : 256));
        must(world.fill({{-half, 1, -half}, {half, 24 * half, half}}, stone));
        for (const double degrees : {5.0, 30.0, 85.0}) {
            for (const Quality quality : {Quality::low, Quality::medium}) {
                SCOPED_TRACE(testing::Message() << range << " blocks, " << degrees << " degrees");
                renderer.settings().quality = quality;
                put_sun_at(degrees);
                const Vec3d sunward =
                    Vec3d{to_sun.x, 0, to_sun.z} * (1 / std::hypot(to_sun.x, to_sun.z));
                const auto shaded_share = [&](Vec3d at, Vec3d from, double fov) {
                    Camera camera = looking(at + from * range, at, fov, 6000);
                    camera.detail = 32;
                    const auto shares = darkening(camera, {48, 48});
                    return static_cast<double>(std::ranges::count_if(
                               shares, [](double share) { return share > 0.04; })) /
                           (48 * 48);
                };
                const Vec3d ground{0, range < 20 ? 1.0 : 0.0, 0};
                EXPECT_LT(shaded_share(ground + sunward * (half + range), {0, 1, 0}, 50), 0.001);
                EXPECT_GT(shaded_share(ground - sunward * (1.25 * half),
                                       Vec3d{0, 0.9, 0} - sunward * 0.43, 1),
                          0.99);
            }
        }
        must(world.undo());
    }
}

TEST_F(Shadows, ComeFromLeavesAndFromAMountainKilometresOutOfView) {
    put_sun_at(30);
    const Camera down = looking({0, 6, 0}, {0, 0, 0}, 40, 8000);
    const auto mean = [&] {
        const auto shares = darkening(down, {64, 64});
        return std::reduce(shares.begin(), shares.end()) / (64 * 64);
    };
    EXPECT_LT(mean(), 0.005);
    must(world.fill({{-9, 20, 20}, {9, 21, 50}}, must(world.block("leaves"))));
    const double dappled = mean();
    must(world.undo());
    must(world.fill({{-200, 0, 2000}, {200, 1500, 2200}}, stone));
    EXPECT_GT(dappled, 0.1);
    EXPECT_GT(mean(), dappled + 0.01);
}

TEST_F(Shadows, EdgesAreSoftAndMoveLittleFromFrameToFrame) {
    must(world.fill({{-3, 5, -3}, {3, 7, 3}}, must(world.block("leaves"))));
    must(world.fill({{-30, 0, -30}, {30, 1, 30}}, must(world.block("#c0c0c0"))));
    const Camera camera = looking({-3, 4.5, -2}, {-3, 0, -2.1}, 90);
    renderer.settings().time_of_day = 10;
    Image last = settled_picture(world, renderer, camera, {128, 128});
    const auto [darkest, lightest] = std::ranges::minmax(last.pixels, {}, &Colour::g);
    EXPECT_GT(std::ranges::count_if(last.pixels,
                                    [&, low = darkest.g, high = lightest.g](Colour c) {
                                        return c.g > low + 10 && c.g < high - 10;
                                    }),
              500);
    int changed = 0;
    for (int frame = 0; frame < 12; ++frame) {
        renderer.settings().time_of_day += 24.0 / (20 * 60 * 60);
        const Image next = must(renderer.capture(camera, {128, 128}));
        int jumps = 0;
        for (std::size_t i = 0; i < next.pixels.size(); ++i)
            jumps += gap(next.pixels[i], last.pixels[i]) > 24;
        EXPECT_LT(jumps, 128 * 128 / 200);
        changed += differing_pixels(next, last);
        last = next;
    }
    EXPECT_GT(changed, 0);
}

}  // namespace
}  // namespace talus
