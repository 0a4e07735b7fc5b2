#include "store/sqlite/sqlite.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "core/file.hpp"

namespace talus {
namespace {

/// Always a URI with everything escaped, so that no file name can pass for options or `:memory:`.
std::string uri_of(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::u8string path = std::filesystem::absolute(file, ignored).generic_u8string();
    // With an empty authority, or a path that starts with two slashes would be taken for one.
    std::string uri = path.starts_with('/') ? "file://" : "file:///";
    for (const char8_t c : path) {
        uri += c == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned>(c));
    }
    return uri;
}

}  // namespace

ErrorCode StoreError::kind() const {
    if (is_damage()) return ErrorCode::damaged;
    if (code == SQLITE_BUSY) return ErrorCode::in_use;
    if (code == SQLITE_READONLY || code == SQLITE_PERM) return ErrorCode::read_only;
    return code == SQLITE_MISMATCH ? ErrorCode::unsupported : ErrorCode::io;
}

Database::Database(const std::filesystem::path& file, int flags)
    : Database(uri_of(file).c_str(), flags, nullptr) {}

Database Database::temporary() {
    return {"", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr};
}

Database Database::immutable(const char* vfs) {
    return {"file:world?immutable=1", SQLITE_OPEN_READONLY, vfs};
}

Database::Database(const char* uri, int flags, const char* vfs)
    : handle_(nullptr, sqlite3_close_v2) {
    sqlite3* opened = nullptr;
    const int code =
        sqlite3_open_v2(uri, &opened, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, vfs);
    handle_.reset(opened);
    // Where it cannot make a file, SQLite tries to read one, and reports that there is none.
    if (code == SQLITE_CANTOPEN && (flags & SQLITE_OPEN_CREATE) != 0 &&
        sqlite3_system_errno(opened) == ENOENT)
        throw StoreError(SQLITE_READONLY, "its folder is read-only or full");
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
                     system != 0 ? std::system_category().message(system) : sqlite3_errstr(code));
}

void Database::run(const char* sql) const {
    check(sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr));
}

std::int64_t Database::integer(const char* sql) const {
    Statement query(*this, sql);
    return query.step() ? query.integer(0) : 0;
}

bool Database::has_moved() const {
    int moved = 0;
    sqlite3_file_control(handle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

SqlTransaction::SqlTransaction(const Database& database, const char* begin)
    : database_(database), is_outermost_(sqlite3_get_autocommit(database.handle()) != 0) {
    if (is_outermost_) Statement(database, begin).step();
}

SqlTransaction::~SqlTransaction() {
    // After some errors SQLite has rolled back already.
    if (is_outermost_ && sqlite3_get_autocommit(database_.handle()) == 0)
        sqlite3_exec(database_.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void SqlTransaction::commit() const {
    if (is_outermost_) Statement(database_, "COMMIT").step();
}

void SqlTransaction::roll_back() const {
    if (is_outermost_) Statement(database_, "ROLLBACK").step();
}

PageCopy::PageCopy(const Database& from, const Database& to)
    : to_(to),
      handle_(sqlite3_backup_init(to.handle(), "main", from.handle(), "main"),
              sqlite3_backup_finish) {
    if (!handle_) throw StoreError(sqlite3_errcode(to.handle()), sqlite3_errmsg(to.handle()));
}

bool PageCopy::step(int pages) {
    const int code = sqlite3_backup_step(handle_.get(), pages);
    to_.check(code);
    return code == SQLITE_DONE;
}

Statement::Statement(const Database& database, const char* sql)
    : database_(database), prepared_(database.idle_statements_.extract(sql)) {
    if (prepared_) return;
    sqlite3_stmt* made = nullptr;
    const int code = sqlite3_prepare_v2(database.handle(), sql, -1, &made, nullptr);
    Database::Prepared owned(made, sqlite3_finalize);
    database.check(code);
    auto& idle = database.idle_statements_;
    prepared_ = idle.extract(idle.emplace(sql, std::move(owned)));
}

Statement::~Statement() {
    sqlite3_reset(handle());
    sqlite3_clear_bindings(handle());
    database_.idle_statements_.insert(std::move(prepared_));
}

void Statement::bind(int index, std::int64_t value) {
    database_.check(sqlite3_bind_int64(handle(), index, value));
}

void Statement::bind(int index, std::string_view value) {
    // A null pointer would bind NULL rather than nothing.
    database_.check(sqlite3_bind_blob64(handle(), index, value.empty() ? "" : value.data(),
                                        value.size(), nullptr));
}

bool Statement::step() {
    const int code = sqlite3_step(handle());
    database_.check(code);
    // SQLite asks that bound bytes outlive their binding, and callers keep them only until now.
    if (code == SQLITE_DONE) sqlite3_clear_bindings(handle());
    return code == SQLITE_ROW;
}

std::string_view Statement::bytes(int column) const {
    const void* data = sqlite3_column_blob(handle(), column);
    // Null is an empty value too, and a lack of memory must not pass for a damaged row.
    if (data == nullptr && sqlite3_errcode(database_.handle()) == SQLITE_NOMEM)
        database_.check(SQLITE_NOMEM);
    return {static_cast<const char*>(data),
            static_cast<std::size_t>(sqlite3_column_bytes(handle(), column))};
}

}  // namespace talus
