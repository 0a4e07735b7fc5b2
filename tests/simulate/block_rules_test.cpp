// What the built-in blocks do, through the console.
#include "support/editing.hpp"

namespace talus {
namespace {

class BlockRules : public BuildingTest {
protected:
    /// The answer to the last of some lines.
    std::string say(std::initializer_list<std::string_view> lines) {
        std::string answer;
        for (const std::string_view line : lines) {
            answer = must(run_command(world, line));
            must(world.update());
        }
        return answer;
    }
};

TEST_F(BlockRules, ADoorStaysWhole) {
    say({"fill -1 1 0 1 3 0 planks", "set 0 1 0 door[facing=east]"});
    EXPECT_EQ(at({0, 2, 0}), "door[facing=east,half=upper]");
    say({"use 0 2 0"});
    EXPECT_EQ(at({0, 1, 0}), "door[facing=east,open=true]");
    must(world.paste(must(world.copy({{0, 1, 0}, {1, 2, 1}})), {5, 1, 0}, 1));
    EXPECT_EQ(at({5, 2, 0}), "door[facing=south,half=upper,open=true]");
    say({"set 5 2 0 stone"});
    EXPECT_EQ(at({5, 1, 0}), "air");
    EXPECT_EQ(say({"undo", "count 5 1 0 5 2 0 door"}), "2");
    EXPECT_EQ(say({"undo", "undo", "count -1 1 0 1 3 0 planks"}), "9")
        << "also once it has been opened";
    EXPECT_EQ(say({"fill 9 1 0 40 3 40 door", "count 9 1 0 40 4 40 door[half=upper]"}), "2624");
}

TEST_F(BlockRules, APairThatLosesItsSupportGoesAndComesBackWhole) {
    must(world.add_block({.name = "sunflower",
                          .style = BlockStyle::plant,
                          .properties = {{"half", {"lower", "upper"}}},
                          .pair = BlockPair{}}));
    EXPECT_EQ(say({"set 5 1 0 sunflower", "tick 3", "count 5 0 0 5 2 0 sunflower"}), "2");
    EXPECT_EQ(say({"set 5 0 0 air", "tick 3", "count 5 0 0 5 2 0 sunflower"}), "0");
    EXPECT_EQ(say({"undo", "count 5 0 0 5 2 0 sunflower"}), "2");
}

TEST_F(BlockRules, FencesJoinAndPartAcrossSections) {
    say({"fill 30 1 0 33 1 0 fence", "set 34 1 0 stone"});
    EXPECT_EQ(at({30, 1, 0}), "fence[east=true]");
    EXPECT_EQ(at({33, 1, 0}), "fence[east=true,west=true]");
    say({"fill 32 1 -40 90 40 40 air"});
    EXPECT_EQ(at({31, 1, 0}), "fence[west=true]");
    EXPECT_EQ(say({"undo", "get 31 1 0"}), "fence[east=true,west=true]");
    EXPECT_EQ(say({"set 0 1 0 fence[north=true]", "get 0 1 0"}), "fence[north=true]");
}

TEST_F(BlockRules, StairsFormCornersOnlyWhenANeighbourIsEdited) {
    ChangeReader reader(world);
    World old = must(World::open({.preset = "flat", .workers = 0}));
    // Each alone, as a world from before there were corners has them.
    for (const char* line : {"set 0 1 0 brick_stairs", "set 0 1 -1 brick_stairs[facing=east]"}) {
        say({line, "undo"});
        must(apply_changes(old, must(must(reader.next())->encode())));
        must(reader.next());
    }
    world = std::move(old);
    EXPECT_EQ(say({"set 2 1 0 stone", "tick 5", "get 0 1 0"}), "brick_stairs");
    EXPECT_EQ(say({"set 0 2 0 glass", "get 0 1 0"}), "brick_stairs[shape=outer_right]");
}

TEST_F(BlockRules, AMassOfStairsStaysStraightAndItsEdgeStillFormsCorners) {
    say({"set 0 40 -1 brick_stairs[facing=east]", "fill 0 0 0 95 95 95 brick_stairs"});
    EXPECT_EQ(at({0, 40, 0}), "brick_stairs[shape=outer_right]");
    EXPECT_EQ(say({"count 0 0 0 95 95 95 brick_stairs[shape=straight]"}),
              std::to_string(96 * 96 * 96 - 1));
}

TEST_F(BlockRules, WheatGrowsOnDirtInTheLight) {
    say({"fill 0 0 0 3 0 0 dirt", "fill 0 1 0 3 1 0 wheat", "fill 9 -5 0 9 -5 0 dirt",
         "set 9 -4 0 wheat", "tick 30000"});
    EXPECT_EQ(say({"count 0 1 0 3 1 0 wheat[age=7]"}), "4");
    EXPECT_EQ(at({9, -4, 0}), "wheat");
}

TEST_F(BlockRules, AStackOfPlantsStandsUntilItsFootGoes) {
    EXPECT_EQ(say({"fill 0 1 0 0 4 0 fern", "tick 10", "count 0 1 0 0 4 0 fern"}), "4");
    EXPECT_EQ(say({"set 0 1 0 air", "tick 10", "count 0 1 0 0 4 0 fern"}), "0");
    must(world.add_block(
        {.name = "cloud", .style = BlockStyle::plant, .support = std::vector<BlockSupport>()}));
    EXPECT_EQ(say({"set 0 9 0 cloud", "tick 10", "get 0 9 0"}), "cloud");
}

TEST_F(BlockRules, LavaIsSlowerAndShorterThanWaterAndTheyMakeStone) {
    say({"set 0 1 0 lava", "set 0 1 30 water", "tick 11"});
    EXPECT_EQ(at({2, 1, 30}), "water[level=2]");
    EXPECT_EQ(at({2, 1, 0}), "air");
    say({"tick 400"});
    const int lava = std::stoi(say({"count -9 1 -9 9 1 9 lava"}));
    EXPECT_TRUE(lava > 5 && lava < std::stoi(say({"count -9 1 21 9 1 39 water"}))) << lava;
    say({"set 0 2 0 water", "tick 400"});
    EXPECT_TRUE(world.info(must(world.get({0, 1, 0}))).solid);
    EXPECT_EQ(say({"count -9 1 -9 9 2 9 lava"}), "0");
}

TEST_F(BlockRules, WaterSharesACellWithASlabAndLeavesDryOnesAndLaddersAlone) {
    say({"set 0 1 0 stone_slab[waterlogged=true]", "set 2 1 0 stone_slab", "set 0 1 3 stone",
         "set 0 1 2 ladder", "tick 60"});
    EXPECT_EQ(at({1, 1, 0}), "water[level=1]");
    EXPECT_EQ(at({2, 1, 0}), "stone_slab");
    EXPECT_EQ(at({0, 1, 2}), "ladder");
    EXPECT_EQ(say({"set 0 1 0 stone_slab", "tick 200", "count -9 1 -9 9 1 9 water"}), "0");
}

TEST_F(BlockRules, TicksOneAtATimeDoWhatManyAtOnceDoHoweverFarThingsFall) {
    const std::initializer_list<std::string_view> scene{"set 9000 200 0 sand",
                                                        "set -9000 1 0 water"};
    say(scene);
    for (int i = 0; i < 22; ++i) say({"tick 1"});
    EXPECT_EQ(at({9000, 178, 0}), "sand");
    const std::string stepped = say({"hash -9009 1 -9 -8991 1 9"});
    world = must(World::open({.preset = "flat", .workers = 1}));
    say(scene);
    EXPECT_EQ(say({"tick 22", "hash -9009 1 -9 -8991 1 9"}), stepped);
    EXPECT_EQ(say({"tick 200", "get 9000 1 0"}), "sand");
    EXPECT_TRUE(fails_with(run_command(world, "tick -1"), "must be from 0"));
}

}  // namespace
}  // namespace talus
