#include "store/sqlite/writer_lock.hpp"

namespace talus {

WriterLock::WriterLock(const std::filesystem::path& world)
    : world_(world), lock_path_(side_file(world, "-lock")) {
    // The last holder may have removed the file just after it was opened here.
    while (!lock_file_ || lock_file_->has_moved()) {
        lock_file_.emplace(lock_path_, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
        sqlite3_busy_timeout(lock_file_->handle(), 0);
        lock_file_->run("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    }
}

WriterLock::~WriterLock() {
    std::error_code ignored;
#ifdef _WIN32
    // Windows removes no file that is open, and so not one that the next holder has opened.
    lock_file_.reset();
    std::filesystem::remove(lock_path_, ignored);
#else
    if (!lock_file_->has_moved()) std::filesystem::remove(lock_path_, ignored);
#endif
}

void WriterLock::lock_file() {
    // A reader that is opening the world holds the same lock for an instant.
    constexpr std::chrono::milliseconds patience(50);
    RawFile& file = world_file_.emplace(world_);
    if (file.is_writable() ? !file.lock(SQLITE_LOCK_RESERVED, patience) : file.is_reserved())
        throw StoreError(SQLITE_BUSY, "it is open for writing in another program");
}

}  // namespace talus
