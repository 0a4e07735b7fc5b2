#include "store/sqlite/sqlite_store.hpp"

#include <optional>

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/periodic_thread.hpp"
#include "store/sqlite/format_1.hpp"
#include "store/sqlite/side_files.hpp"
#include "store/sqlite/tables.hpp"
#include "store/sqlite/writer_lock.hpp"

namespace talus {
namespace fs = std::filesystem;

namespace {

Error explain_failure(const fs::path& file, const char* doing, const StoreError& error) {
    if (error.code == SQLITE_NOTADB && file.extension() != ".talus")
        return {fmt::format("{} is not a Talus world", display_name(file))};
    if (error.is_damage()) return damage_error(display_name(file), error.what());
    return {fmt::format("cannot {} {}: {}", doing, display_name(file), error.what()), error.kind()};
}

/// The reading half of every kind of SQLite store: one connection, which threads take turns at.
class SqliteStore : public Store {
public:
    [[nodiscard]] std::string name() const override { return display_name(path_); }
    [[nodiscard]] int format() const override { return format_1_ != nullptr ? 1 : world_format; }
    [[nodiscard]] std::vector<std::string> notices() const override { return notices_; }

    [[nodiscard]] Result<EncodedColumn> read(NodeKey key) const override {
        return reading([&](const TableReader& tables) { return tables.column(key); });
    }
    [[nodiscard]] Result<NodeSummary> read_summary(NodeKey key) const override {
        return reading([&](const TableReader& tables) { return tables.entry(key).summary; });
    }
    [[nodiscard]] Result<EncodedSections> read_sections(NodeKey key, Range range) const override {
        return reading(
            [&](const TableReader& tables) { return tables.sound_sections(key, range); });
    }
    [[nodiscard]] Result<Listing<NodeKey>> columns(int lod) const override {
        return reading([&](const TableReader& tables) { return tables.columns(lod); });
    }
    [[nodiscard]] Result<bool> has_columns() const override {
        return reading([&](const TableReader& tables) { return tables.has_columns(); });
    }
    [[nodiscard]] Result<std::optional<std::string>> read_record(
        std::string_view key) const override {
        return reading([&](const TableReader& tables) { return tables.record(key); });
    }
    [[nodiscard]] Result<Listing<std::string>> record_keys(std::string_view prefix) const override {
        return reading([&](const TableReader& tables) { return tables.record_keys(prefix); });
    }

protected:
    explicit SqliteStore(fs::path file) : path_(std::move(file)) {}

    /// Checks the format, and reads through this connection from now on.
    void read_through(const Database& database) {
        reader_ = &database;
        const SqlTransaction transaction(database);
        if (check_format(database) > 1) {
            format_1_.reset();
            return;
        }
        format_1_ = std::make_unique<Format1Directory>(database);
        for (const std::string& key : format_1_->damaged_records())
            notices_.push_back(
                damage_error(name(), describe_record(key) + " fails its checksum").message);
    }
    void take_notice(const SideFiles& sides) {
        if (sides.notice) notices_.push_back(*sides.notice);
    }
    /// Throws if what has just been read cannot be trusted.
    virtual void check_read() const {}

    [[nodiscard]] const fs::path& path() const { return path_; }
    [[nodiscard]] const Format1Directory* format_1() const { return format_1_.get(); }
    [[nodiscard]] std::mutex& reader_mutex() const { return mutex_; }

private:
    template <class Read>
    [[nodiscard]] Result<std::invoke_result_t<Read, const TableReader&>> reading(Read read) const {
        const std::scoped_lock lock(mutex_);
        try {
            check_read();
            const SqlTransaction transaction(*reader_);
            const LinkedDirectory linked(*reader_);
            auto result =
                read(format_1_ ? TableReader(*reader_, *format_1_) : TableReader(*reader_, linked));
            transaction.roll_back();
            check_read();
            return result;
        } catch (const StoreError& error) {
            return fail(explain_failure(path_, "read", error));
        }
    }

    fs::path path_;
    std::vector<std::string> notices_;
    mutable std::mutex mutex_;
    const Database* reader_ = nullptr;
    std::unique_ptr<Format1Directory> format_1_;
};

/// A snapshot. While it is held in the file, the writer's log cannot be reused. So once the log has
/// grown long, a thread moves the snapshot into a temporary database and lets go of the file.
class SnapshotStore final : public SqliteStore {
public:
    SnapshotStore(const fs::path& file, const SideFiles& sides)
        : SqliteStore(file), snapshot_(file, sides) {
        take_notice(sides);
        read_through(snapshot_.database());
        if (!snapshot_.pins_log()) return;
        // In proportion, so that a large world is not copied for the sake of a little log.
        constexpr std::uintmax_t least_growth = 2 << 20;
        const fs::path log = side_file(file, "-wal");
        log_limit_ = size_of(log) + std::max(least_growth, size_of(file) / 8);
        watcher_.emplace(std::chrono::milliseconds(25),
                         [this, log](const std::stop_token& stop) { return watch_log(log, stop); });
    }

    [[nodiscard]] bool is_writable() const override { return false; }
    [[nodiscard]] Status upgrade() override {
        if (format_1() == nullptr) return {};
        watcher_.reset();
        try {
            snapshot_.database() = convert_format_1(snapshot_.database(), *format_1());
            read_through(snapshot_.database());
        } catch (const StoreError& error) {
            return fail(explain_failure(path(), "read", error));
        }
        return {};
    }
    [[nodiscard]] Status write(const EncodedBatch& /*batch*/) override {
        return fail(ErrorCode::read_only, "{} is open only for reading", name());
    }

private:
    static std::uintmax_t size_of(const fs::path& file) {
        std::error_code missing;
        const std::uintmax_t size = fs::file_size(file, missing);
        return missing ? 0 : size;
    }

    void check_read() const override { snapshot_.check_unchanged(); }

    /// Returns whether the log must still be watched.
    bool watch_log(const fs::path& log, const std::stop_token& stop) {
        if (size_of(log) <= log_limit_) return true;
        try {
            move_to_private_copy(stop);
            return false;
        } catch (const std::exception&) {
            log_limit_ *= 2;  // the snapshot is still whole, and there may be room later
            return true;
        }
    }

    void move_to_private_copy(const std::stop_token& stop) {
        constexpr int pages_per_turn = 256;
        Database copy = Database::temporary();
        std::unique_lock lock(reader_mutex());
        for (PageCopy pages(snapshot_.database(), copy); !pages.step(pages_per_turn);) {
            if (stop.stop_requested()) return;
            lock.unlock();
            std::this_thread::yield();
            lock.lock();
        }
        std::swap(snapshot_.database(), copy);
    }

    Snapshot snapshot_;
    std::uintmax_t log_limit_ = 0;
    std::optional<PeriodicThread> watcher_;  // last, so that it stops before the rest goes
};

/// The one writer of a file. Reads have a connection of their own, so they never wait for a save.
class WritableStore final : public SqliteStore {
public:
    explicit WritableStore(const fs::path& file)
        : SqliteStore(file), real_path_(side_file(file, "")) {
        if (!RawFile(file).is_writable())
            throw StoreError(SQLITE_READONLY, "the file or its folder is read-only");
        lock_.emplace(file);
        const SideFiles sides = prepare_side_files(file);
        take_notice(sides);
        if (sides.state == SideFiles::State::other_names)
            throw StoreError(SQLITE_BUSY, "it is open under another name");
        if (sides.state == SideFiles::State::read_only)
            throw StoreError(SQLITE_READONLY, "the file or its folder is read-only");
        connect();
    }
    ~WritableStore() override {
        release_name();
        // So that the writer closes last, which folds the log into the file and removes it.
        reader_.reset();
        if (lock_) lock_->unlock_file();
    }

    [[nodiscard]] bool is_writable() const override { return true; }

    [[nodiscard]] Status upgrade() override {
        try {
            if (format_1() != nullptr) migrate();
        } catch (const StoreError& error) {
            return fail(explain_failure(path(), "upgrade", error));
        }
        return {};
    }

    [[nodiscard]] Status write(const EncodedBatch& batch) override {
        try {
            if (!lock_ || writer_->has_moved())
                throw StoreError(SQLITE_IOERR, "it was moved or deleted while open");
            // A new stamp goes first, so that no earlier copy can pass for the base of our log.
            if (!stamp_) commit({});
            if (!batch.nodes.empty() || !batch.records.empty()) commit(batch);
        } catch (const StoreError& error) {
            return fail(explain_failure(path(), "save", error));
        }
        return {};
    }

    void release_name() override {
        std::error_code unknown;
        if (!lock_ || !writer_->has_moved()) return;
        // SQLite leaves a moved file's side files alone, and they would bar a new world.
        if (checkpoint() && !fs::exists(real_path_, unknown) && !unknown) {
            for (const char* ending : {"-wal", "-shm"})
                fs::remove(side_file(real_path_, ending), unknown);
        }
        lock_.reset();
    }

private:
    void connect() {
        writer_.emplace(path(), SQLITE_OPEN_READWRITE);
        // The lock on the file stands in the way of a change of journal mode, so that comes first.
        // Otherwise nothing may be read before it, for this may be a second name of an open file.
        constexpr std::int64_t journal_mode_at = 18;
        if (RawFile(path()).read(journal_mode_at, 1) == "\1") {
            check_format(*writer_);
            writer_->run("PRAGMA journal_mode = WAL");
        }
        lock_->lock_file();
        try {
            reader_.emplace(path(), SQLITE_OPEN_READWRITE).run("PRAGMA query_only = ON");
            read_through(*reader_);
            // Checking cells keeps a write to a damaged page from spreading the damage.
            writer_->run(
                "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 65536; "
                "PRAGMA cell_size_check = ON; PRAGMA schema_version");
        } catch (...) {
            lock_->unlock_file();
            throw;
        }
    }

    void migrate() {
        const Database converted = convert_format_1(*reader_, *format_1());
        checkpoint();
        PageCopy(converted, *writer_).step(-1);
        checkpoint();
        read_through(*reader_);
    }

    void commit(const EncodedBatch& batch) {
        {
            TableWriter tables(*writer_);
            if (stamp_ && tables.found_stamp().value_or(*stamp_) != *stamp_)
                throw StoreError(SQLITE_BUSY, "another program has written to it meanwhile");
            tables.write(batch);
            stamp_ = tables.commit();
        }
        checkpoint();
    }

    /// Lets the main file stand alone, as far as readers allow. What is committed is safe whether
    /// or not this works. Returns whether all of the log is in the file.
    bool checkpoint() {
        int frames = 0;
        int copied = 0;
        return sqlite3_wal_checkpoint_v2(writer_->handle(), nullptr, SQLITE_CHECKPOINT_PASSIVE,
                                         &frames, &copied) == SQLITE_OK &&
               copied == frames;
    }

    fs::path real_path_;
    std::optional<WriterLock> lock_;
    std::optional<Database> writer_, reader_;
    std::optional<std::uint64_t> stamp_;  ///< That of its last commit.
};

/// A new file under a temporary name. It has no journal, since a failure discards it.
class DraftStore final : public SqliteStore {
public:
    DraftStore(const fs::path& draft, const fs::path& file)
        : SqliteStore(file), database_(draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) {
        create_tables(database_);
        read_through(database_);
    }

    [[nodiscard]] bool is_writable() const override { return true; }
    [[nodiscard]] Status write(const EncodedBatch& batch) override {
        const std::scoped_lock lock(reader_mutex());
        try {
            TableWriter tables(database_);
            tables.write(batch);
            tables.commit();
        } catch (const StoreError& error) {
            return fail(explain_failure(path(), "create", error));
        }
        return {};
    }
    void finish() const { database_.run("PRAGMA journal_mode = WAL"); }

private:
    Database database_;
};

}  // namespace

Result<std::unique_ptr<Store>> open_world_file(const fs::path& file, bool writable) {
    std::error_code problem;
    if (fs::is_directory(file, problem))
        return fail("{} is a folder, not a world", display_name(file));
    if (fs::file_size(file, problem) == 0)
        return fail(ErrorCode::damaged, "{} is empty, so it is not a world", display_name(file));
    if (problem)
        return fail(code_of(problem), "cannot open {}: {}", display_name(file), problem.message());
    try {
        if (writable) return std::make_unique<WritableStore>(file);
        return std::make_unique<SnapshotStore>(file, prepare_side_files(file));
    } catch (const StoreError& error) {
        if (error.code == SQLITE_BUSY && writable) {
            return fail(ErrorCode::in_use,
                        "{} is open for writing in another program. Close it there first; it can "
                        "still be read meanwhile",
                        display_name(file));
        }
        return fail(explain_failure(file, writable ? "write to" : "read", error));
    }
}

Status create_world_file(const fs::path& file, const StoreFiller& fill) {
    std::error_code problem;
    // A log without its world may hold the last saves of one that has been moved.
    for (const fs::path& taken : {file, fs::path(file) += "-wal"}) {
        if (fs::exists(fs::symlink_status(taken, problem))) {
            return fail(ErrorCode::already_exists,
                        "{} already exists, and a new world never replaces anything",
                        display_name(taken));
        }
    }
    if (file.has_parent_path() &&
        fs::status(file.parent_path(), problem).type() == fs::file_type::not_found) {
        return fail(ErrorCode::not_found, "cannot create {}: {}", display_name(file),
                    problem.message());
    }
    const fs::path draft = draft_beside(file);
    Status created;
    try {
        DraftStore store(draft, file);
        created = fill(store);
        if (created) store.finish();
    } catch (const StoreError& error) {
        created = fail(error.kind(), "cannot create {}: {}", display_name(file), error.what());
    }
    if (created) created = rename_file(draft, file);
    fs::remove(draft, problem);
    return created;
}

}  // namespace talus
