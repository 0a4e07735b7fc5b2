#include <set>

#include "support/editing.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

using Changes = TickingTest;

TEST_F(Changes, ScatteredEditsComeBackExactlyToEveryReader) {
    ChangeReader eager(world);
    ChangeReader late(world);
    Random random(1);
    std::vector<BlockChange> expected;
    std::vector<BlockChange> seen;
    for (int i = 0; i < 5000; ++i) {
        const BlockPos cell = random.inside({{-100, -2, -100}, {100, 30, 100}});
        const BlockChange change{cell, must(world.get(cell)), block(i % 3 == 0 ? "air" : "bricks")};
        must(world.set(cell, change.after));
        if (change.before != change.after) expected.push_back(change);
        while (const auto set = must(eager.next()))
            std::ranges::copy(must(set->blocks()), std::back_inserter(seen));
    }
    EXPECT_EQ(seen, expected);
    seen.clear();
    for (std::uint64_t revision = 1; const auto set = must(late.next()); ++revision) {
        ASSERT_EQ(set->revision(), revision);
        std::ranges::copy(must(set->blocks()), std::back_inserter(seen));
    }
    EXPECT_EQ(seen, expected);
    double boxed = 0;
    for (const Box& box : world.take_changes()) boxed += volume(box);
    EXPECT_LE(boxed, 5000);
    must(world.update());
    EXPECT_EQ(WorldState::of(world)->journal.bytes(), 0);
}

TEST_F(Changes, EachSaysItsCauseAndEditor) {
    ChangeReader reader(world);
    Editor editor(world, 7);
    must(editor.transact([&] { return world.set({0, 2, 0}, block("sand")); }));
    tick(3);
    must(editor.undo());
    must(editor.redo());
    std::vector<std::pair<Cause, std::uint32_t>> causes;
    while (const auto set = must(reader.next())) causes.emplace_back(set->cause(), set->editor());
    EXPECT_EQ(causes, (decltype(causes){
                          {Cause::edit, 7}, {Cause::tick, 0}, {Cause::undo, 7}, {Cause::redo, 7}}));
}

TEST_F(Changes, AReaderThatFallsBehindIsToldAndTheJournalStaysBounded) {
    world = must(World::open({.preset = "void", .workers = 0, .journal_budget = 10'000}));
    ChangeReader reader(world);
    for (int x = 0; x < 1000; ++x) set({x, 0, 0}, "stone");
    EXPECT_LE(WorldState::of(world)->journal.bytes(), 10'000);
    EXPECT_EQ(reader.next().error().code, ErrorCode::overrun);
    fill({0, 0, 0}, {299, 299, 299}, "bricks");
    const ChangeSet large = must(reader.next()).value();
    EXPECT_EQ(must(large.blocks(Box{{-5, 0, 0}, {5, 2, 1}})).size(), 10);
    EXPECT_EQ(large.boxes(), (std::vector{Box{{0, 0, 0}, {300, 300, 300}}}));
}

TEST_F(Changes, AClipboardGoesToAnotherWorldWithItsNamesAndData) {
    must(world.add_block({.name = "own"}));
    fill({-3, 1, 30}, {40, 2, 33}, "own");
    set({-3, 3, 30}, "brick_stairs[facing=east]");
    must(set_block_data(world, {-3, 3, 30}, std::string("a\0b", 3)));
    const Clipboard copied = must(world.copy({{-3, 0, 30}, {41, 4, 34}})).mirrored();
    must(world.paste(copied, {100, 0, 0}, 1));

    World other = must(World::open({.preset = "void", .workers = 0}));
    must(other.paste(must(Clipboard::decode(other, must(copied.encode()))), {100, 0, 0}, 1));
    for (const char* line : {"hash 100 0 0 103 3 43", "get 103 3 43", "data 103 3 43"})
        EXPECT_EQ(must(run_command(other, line)), say(line));
    EXPECT_EQ(at({103, 3, 43}), "brick_stairs");
    EXPECT_EQ(data({103, 3, 43}), std::string("a\0b", 3));
    EXPECT_EQ(must(run_command(other, "get 100 1 0")), "own");
}

TEST_F(Changes, AVastClipboardOfAirIsEncodedAgain) {
    // No names, a box of 35,560 sections, and neither cells nor data.
    const std::string plain("\0*\xf7\xfd\0\xff\"PP\0\0\0\0", 13);
    const Clipboard vast = must(Clipboard::decode(world, "TalusBlocks1" + compress(plain)));
    const std::string again = must(vast.encode());
    EXPECT_EQ(must(must(Clipboard::decode(world, again)).encode()), again);
}

TEST_F(Changes, WhatIsTooLargeToDecodeIsNotEncoded) {
    // A wall has a run in each row, and 128 of them count as a whole section's 64 KiB.
    const auto wall = [](int sections) { return Box{{0, 32, 0}, {1, 36, 32 * sections}}; };
    constexpr int most = 16'384;
    ChangeReader reader(world);
    must(world.fill(wall(most + 1), block("stone")));
    EXPECT_TRUE(fails_with(must(reader.next())->encode(), "over 1 GiB"));
    EXPECT_TRUE(fails_with(must(world.copy(wall(most + 1))).encode(), "over 1 GiB"));

    const std::string bytes = must(must(world.copy(wall(most))).encode());
    EXPECT_EQ(must(Clipboard::decode(world, bytes)).size(), (BlockPos{1, 4, 32 * most}));
}

TEST_F(Changes, DamagedBytesAreRefusedAndChangeNothing) {
    ChangeReader reader(world);
    must(Editor(world).transact([&] {
        must(world.sphere({0, 3, 0}, 4, block("#abcdef")));
        return set_block_data(world, {0, 3, 0}, "x");
    }));
    const std::string bytes = must(must(reader.next())->encode());
    const std::string magic = bytes.substr(0, bytes.find('1') + 1);
    const std::string plain = decompress(bytes.substr(magic.size()), 1 << 20).value();
    World other = must(World::open({.preset = "void", .workers = 0}));
    const std::size_t room = WorldState::of(other)->blocks.room();
    for (std::size_t size = 0; size < plain.size(); ++size)
        EXPECT_FALSE(apply_changes(other, magic + compress(plain.substr(0, size)))) << size;
    EXPECT_FALSE(apply_changes(other, bytes.substr(0, bytes.size() - 1)));
    EXPECT_TRUE(fails_with(Clipboard::decode(other, bytes), "not a clipboard"));
    EXPECT_TRUE(other.take_changes().empty());
    EXPECT_EQ(WorldState::of(other)->blocks.room(), room);
    must(apply_changes(other, bytes));
    EXPECT_EQ(must(block_data(other, {0, 3, 0})), "x");
}

TEST_F(Changes, AFewBytesCannotTakeMuchMemoryOrFillTheRegistry) {
    const auto apply = [&](const std::string& plain) {
        return apply_changes(world, "TalusChanges1" + compress(plain));
    };
    // No names and no sections, but 2^21 entries of data.
    const std::string entries = std::string("\0\0\x80\x80\x80\x01", 6) + std::string(4 << 21, '\0');
    EXPECT_EQ(apply(entries).error().code, ErrorCode::too_large);
    EXPECT_EQ(apply(std::string("\1\4junk\0\0", 8)).error().code, ErrorCode::damaged);
    EXPECT_FALSE(world.block("junk"));
}

TEST_F(Changes, TheClockIsSaved) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "w.talus", .preset = "void", .workers = 0};
    world = must(World::open(desc));
    tick(7);
    reopen(world, desc);
    tick(2);
    EXPECT_EQ(ticks_passed(world), 9);
}

}  // namespace
}  // namespace talus
