#include "store/sqlite/writer_lock.hpp"

namespace talus {

WriterLock::WriterLock(const std::filesystem::path& world) {
    std::error_code error;
    file_ = std::filesystem::canonical(world, error);
    if (error) file_ = world;
    file_ += "-lock";
    // The last holder may have removed the file just after it was opened here.
    for (int removed = 1; removed != 0;) {
        database_.emplace(file_, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
        sqlite3_busy_timeout(database_->handle(), 0);
        database_->run("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
        removed = 0;
        sqlite3_file_control(database_->handle(), "main", SQLITE_FCNTL_HAS_MOVED, &removed);
    }
}

WriterLock::~WriterLock() {
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
}

}  // namespace talus
