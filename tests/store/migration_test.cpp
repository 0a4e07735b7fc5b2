// The worlds of release 0.1: read as they are, and migrated whole or not at all.
#include <csignal>
#include <list>
#include <set>
#include <talus/files.hpp>

#include "watched_disk.hpp"
#include "world_files.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

class Migration : public testing::Test {
protected:
    Migration() { write_world(file, contents, 1); }

    static int format_of(const fs::path& world) {
        return must(open_world_file(world, false))->format();
    }

    TempFolder folder;
    fs::path file = folder / "w.talus";
    StoreContents contents = row_of_columns(20);
};

TEST_F(Migration, OnlyAWriterThatIsLetInMigrates) {
    const Bytes before = contents_of(file);
    {
        const World reader = must(World::open({.file = file, .mode = FileMode::read}));
        EXPECT_EQ(reader.name(must(reader.get({32, 32, 0}))), "bricks");
        EXPECT_EQ(reader.data("turn"), "20");
    }
    must(backup_world(file, folder / "copy.talus"));
    EXPECT_TRUE(problems_of(file).empty());
    EXPECT_TRUE(contents_of(file) == before);
    EXPECT_TRUE(StoreContents::of(folder / "copy.talus") == contents);

    const auto old_reader = must(open_world_file(file, false));
    must(World::open({.file = file}));
    EXPECT_EQ(format_of(file), 2);
    EXPECT_TRUE(StoreContents::of(file) == contents && StoreContents::of(*old_reader) == contents);
    EXPECT_TRUE(problems_of(file).empty());

    contents.records[record_key::world] += "generator=another game\n";
    write_world(folder / "game.talus", contents, 1);
    EXPECT_EQ(World::open({.file = folder / "game.talus"}).error().code, ErrorCode::generator);
    EXPECT_EQ(format_of(folder / "game.talus"), 1);
}

#ifndef _WIN32  // it takes fork
TEST_F(Migration, AKillAtAnyWriteLosesNothing) {
    std::set<int> formats;
    bool has_finished = false;
    for (int fatal_write = 1; !has_finished; ++fatal_write) {
        const fs::path victim = folder / (std::to_string(fatal_write) + ".talus");
        fs::copy_file(file, victim);
        has_finished = passes_in_a_child([&] {
            WatchedDisk disk;
            disk.before_each_write(
                [&] { return --fatal_write == 0 ? std::raise(SIGKILL) : SQLITE_OK; });
            must(must(open_world_file(victim, true))->upgrade());
        });
        const auto left = must(open_world_file(victim, false));
        ASSERT_TRUE(StoreContents::of(*left) == contents && left->notices().empty()) << fatal_write;
        ASSERT_LT(fatal_write, 200);
        if (!has_finished) formats.insert(left->format());
    }
    EXPECT_EQ(formats, (std::set{1, 2}));
}
#endif

TEST_F(Migration, APowerCutAtAnyWriteLosesNothing) {
    std::list<TempFolder> cuts;
    {
        WatchedDisk disk;
        Random random(1);
        disk.before_each_write([&] {
            disk.leave_after_power_cut(cuts.emplace_back().path(), random);
            return SQLITE_OK;
        });
        must(must(open_world_file(file, true))->upgrade());
    }
    EXPECT_GT(cuts.size(), 20);
    for (const TempFolder& remains : cuts)
        ASSERT_TRUE(StoreContents::of(remains / "w.talus") == contents);
}

TEST_F(Migration, AFullDiskLeavesItAsItWas) {
    WatchedDisk disk;
    disk.before_each_write(
        [writes = 0]() mutable { return ++writes > 9 ? SQLITE_FULL : SQLITE_OK; });
    EXPECT_TRUE(fails_with(World::open({.file = file}), "the disk is full"));
    EXPECT_EQ(format_of(file), 1);
    EXPECT_TRUE(StoreContents::of(file) == contents);
}

TEST_F(Migration, FreesTheNamesThatNothingUses) {
    StoreContents crowded = contents;
    for (int n = 100'000; n < 101'000; ++n)
        crowded.records[record_key::blocks] += "#" + std::to_string(n) + "\n";
    write_world(folder / "crowded.talus", crowded, 2);
    EXPECT_TRUE(StoreContents::of(folder / "crowded.talus") == contents);
}

TEST_F(Migration, DamagedRowsGoAlongAndAreStillKnownAsSuch) {
    tamper(file,
           "UPDATE sections SET cells = x'ab' WHERE x = 3; DELETE FROM sections WHERE x = 5; "
           "UPDATE records SET value = x'cd' WHERE key = CAST('data/turn' AS BLOB)");
    EXPECT_EQ(problems_of(file).size(), 3);
    EXPECT_EQ(must(World::open({.file = file})).file_notices().size(), 1);
    EXPECT_EQ(format_of(file), 2);
    EXPECT_EQ(problems_of(file),
              (std::vector<std::string>{"the data 'turn' fails its checksum",
                                        "the blocks from x 96, y 32, z 0 fail their checksum",
                                        "some of the blocks from x 160, z 0 are missing"}));
    EXPECT_EQ(
        Database(file, SQLITE_OPEN_READWRITE).integer("SELECT x FROM sections WHERE cells = x'ab'"),
        3);
}

TEST_F(Migration, AVanishedNodeIsStillNoticed) {
    tamper(file, "DELETE FROM nodes WHERE x = 7");
    const Bytes before = contents_of(file);
    EXPECT_EQ(World::open({.file = file}).error().code, ErrorCode::damaged);
    EXPECT_TRUE(contents_of(file) == before);
    EXPECT_EQ(must(check_world(file)).sound_sections, 20);
}

}  // namespace
}  // namespace talus
