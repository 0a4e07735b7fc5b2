#pragma once

#include <optional>

#include "store/sqlite/raw_file.hpp"

namespace talus {

/// Keeps other writers, in this process or any other, out of a world. Both its locks are SQLite's
/// own, so they go with the process and are never stale. Each throws a StoreError with SQLITE_BUSY
/// if someone else has it.
class WriterLock {
public:
    /// Locks the world's name, by an empty file beside it. Release 0.1 knows only this lock.
    explicit WriterLock(const std::filesystem::path& world);
    WriterLock(const WriterLock&) = delete;
    WriterLock& operator=(const WriterLock&) = delete;
    ~WriterLock();

    /// Locks the file itself, under whatever name. It is the RESERVED lock, which write-ahead mode
    /// has no other use for. While it is held, no connection can be the last to close.
    void lock_file();
    void unlock_file() { world_file_.reset(); }

private:
    std::filesystem::path world_, lock_path_;
    std::optional<Database> lock_file_;
    std::optional<RawFile> world_file_;
};

}  // namespace talus
