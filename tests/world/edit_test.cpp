#include <set>
#include "support/tree_checks.hpp"

namespace talus {
namespace {

constexpr Camera nearby{.position = {0, 20, 0}, .distance = 128, .detail = 64};

TEST(Edits, OnEitherSideOfEveryAxisOnlyTheOneCellChanges) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const int coordinate : {-33, -32, -1, 0, 31, 32}) {
            World world = must(World::open({.preset = "void", .workers = 0}));
            const Block bricks = must(world.block("bricks"));
            BlockPos at{5, 5, 5};
            at[axis] = coordinate;
            must(world.set(at, bricks));
            for (const bool loaded : {false, true}) {
                if (loaded) must(world.settle(nearby));
                std::vector<BlockPos> found;
                for_each_cell(grown(Box::spanning(at, at), 33), [&](BlockPos p) {
                    if (world.get(p) != Block::air) found.push_back(p);
                });
                EXPECT_EQ(found, std::vector{at});
            }
        }
    }
}

TEST(Edits, OnFacesEdgesAndCornersLeaveMeshesEqualToAFullRebuild) {
    World world = must(World::open({.preset = "hills", .workers = 2}));
    const std::array blocks{Block::air, must(world.block("stone")), must(world.block("glass")),
                            must(world.block("leaves")), must(world.block("poppy"))};
    must(world.settle(nearby));
    Random random(1);
    const auto on_border = [&] { return 32 * random.between(0, 1) + random.between(-2, 1); };
    for (int edit = 1; edit <= 500; ++edit) {
        BlockPos at{on_border(), on_border(), on_border()};
        if (edit % 3 == 0) at[random.between(0, 2)] = random.between(0, 31);
        const Block block = blocks[random.between(0, 4)];
        must(world.set(at, block));
        ASSERT_EQ(world.peek(at), block);
        // Jobs are left in flight, to be overtaken by the next edit.
        must(world.update(nearby));
        if (edit % 10 != 0) continue;
        must(world.settle(nearby));
        ASSERT_TRUE(meshes_are_current(world)) << edit;
    }
}

TEST(Edits, ATowerAndAQuarryShowAtEveryLevelAfterLeaving) {
    World world = must(World::open({.preset = "flat"}));
    const Block bricks = must(world.block("bricks"));
    must(world.fill(Box::spanning({100, 1, 100}, {115, 300, 115}), bricks));
    must(world.fill(Box::spanning({-300, -200, -300}, {-100, 0, -100}), Block::air));
    std::set<int> levels;
    for (double away = 0; away < 4000; away = away * 2 + 40) {
        must(world.settle(
            Camera{.position = {108, 50, 108 + away}, .distance = 8192, .detail = 64}));
        const Node& tower = *tree_of(world).shown_at(108, 108);
        const Node& quarry = *tree_of(world).shown_at(-200, -200);
        levels.insert(tower.key.level);
        EXPECT_EQ(tower.column().cells->get(BlockPos{108, 150, 108} >> tower.key.level),
                  static_cast<BlockId>(bricks));
        EXPECT_EQ(quarry.column().cells->get(BlockPos{-200, -70, -200} >> quarry.key.level),
                  air_id);
    }
    EXPECT_GE(levels.size(), 6);
}

TEST(Edits, TheTopOfAThinSpireIsInFullDetail) {
    World world = must(World::open({.preset = "flat"}));
    must(world.set({7, 9000, 7}, must(world.block("bricks"))));
    must(world.settle(Camera{.position = {7, 9005, 7}, .distance = 1000, .detail = 32}));
    EXPECT_EQ(tree_of(world).shown_at(7, 7)->key.level, 0);
}

TEST(Edits, BadOnesAreRefusedAndChangeNothing) {
    World world = must(World::open({.preset = "void"}));
    const Block stone = must(world.block("stone"));
    EXPECT_TRUE(fails_with(world.set({0, 16'001, 0}, stone), "outside the world"));
    EXPECT_TRUE(fails_with(world.set({INT32_MAX, 0, 0}, stone), "outside the world"));
    EXPECT_TRUE(fails_with(world.fill(Box::spanning({0, 0, 0}, {5, 0, INT32_MIN}), stone),
                           "outside the world"));
    EXPECT_TRUE(fails_with(world.fill(world_box, stone), "the limit is"));
    EXPECT_TRUE(fails_with(world.set({0, 0, 0}, Block{60'000}), "not one of this world's"));
    EXPECT_EQ(world.get({0, 0, 0}), Block::air);
    must(world.set({-max_horizontal, max_vertical, max_horizontal}, stone));
    EXPECT_EQ(world.get({-max_horizontal, max_vertical, max_horizontal}), stone);
}

}  // namespace
}  // namespace talus
