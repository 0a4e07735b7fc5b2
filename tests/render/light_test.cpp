#include "render/scoped_gl_state.hpp"
#include "renderer/renderer_state.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

class Looks : public RenderTest {
protected:
    Image picture(const Camera& camera, Size size = {96, 64}) {
        return settled_picture(world, renderer, camera, size);
    }
    Block block(const char* name) { return must(world.block(name)); }

    World world = must(World::open({.preset = "flat"}));
    Renderer renderer = must(Renderer::create(world, {.shadow_size = 512}));
    RenderSettings& settings = renderer.settings();
};

TEST_F(Looks, ASealedRoomIsDarkAtEverySunAngleAndLampsColourIt) {
    must(world.fill({{-6, -205, -6}, {6, -195, 6}}, block("snow")));
    must(world.fill({{-5, -204, -5}, {5, -196, 5}}, Block::air));
    const Camera inside = looking({3, -200, 3}, {-5, -203, -5});
    for (const Quality quality : {Quality::low, Quality::high}) {
        settings.quality = quality;
        const double first = brightness(picture(inside));
        EXPECT_LT(first, 40);
        EXPECT_GT(first, 5);
        for (int hour = 0; hour < 24; ++hour) {
            settings.time_of_day = hour;
            EXPECT_NEAR(brightness(picture(inside)), first, 1.5) << hour;
        }
        must(world.set({-2, -200, -4}, block("red_lamp")));
        const Colour wall = picture(inside).at(70, 30);
        EXPECT_GT(wall.r, wall.b + 60);
        must(world.undo());
    }
}

TEST_F(Looks, ALitTownShowsAtNightFromFarAway) {
    settings.time_of_day = 0;
    const Camera far_off = looking({0, 900, 3000}, {60, 0, 60}, 6, 6000);
    const double dark = brightness(centre(picture(far_off)));
    for_each_cell({{0, 1, 0}, {12, 2, 12}},
                  [&](BlockPos p) { must(world.set({p.x * 11, p.y, p.z * 11}, block("lamp"))); });
    EXPECT_GT(brightness(centre(picture(far_off))), dark + 50);
}

TEST_F(Looks, ShadingAfterwardsMatchesShadingAsFacesAreDrawn) {
    world = must(World::open({.preset = "hills"}));
    renderer =
        must(Renderer::create(world, {.quality = Quality::medium, .shadow_size = 512, .wind = 0}));
    must(world.sphere({9, 30, -30}, 5, block("blue_lamp")));
    const Camera camera = looking({0, 40, 0}, {10, 20, -40}, 70, 2000);
    const Image deferred = picture(camera, {320, 200});
    renderer.settings().sway = true;
    const Image forward = picture(camera, {320, 200});
    EXPECT_NEAR(brightness(deferred), brightness(forward), 0.5);
    int unlike = 0;
    for (std::size_t i = 0; i < forward.pixels.size(); ++i)
        unlike += gap(deferred.pixels[i], forward.pixels[i]) > 30;
    EXPECT_LT(unlike, 320 * 200 / 200);
}

TEST_F(Looks, OcclusionDarkensCornersButNeitherTheSkyNorWhatFogHides) {
    must(world.fill({{-3, 1, -8}, {0, 4, -5}}, block("snow")));
    for (int x = 0; x < 90; x += 12)
        must(world.fill({{x, 1, -125}, {x + 6, 40, -101}}, block("snow")));
    const Camera camera = looking({0, 3, 0}, {0, 3, -10}, 70, 100);
    settings.bloom = false;
    const Image with = picture(camera, {240, 160});
    settings.ssao = false;
    const Image without = picture(camera, {240, 160});
    int darkened = 0;
    for_each_cell({{0, 0, 0}, {240, 160, 1}}, [&](BlockPos p) {
        const int change = gap(with.at(p.x, p.y), without.at(p.x, p.y));
        darkened += change > 4;
        EXPECT_TRUE(p.x < 125 || p.y > 78 || change <= 1) << p;
    });
    EXPECT_GT(darkened, 50);
}

TEST_F(Looks, BloomSpreadsFromLampsAndNeverFromBadValues) {
    settings.time_of_day = 0;
    must(world.set({0, 30, -6}, block("lamp")));
    const Camera camera = looking({0.5, 30.5, 0}, {0.5, 30.5, -6}, 40);
    const Colour beside = picture(camera).at(60, 28);
    settings.bloom = false;
    EXPECT_GT(beside.r, picture(camera).at(60, 28).r + 20);

    RenderBuffers light;
    must(light.resize({64, 64}, {GL_RGBA16F}));
    std::vector<float> texels(std::size_t{64} * 64 * 4, 2);
    texels[4000] = std::numeric_limits<float>::quiet_NaN();
    texels[9001] = std::numeric_limits<float>::infinity();
    glTextureSubImage2D(light.colour(), 0, 0, 0, 64, 64, GL_RGBA, GL_FLOAT, texels.data());
    Bloom bloom;
    must(bloom.resize({64, 64}));
    const ScopedGlState state;
    bloom.blur(light.colour(), RendererState::of(renderer).backend.programs);
    texels.assign(std::size_t{32} * 32 * 3, -1);
    glGetTextureImage(bloom.result().colour(), 0, GL_RGB, GL_FLOAT, 32 * 32 * 12, texels.data());
    EXPECT_TRUE(
        std::ranges::all_of(texels, [](float value) { return value > 0.5 && value < 2.1; }));
}

TEST_F(Looks, TranslucentBlocksBlendFromBackToFrontFromEitherSide) {
    world = must(World::open({.preset = "void"}));
    renderer = must(Renderer::create(
        world, {.quality = Quality::low, .time_of_day = 12, .fog = false, .background = Colour{}}));
    const std::array layers{block("#ff000080"), block("water"), block("#0000ff80")};
    for (const int first : {30, 31, 8}) {
        for (const double side : {-1.0, 1.0}) {
            const Camera camera =
                looking({first + 1.5 + 9 * side, 0.5, 0.5}, {first + 1.5, 0.5, 0.5}, 1);
            const auto seen = [&](std::initializer_list<int> present, Colour behind) {
                must(world.fill({{0, -2, -2}, {40, 3, 3}}, Block::air));
                for (const int i : present)
                    must(world.fill({{first + i, -2, -2}, {first + i + 1, 3, 3}}, layers[i]));
                renderer.settings().background = behind;
                return centre(picture(camera, {9, 9}));
            };
            Colour expected{};
            for (int step = 0; step < 3; ++step)
                expected = seen({side > 0 ? step : 2 - step}, expected);
            EXPECT_LE(gap(seen({0, 1, 2}, {}), expected), 6) << first << " from " << side;
            EXPECT_GT(side > 0 ? expected.b - expected.r : expected.r - expected.b, 40);
        }
    }
}

TEST_F(Looks, WaterDeepensMovesAndCanBeSeenFromBelow) {
    must(world.fill({{-60, -30, -60}, {60, 1, 60}}, block("sand")));
    must(world.fill({{-50, 0, -50}, {0, 1, 50}}, block("water")));
    must(world.fill({{0, -20, -50}, {50, 1, 50}}, block("water")));
    const Image above = picture(looking({0, 30, 0}, {0, 0, 0}));
    EXPECT_GT(above.at(20, 32).r, above.at(76, 32).r + 50);
    EXPECT_GT(above.at(76, 32).b, 2 * above.at(76, 32).r);

    const Camera across = looking({20, 4, 20}, {20, 0, 0});
    const Image calm = picture(across);
    EXPECT_EQ(differing_pixels(picture(across), calm), 0);
    settings.animation_time = 1;
    EXPECT_GT(differing_pixels(picture(across), calm), 1000);

    const Colour murk = centre(picture(looking({25, -8, 40}, {25, -8, 0})));
    EXPECT_GT(murk.b, murk.r + 40);
    EXPECT_GT(brightness(centre(picture(looking({25, -3, 0}, {25, 9, 0})))), brightness(murk) + 20);
}

TEST_F(Looks, TheSkyIsBlueByDayRedAtDuskAndStarryAtNightAndTheLandMeltsIntoIt) {
    settings.clouds = false;
    const Camera west = looking({0, 40, 0}, {-100, 45, 12}, 70, 2000);
    const Image day = picture(west, {200, 200});
    EXPECT_GT(day.at(100, 10).b, day.at(100, 10).r + 80);
    const Image narrow = picture(looking({0, 300, 0}, {-2000, 0, 0}, 8, 2000), {8, 200});
    for (int y = 1; y < 200; ++y) EXPECT_LT(gap(narrow.at(4, y), narrow.at(4, y - 1)), 8);
    settings.time_of_day = 18.1;
    const Colour dusk = centre(picture(west));
    EXPECT_GT(dusk.r, dusk.b + 80);
    settings.time_of_day = 1;
    const Image night = picture(looking({0, 40, 0}, {0, 140, -60}), {400, 400});
    EXPECT_LT(brightness(night), 40);
    EXPECT_GT(std::ranges::count_if(night.pixels, [](Colour c) { return c.r > 70; }), 10);
}

TEST_F(Looks, EveryEffectWorksAtAwkwardSizesAndLeavesDefaultState) {
    must(world.fill({{-9, 0, -20}, {9, 1, -5}}, block("water")));
    for (const Size size : {Size{1637, 983}, Size{333, 777}, Size{1, 1}}) {
        RenderBuffers target;
        must(target.resize(size, {}));
        glClearTexImage(target.colour(), 0, GL_RGBA, GL_UNSIGNED_BYTE, &magenta);
        const Camera camera = looking({0, 5, 0}, {0, 3, -9});
        must(world.settle(camera));
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 0, 0);
        must(renderer.draw(camera, {size, target.framebuffer()}));
        std::vector<Colour> pixels(static_cast<std::size_t>(size.width) * size.height);
        glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        EXPECT_TRUE(std::ranges::all_of(pixels, [](Colour c) { return c.g > 20 && c.a == 255; }));
    }
    EXPECT_FALSE(glIsEnabled(GL_BLEND) || glIsEnabled(GL_DEPTH_TEST) ||
                 gl::integer(GL_CURRENT_PROGRAM));
    EXPECT_EQ(gl::integer(GL_CLIP_DEPTH_MODE), GL_NEGATIVE_ONE_TO_ONE);
    settings.exposure = std::nan("");
    EXPECT_TRUE(fails_with(renderer.capture({}, {8, 8}), "exposure"));
}

TEST_F(Looks, ALiquidHasItsOwnColourAndGlowFromOutsideAndInside) {
    const auto pool_of = [&](const BlockDesc& desc) {
        must(world.fill({{-12, -6, -12}, {12, 1, 12}}, must(world.add_block(desc))));
    };
    const auto expect_seen = [&](const auto& is_right) {
        for (const bool fine : {false, true}) {
            renderer.settings().fine_water = fine;
            for (const double height : {5.0, -2.5}) {
                const Camera camera = looking({0, height, 3}, {0, height - 4, 0}, 40, 64);
                const Colour seen = centre(settled_picture(world, renderer, camera, {32, 32}));
                EXPECT_TRUE(is_right(seen))
                    << seen << " at a height of " << height << (fine ? ", with fine water" : "");
            }
        }
    };
    BlockDesc liquid{.name = "slime",
                     .colour = {70, 200, 40, 180},
                     .style = BlockStyle::translucent,
                     .liquid = true};
    pool_of(liquid);
    expect_seen([](Colour c) { return c.g > c.r + 30 && c.g > c.b + 30; });

    liquid.name = "magma";
    liquid.colour = {255, 100, 10, 240};
    liquid.light = {15, 9, 2};
    pool_of(liquid);
    for (const double hour : {12.0, 0.0}) {
        renderer.settings().time_of_day = hour;
        expect_seen([](Colour c) { return c.r > 180 && c.r > c.g + 40 && c.g > c.b + 30; });
    }
}

}  // namespace
}  // namespace talus
