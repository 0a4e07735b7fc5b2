#include "support/building.hpp"
#include "support/tree_checks.hpp"

namespace talus {
namespace {

class Ticks : public BuildingTest {
protected:
    Ticks() { must(world.settle(camera)); }

    void tick(int times) {
        for (int i = 0; i < times; ++i) must(world.tick());
    }
    void come_to_rest() {
        int ticks = 0;
        do {
            ASSERT_LT(++ticks, 5000);
            tick(1);
        } while (!WorldState::of(world)->simulation.is_at_rest());
    }
    int count(std::string_view name, const Box& box = {{-20, -3, -20}, {21, 12, 21}}) {
        const Block base = block(name);
        int found = 0;
        for_each_cell(
            box, [&](BlockPos cell) { found += world.info(must(world.get(cell))).base == base; });
        return found;
    }
};

TEST_F(Ticks, WaterFallsSpreadsSevenCellsAndDrains) {
    set({3, 1, 0}, "poppy");
    set({0, 1, 2}, "torch");
    set({0, 1, 0}, "water");
    come_to_rest();
    for_each_cell({{-9, 1, -9}, {10, 2, 10}}, [&](BlockPos cell) {
        const int steps = std::abs(cell.x) + std::abs(cell.z);
        const std::string flow = "water[level=" + std::to_string(steps) + "]";
        EXPECT_EQ(at(cell), steps == 0 ? "water" : (steps <= 7 ? flow : "air")) << cell;
    });
    set({0, 1, 0}, "air");
    set({0, 6, 0}, "water");
    come_to_rest();
    EXPECT_EQ(at({0, 3, 0}), "water[falling=true]");
    must(world.settle(camera));
    EXPECT_TRUE(meshes_are_current(world));
    set({0, 6, 0}, "air");
    come_to_rest();
    EXPECT_EQ(count("water"), 0);
}

TEST_F(Ticks, WaterTakesTheWayDown) {
    set({3, 0, 0}, "air");
    set({0, 1, 0}, "water");
    come_to_rest();
    EXPECT_EQ(at({3, 0, 0}), "water[falling=true]");
    EXPECT_EQ(count("water"), 5);
}

TEST_F(Ticks, TwoSourcesMakeAThirdWhichUndoTakesAway) {
    set({-1, 1, 0}, "water");
    come_to_rest();
    set({1, 1, 0}, "water");
    come_to_rest();
    EXPECT_EQ(at({0, 1, 0}), "water");
    must(world.undo());
    come_to_rest();
    EXPECT_EQ(at({0, 1, 0}), "water[level=1]");
    must(world.undo());
    come_to_rest();
    EXPECT_EQ(count("water"), 0);
}

TEST_F(Ticks, SandFallsACellATickAndUndoFollowsIt) {
    set({0, 9, 0}, "sand");
    tick(3);
    EXPECT_EQ(at({0, 6, 0}), "sand");
    set({0, 9, 0}, "sand");
    come_to_rest();
    EXPECT_EQ(at({0, 2, 0}), "sand");
    for (const int left : {1, 0}) {
        must(world.undo());
        come_to_rest();
        EXPECT_EQ(count("sand"), left);
    }
    for (const int back : {1, 2}) {
        must(world.redo());
        come_to_rest();
        EXPECT_EQ(count("sand"), back);
    }
}

TEST_F(Ticks, WhatLosesItsSupportVanishesAndUndoBringsItBack) {
    set({0, 1, 0}, "stone");
    set({0, 2, 0}, "poppy");
    set({-1, 1, 0}, "torch[facing=west]");
    come_to_rest();
    set({0, 1, 0}, "air");
    come_to_rest();
    EXPECT_EQ(count("poppy") + count("torch"), 0);
    must(world.undo());
    come_to_rest();
    EXPECT_EQ(count("poppy") + count("torch"), 2);
}

TEST_F(Ticks, UndoLeavesWhatOtherEditsSetInMotion) {
    set({10, 9, 10}, "gravel");
    set({2, 1, 2}, "bricks");
    come_to_rest();
    must(world.undo());
    EXPECT_EQ(at({2, 1, 2}), "air");
    EXPECT_EQ(at({10, 1, 10}), "gravel");
    EXPECT_EQ(at({10, 9, 10}), "air");
    must(world.settle(camera));
    EXPECT_TRUE(meshes_are_current(world));
}

TEST_F(Ticks, AGreatFallIsSpreadOverTicksAndLosesNothing) {
    fill({-20, 4, -20}, {20, 5, 20}, "sand");
    const Box layer{{-20, 3, -20}, {21, 4, 21}};
    for (int before = 0, i = 0; i < 5; ++i) {
        tick(1);
        const int now = count("sand", layer);
        EXPECT_LE(now - before, 4 * static_cast<int>(TickRegion::max_changes / 2))
            << "it lies in four regions, and a fall is two changes";
        before = now;
    }
    come_to_rest();
    EXPECT_EQ(count("sand", {{-20, 1, -20}, {21, 3, 21}}), 41 * 41 * 2);
    must(world.undo());
    EXPECT_EQ(count("sand"), 0);
}

TEST_F(Ticks, LandThatIsNotLoadedWaits) {
    set({5000, 4, 0}, "sand");
    tick(10);
    EXPECT_EQ(at({5000, 4, 0}), "sand");
    camera.position.x = 5000;
    must(world.settle(camera));
    come_to_rest();
    EXPECT_EQ(at({5000, 1, 0}), "sand");
}

TEST_F(Ticks, VisitingChangesNothing) {
    world = must(World::open({.workers = 0}));
    camera.position = world.viewpoint().position;
    must(world.settle(camera));
    tick(20);
    EXPECT_TRUE(world.take_changes().empty());
}

TEST_F(Ticks, AFlowCarriesOnAfterReopeningButNotForAReader) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "w.talus", .preset = "flat", .workers = 0};
    world = must(World::open(desc));
    must(world.settle(camera));
    set({0, 1, 0}, "water");
    tick(12);
    const int at_closing = count("water");

    reopen(world, {.file = desc.file, .mode = FileMode::read});
    must(world.settle(camera));
    tick(20);
    EXPECT_EQ(count("water"), at_closing);

    reopen(world, desc);
    must(world.settle(camera));
    come_to_rest();
    EXPECT_EQ(count("water"), 113);
    reopen(world, {.preset = "void"});
}

TEST_F(Ticks, SandThatWasFallingAtAKillGoesOnFalling) {
    const TempFolder folder;
    world = must(World::open({.file = folder / "w.talus", .preset = "flat", .workers = 0}));
    must(world.settle(camera));
    set({0, 40, 0}, "sand");
    tick(15);
    // What a kill leaves is what the background has saved, with no call of `save`.
    must(world.update(camera));
    must(WorldState::of(world)->saver()->flush());
    for (const std::string ending : {"", "-wal"})
        std::filesystem::copy(folder / ("w.talus" + ending), folder / ("killed.talus" + ending));
    world = must(World::open({.file = folder / "killed.talus", .workers = 0}));
    ASSERT_EQ(at({0, 25, 0}), "sand");
    must(world.settle(camera));
    come_to_rest();
    EXPECT_EQ(at({0, 1, 0}), "sand");
}

TEST(WakeList, StaysBoundedAndForgetsNothing) {
    WakeList list;
    for (int i = 0; i < 20'000; ++i) list.add(box_of({i % 128, i % 100, i % 127}));
    EXPECT_LE(list.size(), WakeList::capacity);
    Box all;
    for (; list.size() > 0; list.finish_newest()) all = enclosing(all, list.newest().cells);
    EXPECT_EQ(all, (Box{{0, 0, 0}, {128, 100, 127}}));
}

TEST(MotionRecords, IgnoreNonsense) {
    for (const char* text : {"1 2 3", "0 0 0 999 1 1", "0 0 0 1 99999999999 1", "x", ""})
        EXPECT_FALSE(parse_motion(text)) << text;
    EXPECT_EQ(parse_motion("0 0 0 1 1 1"), box_of({}));
}

}  // namespace
}  // namespace talus
