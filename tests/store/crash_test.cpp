// A save that is cut short, by a kill, a power cut or a full disk, loses nothing that was saved.
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <list>
#include <talus/console.hpp>
#include <thread>

#include "exchange/salvage.hpp"
#include "watched_disk.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

std::string colour_of(int turn) {
    return "#" + std::to_string(100'000 + turn);
}

/// Changes blocks in many sections, the player and the game's data, all to say which turn it is.
void play_turn(World& world, int turn) {
    must(world.fill({{-40, 1, -40}, {40, 40, 40}}, must(world.block(colour_of(turn)))));
    must(world.set_data("turn", std::to_string(turn)));
    must(world.set_player({.position = {0, static_cast<double>(turn), 0}}));
}

/// The turn that a file holds, having checked that all of it agrees.
int saved_turn(const fs::path& file, FileMode mode = FileMode::open) {
    World world = must(World::open({.file = file, .mode = mode, .workers = 0}));
    const int turn = std::stoi(world.data("turn").value());
    EXPECT_EQ(world.player().value().position.y, turn);
    EXPECT_EQ(must(run_command(world, "count -50 0 -50 50 50 50 " + colour_of(turn))),
              std::to_string(80 * 39 * 80));
    EXPECT_EQ(must(check_world(file)).problems, std::vector<std::string>());
    return turn;
}

class Crash : public testing::Test {
protected:
    Crash() {
        World world = must(World::open(desc));
        play_turn(world, 0);
    }

    TempFolder folder;
    WorldDesc desc{.file = folder / "w.talus", .preset = "flat", .workers = 0};
};

#ifndef _WIN32  // it takes fork
/// Plays and saves for ever, telling the pipe of each save, and kills itself before a chosen write.
[[noreturn]] void write_until_killed(const WorldDesc& desc, int turn, int pipe, int fatal_write) {
    WatchedDisk disk;
    disk.before_each_write([&] { return --fatal_write == 0 ? std::raise(SIGKILL) : SQLITE_OK; });
    World world = must(World::open(desc));
    for (;;) {
        play_turn(world, ++turn);
        must(world.save());
        if (write(pipe, &turn, sizeof(turn)) < 0) _exit(1);
    }
}

/// Has a writer die before a write, or else after a time, and moves on to the turn that it saved.
void kill_a_writer(const WorldDesc& desc, int& turn, int fatal_write, int microseconds) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) write_until_killed(desc, turn, ends[1], fatal_write);
    close(ends[1]);
    if (fatal_write < 0) {
        std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
        kill(child, SIGKILL);
    }
    int acknowledged = turn;
    while (read(ends[0], &acknowledged, sizeof(acknowledged)) > 0) {
    }
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    turn = saved_turn(desc.file);
    ASSERT_TRUE(turn == acknowledged || turn == acknowledged + 1) << turn << " " << acknowledged;
}

TEST_F(Crash, AWriterKilledAtAnyWriteKeepsEveryAcknowledgedSaveAndNoHalfOfOne) {
    int turn = 0;
    for (int write = 1; write <= 100; ++write)
        ASSERT_NO_FATAL_FAILURE(kill_a_writer(desc, turn, write, 0)) << write;
    EXPECT_GT(turn, 30);
}

TEST_F(Crash, SoDoesOneKilledAtRandomMoments) {
    // Each repetition by `./dev soak kills` has moments of its own.
    static Random random(1);
    int turn = 0;
    for (int round = 0; round < 25; ++round)
        ASSERT_NO_FATAL_FAILURE(kill_a_writer(desc, turn, -1, random.between(0, 80'000)));
}
#endif

TEST_F(Crash, APowerCutAtAnyWriteLosesOnlyWhatWasNotAcknowledged) {
    std::list<std::pair<TempFolder, int>> cuts;
    {
        WatchedDisk disk;
        Random random(1);
        std::atomic<int> acknowledged = 0;
        disk.before_each_write([&] {
            cuts.emplace_back().second = acknowledged;
            disk.leave_after_power_cut(cuts.back().first.path(), random);
            return SQLITE_OK;
        });
        World world = must(World::open(desc));
        for (int turn = 1; turn <= 4; ++turn) {
            play_turn(world, turn);
            must(world.save());
            acknowledged = turn;
        }
    }
    EXPECT_GT(cuts.size(), 60);
    for (const auto& [remains, acknowledged] : cuts) {
        const int turn = saved_turn(remains / "w.talus");
        ASSERT_TRUE(turn == acknowledged || turn == acknowledged + 1);
    }
}

TEST_F(Crash, AFullDiskAtAnyWriteIsReportedAndARetrySucceeds) {
    WatchedDisk disk;
    World world = must(World::open(desc));
    int failures = 0;
    for (int turn = 1; turn <= 40; ++turn) {
        disk.before_each_write(
            [writes = 0, turn]() mutable { return ++writes >= turn ? SQLITE_FULL : SQLITE_OK; });
        play_turn(world, turn);
        if (const Status saved = world.save(); !saved) {
            ++failures;
            EXPECT_TRUE(fails_with(saved, "w.talus: the disk is full"));
            EXPECT_TRUE(fails_with(world.file_status(), "the disk is full"));
            EXPECT_EQ(saved_turn(desc.file, FileMode::read), turn - 1);
        }
        disk.before_each_write([] { return SQLITE_OK; });
        must(world.save());
        must(world.file_status());
        ASSERT_EQ(saved_turn(desc.file, FileMode::read), turn);
    }
    EXPECT_GT(failures, 10);
}

template <class Condition>
bool eventually(Condition condition) {
    for (int tries = 0; tries < 1000 && !condition(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return condition();
}

TEST_F(Crash, TheBackgroundSavesWholeFramesAndKeepsTrying) {
    WatchedDisk disk;
    World world = must(World::open(desc));
    disk.before_each_write([] { return SQLITE_FULL; });
    play_turn(world, 1);
    must(world.update(std::span<const Camera>()));
    must(world.set_data("turn", "2"));  // half of a frame that never ends
    ASSERT_TRUE(eventually([&] { return !world.file_status(); }));
    disk.before_each_write([] { return SQLITE_OK; });
    ASSERT_TRUE(eventually([&] { return world.file_status().has_value(); }));
    EXPECT_EQ(saved_turn(desc.file, FileMode::read), 1);
}

#ifndef _WIN32  // it takes users and modes
TEST_F(Crash, AReadOnlyWorldIsRefusedToAWriterAndOpenToAReader) {
    fs::permissions(desc.file, fs::perms(0444));
    fs::permissions(folder.path(), fs::perms(0555));
    const auto as_a_user = [&] {
        constexpr uid_t nobody = 65'534;
        if (geteuid() == 0 && setuid(nobody) != 0) _exit(2);
        const bool refused = fails_with(World::open(desc), "read-only");
        _exit(refused && saved_turn(desc.file, FileMode::read) == 0 ? 0 : 1);
    };
    EXPECT_EXIT(as_a_user(), testing::ExitedWithCode(0), "");
    fs::permissions(folder.path(), fs::perms(0755));
}
#endif

}  // namespace
}  // namespace talus
