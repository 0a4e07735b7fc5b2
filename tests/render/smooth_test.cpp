#include "support/maps.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

class SmoothGround : public RenderTest {
protected:
    static World open(const Heightmap& map, bool bare = true) {
        WorldDesc desc = bare_world(map);
        desc.heightmap->smooth = true;
        desc.heightmap->bare = bare;
        return must(World::open(desc));
    }
};

TEST_F(SmoothGround, HasNoCracksBetweenLevels) {
    World world = open(steep_map(512));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    Random random(3);
    std::ptrdiff_t holes = 0;
    for (int view = 0; view < 20; ++view) {
        // Some stand right over a seam.
        const int x = view % 4 == 0 ? 256 : random.between(150, 350);
        const int z = random.between(150, 350);
        const double y = must(world.height(x, z)).value_or(0) + random.real(15, 60);
        const Camera camera{.position = {1.0 * x, y, 1.0 * z},
                            .yaw = view % 4 == 0 ? 0 : random.real(0, 360),
                            .pitch = random.real(-90, -65),
                            .fov = 60,
                            .distance = 1500,
                            .detail = 32};
        holes += count(settled_picture(world, renderer, camera, {241, 181}), magenta);
    }
    EXPECT_EQ(holes, 0);
}

TEST_F(SmoothGround, CullingChangesNoPixel) {
    World world = open(steep_map(256), false);
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    Random random(4);
    const double y = must(world.height(200, 200)).value_or(0) + 8;
    for (int view = 0; view < 6; ++view) {
        const Camera camera{.position = {200.5, y, 200.5},
                            .yaw = 60.0 * view,
                            .pitch = random.real(-40, 10),
                            .fov = random.real(30, 110),
                            .distance = 500,
                            .detail = 48};
        renderer.settings().culling = true;
        const Image culled = settled_picture(world, renderer, camera, {240, 120});
        renderer.settings().culling = false;
        EXPECT_EQ(differing_pixels(culled, must(renderer.capture(camera, {240, 120}))), 0);
    }
}

TEST_F(SmoothGround, FollowsTheMapBetweenWholeBlocks) {
    WorldDesc desc = bare_world(make_heightmap(128, [](int x, int /*z*/) { return 100 + x; }));
    desc.heightmap->vertical_scale = 0.25;
    desc.heightmap->smooth = true;
    World world = must(World::open(desc));
    Renderer renderer = must(Renderer::create(world, {.view = View::mask}));
    for (const double x : {60.5, 61.2, 62.9, 64.0}) {
        // Along a contour, the middle of the picture is ground only if the eye is aimed into it.
        const double surface = 0.25 * (100 + x - 0.5) + 1;
        for (const double over : {-0.05, 0.05}) {
            const Camera camera = looking({x, surface + 0.05, 64}, {x, surface + over, 54}, 10, 64);
            EXPECT_EQ(centre(settled_picture(world, renderer, camera, {33, 33})).r,
                      over < 0 ? 255 : 0);
        }
    }
    renderer.settings().view = View::normals;
    const Colour normal =
        centre(settled_picture(world, renderer, looking({64, 60, 64}, {64, 0, 64}), {33, 33}));
    EXPECT_LE(gap(normal, {97, 251, 128}), 2);
}

TEST_F(SmoothGround, CastsAndReceivesShadowsWithoutShadingItself) {
    World world = open(make_heightmap(
        128, [](int x, int /*z*/) { return 10 + std::max(40 - 4 * std::abs(x - 64), 0); }));
    RenderSettings settings = over_magenta();
    settings.time_of_day = 16;
    Renderer renderer = must(Renderer::create(world, settings));
    const auto share_lit_at = [&](double x) {
        const Camera camera = looking({x, 30, 64}, {x, 0, 64}, 20, 200);
        renderer.settings().shadows = false;
        const double unshaded = brightness(settled_picture(world, renderer, camera, {48, 48}));
        renderer.settings().shadows = true;
        return brightness(settled_picture(world, renderer, camera, {48, 48})) / unshaded;
    };
    EXPECT_LT(share_lit_at(85), 0.8);
    EXPECT_GT(share_lit_at(40), 0.99);
}

TEST_F(SmoothGround, RefusesEditsAndFiles) {
    const Heightmap map = steep_map(32);
    World world = open(map);
    EXPECT_TRUE(fails_with(world.set({0, 0, 0}, Block::air), "only for looking at"));
    const TempFolder folder;
    EXPECT_TRUE(fails_with(world.save_as(folder / "w.talus"), "has no file"));
    EXPECT_TRUE(fails_with(World::open({.file = folder / "w.talus",
                                        .heightmap = HeightmapDesc{.map = map, .smooth = true}}),
                           "has no file"));
}

}  // namespace
}  // namespace talus
