#include <set>

#include <fmt/format.h>
#include "support/building.hpp"
#include "support/tree_checks.hpp"

namespace talus {
namespace {

class Shapes : public BuildingTest {
protected:
    /// Every state of a few blocks that are not cubes, and some cubes.
    std::vector<Block> assortment(std::initializer_list<const char*> names) {
        std::vector<Block> states;
        for (const char* name : names) {
            for (const BlockId id : must(WorldState::of(world)->blocks.matching(name)))
                states.push_back(static_cast<Block>(id));
        }
        return states;
    }
    void scatter(const std::vector<Block>& states, const Box& box, int count) {
        for (int i = 0; i < count; ++i) {
            const Block state = states[random.between(0, static_cast<int>(states.size()) - 1)];
            must(world.set(random.inside(box), state));
        }
    }
    bool is_inside_a_shape(Vec3d point) {
        const Vec3d local = point - to_vec3d(block_at(point));
        return std::ranges::any_of(
            world.info(must(world.get(block_at(point)))).shape, [&](const Bounds& box) {
                return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
                    return box.min[axis] <= local[axis] && local[axis] < box.max[axis];
                });
            });
    }
    /// What a click with `held` along a ray would do.
    std::string click(std::string_view held, Vec3d from, Vec3d way) {
        const auto put =
            world.placement(block(held), must(world.raycast({from, way})).value(), way);
        if (!put) return "nothing";
        const auto [x, y, z] = put->position;
        return fmt::format("{} {} {} {}", x, y, z, world.name(put->block));
    }

    Random random{5};
};

TEST_F(Shapes, StatesResolveHoweverTheyAreSpeltAndPrintOneWay) {
    const auto printed = [&](const char* typed) { return world.name(block(typed)); };
    EXPECT_EQ(printed("plank_stairs[half=top, facing=east]"), "plank_stairs[facing=east,half=top]");
    EXPECT_EQ(printed("plank_stairs[facing=north,half=top]"), "plank_stairs[half=top]");
    EXPECT_EQ(printed("plank_stairs[half=bottom]"), "plank_stairs");
    EXPECT_EQ(printed("log[axis=y]"), "log");
    EXPECT_EQ(printed("water[falling=false,level=3]"), "water[level=3]");
    EXPECT_TRUE(fails_with(world.block("torch[facing=down]"), "[facing=north]"));
    EXPECT_TRUE(fails_with(world.block("stone_slab[half=top,half=both]"), "no state"));
    EXPECT_TRUE(fails_with(world.block("stone[half=top]"), "has no states"));
    EXPECT_EQ(world.info(block("torch[facing=west]")).base, block("torch"));
    EXPECT_TRUE(world.info(Block{60'000}).shape.empty());
}

TEST_F(Shapes, AnAddedBlockHasTheStatesOfItsShape) {
    const Block added = must(world.add_block({.name = "step", .shape = BlockShape::stairs}));
    EXPECT_EQ(world.info(block("step[facing=west,half=top]")).base, added);
    EXPECT_EQ(world.blocks().back(), added);
    EXPECT_TRUE(fails_with(world.add_block({.name = "oil", .liquid = true}), "translucent"));
    EXPECT_TRUE(fails_with(world.add_block({.name = "moss", .covered = true}), "top texture"));
}

TEST_F(Shapes, EveryBlockOfThePaletteHasAnIconOfItsOwn) {
    block("#123456");
    std::set<std::vector<int>> seen;
    for (const Block listed : world.blocks()) {
        SCOPED_TRACE(world.name(listed));
        EXPECT_EQ(world.name(listed).find_first_of("#["), std::string::npos);
        const Image icon = must(world.icon(listed, 16));
        EXPECT_EQ(icon.at(0, 0).a, 0);
        std::vector<int> pixels(icon.pixels.size());
        std::ranges::transform(icon.pixels, pixels.begin(),
                               [](Colour pixel) { return std::bit_cast<int>(pixel); });
        EXPECT_TRUE(seen.insert(pixels).second);
    }
    EXPECT_GE(seen.size(), 60);
    EXPECT_TRUE(fails_with(world.icon(Block::air, 0), "size"));
}

TEST_F(Shapes, PastingTurnsThemClockwise) {
    set({0, 1, 0}, "brick_stairs[half=top]");
    set({0, 2, 0}, "torch[facing=west]");
    set({0, 3, 0}, "torch");
    must(world.paste(must(world.copy({{0, 1, 0}, {1, 4, 1}})), {5, 1, 0}, 1));
    EXPECT_EQ(at({5, 1, 0}), "brick_stairs[facing=east,half=top]");
    EXPECT_EQ(at({5, 2, 0}), "torch[facing=north]");
    EXPECT_EQ(at({5, 3, 0}), "torch");
}

TEST_F(Shapes, AClickTurnsThemAsAPlayerExpects) {
    fill({3, 1, 0}, {3, 3, 0}, "stone");
    set({2, 3, 0}, "stone");
    EXPECT_EQ(click("log", {0, 2.5, 0.5}, {1, 0, 0}), "2 2 0 log[axis=x]");
    EXPECT_EQ(click("plank_slab", {0, 2.2, 0.5}, {1, 0, 0}), "2 2 0 plank_slab");
    EXPECT_EQ(click("plank_slab", {0, 2.7, 0.5}, {1, 0, 0}), "2 2 0 plank_slab[half=top]");
    EXPECT_EQ(click("plank_stairs", {0.5, 2, 0.5}, {0, -1, 0.1}),
              "0 1 0 plank_stairs[facing=south]");
    EXPECT_EQ(click("plank_stairs", {2.5, 2, 0.5}, {-0.1, 1, 0}),
              "2 2 0 plank_stairs[facing=west,half=top]");
    EXPECT_EQ(click("torch", {0, 2.5, 0.5}, {1, 0, 0}), "2 2 0 torch[facing=west]");
    EXPECT_EQ(click("torch", {2.5, 2, 0.5}, {0, 1, 0}), "nothing");
    EXPECT_EQ(click("poppy", {0, 2.5, 0.5}, {1, 0, 0}), "nothing");

    const auto from_above = [&](const char* held) {
        return click(held, {0.5, 3, 0.5}, {0, -1, 0});
    };
    set({0, 1, 0}, "fern");
    EXPECT_EQ(from_above("torch"), "0 1 0 torch");
    set({0, 1, 0}, "plank_slab");
    EXPECT_EQ(from_above("plank_slab"), "0 1 0 plank_slab[half=both]");
    EXPECT_EQ(from_above("stone_slab"), "0 2 0 stone_slab");
    EXPECT_EQ(from_above("torch"), "nothing");
}

TEST_F(Shapes, RaysAgreeWithSmallSteps) {
    scatter(assortment({"stone_stairs", "stone_slab", "torch", "fern", "water"}),
            {{-5, 1, -5}, {5, 9, 5}}, 200);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3d from{random.real(-4, 4), random.real(2, 8), random.real(-4, 4)};
        const Vec3d way{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)};
        const auto along = [&](double distance) { return from + way * (distance / length(way)); };
        const auto hit = must(world.raycast({from, way, 5, RayTargets::all}));
        for (int step = 0; step * 0.02 < (hit ? hit->distance : 5); ++step)
            ASSERT_FALSE(is_inside_a_shape(along(step * 0.02))) << trial;
        if (!hit) continue;
        EXPECT_LT(length(hit->point - along(hit->distance)), 1e-9);
        EXPECT_TRUE(is_inside_a_shape(hit->point - to_vec3d(hit->normal) * 1e-7)) << trial;
    }
}

TEST_F(Shapes, AWanderingBoxNeverEntersOne) {
    scatter(assortment({"stone_stairs", "stone_slab"}), {{-5, 1, -5}, {5, 9, 5}}, 200);
    Vec3d corner{0, 10, 0};
    const Vec3d size{0.4, 0.4, 0.4};
    for (int step = 0; step < 2000; ++step) {
        const Vec3d motion = Vec3d{random.real(-2, 2), random.real(-2, 2), random.real(-2, 2)} -
                             (corner - Vec3d{0, 5, 0}) * 0.2;
        corner = corner + must(world.sweep({corner, corner + size}, motion)).moved;
        for_each_cell({{}, {2, 2, 2}}, [&](BlockPos end) {
            ASSERT_FALSE(
                is_inside_a_shape(corner + Vec3d{1e-5, 1e-5, 1e-5} + to_vec3d(end) * 0.3999));
        });
    }
}

TEST_F(Shapes, ABoxRestsExactlyOnEachStepAnywhere) {
    for (const int x : {0, 999'999'990}) {
        set({x, 1, 0}, "stone_stairs[facing=east]");
        set({x, 2, 0}, "torch");
        const auto move = [&](Vec3d from, Vec3d motion) {
            from.x += x;
            return must(world.sweep({from, from + Vec3d{0.3, 1.8, 0.3}}, motion)).moved;
        };
        EXPECT_NEAR(move({0.1, 5, 0.4}, {0, -500, 0}).y, -3.5, 1e-9);
        EXPECT_NEAR(move({0.6, 5, 0.4}, {0, -500, 0}).y, -3, 1e-9);
        EXPECT_EQ(move({0.1, 1.5, 0.4}, {0, -1, 0}).y, 0);
        EXPECT_NEAR(move({0.1, 1.5, 0.4}, {5, 0, 0}).x, 0.1, 1e-6);
        EXPECT_EQ(move({0.1, 1.2, 0.4}, {5, 0, 0}).x, 5) << "it was in the stairs already";
    }
}

}  // namespace
}  // namespace talus
