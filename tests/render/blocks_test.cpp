#include <gtest/gtest-spi.h>

#include "mesh/quad.hpp"
#include "render/mipmaps.hpp"
#include "support/packs.hpp"
#include "support/rendering.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

using BlockRendering = RenderTest;

Image plain_tile(Colour colour) {
    return {{16, 16}, std::vector<Colour>(256, colour)};
}

Camera facing_block(int facing) {
    const Vec3d middle{0.5, 0.5, 0.5};
    Camera camera{.position = middle + to_vec3d(normal_of(facing)) * 2, .fov = 40};
    camera.look_at(middle);
    return camera;
}

TEST_F(BlockRendering, AnOpenGlErrorFailsATest) {
    EXPECT_NONFATAL_FAILURE(glEnable(0xdead), "");
}

TEST_F(BlockRendering, EachFaceHasItsOwnNormalAndTextureTheRightWayRound) {
    World world = must(World::open({.preset = "void"}));
    constexpr std::array<Colour, 6> colours{
        {{200, 0, 0}, {0, 200, 0}, {0, 0, 200}, {200, 200, 0}, {0, 200, 200}, {200, 0, 200}}};
    for (int facing = 0; facing < cube_facings; ++facing) {
        Image tile = plain_tile(colours[facing]);
        for (int i = 0; i < 36; ++i) tile.at(i % 6, i / 6) = {0, 0, 0};
        must(world.add_texture(std::to_string(facing), tile));
    }
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    must(world.set({0, 0, 0}, must(world.add_block({.name = "die",
                                                    .textures = {.top = "3",
                                                                 .bottom = "2",
                                                                 .north = "4",
                                                                 .south = "5",
                                                                 .east = "1",
                                                                 .west = "0"}}))));
    for (int facing = 0; facing < cube_facings; ++facing) {
        SCOPED_TRACE(facing);
        renderer.settings().view = View::lit;
        const Image lit = settled_picture(world, renderer, facing_block(facing), {64, 64});
        const auto channels = [](Colour c) { return std::tuple(c.r > 60, c.g > 60, c.b > 60); };
        EXPECT_EQ(channels(centre(lit)), channels(colours[facing]));
        EXPECT_EQ(lit.at(12, 12), Colour{}) << "the texture's top left corner";
        EXPECT_EQ(lit.at(0, 0), magenta);

        renderer.settings().view = View::normals;
        const Image normals = must(renderer.capture(facing_block(facing), {64, 64}));
        const BlockPos seen{centre(normals).r, centre(normals).g, centre(normals).b};
        for (int axis = 0; axis < 3; ++axis)
            EXPECT_NEAR(seen[axis], 127.5 + 127.5 * normal_of(facing)[axis], 1);
    }
}

TEST_F(BlockRendering, TheMaskIsPureWhiteOnBlackAndOfTheRightSize) {
    World world = must(World::open({.preset = "void"}));
    must(world.fill({{-5, -5, -11}, {5, 5, -10}}, must(world.block("#102030"))));
    Renderer renderer = must(Renderer::create(world, {.view = View::mask}));
    const Image mask = settled_picture(world, renderer, {.fov = 90}, {200, 100});
    EXPECT_EQ(count(mask, {255, 255, 255}), 50 * 50);
    EXPECT_EQ(count(mask, {}), 200 * 100 - 50 * 50);
}

TEST_F(BlockRendering, CornersAreShadedWithinAMergedQuad) {
    World world = must(World::open({.preset = "void"}));
    const Block grey = must(world.block("#c0c0c0"));
    must(world.fill({{1, 0, 1}, {9, 1, 9}}, grey));
    must(world.fill({{9, 1, 1}, {10, 2, 5}}, grey));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    const Image floor = settled_picture(world, renderer,
                                        {.position = {5, 5, 5}, .pitch = -90, .fov = 90}, {80, 80});
    const auto light = [&](int x, int z) { return floor.at(x, z).g; };
    EXPECT_EQ(light(20, 20), light(60, 20));
    EXPECT_LT(light(74, 20), light(60, 20) - 10);
    EXPECT_LT(light(71, 20), light(60, 20));
    EXPECT_GT(light(71, 20), light(74, 20));
    EXPECT_EQ(light(74, 70), light(60, 20));
}

TEST_F(BlockRendering, AClosedRoomOfMixedBlocksHasNoSeams) {
    World world = must(World::open({.preset = "void"}));
    const std::array blocks{must(world.block("stone")), must(world.block("planks")),
                            must(world.block("#336699"))};
    Random random(1);
    const Box room{{-20, -9, -14}, {21, 12, 25}};
    must(world.fill(grown(room, 1), blocks[0]));
    for (int i = 0; i < 300; ++i) {
        const BlockPos at = random.inside(grown(room, 1));
        must(world.fill(
            intersection({at, at + random.inside({{1, 1, 1}, {9, 9, 9}})}, grown(room, 1)),
            blocks[i % 3]));
    }
    must(world.fill(room, Block::air));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    std::ptrdiff_t holes = 0;
    for (int pose = 0; pose < 200; ++pose) {
        const Camera camera{
            .position = to_vec3d(random.inside(room)) + Vec3d{0.5, random.real(0.15, 0.85), 0.5},
            .yaw = random.real(0, 360),
            .pitch = random.real(-90, 90),
            .fov = random.real(40, 110)};
        holes += count(settled_picture(world, renderer, camera, {400, 300}), magenta);
    }
    EXPECT_EQ(holes, 0);
}

TEST_F(BlockRendering, TilesOfAnAtlasNeverBleedIntoEachOther) {
    World world = must(World::open({.preset = "void"}));
    Image atlas{{48, 48}, std::vector<Colour>(std::size_t{48} * 48, {255, 0, 0})};
    for (int i = 0; i < 256; ++i) atlas.at(16 + i % 16, 16 + i / 16) = {0, 255, 0};
    const PackFolder pack("[atlas]\n[tiles]\nred = [0, 1]\ngreen = [1, 1]\nalso_red = [2, 1]");
    pack.add("atlas.png", atlas);
    must(world.load_pack(pack.path()));
    must(world.fill({{-300, 0, -600}, {300, 1, 10}},
                    must(world.add_block({.name = "lawn", .textures = {"green"}}))));
    Renderer renderer = must(Renderer::create(world, {.fog = false, .background = Colour{}}));
    for (const bool msaa : {false, true}) {
        renderer.settings().msaa = msaa;
        const Image plain = settled_picture(
            world, renderer, {.position = {0, 2.5, 0}, .yaw = 20, .pitch = -3}, {640, 360});
        EXPECT_EQ(std::ranges::max(plain.pixels, {}, &Colour::r).r, 0);
        EXPECT_GT(plain.at(320, 300).g, 200);
    }
}

TEST(Mipmaps, LeavesKeepTheirColourAndCoverage) {
    Random random(1);
    for (const double share : {0.35, 0.6, 0.85}) {
        Image leaves = plain_tile({0, 0, 0, 0});
        for (Colour& texel : leaves.pixels)
            texel = random.real(0, 1) < share ? Colour{40, 180, 30} : texel;
        const auto coverage = [](const Image& image) {
            return static_cast<double>(
                       std::ranges::count_if(image.pixels, [](Colour c) { return c.a >= 128; })) /
                   static_cast<double>(image.pixels.size());
        };
        const auto mips = make_mipmaps(leaves);
        ASSERT_EQ(mips.size(), 5);
        for (const Image& mip : std::span(mips).first(3)) {
            EXPECT_NEAR(coverage(mip), coverage(leaves), 0.1 * coverage(leaves));
            for (const Colour texel : mip.pixels) EXPECT_NEAR(texel.g, 180, 1);
        }
    }
}

TEST_F(BlockRendering, CutOutsHaveHolesAndGlassBlends) {
    World world = must(World::open({.preset = "void"}));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    const auto picture_of = [&](const char* name) {
        must(world.set({0, 0, 0}, must(world.block(name))));
        return settled_picture(world, renderer, facing_block(south), {96, 96});
    };
    const std::ptrdiff_t around_a_cube = count(picture_of("stone"), magenta);
    EXPECT_GT(count(picture_of("leaves"), magenta), around_a_cube + 300);
    const std::ptrdiff_t around_a_plant = count(picture_of("poppy"), magenta);
    EXPECT_GT(around_a_plant, count(picture_of("leaves"), magenta));
    EXPECT_LT(around_a_plant, 96 * 96 - 200);
    // Through the near face and the far one, a quarter of the background is left.
    EXPECT_NEAR(centre(picture_of("#00000080")).r, 255 / 4.0, 2);
}

TEST_F(BlockRendering, TheSunLightsTheFacesTurnedToIt) {
    World world = must(World::open({.preset = "void"}));
    must(world.set({0, 0, 0}, must(world.block("#a0a0a0"))));
    Renderer renderer = must(Renderer::create(world));
    const auto brightness = [&](double hour, int facing) {
        renderer.settings().time_of_day = hour;
        return centre(settled_picture(world, renderer, facing_block(facing), {16, 16})).r;
    };
    EXPECT_GT(brightness(8, east), brightness(8, west) + 30);
    EXPECT_GT(brightness(16, west), brightness(16, east) + 30);
    EXPECT_GT(brightness(12, up), 3 * brightness(0, up));
}

TEST_F(BlockRendering, OddSizesWorkAndBadRequestsAreErrors) {
    World world = must(World::open({.preset = "flat"}));
    Renderer renderer = must(Renderer::create(world));
    const Camera camera{.position = {0, 5, 0}, .distance = 300};
    const Image first = settled_picture(world, renderer, camera, {333, 77});
    EXPECT_TRUE(std::ranges::all_of(first.pixels, [](Colour c) { return c.a == 255 && c.g > 0; }));
    EXPECT_TRUE(renderer.draw(camera, {{0, 0}}) && renderer.draw(camera, {{800, 0}}) &&
                renderer.capture(camera, {1, 1}));
    EXPECT_TRUE(fails_with(renderer.capture(camera, {100'000, 10}), "100000x10"));
    EXPECT_TRUE(fails_with(renderer.capture({.fov = 0}, {8, 8}), "fov"));
    EXPECT_TRUE(fails_with(Renderer::create(world, {.mesh_budget = 10}), "1 MiB"));
    world = must(World::open({.preset = "void"}));
    EXPECT_EQ(differing_pixels(must(renderer.capture(camera, {333, 77})), first), 0)
        << "it keeps its world alive";
}

}  // namespace
}  // namespace talus
