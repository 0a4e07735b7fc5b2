#include "store/sqlite/world_file.hpp"

#include <random>

#include "core/error.hpp"
#include "core/file.hpp"
#include "store/sqlite/rows.hpp"

namespace talus {
namespace fs = std::filesystem;

namespace {

// Salvage relies on these tables starting on the same pages in every file, so their order is fixed.
constexpr const char* schema = R"(
    PRAGMA page_size = 4096;
    PRAGMA auto_vacuum = NONE;
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = FULL;
    BEGIN;
    CREATE TABLE records (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER);
    CREATE TABLE nodes (level INTEGER, x INTEGER, z INTEGER, top INTEGER, sections INTEGER,
        checksum INTEGER, PRIMARY KEY (level, x, z)) WITHOUT ROWID;
    CREATE TABLE sections (level INTEGER, x INTEGER, z INTEGER, y INTEGER, cells BLOB,
        checksum INTEGER, PRIMARY KEY (level, x, z, y)) WITHOUT ROWID;
    CREATE TABLE spare_records (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER);
)";

fs::path log_of(fs::path file) {
    return file += "-wal";
}

/// A link, unlike a rename, fails if the name is taken. Not every file system has links.
std::error_code publish(const fs::path& draft, const fs::path& file) {
    std::error_code error;
    fs::create_hard_link(draft, file, error);
    if (error && error != std::errc::file_exists && !fs::exists(file, error))
        fs::rename(draft, file, error);
    return error;
}

Error explain(const fs::path& file, const char* doing, const StoreError& error) {
    if (error.code == SQLITE_NOTADB && file.extension() != ".talus")
        return {fmt::format("{} is not a Talus world", display_name(file))};
    if (error.is_damage()) return damage_error(file, error.what());
    return {fmt::format("cannot {} {}: {}", doing, display_name(file), error.what())};
}

}  // namespace

Error damage_error(const fs::path& file, std::string_view what) {
    return {fmt::format("{} is damaged: {}. 'talus check' can salvage the rest into a new file",
                        display_name(file), what)};
}

std::string describe_place(NodeKey key, std::optional<int> section_y) {
    if (key.lod < 0) key = lamps_of(key);
    const std::string height =
        section_y ? fmt::format(", y {}", std::int64_t{*section_y} * key.span()) : "";
    return fmt::format("the {}blocks from x {}{}, z {}", key.lod == 0 ? "" : "distant view of the ",
                       key.min_x(), height, key.min_z());
}

void SaveBatch::add_newer(SaveBatch newer) {
    for (auto& [key, value] : newer.records) records[key] = std::move(value);
    for (auto& [key, node] : newer.nodes) {
        Node& merged = nodes[key];
        merged = {node.summary, node.edits ? node.edits : merged.edits,
                  enclosing(merged.changed, node.changed)};
    }
}

Status WorldFile::create(const fs::path& file, const SaveBatch& contents, const IdMap& to_file) {
    std::error_code ignored;
    // SQLite would apply a log that an earlier world of this name left behind.
    for (const fs::path& taken : {file, log_of(file)}) {
        if (fs::exists(fs::symlink_status(taken, ignored))) {
            return fail("{} already exists, and a new world never replaces anything",
                        display_name(taken));
        }
    }
    const fs::path draft =
        file.parent_path() / fmt::format(".talus-{:08x}.tmp", std::random_device()());
    Status created;
    try {
        {
            const Database database(draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
            database.run(schema);
            database.run(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                                     talus_application_id, world_format)
                             .c_str());
            write_batch(database, contents, to_file);
            database.run("PRAGMA journal_mode = WAL");
        }
        if (const auto error = publish(draft, file))
            throw StoreError(SQLITE_CANTOPEN, error.message());
    } catch (const StoreError& error) {
        created = fail("cannot create {}: {}", display_name(file), error.what());
    }
    fs::remove(draft, ignored);
    return created;
}

Database open_for_reading(const fs::path& file) {
    const auto begin = [&](int flags, bool immutable) {
        Database database(file, flags, immutable);
        database.run("PRAGMA query_only = ON; BEGIN; PRAGMA schema_version");
        return database;
    };
    try {
        // Where it is allowed, because only such a connection tidies SQLite's side files away.
        return begin(SQLITE_OPEN_READWRITE, false);
    } catch (const StoreError& error) {
        std::error_code ignored;
        const bool has_log =
            fs::exists(log_of(file), ignored) && fs::file_size(log_of(file), ignored) > 0;
        if (error.is_damage() || error.code == SQLITE_BUSY || has_log) throw;
        // There is no room or no right to make side files, and so there can be no writer either.
        return begin(SQLITE_OPEN_READONLY, true);
    }
}

Result<std::unique_ptr<WorldFile>> WorldFile::open(const fs::path& file, bool writable,
                                                   WorldIndex& index) {
    std::error_code problem;
    if (fs::is_directory(file, problem))
        return fail("{} is a folder, not a world", display_name(file));
    if (fs::file_size(file, problem) == 0)
        return fail("{} is empty, so it is not a world", display_name(file));
    if (problem) return fail("cannot open {}: {}", display_name(file), problem.message());

    auto world = std::make_unique<WorldFile>();
    world->path_ = file;
    try {
        if (writable) {
            const Database& writer = world->writer_.emplace(file, SQLITE_OPEN_READWRITE);
            if (sqlite3_db_readonly(writer.handle(), "main") == 1) writer.check(SQLITE_READONLY);
            world->lock_.emplace(file);
        }
        const Database& reader = world->reader_.emplace(open_for_reading(file));
        check_format(reader);
        index = read_index(reader);
        if (writable) {
            reader.run("COMMIT");  // from now on it sees each save
            // Checking cells keeps a write to a damaged page from spreading the damage.
            world->writer_->run(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
                "PRAGMA journal_size_limit = 65536; PRAGMA cell_size_check = ON");
        }
    } catch (const StoreError& error) {
        if (error.code == SQLITE_BUSY && writable) {
            return fail(
                "{} is open for writing in another program. Close it there first; it can still be "
                "read meanwhile",
                display_name(file));
        }
        return fail(explain(file, writable ? "write to" : "read", error));
    }
    return world;
}

Result<Column> WorldFile::read(NodeKey key, int sections, const IdMap& from_file) const {
    try {
        const std::scoped_lock lock(reader_mutex_);
        Column column(untouched_id);
        Statement row(*reader_,
                      "SELECT level, x, z, y, cells, checksum FROM sections WHERE level = ? AND x "
                      "= ? AND z = ?");
        for (row.with(key.lod, key.x, key.z); row.step(); --sections) {
            auto section = read_section(row, from_file);
            if (!section || read_key(row) != key)
                throw StoreError::damage(describe_place(key, row.small(3)) +
                                         " fail their checksum");
            column.put(row.small(3), std::move(*section));
        }
        if (sections != 0)
            throw StoreError::damage("some of " + describe_place(key, {}) + " are missing");
        column.shrink_to_fit();
        return column;
    } catch (const StoreError& error) {
        return fail(explain(path_, "read", error));
    }
}

Status WorldFile::write(const SaveBatch& batch, const IdMap& to_file) {
    try {
        int moved = 0;
        sqlite3_file_control(writer_->handle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
        if (moved != 0) throw StoreError(SQLITE_IOERR, "it was moved or deleted while open");
        write_batch(*writer_, batch, to_file);
    } catch (const StoreError& error) {
        return fail(explain(path_, "save", error));
    }
    // So that the main file stands alone. The save is safe in the log whether or not this works.
    sqlite3_wal_checkpoint_v2(writer_->handle(), nullptr, SQLITE_CHECKPOINT_PASSIVE, nullptr,
                              nullptr);
    return {};
}

}  // namespace talus
