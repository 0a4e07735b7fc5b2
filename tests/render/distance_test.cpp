#include "renderer/renderer_state.hpp"
#include "support/maps.hpp"
#include "support/rendering.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

using DistanceRendering = RenderTest;

Vec3d above_ground(const World& world, double x, double z, double height) {
    const BlockPos at = block_at({x, 0, z});
    return {x, must(world.height(at.x, at.z)).value() + 1 + height, z};
}

TEST_F(DistanceRendering, AViewIsTheSameAnywhereInTheWorld) {
    const auto pictures_at = [](int offset) {
        World world = must(World::open({.preset = "flat"}));
        Random random(1);
        for (int i = 0; i < 30; ++i) {
            const BlockPos at =
                random.inside({{-20, 1, -40}, {20, 6, -4}}) + BlockPos{offset, 0, -offset};
            must(world.fill({at, at + BlockPos{3, 2, 2}},
                            must(world.block(i % 2 == 0 ? "bricks" : "leaves"))));
        }
        Renderer renderer = must(Renderer::create(world, {.quality = Quality::low}));
        Camera camera{.position = {offset + 0.25, 3.5, -offset + 0.75},
                      .yaw = 10,
                      .pitch = -15,
                      .distance = 128};
        const Image first = settled_picture(world, renderer, camera, {320, 180});
        camera.position.x += 0.01;
        return std::pair(first, settled_picture(world, renderer, camera, {320, 180}));
    };
    const Image at_origin = pictures_at(0).first;
    for (const int offset : {16'000'000, -16'000'000, 999'999'488, -999'999'488}) {
        const auto [picture, after_a_step] = pictures_at(offset);
        EXPECT_EQ(differing_pixels(picture, at_origin), 0) << offset;
        EXPECT_GT(differing_pixels(picture, after_a_step), 100) << offset;
    }
}

TEST_F(DistanceRendering, NoGapOpensBetweenLevelsEvenWhileTheySwap) {
    for (WorldDesc desc : {bare_world(steep_map(1024)), WorldDesc{}}) {
        desc.workers = 0;
        World world = must(World::open(desc));
        const Vec3d home = desc.heightmap ? Vec3d{512, 0, 512} : world.viewpoint().position;
        Renderer renderer = must(Renderer::create(world, over_magenta()));
        Random random(1);
        Camera camera{.position = home, .distance = 8192, .detail = 24};
        must(world.settle(camera));
        int frames_mid_swap = 0;
        for (int position = 0; position < 50; ++position) {
            camera.position = above_ground(world, home.x + random.real(-400, 400),
                                           home.z + random.real(-400, 400), random.real(5, 120));
            camera.yaw = random.real(0, 360);
            camera.pitch = random.real(-90, -45);
            // Coarse ground may stand higher than the camera, which is then inside it.
            const auto is_buried = [&] {
                const Node& node = *WorldState::of(world)->streamer.tree().shown_at(
                    block_at(camera.position).x, block_at(camera.position).z);
                return node.column().cells->get(block_at(camera.position) >> node.key.lod) !=
                       air_id;
            };
            do {
                must(world.update(camera));
                if (is_buried()) continue;
                frames_mid_swap += !world.stats().complete;
                ASSERT_EQ(count(must(renderer.capture(camera, {160, 120})), magenta), 0)
                    << position;
            } while (!world.stats().complete);
        }
        EXPECT_GT(frames_mid_swap, 50);
    }
}

TEST_F(DistanceRendering, CullingNeverChangesAPixel) {
    World world = must(World::open({}));
    Renderer renderer = must(Renderer::create(world, {.quality = Quality::low}));
    const Vec3d home = world.viewpoint().position;
    Random random(1);
    std::size_t with = 0;
    std::size_t without = 0;
    int occluded = 0;
    const auto compare = [&](Camera camera) {
        camera.distance = 3000;
        camera.detail = 64;
        camera.yaw = random.real(0, 360);
        renderer.settings().culling = true;
        const Image culled = settled_picture(world, renderer, camera, {384, 108});
        with += renderer.stats().quads_drawn;
        occluded += RendererState::of(renderer).extractor.last_cull().occluded;
        renderer.settings().culling = false;
        EXPECT_EQ(differing_pixels(culled, must(renderer.capture(camera, {384, 108}))), 0)
            << camera.position;
        without += renderer.stats().quads_drawn;
    };
    for (const double fov : {30, 90, 120}) {
        for (const double pitch : {0, 89, -89})
            compare({.position = home, .pitch = pitch, .fov = fov});
    }
    // Hugging the ground, inside it, and high over it.
    for (const double height : {0.05, 0.2, 1.6, 1.6, 1.6, 4.0, 30.0, 600.0, -0.5, -20.0, -90.0}) {
        compare({.position = above_ground(world, home.x + random.real(-1500, 1500),
                                          home.z + random.real(-1500, 1500), height),
                 .pitch = random.real(-30, 10)});
    }
    for (int caves = 0; caves < 6;) {
        const BlockPos at = block_at({home.x, -100, home.z}) + random.inside(grown({}, 15));
        if (must(world.get(at)) != Block::air && random.between(0, 20'000) != 0) continue;
        ++caves;
        compare({.position = to_vec3d(at) + Vec3d{0.5, 0.5, 0.5}, .pitch = random.real(-40, 40)});
    }
    EXPECT_LT(with * 3, without);
    EXPECT_GT(occluded, 100);
}

TEST_F(DistanceRendering, DrawCallsDoNotGrowWithDistanceAndTheLandMeltsIntoTheSky) {
    World world = must(World::open({.preset = "hills"}));
    Renderer renderer = must(Renderer::create(world, {.quality = Quality::low}));
    for (const double distance : {400, 4000, 65'536}) {
        const Image image = settled_picture(
            world, renderer, {.position = {0, 150, 0}, .distance = distance, .detail = 64},
            {60, 400});
        EXPECT_LE(renderer.stats().terrain_draw_calls, 2);
        // Down a column from the sky, the first change is a gentle one.
        int y = 0;
        while (std::abs(image.at(30, y + 1).b - image.at(30, y).b) < 3) ++y;
        EXPECT_GE(y, 198);
        EXPECT_LT(std::abs(image.at(30, y + 1).b - image.at(30, y).b), 30);
    }
}

TEST_F(DistanceRendering, MemoryLevelsOffInALongFlightAndTerrainStillDraws) {
    for (const std::size_t budget : {std::size_t{128} << 20, std::size_t{1} << 20}) {
        World world = must(World::open({.preset = "hills"}));
        RenderSettings settings = over_magenta();
        settings.mesh_budget = budget;
        Renderer renderer = must(Renderer::create(world, settings));
        const RendererState& state = RendererState::of(renderer);
        Camera camera{
            .position = {0, 90, 0}, .yaw = 90, .pitch = -50, .distance = 2048, .detail = 96};
        const auto fly_to = [&](double end) {
            for (; camera.position.x < end; camera.position.x += 500) {
                EXPECT_EQ(count(settled_picture(world, renderer, camera, {48, 32}), magenta), 0);
            }
            return std::to_array<std::size_t>(
                {renderer.stats().gpu_bytes, state.backend.pool.ranges().used(),
                 state.backend.pool.meshes(), world.stats().chunks, world.stats().mesh_bytes});
        };
        const auto early = fly_to(5000);
        const auto late = fly_to(50'000);
        EXPECT_EQ(late[0], early[0]);
        for (std::size_t i = 1; i < late.size(); ++i) EXPECT_LT(late[i], early[i] * 3 / 2) << i;
        EXPECT_LE(state.backend.pool.ranges().capacity(), budget);
    }
}

TEST_F(DistanceRendering, ThePoolGrowsWithoutLosingAMesh) {
    World world = must(World::open({.preset = "hills"}));
    Renderer renderer = must(Renderer::create(world, {.quality = Quality::low}));
    const Camera camera{.position = {0, 60, 0}, .fov = 30, .distance = 2048, .detail = 640};
    const Image before = settled_picture(world, renderer, camera, {64, 64});
    const std::size_t small = renderer.stats().gpu_bytes;
    renderer.settings().culling = false;
    EXPECT_EQ(differing_pixels(must(renderer.capture(camera, {64, 64})), before), 0);
    EXPECT_GT(renderer.stats().gpu_bytes, small);
}

TEST_F(DistanceRendering, EveryDebugViewShowsSomethingElse) {
    World world = must(World::open({.preset = "hills"}));
    Renderer renderer = must(Renderer::create(world, {.quality = Quality::low}));
    Camera camera{.position = {0, 90, 0}, .pitch = -20, .distance = 1000, .detail = 64};
    std::vector<Image> seen;
    const auto expect_new_picture = [&] {
        const Image image = settled_picture(world, renderer, camera, {160, 90});
        for (const Image& other : seen)
            EXPECT_GT(differing_pixels(image, other), 200) << seen.size();
        seen.push_back(image);
    };
    for (const View view : {View::mask, View::normals, View::levels, View::wireframe, View::lit}) {
        renderer.settings().view = view;
        expect_new_picture();
    }
    RendererState::of(renderer).show_node_bounds = true;
    expect_new_picture();
    RendererState::of(renderer).frozen_culling_camera =
        Camera{.position = camera.position, .yaw = 70, .distance = 1000};
    expect_new_picture();
}

}  // namespace
}  // namespace talus
