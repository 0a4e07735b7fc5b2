// Backups, saving elsewhere, and the room that a file takes.
#include <talus/files.hpp>
#include <talus/prop.hpp>
#include <thread>

#include "watched_disk.hpp"
#include "world_files.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

class Copies : public testing::Test {
protected:
    Copies() { write_world(file, contents, 2); }

    static void build(World& world, int x) {
        must(world.set({x, 100, 0}, must(world.block("glass"))));
        must(world.set_data("x", std::to_string(x)));
    }
    /// It has the first column of `contents`, and what `build` adds.
    static void expect_built(const fs::path& saved, int x) {
        const World world =
            must(World::open({.file = saved, .mode = FileMode::read, .workers = 0}));
        EXPECT_EQ(
            world.name(must(world.get({0, 32, 0}))) + world.name(must(world.get({x, 100, 0}))),
            "bricksglass");
        EXPECT_EQ(world.data("x"), std::to_string(x));
        EXPECT_EQ(problems_of(saved), std::vector<std::string>());
    }

    TempFolder folder;
    fs::path file = folder / "w.talus", other = folder / "other.talus";
    WorldDesc desc{.file = file, .workers = 0};
    StoreContents contents = row_of_columns(10);
};

TEST_F(Copies, ABackupBesideSavesIsOneWholeSave) {
    const auto store = must(open_world_file(file, true));
    std::jthread saver([&](const std::stop_token& stop) {
        for (int turn = 11; !stop.stop_requested(); ++turn)
            must(store->write({.nodes = {{{0, 0, 0}, {.top = turn}}, {{0, 9, 0}, {.top = turn}}},
                               .records = {{"data/turn", std::to_string(turn)}}}));
    });
    for (int turn = 10; turn == 10;)
        turn = std::stoi(must(store->read_record("data/turn")).value_or(""));
    for (int round = 0; round < 8; ++round) {
        fs::remove(other);
        must(backup_world(file, other));
        const StoreContents copy = StoreContents::of(other);
        contents.records["data/turn"] = copy.records.at("data/turn");
        for (const int x : {0, 9})
            contents.columns[{0, x, 0}].summary.top = std::stoi(copy.records.at("data/turn"));
        ASSERT_TRUE(copy == contents);
    }
}

TEST_F(Copies, ABackupReplacesNothingAndIsNeverPartial) {
    EXPECT_EQ(backup_world(file, file).error().code, ErrorCode::already_exists);
    EXPECT_EQ(backup_world(other, folder / "copy.talus").error().code, ErrorCode::not_found);
    tamper(file, "DELETE FROM sections WHERE x = 9");
    EXPECT_EQ(backup_world(file, other).error().code, ErrorCode::damaged);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

#ifndef _WIN32  // an open file cannot be moved
TEST_F(Copies, AWorldThatWasMovedOrDeletedIsSavedElsewhereOrInItsOldPlace) {
    World world = must(World::open(desc));
    build(world, 1);
    must(world.save());
    fs::rename(file, folder / "moved.talus");
    build(world, 2);
    EXPECT_EQ(world.save().error().code, ErrorCode::io);
    EXPECT_FALSE(world.save_as(folder / "no such folder" / "w.talus"));
    must(world.save_as(other));
    must(world.file_status());
    expect_built(other, 2);
    expect_built(folder / "moved.talus", 1);

    fs::remove(other);
    EXPECT_TRUE(fails_with(world.save(), "moved or deleted")) << "though nothing is unsaved";
    build(world, 3);
    must(world.save_as(other));
    build(world, 4);
    reopen(world, {});
    expect_built(other, 4);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}
#endif

TEST_F(Copies, AWorldWhoseDiskHasFailedKeepsAllThatIsInMemory) {
    WatchedDisk disk;
    World world = must(World::open(desc));
    must(Props(world).add(
        {.model = must(PropModel::from_boxes(std::array{PropBox{{{0, 0, 0}, {1, 2, 3}}, {}}}))}));
    build(world, 1);
    must(world.save());
    build(world, 2);
    disk.break_down(file);
    EXPECT_FALSE(world.save());
    must(world.save_as(other));
    EXPECT_FALSE(world.file_notices().empty());
    expect_built(other, 2);
    reopen(world, {.file = other});
    EXPECT_EQ(must(Props(world).bounds(Props(world).all().at(0))).max, (Vec3d{1, 2, 3}));
}

TEST_F(Copies, AWorldOnAFullDiskIsSavedElsewhereWhole) {
    WatchedDisk disk;
    World world = must(World::open(desc));
    disk.fill_up(file);
    build(world, 1);
    EXPECT_TRUE(fails_with(world.save(), "full"));
    must(world.save_as(other));
    EXPECT_TRUE(world.file_notices().empty());
    expect_built(other, 1);
    EXPECT_TRUE(StoreContents::of(other).columns.at({0, 9, 0}) == contents.columns.at({0, 9, 0}));
}

TEST_F(Copies, ErasedColoursAndDataGiveTheirRoomBack) {
    const auto blocks_record = [&] {
        return StoreContents::of(file).records.at(record_key::blocks);
    };
    World world = must(World::open(desc));
    build(world, 0);
    must(world.save());
    const std::uintmax_t size = fs::file_size(file);
    for (int round = 0; round < 3; ++round) {
        for (int n = 0; n < 20; ++n)
            must(world.set({n, 101, 0},
                           must(world.block("#" + std::to_string(100'000 + 20 * round + n)))));
        must(world.set_data("large", std::string(1'000'000, 'v')));
        must(world.save());
        EXPECT_EQ(std::ranges::count(blocks_record(), '#'), 20);
        must(world.fill({{0, 101, 0}, {20, 102, 1}}, must(world.block("glass"))));
        must(world.set_data("large", std::nullopt));
        must(world.save());
        EXPECT_EQ(blocks_record().find('#'), std::string::npos);
        EXPECT_LE(fs::file_size(file), size + 2 * world_page_size);
    }
    EXPECT_EQ(problems_of(file), std::vector<std::string>());
}

TEST_F(Copies, OpeningReadsLittleAndAnUpdateNothing) {
    contents = row_of_columns(2000);
    contents.records["data/large"] = std::string(1'000'000, 'v');
    write_world(other, contents, 2);
    WatchedDisk disk;
    World world = must(World::open({.file = other, .workers = 0}));
    EXPECT_LT(disk.reads_on_this_thread(), 40);
    build(world, 1);
    const int reads = disk.reads_on_this_thread();
    const auto game_thread = std::this_thread::get_id();
    disk.before_each_write([&] {
        EXPECT_NE(std::this_thread::get_id(), game_thread);
        return SQLITE_OK;
    });
    must(world.set_data("large", "small"));
    must(world.update(std::span<const Camera>()));
    EXPECT_EQ(disk.reads_on_this_thread(), reads);
    disk.before_each_write([] { return SQLITE_OK; });
}

}  // namespace
}  // namespace talus
