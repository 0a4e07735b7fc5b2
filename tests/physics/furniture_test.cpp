// Characters and routes among ladders, doors, fences and other blocks that are not plain cubes.
#include <talus/route.hpp>

#include "support/furnished.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class Bodies : public FurnishedTest {
protected:
    void run(const Intent& intent, double seconds) {
        for (long steps = std::lround(seconds * 60); steps > 0; --steps)
            must(body.step(world, intent, 1.0 / 60));
    }

    static constexpr Intent northwards{.forward = 1};
    Character body{.position = {0.5, 1, 0.5}};
};

TEST_F(Bodies, ClimbLaddersAndVinesAndHoldOnBySneaking) {
    fill({0, 1, -9}, {0, 6, -2}, "stone");
    for (const char* name : {"t:ladder", "t:vine"}) {
        SCOPED_TRACE(name);
        fill({0, 1, -1}, {0, 6, -1}, name);
        body = {.position = {0.5, 1, 0.5}};
        run(northwards, 1.5);
        EXPECT_TRUE(body.on_ladder);
        EXPECT_EQ(body.velocity.y, body.climbing_speed);
        const double held = body.position.y;
        run({.sneak = true}, 1);
        EXPECT_EQ(body.position.y, held);
        run({}, 0.5);
        EXPECT_EQ(body.velocity.y, -body.climbing_speed);
        run({.jump = true}, 0.5);
        EXPECT_GT(body.position.y, held);
        run(northwards, 2);
        EXPECT_TRUE(body.on_ground && !body.on_ladder);
        EXPECT_NEAR(body.position.y, 7, 1e-9);
    }
}

TEST_F(Bodies, SlideFurtherOnIce) {
    const auto skid = [&](const char* floor) {
        fill({0, 0, -20}, {0, 0, 0}, floor);
        body = {.position = {0.5, 1, 0.5}};
        run(northwards, 3);
        const double let_go = body.position.z;
        run({}, 4);
        EXPECT_EQ(body.velocity, Vec3d{});
        return let_go - body.position.z;
    };
    EXPECT_NEAR(skid("stone"), 4.3 / 16, 0.05);
    EXPECT_NEAR(skid("t:ice"), 4.3 / 1.6, 0.1);
}

TEST_F(Bodies, SwimInWaterloggedCells) {
    fill({0, -6, 0}, {0, 0, 0}, "t:kelp[waterlogged=true]");
    run({}, 2);
    EXPECT_TRUE(body.in_liquid);
    EXPECT_NEAR(body.velocity.y, -0.9, 0.01);
    EXPECT_EQ(body.position.x, 0.5);
}

TEST_F(Bodies, DriftWithAFlowAtItsLiquidsSpeedAndRestInALake) {
    for (const auto& [name, push] : {std::pair{"water", 1.4}, {"t:lava", 0.5}}) {
        for (int x = 0; x < 8; ++x)
            set({x, 1, 0}, std::string(name) + "[level=" + std::to_string(x) + "]");
        body = {.position = {1.5, 1, 0.5}};
        run({}, 2);
        EXPECT_LT(length(body.velocity - Vec3d{push, 0, 0}), 0.01) << name;
    }
    fill({0, 1, 5}, {0, 20, 5}, "water[falling=true]");
    body = {.position = {0.5, 18, 5.5}};
    run({}, 2);
    EXPECT_NEAR(body.velocity.y, -0.9 - 1.4, 0.01);

    fill({0, 1, 10}, {3, 2, 13}, "water");
    body = {.position = {0.5, 1, 10.5}};
    run({}, 2);
    EXPECT_EQ(body.position, (Vec3d{0.5, 1, 10.5}));
}

TEST_F(Bodies, StepOntoACarpetEvenUnderALintel) {
    fill({0, 1, -9}, {0, 1, -2}, "t:carpet");
    fill({0, 3, -9}, {0, 3, -2}, "stone");
    run(northwards, 1.5);
    EXPECT_LT(body.position.z, -5);
    EXPECT_NEAR(body.position.y, 1 + 1.0 / 16, 1e-9);
}

TEST_F(Bodies, CannotJumpAFenceButCanStandOnIt) {
    set({2, 1, 0}, "t:fence");
    run({.forward = 1, .yaw = 90, .jump = true, .sprint = true}, 4);
    EXPECT_NEAR(body.position.x, 2 + 6.0 / 16 - 0.3, 1e-9);
    body = {.position = {2.5, 60, 0.5}, .velocity = {0, -500, 0}};
    run({}, 0.5);
    EXPECT_NEAR(body.position.y, 2.5, 1e-9);
    // An arrow meets the part that reaches into the cell above, and a crosshair does not.
    EXPECT_TRUE(must(world.raycast({{0, 2.4, 0.5}, {1, 0, 0}, 9, RayTargets::solids})));
    EXPECT_FALSE(must(world.raycast({{0, 2.4, 0.5}, {1, 0, 0}, 9, RayTargets::shapes})));
}

TEST_F(Bodies, WalkThroughADoorOnlyWhenItIsOpen) {
    fill({0, 1, -2}, {0, 2, -2}, "t:door");
    run(northwards, 2);
    EXPECT_NEAR(body.position.z, -2 + 3.0 / 16 + 0.3, 1e-9);
    fill({0, 1, -2}, {0, 2, -2}, "t:door[open=true]");
    run(northwards, 1);
    EXPECT_LT(body.position.z, -4);
}

TEST_F(Bodies, ClimbOutOfACarpetUpwardsAndOutOfADoorSideways) {
    set({0, 1, 0}, "t:carpet");
    must(body.climb_out(world));
    EXPECT_EQ(body.position, (Vec3d{0.5, 1 + 1.0 / 16, 0.5}));

    fill({5, 1, 0}, {5, 2, 0}, "t:door");
    body.position = {5.5, 1, 0.25};
    must(body.climb_out(world));
    EXPECT_LT(length(body.position - Vec3d{5.5, 1, 3.0 / 16 + 0.3}), 1e-9);

    set({9, 1, 0}, "t:fence");
    body.position = {9.5, 2.2, 0.5};
    must(body.climb_out(world));
    EXPECT_EQ(body.position, (Vec3d{9.5, 2.5, 0.5}));
}

class Walkers : public FurnishedTest {
protected:
    /// A yard from -6 to 6, with walls too high to climb.
    Walkers() {
        fill({-7, 1, -7}, {7, 12, 7}, "stone");
        fill({-6, 1, -6}, {6, 12, 6}, "air");
    }

    void toggle(BlockPos cell) {
        const BlockRegistry& blocks = WorldState::of(world)->blocks;
        const auto id = static_cast<BlockId>(must(world.get(cell)));
        must(world.set(cell, static_cast<Block>(blocks.type(id).toggled.value())));
        ++uses;
    }
    /// Follows one route with a real body, using what it asks for. True if that ends at the goal.
    bool walks_to(Vec3d goal, double seconds = 1.0 / 20) {
        Route route = must(find_route(world, body, goal, {.work = 3000}));
        trail.clear();
        for (int step = 0; step * seconds < 40 && !route.steps.empty(); ++step) {
            const Intent intent = must(route.follow(world, body));
            if (intent.use) {
                EXPECT_LT(length(to_vec3d(*intent.use) + Vec3d{0.5, 0, 0.5} - body.position), 3);
                toggle(*intent.use);
            }
            must(body.step(world, intent, seconds));
            trail.push_back(block_at(body.position));
        }
        return route.arrives && route.steps.empty() && length(body.position - goal) < 1.4;
    }
    bool arrives(Vec3d goal, RouteDesc desc = {}) {
        desc.work = 3000;
        return must(find_route(world, body, goal, desc)).arrives;
    }
    bool trod_on(std::string_view name) {
        return std::ranges::any_of(trail, [&](BlockPos cell) {
            return at(cell).starts_with(name) || at(cell - BlockPos{0, 1, 0}).starts_with(name);
        });
    }

    static constexpr Vec3d start{-4.5, 1, 0.5}, beyond{4.5, 1, 0.5};
    Character body{.position = start};
    std::vector<BlockPos> trail;
    int uses = 0;
};

TEST_F(Walkers, OpenADoorFromEitherSideUnlessToldNotTo) {
    fill({0, 1, -6}, {0, 5, 6}, "stone");
    for (const char* door : {"t:door[facing=east]", "t:door[facing=west]"}) {
        fill({0, 1, 3}, {0, 2, 3}, door);
        body = {.position = start};
        uses = 0;
        EXPECT_FALSE(arrives(beyond, {.opens_doors = false}));
        EXPECT_TRUE(walks_to(beyond)) << door;
        EXPECT_EQ(uses, 2) << "each half once";
        EXPECT_TRUE(arrives(start, {.opens_doors = false}));
        EXPECT_TRUE(walks_to(start));
        EXPECT_EQ(uses, 2);
    }
}

TEST_F(Walkers, NoticeADoorThatIsShutOnTheirWay) {
    fill({0, 1, -6}, {0, 5, 6}, "stone");
    fill({0, 1, 0}, {0, 2, 0}, "air");
    Route shy = must(find_route(world, body, beyond, {.opens_doors = false}));
    Route bold = must(find_route(world, body, beyond));
    fill({0, 1, 0}, {0, 2, 0}, "t:door[facing=east]");
    EXPECT_EQ(must(shy.follow(world, body)).forward, 0);
    Intent intent;
    for (int step = 0; step < 100 && !intent.use; ++step) {
        intent = must(bold.follow(world, body));
        must(body.step(world, intent, 0.05));
    }
    EXPECT_EQ(intent.use, (BlockPos{0, 1, 0}));
}

TEST_F(Walkers, GoRoundFencesAndPanesOrThroughAGate) {
    fill({0, 1, -6}, {0, 2, 6}, "t:pane");
    EXPECT_FALSE(arrives(beyond));
    fill({0, 2, -6}, {0, 2, 6}, "air");
    fill({0, 1, -6}, {0, 1, 6}, "t:fence");
    EXPECT_FALSE(arrives(beyond));
    set({0, 1, 5}, "air");
    EXPECT_TRUE(walks_to(beyond));
    set({0, 1, 5}, "t:gate");
    EXPECT_TRUE(walks_to(start));
    EXPECT_EQ(uses, 1);

    // A walker that leans on a fence has its middle in the fence's cell.
    body.position = {0.075, 1, 0.5};
    EXPECT_TRUE(walks_to(beyond));
}

TEST_F(Walkers, WalkAlongTheTopOfAFenceButNotFromOneToTheNext) {
    fill({-6, 0, -6}, {6, 0, 6}, "t:lava");
    fill({0, 1, -3}, {1, 1, 3}, "t:fence");
    body.position = {0.5, 2.5, -2.5};
    EXPECT_FALSE(arrives({1.5, 2.5, 3.5}));
    EXPECT_TRUE(walks_to({0.5, 2.5, 3.5}));
}

TEST_F(Walkers, ClimbUpAndDownALadderAtAnyTickRate) {
    fill({1, 1, -6}, {6, 7, 6}, "stone");
    fill({1, 4, 2}, {3, 5, 2}, "air");
    const Vec3d top{4.5, 8, 0.5}, niche{3.5, 4, 2.5};
    EXPECT_FALSE(arrives(top));
    for (const char* name : {"t:ladder[facing=east]", "t:vine"}) {
        fill({0, 1, 2}, {0, 7, 2}, name);
        body = {.position = start};
        EXPECT_FALSE(arrives(top, {.climbs = false}));
        for (const double seconds : {1.0 / 20, 1.0 / 60}) {
            SCOPED_TRACE(std::string(name) + " " + std::to_string(seconds));
            EXPECT_TRUE(walks_to(top, seconds));
            EXPECT_TRUE(walks_to(start, seconds));
        }
    }
    // The vine has no body, so the opening behind it can be entered, from below and from above.
    EXPECT_TRUE(walks_to(niche));
    EXPECT_TRUE(walks_to(top));
    EXPECT_TRUE(walks_to(niche));
}

TEST_F(Walkers, ThatDoNotClimbSlideDownVinesThatTheyDropThrough) {
    fill({-6, 1, -6}, {-1, 3, 6}, "stone");
    fill({0, 1, -6}, {0, 3, 6}, "t:vine");
    body.position.y = 4;
    Route route = must(find_route(world, body, beyond, {.climbs = false}));
    for (int step = 0; step < 200; ++step)
        must(body.step(world, must(route.follow(world, body)), 0.05));
    EXPECT_LT(length(body.position - beyond), 0.5);
}

TEST_F(Walkers, OpenAHatchAtTheTopOfALadder) {
    fill({-6, 5, -6}, {6, 5, 6}, "stone");
    fill({0, 1, 0}, {0, 5, 0}, "t:ladder");
    set({0, 6, 0}, "t:hatch");
    const Vec3d loft{4.5, 6, 0.5};
    EXPECT_FALSE(arrives(loft, {.opens_doors = false}));
    EXPECT_TRUE(walks_to(loft));
    set({0, 6, 0}, "t:hatch");
    EXPECT_TRUE(walks_to(start));
    EXPECT_EQ(uses, 2);
}

TEST_F(Walkers, NeverCrossLavaAndCrossMudOnlyWhenThatIsCheaper) {
    for (const auto& [y, name] : {std::pair{0, "t:lava"}, {1, "t:lava[level=7]"}}) {
        body = {.position = start};
        fill({0, y, -6}, {0, y, 6}, name);
        EXPECT_FALSE(arrives(beyond));
        set({0, y, 5}, y == 0 ? "stone" : "air");
        EXPECT_TRUE(walks_to(beyond));
        EXPECT_FALSE(trod_on("t:lava"));
        fill({0, y, -6}, {0, y, 6}, y == 0 ? "stone" : "air");
    }
    fill({-1, 0, -2}, {1, 0, 2}, "t:mud");
    EXPECT_TRUE(walks_to(start));
    EXPECT_FALSE(trod_on("t:mud"));
    fill({-1, 0, -6}, {1, 0, 6}, "t:mud");
    EXPECT_TRUE(walks_to(beyond));
}

TEST_F(Walkers, KeepToAWindingPathOfIce) {
    fill({-6, 0, -6}, {6, 0, 6}, "t:lava");
    fill({-5, 0, 0}, {2, 0, 0}, "t:ice");
    fill({2, 0, 0}, {2, 0, 5}, "t:ice");
    fill({-5, 0, 5}, {2, 0, 5}, "t:ice");
    EXPECT_TRUE(walks_to({-4.5, 1, 5.5}));
    EXPECT_FALSE(trod_on("t:lava"));
}

TEST_F(Walkers, ArriveThroughADoorRoundAFenceAndLavaAndUpALadder) {
    fill({-3, 1, -6}, {-3, 4, 6}, "stone");
    fill({-3, 1, -4}, {-3, 2, -4}, "t:door[facing=west]");
    fill({-2, 1, -6}, {-2, 1, 6}, "t:carpet");
    fill({-1, 1, -6}, {-1, 1, 4}, "t:fence");
    fill({1, 0, -4}, {2, 0, 6}, "t:lava");
    fill({5, 1, -6}, {6, 5, 6}, "stone");
    fill({4, 1, 3}, {4, 5, 3}, "t:ladder[facing=east]");
    EXPECT_TRUE(walks_to({6.5, 6, -5.5}));
    EXPECT_FALSE(trod_on("t:lava"));
    EXPECT_TRUE(trod_on("t:door") && trod_on("t:ladder"));
}

TEST_F(Walkers, CanWalkEveryRouteThatTheyFindAmongRandomFurniture) {
    constexpr std::array names{"stone",    "stone",   "stone_slab", "stone_stairs",
                               "t:carpet", "t:fence", "t:gate",     "t:pane",
                               "t:ladder", "t:vine",  "t:door",     "t:door[facing=east]",
                               "t:hatch"};
    int routes = 0;
    for (unsigned seed = 0; seed < 30; ++seed) {
        Random random(seed);
        fill({-3, 1, -6}, {3, 2, 6}, "air");
        for_each_cell({{-3, 1, -6}, {4, 2, 7}}, [&](BlockPos cell) {
            if (random.between(0, 3) == 0) return;
            const char* name = names[random.between(0, static_cast<int>(names.size()) - 1)];
            fill(cell, cell + BlockPos{0, random.between(0, 1), 0}, name);
        });
        body = {.position = start};
        if (!arrives(beyond)) continue;
        ++routes;
        EXPECT_TRUE(walks_to(beyond)) << seed << " ended at " << body.position;
    }
    EXPECT_GT(routes, 20);
}

}  // namespace
}  // namespace talus
