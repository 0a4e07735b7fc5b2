// The log, the index and the lock that lie beside a world.
#include <gmock/gmock.h>

#include <talus/files.hpp>
#include <thread>

#include "world_files.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

class BesideAWorld : public testing::Test {
protected:
    static void save_turn(Store& store, int turn) {
        must(store.write({.nodes = {}, .records = {{"data/turn", std::to_string(turn)}}}));
    }
    static std::string turn_of(const Store& store) {
        return must(store.read_record("data/turn")).value_or("");
    }

    /// The files of `killed` must open as these contents, with their log put by and named.
    void expect_log_set_aside(const StoreContents& restored, bool writable) const {
        const Bytes log = contents_of(beside(killed, "-wal"));
        const auto store = must(open_world_file(killed, writable));
        EXPECT_TRUE(StoreContents::of(*store) == restored);
        EXPECT_THAT(store->notices(),
                    testing::ElementsAre(testing::HasSubstr("k.talus-wal.foreign")));
        EXPECT_TRUE(contents_of(beside(killed, "-wal.foreign")) == log);
        fs::remove(beside(killed, "-wal.foreign"));
    }
    void expect_log_replayed(const StoreContents& saved) const {
        const auto store = must(open_world_file(killed, true));
        EXPECT_TRUE(StoreContents::of(*store) == saved && store->notices().empty());
    }

#ifndef _WIN32
    /// Runs checks as someone whom permissions bind, and who owns the folder.
    template <class Checks>
    bool passes_as_a_user(Checks checks) {
        constexpr uid_t nobody = 65'534;
        const bool passes = passes_in_a_child([&] {
            if (geteuid() == 0) {
                for (const auto& entry : fs::directory_iterator(folder.path()))
                    ASSERT_EQ(chown(entry.path().c_str(), nobody, nobody), 0);
                ASSERT_TRUE(chown(folder.path().c_str(), nobody, nobody) == 0 &&
                            setuid(nobody) == 0);
            }
            checks();
        });
        fs::permissions(folder.path(), fs::perms(0755));
        return passes;
    }
#endif

    TempFolder folder;
    fs::path file = folder / "w.talus", killed = folder / "k.talus", backup = folder / "b.talus";
    StoreContents contents = row_of_columns(12);
};

TEST_F(BesideAWorld, ALogIsNeverAppliedToABackupThatWasPutBack) {
    write_world(file, contents, 2);
    copy_over(file, backup);
    must(backup_world(file, folder / "compact.talus"));
    write_world(folder / "old.talus", contents, 1);
    const auto store = must(open_world_file(file, true));
    for (int turn = 1; turn <= 2; ++turn) {
        save_turn(*store, turn);
        for (const fs::path& restored : {backup, folder / "compact.talus", folder / "old.talus"}) {
            copy_as_if_killed(file, killed);
            fs::remove(beside(killed, "-shm"));
            copy_over(restored, killed);
            expect_log_set_aside(contents, turn == 1);
        }
    }
    // This copy is the very base of the log, so only the index can tell.
    copy_over(file, backup);
    save_turn(*store, 3);
    copy_as_if_killed(file, killed);
    copy_over(backup, killed);
    contents.records["data/turn"] = "2";
    expect_log_set_aside(contents, true);
}

TEST_F(BesideAWorld, ALogThatWasCopiedWithItsWorldReplays) {
    write_world(file, contents, 2);
    const auto store = must(open_world_file(file, true));
    save_turn(*store, 1);
    const auto reader = must(open_world_file(file, false));  // so that saves stay in the log
    save_turn(*store, 2);
    save_turn(*store, 3);
    contents.records["data/turn"] = "3";
    for (const bool has_index : {true, false}) {
        copy_as_if_killed(file, killed);
        if (!has_index) fs::remove(beside(killed, "-shm"));
        expect_log_replayed(contents);
    }
}

TEST_F(BesideAWorld, ALogOfRelease01ReplaysIntoItsOwnFileAlone) {
    Format1Writer writer(file);
    writer.save(contents);
    writer.checkpoint();
    copy_over(file, backup);
    writer.save(row_of_columns(60));
    writer.checkpoint();
    const StoreContents last = row_of_columns(61);
    writer.save(last);
    copy_as_if_killed(file, killed);
    expect_log_replayed(last);

    write_world(folder / "newer.talus", row_of_columns(62), 1);
    write_world(folder / "other.talus", row_of_columns(60, 2), 1);
    write_world(folder / "migrated.talus", contents, 2);
    for (const char* name : {"b.talus", "newer.talus", "other.talus", "migrated.talus"}) {
        SCOPED_TRACE(name);
        copy_as_if_killed(file, killed);
        copy_over(folder / name, killed);
        expect_log_set_aside(StoreContents::of(folder / name), true);
    }

    // Replaying into this copy would give a sound world, but the index knows better.
    copy_over(file, backup);
    writer.checkpoint();
    copy_as_if_killed(file, killed);
    copy_over(backup, killed);
    expect_log_set_aside(row_of_columns(60), true);
}

#ifndef _WIN32  // it takes fork
TEST_F(BesideAWorld, NoSecondWriterGetsInByAnotherNameOrWithoutTheLockFile) {
    write_world(file, contents, 2);
    std::array<int, 2> ready{};
    std::array<int, 2> done{};
    ASSERT_TRUE(pipe(ready.data()) == 0 && pipe(done.data()) == 0);
    const auto expect_refusals = [&] {
        fs::create_hard_link(file, folder / "link.talus");
        fs::remove(beside(file, "-lock"));
        for (const fs::path& name : {folder / "link.talus", file}) {
            const auto second = open_world_file(name, true);
            EXPECT_TRUE(!second && second.error().code == ErrorCode::in_use);
            EXPECT_FALSE(remove_world(name));
            EXPECT_EQ(turn_of(*must(open_world_file(name, false))), "1");
        }
        fs::remove(folder / "link.talus");
    };
    const pid_t child = fork();
    char signal = 0;
    if (child == 0) {
        const auto store = must(open_world_file(file, true));
        save_turn(*store, 1);
        // In the writer's own process first, which must not cost it its locks.
        expect_refusals();
        _exit(write(ready[1], &signal, 1) == 1 && read(done[0], &signal, 1) == 1 && !HasFailure()
                  ? 0
                  : 1);
    }
    close(ready[1]);
    ASSERT_EQ(read(ready[0], &signal, 1), 1);
    expect_refusals();
    int status = 1;
    EXPECT_TRUE(write(done[1], &signal, 1) == 1 && waitpid(child, &status, 0) == child &&
                status == 0);
    for (const int end : {ready[0], done[0], done[1]}) close(end);
    must(open_world_file(file, true));
}
#endif

TEST_F(BesideAWorld, TheLogIsBoundedBesideAReaderThatKeepsItsSnapshot) {
    write_world(file, contents, 2);
    const auto store = must(open_world_file(file, true));
    const auto reader = must(open_world_file(file, false));
    std::uintmax_t longest = 0;
    const auto save = [&](int turn) {
        must(store->write(
            {.nodes = {{{0, 3, 0}, {.replaced = {0, 9}, .sections = {}, .records = {}}}},
             .records = {{"data/turn", std::string(200'000, static_cast<char>(turn))}}}));
        const std::uintmax_t size = fs::file_size(beside(file, "-wal"));
        longest = std::max(longest, size);
        return size;
    };
    int turn = 0;
    while (longest < 2'500'000 && turn < 100) {
        if (const auto size = save(++turn); size != longest) break;
    }
    EXPECT_GT(longest, 2'000'000) << "the reader held the log at first";
    for (int tries = 0; tries < 100 && save(++turn) > 1'000'000; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    for (int more = 0; more < 20; ++more) ASSERT_LT(save(++turn), 1'000'000);
    EXPECT_TRUE(StoreContents::of(*reader) == contents);
}

#ifndef _WIN32  // it takes fork
TEST_F(BesideAWorld, ReadingAWriteProtectedWorldLeavesNothingInTheWayOfSaving) {
    write_world(file, contents, 2);
    EXPECT_TRUE(passes_as_a_user([&] {
        fs::permissions(file, fs::perms(0444));
        const auto reader = must(open_world_file(file, false));
        EXPECT_EQ(turn_of(*reader), "12");
        EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
        // Release 0.1 read it as any other program does, and left read-only side files.
        tamper(file, "SELECT * FROM records");
        ASSERT_TRUE(fs::exists(beside(file, "-shm")));
        fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
        fs::permissions(file, fs::perms(0644));
        save_turn(*must(open_world_file(file, true)), 13);
        EXPECT_EQ(turn_of(*must(open_world_file(file, false))), "13");
        EXPECT_TRUE(fails_with(reader->read({0, 1, 0}), "changed it meanwhile"));
    }));
}

TEST_F(BesideAWorld, ALogInAReadOnlyFolderIsRead) {
    const StoreContents last = row_of_columns(13);
    {
        Format1Writer writer(file);
        writer.save(contents);
        writer.checkpoint();
        writer.save(last);
        copy_as_if_killed(file, killed);
    }
    fs::remove(beside(killed, "-shm"));
    EXPECT_TRUE(passes_as_a_user([&] {
        fs::permissions(folder.path(), fs::perms(0555));
        for (const int mode : {0644, 0444}) {
            for (const char* ending : {"", "-wal"})
                fs::permissions(beside(killed, ending), fs::perms(mode));
            EXPECT_TRUE(StoreContents::of(killed) == last && problems_of(killed).empty());
            EXPECT_TRUE(fails_with(open_world_file(killed, true), "read-only"));
        }
    }));
}
#endif

}  // namespace
}  // namespace talus
