#include "app/interface.hpp"

#include <talus/character.hpp>

#include "render/render_buffers.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

using Playing = RenderTest;

TEST_F(Playing, OnAScaledDisplayThePictureFillsTheWindowAndClicksHit) {
    for (const float ratio : {1.0F, 1.5F, 1.75F, 2.0F}) {
        SCOPED_TRACE(ratio);
        const Interface::Display display{
            {800, 600}, {static_cast<int>(800 * ratio), static_cast<int>(600 * ratio)}, ratio};
        RenderBuffers screen;
        must(screen.resize(display.pixels, {}));
        screen.bind();
        Interface interface(nullptr);
        InputState input;
        std::array<int, 2> clicks{};
        const auto frames = [&] {
            for (int frame = 0; frame < 4; ++frame) {
                input.begin_frame(0.3, interface.audience());
                interface.begin(display, input);
                Ui ui = interface.ui();
                EXPECT_NEAR(ui.size().x, 800, 0.01);
                ui.box({0, 0, ui.size().x, ui.size().y}, magenta);
                ui.panel({.width = 200, .anchor = {1, 1}}, [&] {
                    for (int& count : clicks) count += ui.button("100%s ##same");
                });
                interface.end();
            }
        };
        frames();
        for (const auto kind :
             {InputState::Event::pointer, InputState::Event::press, InputState::Event::release})
            input.post({kind, control::first_mouse, 688, 554});
        frames();
        EXPECT_EQ(clicks, (std::array{0, 1}));
        Colour corner;
        glReadPixels(display.pixels.width - 1, display.pixels.height - 1, 1, 1, GL_RGBA,
                     GL_UNSIGNED_BYTE, &corner);
        EXPECT_EQ(corner, magenta);
    }
}

TEST_F(Playing, PressedIntoAnyCornerAtTheWidestViewNothingOutsideShows) {
    World world = must(World::open({.preset = "void"}));
    must(world.fill({{-3, 0, -3}, {3, 5, 3}}, must(world.block("stone"))));
    must(world.fill({{-2, 1, -2}, {2, 4, 2}}, Block::air));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    for (int corner = 0; corner < 8; ++corner) {
        Character player{.position = {0, 1, 0}, .gait = Gait::flying};
        const double yaw = 45 + 90 * corner;
        for (int step = 0; step < 60; ++step)
            must(player.step(world, {.forward = 1, .yaw = yaw, .jump = corner >= 4}, 1.0 / 60));
        for (const double pitch : {-80.0, 0.0, 80.0}) {
            const Camera camera{
                .position = player.eye(), .yaw = yaw, .pitch = pitch, .fov = 170, .distance = 64};
            EXPECT_EQ(count(settled_picture(world, renderer, camera, {320, 90}), magenta), 0);
        }
    }
}

TEST_F(Playing, AnOutlineShowsForOneFrameAndIsHiddenByBlocksUnlessAskedNotToBe) {
    World world = must(World::open({.preset = "void"}));
    must(world.fill({{-9, -9, -7}, {9, 9, -6}}, must(world.block("#000000"))));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    const auto green = [&] {
        return std::ranges::count_if(settled_picture(world, renderer, {}, {99, 99}).pixels,
                                     [](Colour c) { return c.g > c.r + 40; });
    };
    renderer.outline({{-1, -1, -6}, {1, 1, -4}}, {0, 255, 0});
    EXPECT_GT(green(), 200);
    renderer.outline({{-1, -1, -12}, {1, 1, -9}}, {0, 255, 0});
    EXPECT_EQ(green(), 0);
    renderer.outline({{-1, -1, -12}, {1, 1, -9}}, {0, 255, 0}, true);
    EXPECT_GT(green(), 50);
}

}  // namespace
}  // namespace talus
