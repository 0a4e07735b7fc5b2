// What lasts from frame to frame: anti-aliasing, programs, fades and the render scale.
#include <talus/prop.hpp>

#include "app/diagnostics.hpp"
#include "renderer/renderer_state.hpp"
#include "support/rendering.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class Temporal : public RenderTest {
protected:
    static constexpr Size size{160, 96};

    static Image drawn(Renderer& renderer, const Camera& camera) {
        must(draw_offscreen(renderer, camera, size));
        Image image{size, std::vector<Colour>(std::size_t{160} * 96)};
        glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
        return image;
    }
    static RenderSettings plain(Antialiasing kind) {
        return {.quality = Quality::low, .animation_time = 0, .antialiasing = kind};
    }
};

TEST_F(Temporal, ADistantSlopeFlickersLessThanHalfAsMuch) {
    World world = must(World::open({.preset = "hills", .seed = 3}));
    const auto flicker = [&](Antialiasing kind) {
        Camera camera = looking({0, 330, 0}, {500, 40, 0}, 30, 1024);
        must(world.settle(camera));
        Renderer renderer = must(Renderer::create(world, plain(kind)));
        std::vector<Image> frames;
        for (int frame = 0; frame < 32; ++frame, camera.position.z += 0.3)
            frames.push_back(drawn(renderer, camera));
        EXPECT_EQ(renderer.stats().antialiasing, kind);
        // The second difference in time is 0 for a picture that slides evenly.
        double sum = 0;
        for (std::size_t frame = 16; frame < frames.size(); ++frame) {
            for (std::size_t i = 0; i < frames[0].pixels.size(); ++i)
                sum += std::abs(frames[frame].pixels[i].g - 2 * frames[frame - 1].pixels[i].g +
                                frames[frame - 2].pixels[i].g);
        }
        return sum;
    };
    EXPECT_LT(flicker(Antialiasing::taa), flicker(Antialiasing::none) / 2);
}

TEST_F(Temporal, AMovingPropLeavesNoGhostAndTexelsStaySharp) {
    World world = must(World::open({.preset = "flat"}));
    must(world.fill({{-9, 1, -6}, {9, 9, -5}}, must(world.block("cobblestone"))));
    Props props(world);
    const std::array boxes{PropBox{{{0, 0, 0}, {1, 1, 1}}, {255, 0, 0}}};
    const Prop box = must(props.add({must(PropModel::from_boxes(boxes)), {{-2, 2, -4}}}));
    const Camera camera = looking({0, 2.5, 0}, {0, 2.5, -5});
    Renderer renderer = must(Renderer::create(world, plain(Antialiasing::taa)));
    Image last;
    for (int frame = 0; frame < 16; ++frame) {
        must(props.move(box, {{-2 + 0.2 * frame, 2, -4}}));
        must(world.settle(camera));
        last = drawn(renderer, camera);
    }
    renderer.settings().antialiasing = Antialiasing::none;
    const Image exact = drawn(renderer, camera);
    const auto is_reddish = [](Colour c) { return c.r > c.g + 25; };
    const auto red = std::ranges::count_if(exact.pixels, is_reddish);
    EXPECT_GT(red, 200);
    EXPECT_LT(std::ranges::count_if(last.pixels, is_reddish), red * 5 / 4);

    const Camera close = looking({5, 4, -4.4}, {5, 4, -5});
    const Image sharp = drawn(renderer, close);
    renderer.settings().antialiasing = Antialiasing::taa;
    for (int frame = 0; frame < 12; ++frame) last = drawn(renderer, close);
    int blurred = 0;
    for (std::size_t i = 0; i < last.pixels.size(); ++i)
        blurred += int{gap(last.pixels[i], sharp.pixels[i]) > 6};
    EXPECT_LT(blurred, size.width * size.height / 8);
}

TEST_F(Temporal, CapturesAreAlikeWhateverWasDrawnBetween) {
    World world = must(World::open({.preset = "flat"}));
    Renderer renderer = must(Renderer::create(world, plain(Antialiasing::taa)));
    const Camera camera = looking({0, 9, 0}, {20, 0, 7});
    const Image first = settled_picture(world, renderer, camera, size);
    for (int frame = 0; frame < 3; ++frame) drawn(renderer, looking({0, 5, 0}, {0, 0, 9}));
    EXPECT_EQ(differing_pixels(first, must(renderer.capture(camera, size))), 0);
}

TEST_F(Temporal, NothingIsLinkedAfterTheFirstFrame) {
    World world = must(World::open({.preset = "flat"}));
    Renderer renderer = must(Renderer::create(world, {.shadow_size = 256}));
    Camera camera = looking({0, 3, 0}, {0, 1, -4}, 70, 64);
    drawn(renderer, camera);
    EXPECT_GT(renderer.stats().shader_links, 20);
    for (const auto& [z, name] :
         {std::pair{-2, "lamp"}, {-3, "fence"}, {-4, "#00ff0080"}, {-5, "leaves"}, {0, "water"}}) {
        must(world.set({0, z == 0 ? 3 : 1, z}, must(world.block(name))));
        must(world.settle(camera));
        renderer.settings().time_of_day = 4 * (z + 5);
        renderer.settings().weather = z % 2 == 0 ? Weather::snow : Weather::storm;
        drawn(renderer, camera);
        EXPECT_EQ(renderer.stats().shader_links, 0) << name;
    }
}

TEST_F(Temporal, TheRenderScaleLeavesMasksAtFullSize) {
    World world = must(World::open({.preset = "hills"}));
    Renderer renderer = must(Renderer::create(world, plain(Antialiasing::none)));
    const Camera camera = looking({0, 150, 0}, {100, 90, 0});
    for (const View view : {View::lit, View::mask}) {
        renderer.settings().view = view;
        renderer.settings().render_scale = 1;
        const Image full = settled_picture(world, renderer, camera, size);
        renderer.settings().render_scale = 0.5;
        const Image half = must(renderer.capture(camera, size));
        EXPECT_EQ(differing_pixels(full, half) == 0, view == View::mask);
        EXPECT_NEAR(brightness(full), brightness(half), 4);
    }
    renderer.settings().render_scale = 0.1;
    EXPECT_TRUE(fails_with(renderer.capture(camera, size), "render_scale"));
}

TEST(ScaleGovernor, SettlesOnTheLargestScaleThatHoldsTheRate) {
    ScaleGovernor governor;
    const auto run = [&](double ms_at_full_size) {
        for (int frame = 0; frame < 1'000; ++frame)
            governor.add_frame(ms_at_full_size * governor.scale() * governor.scale(), 60);
        return governor.scale();
    };
    EXPECT_EQ(run(30), 0.7);
    EXPECT_EQ(run(300), 0.5);
    EXPECT_EQ(run(5), 1);
    governor.add_frame(500, 60);
    EXPECT_EQ(governor.scale(), 1) << "one hitch is no evidence";
}

TEST_F(Temporal, LodsFadeIntoEachOtherAndWideShadowMapsAreSpread) {
    World world = must(World::open({.preset = "hills"}));
    Camera camera = looking({0, 150, 0}, {300, 60, 0}, 70, 4096);
    camera.detail = 96;
    FrameExtractor extractor;
    double seconds = 0;
    const auto extract = [&] {
        must(world.settle(camera));
        return extractor.extract(
            scene_source_of(*WorldState::of(world)),
            {.camera = camera,
             .shadows = ShadowParameters{camera.position, {0.6, 0.8, 0}, 4096, 1024},
             .seconds = seconds,
             .fades_lods = true});
    };
    const auto fading = [](const Frame& frame, int sign) {
        return std::ranges::count_if(
            frame.sections, [&](const SectionDraw& section) { return section.fade * sign > 0; });
    };
    const Frame first = extract();
    EXPECT_EQ(fading(first, 1) + fading(first, -1), 0);
    int parts = 0;
    for (int step = 0; step < 40; ++step) {
        camera.position.x += 2;
        for (const ShadowPass& pass : extract().shadow_passes) {
            if (pass.cascade.layer < tinted_cascades) continue;
            EXPECT_LT(pass.sections.size(), first.shadow_passes.back().sections.size() / 2);
            parts += int{!pass.clears};
        }
    }
    EXPECT_GT(parts, 0);
    const Frame during = extract();
    EXPECT_TRUE(fading(during, 1) > 0 && fading(during, -1) > 0);
    seconds = 1;
    const Frame after = extract();
    EXPECT_EQ(fading(after, 1) + fading(after, -1), 0);
}

}  // namespace
}  // namespace talus
