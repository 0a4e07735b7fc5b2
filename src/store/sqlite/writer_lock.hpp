#pragma once

#include <optional>

#include "store/sqlite/sqlite.hpp"

namespace talus {

/// Keeps other writers, in this process or any other, out of a world. It is SQLite's own lock on an
/// empty file beside the world, so it goes with the process and is never stale.
class WriterLock {
public:
    /// Throws a StoreError with SQLITE_BUSY if someone else has it.
    explicit WriterLock(const std::filesystem::path& world);
    WriterLock(const WriterLock&) = delete;
    WriterLock& operator=(const WriterLock&) = delete;
    ~WriterLock();

private:
    std::filesystem::path file_;
    std::optional<Database> database_;
};

}  // namespace talus
