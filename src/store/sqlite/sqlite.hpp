// A thin layer over SQLite. Failures are thrown as StoreError, and never leave src/store.
#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <map>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <talus/types.hpp>

namespace talus {

struct StoreError : std::runtime_error {
    StoreError(int result_code, const std::string& cause)
        : std::runtime_error(cause), code(result_code & 0xff) {}
    static StoreError damage(const std::string& what) { return {SQLITE_CORRUPT, what}; }
    [[nodiscard]] bool is_damage() const { return code == SQLITE_CORRUPT || code == SQLITE_NOTADB; }

    [[nodiscard]] ErrorCode kind() const;

    int code;
};

/// A connection. One thread at a time may use it.
class Database {
public:
    /// `flags` are SQLITE_OPEN_*.
    Database(const std::filesystem::path& file, int flags);
    /// A private database, which spills into a file that goes with the process.
    static Database temporary();
    /// Reads the one file that a VFS serves, without locks or side files.
    static Database immutable(const char* vfs);

    void run(const char* sql) const;
    [[nodiscard]] std::int64_t integer(const char* sql) const;
    [[nodiscard]] sqlite3* handle() const { return handle_.get(); }
    /// Throws unless the code means success.
    void check(int code) const;
    /// Whether its path no longer leads to the file that it has open.
    [[nodiscard]] bool has_moved() const;

private:
    friend class Statement;
    using Prepared = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

    Database(const char* uri, int flags, const char* vfs);

    std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)> handle_;
    mutable std::multimap<std::string_view, Prepared> idle_statements_;
};

/// Rolls back unless it is committed. Inside another transaction it does nothing.
class SqlTransaction {
public:
    explicit SqlTransaction(const Database& database, const char* begin = "BEGIN");
    SqlTransaction(const SqlTransaction&) = delete;
    SqlTransaction& operator=(const SqlTransaction&) = delete;
    ~SqlTransaction();

    void commit() const;
    /// Quicker than leaving it to the destructor.
    void roll_back() const;

private:
    const Database& database_;
    bool is_outermost_;
};

/// Replaces every page of one database with another's, in one transaction.
class PageCopy {
public:
    PageCopy(const Database& from, const Database& to);

    /// Copies some pages, or all if it is negative. Returns true once it has committed.
    bool step(int pages);

private:
    const Database& to_;
    std::unique_ptr<sqlite3_backup, decltype(&sqlite3_backup_finish)> handle_;
};

class Statement {
public:
    /// `sql` is a literal: the connection keeps the prepared statement under it for the next time.
    Statement(const Database& database, const char* sql);
    Statement(const Statement&) = delete;
    Statement& operator=(const Statement&) = delete;
    ~Statement();

    /// Starts again with these parameters. Strings are bound as blobs, and must outlive the steps.
    template <class... Values>
    Statement& with(const Values&... values) {
        sqlite3_reset(handle());
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
        return *this;
    }
    /// False after the last row.
    bool step();

    [[nodiscard]] std::int64_t integer(int column) const {
        return sqlite3_column_int64(handle(), column);
    }
    [[nodiscard]] int small(int column) const { return static_cast<int>(integer(column)); }
    /// Valid until the next step.
    [[nodiscard]] std::string_view bytes(int column) const;

private:
    [[nodiscard]] sqlite3_stmt* handle() const { return prepared_.mapped().get(); }
    void bind(int index, std::int64_t value);
    void bind(int index, std::string_view value);

    const Database& database_;
    decltype(Database::idle_statements_)::node_type prepared_;
};

}  // namespace talus
