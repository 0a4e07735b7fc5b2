#ifndef _WIN32  // it watches fsync

#include <sys/syscall.h>
#include <unistd.h>

#include <functional>

#include "support/testing.hpp"

namespace {

/// While set, it is told what each `fsync` on this thread is given, and returns its `errno` or 0.
thread_local const std::function<int(const std::filesystem::path&)>* on_fsync = nullptr;

}  // namespace

// Takes the place of the C library's.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): its own is reserved
extern "C" int fsync(int descriptor) {
    if (on_fsync == nullptr) return static_cast<int>(syscall(SYS_fsync, descriptor));
    errno =
        (*on_fsync)(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor)));
    return errno == 0 ? 0 : -1;
}

namespace talus {
namespace {

namespace fs = std::filesystem;

class WritingFiles : public testing::Test {
protected:
    WritingFiles() { on_fsync = &watch; }
    ~WritingFiles() override { on_fsync = nullptr; }

    TempFolder folder;
    fs::path file = folder.write("a", Bytes{'1'});
    /// For each sync, whether it was of the folder, and what `file` held at that moment.
    std::vector<std::string> syncs;
    int sync_error = 0;
    std::function<int(const fs::path&)> watch = [this](const fs::path& synced) {
        const Bytes now = read_file(file, 9).value_or(Bytes());
        syncs.push_back((fs::equivalent(synced, folder.path()) ? "folder " : "file ") +
                        std::string(now.begin(), now.end()));
        return sync_error;
    };
};

TEST_F(WritingFiles, SyncsTheContentsBeforeTheRenameAndTheFolderAfter) {
    must(write_file(file, Bytes{'2'}));
    EXPECT_EQ(syncs, (std::vector<std::string>{"file 1", "folder 2"}));
    sync_error = EIO;
    EXPECT_EQ(write_file(file, Bytes{'3'}).error().code, ErrorCode::io);
    EXPECT_EQ(must(read_file(file, 9)), Bytes{'2'});
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST_F(WritingFiles, AReplacedFileKeepsItsMode) {
    for (const int mode : {0600, 0755, 0444}) {
        fs::permissions(file, fs::perms(mode));
        must(write_file(file, Bytes{'2'}));
        EXPECT_EQ(fs::status(file).permissions(), fs::perms(mode));
    }
}

TEST_F(WritingFiles, RenamingReplacesNothingAndSyncsBothNames) {
    const fs::path taken = folder.write("taken", Bytes{'9'});
    EXPECT_EQ(rename_file(file, taken).error().code, ErrorCode::already_exists);
    EXPECT_EQ(must(read_file(taken, 9)), Bytes{'9'});
    syncs.clear();
    must(rename_file(file, folder / "b"));
    EXPECT_EQ(syncs, (std::vector<std::string>{"folder 1", "folder "}));
    EXPECT_EQ(must(read_file(folder / "b", 9)), Bytes{'1'});
}

}  // namespace
}  // namespace talus

#endif
