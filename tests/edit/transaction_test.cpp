#include <talus/block_catalog.hpp>

#include "core/error.hpp"
#include "support/editing.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

using TransactionTest = TickingTest;

TEST_F(TransactionTest, ManyWritesAreOneChangeSetAndOneStepAndSeeEachOther) {
    ChangeReader reader(world);
    must(Editor(world).transact([&] {
        fill({0, 1, 0}, {40, 1, 0}, "bricks");
        set({5000, 1, 0}, "glass");
        must(world.replace({{3, 0, 0}, {6, 2, 1}}, block("bricks"), block("planks")));
        EXPECT_EQ(at({4, 1, 0}), "planks");
        EXPECT_EQ(at({5000, 1, 0}), "glass");
        EXPECT_EQ(world.peek({7, 1, 0}), block("bricks"));
        EXPECT_EQ(must(world.raycast({{7.5, 9, 0.5}, {0, -1, 0}}))->position, (BlockPos{7, 1, 0}));
        must(world.paste(must(world.copy({{2, 1, 0}, {5, 2, 1}})), {0, 5, 0}));
        EXPECT_FALSE(must(reader.next()));
        return Status();
    }));
    EXPECT_EQ(at({1, 5, 0}), "planks");
    EXPECT_EQ(must(must(reader.next())->blocks()).size(), 41 + 1 + 3);
    EXPECT_FALSE(must(reader.next()));
    must(world.undo());
    EXPECT_EQ(say("count -9 1 -9 50 9 9 air"), std::to_string(60 * 9 * 19));
    EXPECT_EQ(world.undo().error().code, ErrorCode::empty);
}

TEST_F(TransactionTest, OneThatFailsOrThrowsChangesNothingEvenInsideAnother) {
    const auto write = [&](int x) {
        fill({x, 1, 0}, {x, 40, 40}, "bricks");
        set({x, 1, 0}, "glass");
        must(set_block_data(world, {x, 1, 0}, "kept"));
        must(world.set_data("key", std::to_string(x)));
    };
    Editor editor(world);
    const auto fails = [&] { return write(1), Status(fail("no")); };
    const auto throws = [&]() -> Status { write(2), throw std::logic_error("no"); };
    EXPECT_TRUE(fails_with(editor.transact(fails), "no"));
    EXPECT_THROW(std::ignore = editor.transact(throws), std::logic_error);
    EXPECT_TRUE(world.take_changes().empty());
    EXPECT_FALSE(world.data("key"));

    must(editor.transact([&] {
        write(0);
        EXPECT_FALSE(editor.transact(fails));
        EXPECT_THROW(std::ignore = editor.transact(throws), std::logic_error);
        EXPECT_EQ(must(world.data_keys("")), std::vector<std::string>{"key"});
        return Status();
    }));
    EXPECT_EQ(say("count 0 1 0 9 40 40 air"), std::to_string(9 * 40 * 41));
    EXPECT_EQ(data({0, 1, 0}), "kept");
    EXPECT_FALSE(data({1, 1, 0}) || data({2, 1, 0}));
    EXPECT_EQ(world.data("key"), "0");
}

TEST_F(TransactionTest, WhatNeedsACommittedWorldIsRefusedInsideOne) {
    set({0, 1, 0}, "bricks");
    must(Editor(world).transact([&] {
        for (const Status& refused :
             {world.update(), world.settle(), world.tick(), world.undo(), world.redo()})
            EXPECT_TRUE(fails_with(refused, "inside a transaction"));
        return Status();
    }));
}

TEST_F(TransactionTest, ABoxIsReadAndWrittenAsAnArray) {
    const Box box{{-35, -2, 30}, {3, 3, 34}};
    Random random(1);
    const std::array kinds{Block::air, block("glass"), block("#102030"), block("planks")};
    std::vector<Block> blocks(static_cast<std::size_t>(volume(box)));
    for (Block& each : blocks) each = kinds[random.between(0, 3)];
    const std::vector<Block> before = must(read_box(world, box));
    must(write_box(world, box, blocks));
    std::size_t next = 0;
    for_each_cell(box, [&](BlockPos cell) { ASSERT_EQ(must(world.get(cell)), blocks[next++]); });
    EXPECT_EQ(must(read_box(world, box)), blocks);
    must(world.undo());
    EXPECT_EQ(must(read_box(world, box)), before);

    EXPECT_TRUE(fails_with(write_box(world, grown(box, 1), blocks), "were given"));
    blocks.back() = Block{60'000};
    EXPECT_EQ(write_box(world, box, blocks).error().code, ErrorCode::not_found);
    EXPECT_EQ(read_box(world, world_box).error().code, ErrorCode::too_large);
}

TEST_F(TransactionTest, FailuresCarryCodes) {
    EXPECT_EQ(world.set({0, 20'000, 0}, Block::air).error().code, ErrorCode::outside_world);
    EXPECT_EQ(world.fill(world_box, Block::air).error().code, ErrorCode::too_large);
    EXPECT_EQ(world.block("nonesuch").error().code, ErrorCode::not_found);
    world.on_progress([](double /*share*/) { return false; });
    EXPECT_EQ(world.set({0, 2, 0}, Block::air).error().code, ErrorCode::cancelled);
}

TEST_F(TransactionTest, AskingAboutAColourTakesNoRoom) {
    const std::size_t room = WorldState::of(world)->blocks.room();
    EXPECT_EQ(say("count 0 0 0 9 9 9 #123456"), "0");
    EXPECT_EQ(say("replace 0 0 0 9 9 9 #123457 stone"), "ok");
    EXPECT_FALSE(BlockCatalog(world).find("#123458"));
    EXPECT_EQ(WorldState::of(world)->blocks.room(), room);
}

TEST(ColourReuse, ErasedColoursGiveTheirRoomBackAndHeldOnesDoNot) {
    const TempFolder folder;
    for (const bool has_file : {false, true}) {
        const WorldDesc desc{
            .file = has_file ? folder / "w.talus" : "", .preset = "void", .workers = 0};
        World world = must(World::open(desc));
        const Box row{{0, 0, 0}, {255, 1, 1}};
        must(world.paste(row_of_colours(folder, 1000), {0, 9, 0}));
        must(world.paste(row_of_colours(folder, 1001), row.min));
        const Clipboard copied = must(world.copy(row));
        must(world.paste(row_of_colours(folder, 1002), row.min));
        const Block held = must(world.get({7, 0, 0}));
        const std::string kept = must(run_command(world, "hash 0 9 0 254 9 0"));
        for (int number = 0; number < 300; ++number) {
            must(world.fill(row, Block::air));
            const Model model = row_of_colours(folder, number);
            must(Editor(world).transact([&] { return world.paste(model, row.min); }));
            must(world.update());
        }
        EXPECT_EQ(world.name(held), "#07ea03");
        must(world.undo());
        must(world.undo());
        must(world.paste(copied, {0, 5, 0}));
        // More states than the room that is left over.
        const BlockProperty dial = BlockProperty::range("a", 0, 63);
        const BlockProperty knob = BlockProperty::range("b", 0, 63);
        must(world.add_block({.name = "panel", .properties = {dial, knob}}));
        must(run_command(world, "set 0 20 0 panel[a=5,b=63]"));
        if (has_file) reopen(world, desc);
        EXPECT_EQ(must(run_command(world, "count 0 0 0 254 20 0 panel")), "1");
        EXPECT_EQ(must(run_command(world, "get 7 0 0")), "#072a01");
        EXPECT_EQ(must(run_command(world, "get 7 5 0")), "#07e903");
        EXPECT_EQ(must(run_command(world, "hash 0 9 0 254 9 0")), kept);
    }
}

}  // namespace
}  // namespace talus
