#include <deque>
#include <map>
#include <talus/route.hpp>

#include "support/building.hpp"

namespace talus {
namespace {

class Routing : public BuildingTest {
protected:
    /// Follows one route with a real body. True if that ends at the goal.
    bool walks_to(Character body, Vec3d goal, const RouteDesc& desc = {.work = 20'000}) {
        Route route = must(find_route(world, body, goal, desc));
        for (int step = 0; step < 4000 && !route.steps.empty(); ++step)
            must(body.step(world, must(route.follow(world, body)), 1.0 / 20));
        return route.arrives && length(body.position - goal) < 1.5;
    }
    bool arrives(const Character& body, Vec3d goal, RouteDesc desc = {}) {
        desc.work = 3000;
        return must(find_route(world, body, goal, desc)).arrives;
    }
    /// A yard from -10 to 10, with a wall across it at x = 0.
    void build_yard() {
        fill({-11, 1, -11}, {11, 9, 11}, "stone");
        fill({-10, 1, -10}, {-1, 9, 10}, "air");
        fill({1, 1, -10}, {10, 9, 10}, "air");
    }

    Character person{.position = {-5.5, 1, 0.5}};
    Vec3d beyond{5.5, 1, 0.5};
};

TEST_F(Routing, AWalkerTakesOnlyGapsThatItFits) {
    build_yard();
    const Character rat{.position = person.position, .width = 0.5, .height = 0.5};
    const Character ogre{.position = {-5, 1, 0}, .width = 1.8, .height = 2.9};
    EXPECT_FALSE(arrives(rat, beyond));
    set({0, 1, 7}, "air");
    EXPECT_TRUE(walks_to(rat, beyond));
    EXPECT_FALSE(arrives(person, beyond));
    fill({0, 1, 7}, {0, 3, 7}, "air");
    EXPECT_TRUE(walks_to(person, beyond));
    EXPECT_FALSE(arrives(ogre, beyond));
    fill({0, 1, 8}, {0, 3, 8}, "air");
    EXPECT_TRUE(walks_to(ogre, beyond));
}

TEST_F(Routing, ItClimbsDropsAndSwimsAsFarAsItMay) {
    build_yard();
    fill({0, 2, -10}, {0, 9, 10}, "air");
    Character cart = person;
    cart.jump_height = 0;
    EXPECT_TRUE(walks_to(person, beyond));
    EXPECT_FALSE(arrives(cart, beyond));
    set({-1, 1, 4}, "stone_slab");
    EXPECT_TRUE(walks_to(cart, beyond));

    const Character perched{.position = {-11 + 0.5, 10, 0.5}};
    EXPECT_FALSE(arrives(perched, beyond));
    EXPECT_TRUE(walks_to(perched, beyond, {.drop = 9}));

    fill({-2, -3, -10}, {2, 1, 10}, "air");
    fill({-2, -3, -10}, {2, 0, 10}, "water");
    EXPECT_TRUE(walks_to(person, beyond));
    EXPECT_FALSE(arrives(person, beyond, {.swims = false}));
}

TEST_F(Routing, AnEditThatClosesTheWayEndsTheRouteAndOthersDoNot) {
    build_yard();
    fill({0, 1, 0}, {0, 2, 0}, "air");
    for (const auto& [at, name] : {std::pair{BlockPos{0, 2, 0}, "glass"}, {{3, 0, 0}, "air"}}) {
        Route route = must(find_route(world, person, beyond));
        set({5, 1, 9}, "torch");
        EXPECT_GT(must(route.follow(world, person)).forward, 0);
        set(at, name);
        EXPECT_EQ(must(route.follow(world, person)).forward, 0);
        EXPECT_TRUE(route.steps.empty());
        must(world.undo());
    }
}

TEST_F(Routing, WorkIsBoundedAndLeadsAsNearAsItGot) {
    const Route route = must(find_route(world, person, {1e8, 1, 0.5}, {.work = 50}));
    EXPECT_FALSE(route.arrives);
    EXPECT_EQ(route.steps.size(), 50U);
    EXPECT_EQ(route.steps.front(), (Vec3d{44.5, 1, 0.5}));
    EXPECT_TRUE(fails_with(find_route(world, person, {NAN, 0, 0}), "goal"));
    EXPECT_TRUE(fails_with(find_route(world, {.width = 0}, beyond), "size"));
    EXPECT_TRUE(fails_with(find_route(world, person, beyond, {.work = -1}), "work"));
}

TEST_F(Routing, InRandomYardsItAgreesWithAPlainFloodAndCanBeWalked) {
    int open_yards = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        Random random(seed);
        fill({-11, 1, -11}, {11, 9, 11}, "stone");
        std::map<std::pair<int, int>, int> heights;
        for_each_cell({{-10, 0, -10}, {11, 1, 11}}, [&](BlockPos cell) {
            const int height = std::array{1, 1, 1, 2, 2, 3, 9, 9}[random.between(0, 7)];
            heights[{cell.x, cell.z}] = height;
            fill({cell.x, height, cell.z}, {cell.x, 9, cell.z}, "air");
        });
        std::map<std::pair<int, int>, int> moves{{{-9, -9}, 0}};
        for (std::deque<std::pair<int, int>> next{{-9, -9}}; !next.empty(); next.pop_front()) {
            const auto [x, z] = next.front();
            for (const std::pair<int, int>& to :
                 {std::pair{x - 1, z}, {x + 1, z}, {x, z - 1}, {x, z + 1}}) {
                const int rise = heights.contains(to) ? heights[to] - heights[{x, z}] : 9;
                if (rise <= 1 && rise >= -3 && moves.emplace(to, moves[{x, z}] + 1).second)
                    next.push_back(to);
            }
        }
        if (heights[{-9, -9}] == 9 || heights[{9, 9}] == 9) continue;
        const Character body{.position = {-8.5, 1.0 * heights[{-9, -9}], -8.5}};
        const Vec3d goal{9.5, 1.0 * heights[{9, 9}], 9.5};
        ASSERT_EQ(arrives(body, goal), moves.contains({9, 9})) << seed;
        if (!moves.contains({9, 9})) continue;
        ++open_yards;
        EXPECT_TRUE(walks_to(body, goal)) << seed;
    }
    EXPECT_GT(open_yards, 5);
}

}  // namespace
}  // namespace talus
