#include "support/editing.hpp"

namespace talus {
namespace {

class Undo : public TickingTest {
protected:
    void as(Editor& editor, std::string_view line, Undoable undoable = Undoable::yes) {
        must(editor.transact(
            [&] { return run_command(world, line).map([](const std::string&) {}); }, undoable));
    }

    Editor alice{world, 1}, bob{world, 2};
};

TEST_F(Undo, TheNewestStepIsKeptWhateverItsSize) {
    world = must(World::open({.preset = "void", .workers = 0, .undo_budget = 1000}));
    const Box town{{0, 0, 0}, {64, 16, 64}};
    const std::array kinds{Block::air, block("glass"), block("bricks"), block("planks")};
    Random random(1);
    std::vector<Block> blocks(static_cast<std::size_t>(volume(town)));
    for (Block& each : blocks) each = kinds[random.between(0, 3)];
    must(write_box(world, town, blocks));
    must(world.fill(town, block("stone")));
    must(world.undo());
    EXPECT_EQ(must(read_box(world, town)), blocks);
    must(world.redo());
    EXPECT_EQ(say("count 0 0 0 63 15 63 stone"), std::to_string(blocks.size()));
}

TEST_F(Undo, NeverTakesBackAnothersWork) {
    // Both ways of keeping a step: as a list of cells, and as whole sections.
    for (const int side : {3, 60}) {
        const std::string box = fmt::format("0 1 0 {0} {0} {0} ", side);
        as(alice, "fill " + box + "bricks");
        as(alice, "set 3 3 3 planks");
        as(bob, "set 1 1 1 glass");
        as(bob, "set 2 2 2 air");
        as(bob, "set 2 2 2 bricks");
        as(bob, "set 3 1 3 air");
        as(alice, "set 0 2 0 marble", Undoable::no);
        must(alice.undo());
        must(alice.undo());
        EXPECT_FALSE(alice.undo());
        EXPECT_EQ(at({1, 1, 1}), "glass");
        EXPECT_EQ(at({0, 2, 0}), "marble");
        EXPECT_EQ(say("count " + box + "bricks"), "1") << "the one that Bob put back";

        as(bob, "set 0 1 0 glass");
        must(alice.redo());
        EXPECT_EQ(at({0, 1, 0}), "glass");
        EXPECT_EQ(at({3, 1, 3}), "air");
        EXPECT_EQ(at({1, 2, 1}), "bricks");
        say("fill " + box + "air");
        alice.clear_history();
    }
}

TEST_F(Undo, EachEditorHasItsOwnStepsAndOneCannotPushOutAnothers) {
    world = must(World::open({.preset = "void", .workers = 0, .undo_budget = 20'000}));
    alice = Editor(world, 1);
    bob = Editor(world, 2);
    for (int x = 0; x < 5; ++x) as(alice, fmt::format("set {} 0 0 bricks", x));
    for (int x = 0; x < 500; ++x) as(bob, fmt::format("set {} 9 0 glass", x));
    EXPECT_FALSE(world.undo());
    for (int x = 0; x < 5; ++x) must(alice.undo());
    EXPECT_EQ(say("count 0 0 0 600 9 0 bricks"), "0");
    EXPECT_EQ(say("count 0 0 0 600 9 0 glass"), "500");
}

TEST_F(Undo, APastedModelLeavesWhatOtherEditsLedToInItsSections) {
    const TempFolder folder;
    set({3, 9, 0}, "sand");
    set({20, 9, 20}, "sand");
    must(world.paste(row_of_colours(folder, 0, 8), {0, 1, 0}));
    tick(12);
    ASSERT_EQ(at({3, 2, 0}), "sand");
    must(world.undo());
    EXPECT_EQ(at({20, 1, 20}), "sand");
    EXPECT_EQ(at({3, 2, 0}), "sand");
    EXPECT_EQ(say("count 0 1 0 31 31 31 sand"), "2");
    tick(3);
    must(world.undo());
    must(world.undo());
    EXPECT_EQ(say("count 0 1 0 31 31 31 sand"), "0");
}

TEST_F(Undo, KeepsSandOfAnothersThatFellIntoAHoleAndFillsOneThatFlooded) {
    as(alice, "fill 0 0 0 1 0 0 air");
    as(bob, "set 0 3 0 sand");
    as(bob, "set 2 1 0 water");
    tick(40);
    ASSERT_EQ(at({1, 0, 0}), "water[falling=true]");
    must(alice.undo());
    EXPECT_EQ(at({0, 0, 0}), "sand");
    EXPECT_EQ(at({1, 0, 0}), "grass");
}

TEST_F(Undo, LeavesSandThatSomeoneElsePutInItsCellAndThatFell) {
    as(alice, "set 0 5 0 bricks");
    as(bob, "set 0 5 0 sand", Undoable::no);
    tick(9);
    must(alice.undo());
    EXPECT_EQ(at({0, 1, 0}), "sand");
}

TEST_F(Undo, TakesBackAStairThatAnothersHasOnlyCornered) {
    as(alice, "set 0 1 0 brick_stairs");
    as(bob, "set 0 1 -1 brick_stairs[facing=east]");
    ASSERT_EQ(at({0, 1, 0}), "brick_stairs[shape=outer_right]");
    must(alice.undo());
    EXPECT_EQ(at({0, 1, 0}), "air");
}

TEST_F(Undo, RestoresDataAndLeavesABlockThatAnotherHasFilled) {
    as(alice, "fill 0 1 0 1 1 0 planks");
    as(alice, R"(data 0 1 0 {"coins": 3})");
    as(alice, "set 0 1 0 stone");
    EXPECT_FALSE(data({0, 1, 0}));
    must(alice.undo());
    EXPECT_EQ(data({0, 1, 0}), R"({"coins":3})");
    must(alice.undo());
    EXPECT_FALSE(data({0, 1, 0}));
    as(bob, "data 1 1 0 7");
    must(alice.undo());
    EXPECT_EQ(at({0, 1, 0}), "air");
    EXPECT_EQ(at({1, 1, 0}), "planks");
    EXPECT_EQ(data({1, 1, 0}), "7");
}

}  // namespace
}  // namespace talus
