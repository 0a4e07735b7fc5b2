#include <talus/generator.hpp>

#include "support/maps.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

struct Plain final : Generator {
    [[nodiscard]] std::string name() const override { return "plain"; }
    Status prepare(World& world) override {
        return world.block("#808080").map([&](Block found) { grey = found; });
    }
    void generate(Chunk& chunk) const override {
        chunk.lay_ground([&](int, int) { return Strata{-27, grey, grey}; }, grey);
    }

    Block grey{};
};

class LevelGroundRendering : public RenderTest {
protected:
    /// Looks over five LODs. A ledge up shows as a dark wall, and a ledge down moves the horizon.
    static void expect_level(const WorldDesc& desc) {
        World world = must(World::open(desc));
        const int top = must(world.height(0, 0)).value();
        Renderer renderer = must(Renderer::create(world, over_magenta()));
        const Camera camera{.position = {0.5, top + 5.0, 0.5},
                            .yaw = 30,
                            .fov = 10,
                            .distance = 1000,
                            .detail = 24};
        constexpr int side = 200;
        const Image picture = settled_picture(world, renderer, camera, {side, side});
        int wrong = 0;
        for (int x = 0; x < side; ++x) {
            // Four blocks down, at 1,000 to 2,000 away, is 5 to 2 rows under the middle.
            wrong += picture.at(x, side / 2) != magenta ? 1 : 0;
            wrong += picture.at(x, side / 2 + 5) == magenta ? 1 : 0;
            for (int y = side / 2 + 6; y < side; ++y)
                wrong += gap(picture.at(x, y), picture.at(x, y - 1)) > 24 ? 1 : 0;
        }
        EXPECT_EQ(wrong, 0) << "with its top at " << top;
    }
};

TEST_F(LevelGroundRendering, HasNoLedgeWhereTheLodChanges) {
    expect_level({.preset = "flat"});
    expect_level({.preset = "void", .generator = std::make_shared<Plain>()});
    for (const int top : {42, 85})
        expect_level(bare_world(make_heightmap(4, [&](int, int) { return top; })));
}

TEST_F(LevelGroundRendering, APlateauHasNoGapBesideItsSlopes) {
    World world = must(World::open(bare_world(make_heightmap(512, [](int x, int z) {
        return std::clamp(400 - static_cast<int>(std::hypot(x - 256, z - 256) * 1.7), 21, 138);
    }))));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    for (const Vec3d eye : {Vec3d{250, 200, 250}, {-40, 180, 100}, {500, 170, 420}}) {
        Camera camera{.position = eye, .pitch = -50, .distance = 2048, .detail = 24};
        for (; camera.yaw < 360; camera.yaw += 90)
            EXPECT_EQ(count(settled_picture(world, renderer, camera, {160, 120}), magenta), 0);
    }
}

TEST_F(LevelGroundRendering, EndsAtTheEdgeOfTheWorld) {
    World world = must(World::open({.preset = "flat"}));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    for (const double corner : {-double{max_horizontal}, max_horizontal + 1.0}) {
        for (const double height : {8.0, 300.0}) {
            const Camera camera{
                .position = {corner, height, corner}, .pitch = -90, .distance = 512, .detail = 24};
            const Image picture = settled_picture(world, renderer, camera, {100, 100});
            EXPECT_NEAR(static_cast<double>(count(picture, magenta)), 7500, 200) << corner;
        }
    }
}

}  // namespace
}  // namespace talus
