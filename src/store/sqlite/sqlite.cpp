#include "store/sqlite/sqlite.hpp"

#include <fmt/format.h>

#include <system_error>

#include "core/file.hpp"

namespace talus {
namespace {

/// Always a URI with everything escaped, so that no file name can pass for options or `:memory:`.
std::string uri_of(const std::filesystem::path& file, bool immutable) {
    std::error_code ignored;
    const std::u8string path = std::filesystem::absolute(file, ignored).generic_u8string();
    // With an empty authority, or a path that starts with two slashes would be taken for one.
    std::string uri = path.starts_with('/') ? "file://" : "file:///";
    for (const char8_t c : path) {
        uri += c == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned>(c));
    }
    return immutable ? uri + "?immutable=1" : uri;
}

}  // namespace

Database::Database(const std::filesystem::path& file, int flags, bool immutable)
    : handle_(nullptr, sqlite3_close_v2) {
    sqlite3* opened = nullptr;
    const int code = sqlite3_open_v2(uri_of(file, immutable).c_str(), &opened,
                                     flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    check(code);
    constexpr int patience_ms = 5000;
    sqlite3_busy_timeout(opened, patience_ms);
    // A world file may come from anyone, and ours has no triggers or views.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
}

void Database::check(int code) const {
    const int kind = code & 0xff;
    if (kind == SQLITE_OK || kind == SQLITE_ROW || kind == SQLITE_DONE) return;
    if (kind == SQLITE_FULL) throw StoreError(code, "the disk is full");
    if (kind == SQLITE_READONLY) throw StoreError(code, "the file or its folder is read-only");
    // Our SQL is fixed, so a plain error means that the tables are not as they should be.
    if (kind == SQLITE_ERROR) throw StoreError::damage(sqlite3_errmsg(handle()));
    const int system =
        kind == SQLITE_IOERR || kind == SQLITE_CANTOPEN ? sqlite3_system_errno(handle()) : 0;
    throw StoreError(code,
                     system != 0 ? std::generic_category().message(system) : sqlite3_errstr(code));
}

void Database::run(const char* sql) const {
    check(sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr));
}

std::int64_t Database::integer(const char* sql) const {
    Statement query(*this, sql);
    return query.step() ? query.integer(0) : 0;
}

Statement::Statement(const Database& database, const char* sql)
    : database_(database), handle_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    const int code = sqlite3_prepare_v2(database.handle(), sql, -1, &prepared, nullptr);
    handle_.reset(prepared);
    database.check(code);
}

void Statement::bind(int index, std::int64_t value) {
    database_.check(sqlite3_bind_int64(handle_.get(), index, value));
}

void Statement::bind(int index, std::string_view value) {
    // A null pointer would bind NULL rather than nothing.
    database_.check(sqlite3_bind_blob64(handle_.get(), index, value.empty() ? "" : value.data(),
                                        value.size(), nullptr));
}

bool Statement::step() {
    const int code = sqlite3_step(handle_.get());
    database_.check(code);
    // SQLite asks that bound bytes outlive their binding, and callers keep them only until now.
    if (code == SQLITE_DONE) sqlite3_clear_bindings(handle_.get());
    return code == SQLITE_ROW;
}

std::string_view Statement::bytes(int column) const {
    const void* data = sqlite3_column_blob(handle_.get(), column);
    // Null is an empty value too, and a lack of memory must not pass for a damaged row.
    if (data == nullptr && sqlite3_errcode(database_.handle()) == SQLITE_NOMEM)
        database_.check(SQLITE_NOMEM);
    return {static_cast<const char*>(data),
            static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

}  // namespace talus
