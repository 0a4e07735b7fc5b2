#include <talus/block_body.hpp>

#include "../../examples/airship/shipyard.hpp"
#include "core/coords.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

class BodyRendering : public RenderTest {
protected:
    Image picture(const Camera& camera) {
        return settled_picture(world, renderer, camera, {128, 96});
    }
    void fill(BlockPos a, BlockPos b, std::string_view name) {
        must(world.fill(Box::spanning(a, b), must(world.block(name))));
    }
    Entity lift(BlockPos a, BlockPos b, BlockPos origin) {
        return must(bodies.lift({.box = Box::spanning(a, b), .origin = origin}));
    }
    static int unlike_pixels(const Image& a, const Image& b) {
        int unlike = 0;
        for (std::size_t i = 0; i < a.pixels.size(); ++i)
            unlike += gap(a.pixels[i], b.pixels[i]) > 24;
        return unlike;
    }

    World world = must(World::open({.preset = "void"}));
    BlockBodies bodies{world};
    Entities entities{world};
    Renderer renderer = must(Renderer::create(
        world, {.time_of_day = 12, .shadow_size = 1024, .fog = false, .background = magenta}));
};

TEST_F(BodyRendering, ItLooksAsItDidInTheWorldByDayAndNightAndFarOut) {
    renderer.settings().clouds = false;
    for (const auto& [x, hour] : {std::pair{0, 10.0}, {900'000'000, 0.0}}) {
        renderer.settings().time_of_day = hour;
        const Box berth = build_airship(world, {x, 0, x});
        const Camera camera = looking({x + 12.0, 7, x - 9.0}, {x + 0.0, 3, x + 1.0}, 60, 100);
        const Image built = picture(camera);
        ASSERT_LT(count(built, magenta), 9000);
        const Entity ship = must(bodies.lift({.box = berth}));
        EXPECT_LT(unlike_pixels(picture(camera), built), 250) << hour;
        must(entities.remove(ship));
        EXPECT_EQ(count(picture(camera), magenta), 128 * 96);
    }
}

TEST_F(BodyRendering, ADeckThatIsLevelWithTheSeaStaysDry) {
    fill({-12, 0, -12}, {12, 0, 12}, "#c08020");
    const Entity raft = lift({-12, 0, -12}, {12, 0, 12}, {});
    must(entities.move(raft, {{0.3, 0, 0.2}, Rotation::about({0, 1, 0}, 17)}));
    const Camera camera = looking({0, 2.6, 5}, {0, 1, 3}, 50, 100);
    const Image dry = picture(camera);
    fill({-30, 0, -30}, {30, 0, 30}, "water");
    EXPECT_EQ(unlike_pixels(picture(camera), dry), 0);
}

TEST_F(BodyRendering, AClosedRoomHasNoCracksAndTurnsItsNormalsAtAnyRotation) {
    fill({-20, -20, -20}, {20, 20, 20}, "stone");
    fill({-19, -19, -19}, {19, 19, 19}, "air");
    fill({-20, -3, -3}, {-20, 18, 18}, "bricks");
    const Entity room = lift({-20, -20, -20}, {20, 20, 20}, {});
    renderer.settings().view = View::normals;
    Random random(2);
    for (int round = 0; round < 12; ++round) {
        const Rotation rotation =
            Rotation::about({random.real(-1, 1), random.real(-1, 1), 1}, random.real(0, 360));
        must(entities.move(room, {{0.3, 0.4, 0.5}, rotation}));
        const Vec3d wall = rotation * Vec3d{-1, 0, 0};
        const Image normals = picture(looking({}, wall, 100, 100));
        EXPECT_EQ(count(normals, {0, 0, 0}), 0);
        const auto byte = [](double v) { return static_cast<std::uint8_t>(127.5 - 127.5 * v); };
        EXPECT_LE(gap(centre(normals), {byte(wall.x), byte(wall.y), byte(wall.z)}), 2);
    }
}

TEST_F(BodyRendering, ItIsInterpolatedAndShowsAnEditInTheNextFrame) {
    fill({0, 0, 0}, {0, 0, 0}, "white_wool");
    const Entity cube = lift({}, {}, {});
    const Camera camera = looking({4.5, 0.5, 10}, {4.5, 0.5, 0}, 60, 64);
    must(world.settle(camera));
    must(world.tick());
    must(bodies.drive_by(cube, {8, 0, 0}));
    EXPECT_EQ(centre(picture(camera)), magenta);
    entities.set_blend(0.5);
    EXPECT_GT(centre(picture(camera)).g, 80);
    must(bodies.set(cube, {0, 0, 1}, must(world.block("red_glass"))));
    must(world.update(camera));
    const Colour through = centre(must(renderer.capture(camera, {128, 96})));
    EXPECT_GT(through.r, through.g + 25);
    EXPECT_GT(through.g, 20) << "the wool shows through";
}

TEST_F(BodyRendering, ItCastsAndReceivesShadowsAndIsDarkInACave) {
    renderer.settings().latitude = 0;
    fill({-20, 0, -20}, {20, 0, 20}, "white_wool");
    fill({-3, 30, -3}, {3, 30, 3}, "white_wool");
    const Entity raft = lift({-3, 30, -3}, {3, 30, 3}, {0, 30, 0});
    const auto light_under = [&](Vec3d eye) {
        return brightness(picture(looking(eye, eye - Vec3d{0, 1, 0}, 20, 100)));
    };
    const double shaded = light_under({0, 4, 0});
    must(entities.move(raft, {{14, 30, 0}, Rotation::about({0, 1, 0}, 45)}));
    EXPECT_GT(light_under({0, 4, 0}), 1.2 * shaded);

    const double sunlit = light_under({14, 34, 0});
    fill({9, 60, -5}, {19, 60, 5}, "white_wool");
    lift({9, 60, -5}, {19, 60, 5}, {14, 60, 0});
    EXPECT_GT(sunlit, 1.2 * light_under({14, 34, 0}));

    fill({4, 25, -10}, {24, 40, 10}, "stone");
    fill({5, 26, -9}, {23, 39, 9}, "air");
    const double dark = light_under({14, 34, 0});
    EXPECT_LT(dark, sunlit / 4);
    must(bodies.set(raft, {2, 1, 0}, must(world.block("lamp"))));
    EXPECT_GT(light_under({14, 34, 0}), 2 * dark);
}

TEST_F(BodyRendering, ItsLampsLightWhatIsAboard) {
    renderer.settings().time_of_day = 0;
    fill({-3, 0, -3}, {3, 0, 3}, "planks");
    const Entity raft = lift({-3, 0, -3}, {3, 0, 3}, {});
    const PropModel crate =
        must(PropModel::from_boxes(std::array{PropBox{{{0, 0, 0}, {1, 1, 1}}, {255, 255, 255}}}));
    must(entities.spawn(
        {.kind = "crate", .transform = {{0, 1, 0}}, .parent = raft, .model = crate}));
    const Camera camera = looking({0.5, 4, 0.5}, {0.5, 0, 0.5}, 10, 64);
    const double dark = brightness(picture(camera));
    must(bodies.set(raft, {2, 1, 0}, must(world.block("lamp"))));
    EXPECT_GT(brightness(picture(camera)), 1.5 * dark);
}

}  // namespace
}  // namespace talus
