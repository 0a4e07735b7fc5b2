// A thin layer over SQLite. Failures are thrown as StoreError, and never leave src/store.
#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string_view>

namespace talus {

struct StoreError : std::runtime_error {
    StoreError(int result_code, const std::string& cause)
        : std::runtime_error(cause), code(result_code & 0xff) {}
    static StoreError damage(const std::string& what) { return {SQLITE_CORRUPT, what}; }
    [[nodiscard]] bool is_damage() const { return code == SQLITE_CORRUPT || code == SQLITE_NOTADB; }

    int code;
};

class Database {
public:
    /// `flags` are SQLITE_OPEN_*. An immutable file is read without locks or side files.
    Database(const std::filesystem::path& file, int flags, bool immutable = false);

    void run(const char* sql) const;
    [[nodiscard]] std::int64_t integer(const char* sql) const;
    [[nodiscard]] sqlite3* handle() const { return handle_.get(); }
    /// Throws unless the code means success.
    void check(int code) const;

private:
    std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)> handle_;
};

class Statement {
public:
    Statement(const Database& database, const char* sql);

    /// Starts again with these parameters. Strings are bound as blobs, and must outlive the steps.
    template <class... Values>
    Statement& with(const Values&... values) {
        sqlite3_reset(handle_.get());
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
        return *this;
    }
    /// False after the last row.
    bool step();

    [[nodiscard]] std::int64_t integer(int column) const {
        return sqlite3_column_int64(handle_.get(), column);
    }
    [[nodiscard]] int small(int column) const { return static_cast<int>(integer(column)); }
    /// Valid until the next step.
    [[nodiscard]] std::string_view bytes(int column) const;

private:
    void bind(int index, std::int64_t value);
    void bind(int index, std::string_view value);

    const Database& database_;
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_;
};

}  // namespace talus
