#include "store/sqlite/raw_file.hpp"

#include <cerrno>
#include <cstring>
#include <random>
#include <thread>

#include "core/file.hpp"

namespace talus {
namespace {

void check_vfs_call(int code) {
    if (code == SQLITE_OK) return;
    throw StoreError(code,
                     errno != 0 ? std::generic_category().message(errno) : sqlite3_errstr(code));
}

void free_vfs_name(const char* name) {
    sqlite3_free_filename(name);
}

}  // namespace

RawFile::RawFile(const std::filesystem::path& file)
    : name_(sqlite3_create_filename(display_name(side_file(file, "")).c_str(), "", "", 0, nullptr),
            free_vfs_name),
      state_(nullptr, sqlite3_free) {
    sqlite3_vfs* vfs = sqlite3_vfs_find(nullptr);
    state_.reset(sqlite3_malloc(vfs->szOsFile));
    if (!name_ || !state_) throw std::bad_alloc();
    std::memset(state_.get(), 0, static_cast<std::size_t>(vfs->szOsFile));
    int granted = 0;
    errno = 0;
    check_vfs_call(vfs->xOpen(vfs, name_.get(), handle(),
                              SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_READWRITE, &granted));
    is_writable_ = (granted & SQLITE_OPEN_READWRITE) != 0;
}

RawFile::~RawFile() {
    handle()->pMethods->xUnlock(handle(), SQLITE_LOCK_NONE);
    handle()->pMethods->xClose(handle());
}

std::int64_t RawFile::size() const {
    sqlite3_int64 size = 0;
    check_vfs_call(handle()->pMethods->xFileSize(handle(), &size));
    return size;
}

std::string RawFile::read(std::int64_t offset, std::size_t count) const {
    std::string bytes(count, '\0');
    const int code =
        handle()->pMethods->xRead(handle(), bytes.data(), static_cast<int>(count), offset);
    if (code != SQLITE_IOERR_SHORT_READ) check_vfs_call(code);
    return bytes;
}

bool RawFile::try_lock(int level) const {
    const int code = handle()->pMethods->xLock(handle(), level);
    if (code != SQLITE_BUSY) check_vfs_call(code);
    return code == SQLITE_OK;
}

bool RawFile::lock(int level, std::chrono::milliseconds patience) {
    using Clock = std::chrono::steady_clock;
    // An exclusive holder is only closing the file or checking its log, so it is waited for.
    constexpr std::chrono::seconds patience_for_shared(5);
    const Clock::time_point start = Clock::now();
    for (int refusals = 0;;) {
        const bool is_shared = try_lock(SQLITE_LOCK_SHARED);
        if (is_shared && try_lock(SQLITE_LOCK_RESERVED) && try_lock(level)) return true;
        handle()->pMethods->xUnlock(handle(), SQLITE_LOCK_NONE);
        if (is_shared ? ++refusals > patience.count() : Clock::now() - start > patience_for_shared)
            return false;
        // A millisecond on average, and at random, so that two who try at once do not stay in step.
        std::this_thread::sleep_for(std::chrono::microseconds(std::random_device()() % 2000));
    }
}

bool RawFile::is_reserved() const {
    int reserved = 0;
    check_vfs_call(handle()->pMethods->xCheckReservedLock(handle(), &reserved));
    return reserved != 0;
}

std::filesystem::path side_file(const std::filesystem::path& world, const char* ending) {
    std::error_code error;
    std::filesystem::path file = std::filesystem::weakly_canonical(world, error);
    if (error) file = world;
    return file += ending;
}

}  // namespace talus
