#include <talus/files.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

TEST(Files, AWorldInMemoryCanBeGivenAFileAndThenRenamedAndRemoved) {
    const TempFolder folder;
    World world = must(World::open({.preset = "hills", .seed = 5}));
    must(world.fill({{0, 90, 0}, {40, 130, 40}}, must(world.block("lamp"))));
    must(world.set_data("score", "7"));
    must(world.update(Camera{}));
    must(world.save_as(folder / "a.talus"));
    must(world.set({0, 200, 0}, must(world.block("glass"))));
    EXPECT_TRUE(fails_with(world.save_as(folder / "a.talus"), "already exists"));
    EXPECT_TRUE(fails_with(rename_world(folder / "a.talus", folder / "b.talus"), "cannot rename"));
    EXPECT_TRUE(fails_with(remove_world(folder / "a.talus"), "cannot delete"));
    const auto ground = must(world.height(-9, -9));

    reopen(world, {.file = folder / "taken.talus"});
    EXPECT_TRUE(
        fails_with(rename_world(folder / "a.talus", folder / "taken.talus"), "already exists"));
    must(rename_world(folder / "a.talus", folder / "дом.talus"));
    reopen(world, {.file = folder / "дом.talus", .mode = FileMode::open});
    EXPECT_EQ(world.name(must(world.get({39, 129, 39}))), "lamp");
    EXPECT_EQ(world.name(must(world.get({0, 200, 0}))), "glass");
    EXPECT_EQ(must(world.height(-9, -9)), ground);
    EXPECT_EQ(world.data("score"), "7");

    reopen(world, {});
    for (const char* name : {"дом.talus", "taken.talus"}) must(remove_world(folder / name));
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(Files, RenamingKeepsTheLogThatACrashLeft) {
    const TempFolder folder;
    World world = must(World::open({.file = folder / "live.talus", .preset = "void"}));
    fs::copy_file(folder / "live.talus", folder / "crashed.talus");
    must(world.set({1, 2, 3}, must(world.block("stone"))));
    must(world.save());
    fs::copy_file(folder / "live.talus-wal", folder / "crashed.talus-wal");
    must(rename_world(folder / "crashed.talus", folder / "found.talus"));
    reopen(world, {.file = folder / "found.talus", .mode = FileMode::open});
    EXPECT_EQ(world.name(must(world.get({1, 2, 3}))), "stone");
}

}  // namespace
}  // namespace talus
