#pragma once

#include <chrono>

#include "store/sqlite/sqlite.hpp"

namespace talus {

/// A database file's bytes and locks, reached through SQLite's VFS. Any other handle would, on
/// closing, drop the POSIX locks that this process's connections hold on the file.
class RawFile {
public:
    /// For writing too, where that is allowed. It never writes, but the stronger locks need that.
    explicit RawFile(const std::filesystem::path& file);
    RawFile(const RawFile&) = delete;
    RawFile& operator=(const RawFile&) = delete;
    ~RawFile();

    [[nodiscard]] bool is_writable() const { return is_writable_; }
    [[nodiscard]] std::int64_t size() const;
    /// Zeros stand for whatever lies past the end.
    [[nodiscard]] std::string read(std::int64_t offset, std::size_t count) const;

    /// Takes SQLITE_LOCK_RESERVED or SQLITE_LOCK_EXCLUSIVE, until it is destroyed. Returns false,
    /// holding nothing, if another handle has stood in the way for all of `patience`.
    [[nodiscard]] bool lock(int level, std::chrono::milliseconds patience);
    /// Whether any handle holds SQLITE_LOCK_RESERVED.
    [[nodiscard]] bool is_reserved() const;

private:
    [[nodiscard]] sqlite3_file* handle() const { return static_cast<sqlite3_file*>(state_.get()); }
    [[nodiscard]] bool try_lock(int level) const;

    std::unique_ptr<const char, void (*)(const char*)> name_;
    std::unique_ptr<void, decltype(&sqlite3_free)> state_;
    bool is_writable_ = false;
};

/// The path of the `-wal`, `-shm` or `-lock` file, which lie beside the target of a symbolic link.
std::filesystem::path side_file(const std::filesystem::path& world, const char* ending);

}  // namespace talus
