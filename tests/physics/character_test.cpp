#include <talus/character.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

class Moving : public testing::Test {
protected:
    void run(const Intent& intent, double seconds, double frame = 1.0 / 60) {
        for (long frames = std::lround(seconds / frame); frames > 0; --frames) {
            for (int steps = clock.advance(frame); steps > 0; --steps) {
                must(body.step(world, intent, clock.seconds()));
                highest = std::max(highest, body.position.y);
            }
        }
    }
    void fill(const Box& box, const char* name) { must(world.fill(box, must(world.block(name)))); }

    World world = must(World::open({.preset = "flat", .workers = 0}));
    Character body{.position = {0.5, 1, 0.5}};
    FixedStep clock{1.0 / 60};
    double highest = 0;
};

constexpr Intent ahead{.forward = 1};

TEST_F(Moving, IsTheSameAtFiveAndAtFiveHundredFramesASecond) {
    fill({{-9, 1, -30}, {9, 2, -8}}, "stone");
    std::vector<Vec3d> ends;
    for (const double frame : {0.2, 1.0 / 60, 0.002}) {
        body = {.position = {0.5, 1, 0.5}};
        run({.forward = 1, .right = 0.2, .jump = true, .sprint = true}, 3, frame);
        run({}, 1, frame);
        ends.push_back(body.position);
    }
    EXPECT_TRUE(ends[0] == ends[1] && ends[1] == ends[2]);
    EXPECT_NEAR(ends[0].y, 2, 1e-9);
}

TEST_F(Moving, WalksSprintsAndJumpsOneBlockButNotTwo) {
    run(ahead, 2);
    EXPECT_NEAR(body.velocity.z, -4.3, 0.01);
    run({.forward = 1, .right = 1, .sprint = true}, 2);
    EXPECT_NEAR(length(body.velocity), 6.45, 0.01);
    run({.jump = true}, 2);
    EXPECT_NEAR(highest, 2.25, 0.1);
    run({}, 2);
    EXPECT_EQ(body.velocity, Vec3d{});
}

TEST_F(Moving, StepsUpSlabsAndStairsSmoothlyButNotWholeBlocks) {
    fill({{0, 1, -9}, {1, 2, -2}}, "stone_slab");
    fill({{0, 1, -9}, {1, 2, -4}}, "stone");
    fill({{0, 2, -7}, {1, 3, -6}}, "stone_stairs");
    fill({{0, 2, -9}, {1, 3, -7}}, "stone");
    fill({{0, 3, -9}, {1, 4, -8}}, "stone");
    for (int step = 0; step < 240; ++step) {
        const double eye = body.eye().y;
        run(ahead, 1.0 / 60);
        ASSERT_LT(std::abs(body.eye().y - eye), 0.25);
    }
    EXPECT_NEAR(body.position.y, 3, 1e-9);
    EXPECT_NEAR(body.position.z, -7.7, 1e-5);
}

TEST_F(Moving, ASneakerNeverFallsOffAnEdge) {
    fill({{0, 1, 0}, {2, 9, 2}}, "stone");
    body.position = {1, 9, 1};
    run({}, 0.1);
    Random random(1);
    for (int leg = 0; leg < 40; ++leg) {
        run({.forward = 1, .yaw = random.real(0, 360), .sneak = true}, 2);
        ASSERT_EQ(body.position.y, 9);
    }
    run(ahead, 3);
    EXPECT_NEAR(body.position.y, 1, 1e-9);
}

TEST_F(Moving, SinksSwimsUpAndClimbsOutOfWater) {
    fill({{-3, -6, -3}, {3, 1, 3}}, "water");
    run({}, 3);
    EXPECT_TRUE(body.in_liquid);
    EXPECT_NEAR(body.velocity.y, -0.9, 0.01);
    run({.forward = 1, .jump = true}, 5);
    run({}, 1);
    EXPECT_TRUE(body.on_ground && !body.in_liquid && body.position.z < -3);
}

TEST_F(Moving, AFlyerHoversAndIsStoppedByWallsThatAGhostPasses) {
    fill({{-9, 1, -21}, {9, 30, -20}}, "stone");
    body = {.position = {0.5, 9, 0.5}, .gait = Gait::flying, .flying_speed = 700};
    run({.forward = 1, .sprint = true}, 1);
    EXPECT_NEAR(body.position.z, -19.7, 1e-5);
    EXPECT_EQ(body.position.y, 9);
    body.gait = Gait::ghost;
    run(ahead, 1);
    EXPECT_LT(body.position.z, -500);
}

TEST_F(Moving, AFastFallEndsOnAOneBlockFloorAtAnyFrameTime) {
    fill({{-2, 100, -2}, {2, 101, 2}}, "glass");
    for (const double frame : {0.0001, 0.016, 1.0}) {
        body = {.position = {0, 237.3, 0}, .velocity = {0, -500, 0}};
        run({}, 2, frame);
        EXPECT_NEAR(body.position.y, 101, 1e-9);
        body = {.position = {0, 237.3, 0}, .velocity = {0, -500, 0}};
        while (!body.on_ground) must(body.step(world, {}, frame));
        EXPECT_NEAR(body.position.y, 101, 1e-9);
        EXPECT_GT(body.landing_speed, 300);
    }
}

TEST_F(Moving, AfterATeleportIntoLandThatNeverLoadsItStandsOnTheSurface) {
    world = must(World::open({.workers = 0}));
    for (const int x : {100'000, -999'999'000}) {
        body = {.position = {x + 0.5, 1800, 0.5}};
        run({}, 30, 1);
        ASSERT_FALSE(world.peek(block_at(body.position)));
        EXPECT_NEAR(body.position.y, must(world.height(x, 0)).value(), 30);
        EXPECT_TRUE(body.on_ground || body.in_liquid);
        EXPECT_FALSE(world.info(must(world.get(block_at(body.eye())))).solid);
    }
}

TEST_F(Moving, ClimbsOutOfRockAndRefusesNonsense) {
    body.position.y = -40;
    must(body.climb_out(world));
    EXPECT_EQ(body.position.y, 1);
    EXPECT_TRUE(fails_with(body.step(world, {.yaw = std::nan("")}, 0.1), "numbers"));
    EXPECT_TRUE(fails_with(body.step(world, {}, 0), "seconds"));
    body.width = 0;
    EXPECT_TRUE(fails_with(body.step(world, {}, 0.1), "size"));
}

}  // namespace
}  // namespace talus
