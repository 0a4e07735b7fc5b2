#include <talus/prop.hpp>

#include "renderer/renderer_state.hpp"
#include "support/rendering.hpp"
#include "world/inspection.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class Frames : public RenderTest {
protected:
    /// A sealed room with a green lamp, and a pool in one corner.
    Frames() {
        must(world.fill({{-6, -30, -6}, {6, -22, 6}}, Block::air));
        must(world.fill({{-6, -30, 3}, {-3, -27, 6}}, must(world.block("water"))));
        must(world.set({2, -27, 2}, must(world.block("green_lamp"))));
        must(world.settle(camera));
    }

    Prop add_white_box(Vec3d at) {
        const std::array boxes{PropBox{{{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}, {255, 255, 255}}};
        return must(Props(world).add(
            {.model = must(PropModel::from_boxes(boxes)), .transform = {.position = at}}));
    }
    Colour middle_pixel() { return centre(must(renderer.capture(camera, size))); }

    static constexpr Size size{32, 32};
    World world = must(World::open({.preset = "flat", .workers = 0}));
    Renderer renderer = must(
        Renderer::create(world, {.quality = Quality::low, .shadows = true, .shadow_size = 256}));
    Camera camera = looking({0, -27, 4}, {0, -27, 0}, 40, 64);
};

TEST_F(Frames, DrawingLeavesTheWorldAsItWas) {
    const Prop prop = add_white_box({0, -27, -300});
    must(world.settle(camera));
    must(Props(world).move(prop, {.position = {0, -27, 0}}));
    const WorldState& state = *WorldState::of(world);
    const BlockPos in_water{-5, -29, 4};
    const auto observe = [&] {
        std::vector<std::pair<Box, bool>> branches;
        state.entities.drawn.index().search(
            [&](const PropBranch& branch) {
                branches.emplace_back(branch.bounds, branch.is_stale);
                return true;
            },
            [](const PlacedProp& /*prop*/) {});
        const StreamingFigures streaming = streaming_figures(world);
        return std::tuple(branches, state.light.is_ready({0, -27, 0}),
                          state.light.is_ready(in_water), state.edits.revision(),
                          state.streamer.tree().version(), streaming.columns, streaming.block_bytes,
                          streaming.backlog, streaming.detail_scale);
    };
    const auto before = observe();
    EXPECT_GT(middle_pixel().g, 100);
    camera.position = to_vec3d(in_water);
    RenderBuffers window;
    must(window.resize(size, {}));
    must(renderer.draw(camera, {size, window.framebuffer()}));
    EXPECT_TRUE(observe() == before);
}

TEST_F(Frames, ACaptureLightsPropsThatWereAddedMovedOrRelitSinceTheLastUpdate) {
    const Prop prop = add_white_box({0, -27, 0});
    const Colour green = middle_pixel();
    EXPECT_GT(green.g, green.r + 60);

    must(world.set({2, -27, 2}, must(world.block("red_lamp"))));
    EXPECT_GT(middle_pixel().r, middle_pixel().g + 60);

    must(Props(world).move(prop, {.position = {0, 20, -40}}));
    camera = looking({0, 20, -36}, {0, 20, -40}, 40, 64);
    const Colour white = middle_pixel();
    EXPECT_EQ(renderer.stats().props_drawn, 1);
    EXPECT_GT(std::min(white.r, white.g), 120);
}

TEST_F(Frames, PropsHaveTheLightThatTheWorldReports) {
    Random random(3);
    for (int i = 0; i < 40; ++i)
        add_white_box(to_vec3d(random.inside({{-6, -30, -6}, {6, -22, 6}})) + Vec3d{0.5, 0.5, 0.5});
    renderer.settings().culling = false;
    const Frame frame =
        RendererState::of(renderer).extract(camera, size, Effects(renderer.settings()), true);
    ASSERT_EQ(frame.props.size(), 40);
    for (const PropDraw& prop : frame.props)
        EXPECT_TRUE(prop.light == must(world.light(block_at(prop.transform.origin))))
            << prop.transform.origin;
}

TEST_F(Frames, AFrameCanBeDrawnAfterItsWorldHasGone) {
    add_white_box({0.8, -27, 0});
    const Image expected = must(renderer.capture(camera, size));
    const RenderSettings settings = renderer.settings();
    FrameRenderer backend(std::size_t{8} << 20);
    must(backend.materials.update(WorldState::of(world)->blocks));
    RendererState::of(renderer).extractor.forget_shadows();
    const Frame frame = RendererState::of(renderer).extract(camera, size, Effects(settings), true);

    const std::weak_ptr<const WorldState> gone = WorldState::of(world);
    world = must(World::open({.preset = "void", .workers = 0}));
    renderer = must(Renderer::create(world, settings));
    ASSERT_TRUE(gone.expired());

    RenderBuffers window;
    must(window.resize(size, {}));
    must(backend.draw(frame, {settings, Effects(settings), 0, true}, {size, window.framebuffer()}));
    Image drawn{size, std::vector<Colour>(expected.pixels.size())};
    for (int y = 0; y < size.height; ++y)
        glReadPixels(0, size.height - 1 - y, size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &drawn.at(0, y));
    EXPECT_EQ(differing_pixels(drawn, expected), 0);
    EXPECT_GT(backend.stats.quads_drawn, 0);
}

TEST_F(Frames, TheSmallestMeshBudgetOfAnyLivingRendererHoldsFromTheNextUpdate) {
    std::optional<Renderer> small = must(Renderer::create(world));
    *RendererState::of(*small).mesh_budget = 1;
    EXPECT_EQ(streaming_figures(world).detail_scale, 1);
    must(world.settle(camera));
    EXPECT_LT(streaming_figures(world).detail_scale, 1);
    small.reset();
    camera.position.x += 1000;
    must(world.settle(camera));
    EXPECT_EQ(streaming_figures(world).detail_scale, 1);
}

}  // namespace
}  // namespace talus
