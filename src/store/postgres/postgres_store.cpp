#include "store/postgres/postgres_store.hpp"

#include <algorithm>
#include <mutex>

#include "core/error.hpp"
#include "core/file.hpp"
#include "store/postgres/lease.hpp"

namespace talus {
namespace postgres {
namespace {

using namespace std::chrono_literals;

// Rows' keys sort as their numbers do.
std::string sortable(int number) {
    return int8_value(std::int64_t{number} - INT_MIN).substr(4);
}
int unsorted(std::string_view key, std::size_t at) {
    return static_cast<int>(number_in(key.substr(at, 4)) + INT_MIN);
}
std::string node_key(char kind, NodeKey key) {
    return kind + sortable(key.lod) + sortable(key.x) + sortable(key.z);
}
std::string section_key(NodeKey key, int y) {
    return node_key('c', key) + 's' + sortable(y);
}
constexpr std::size_t node_key_bytes = 13;
/// The least key that comes after all that start so.
std::string after_prefix(std::string prefix) {
    while (prefix.back() == '\xff') prefix.pop_back();
    prefix.back() = static_cast<char>(static_cast<unsigned char>(prefix.back()) + 1);
    return prefix;
}

/// A tick reads these, and must neither wait for the network nor miss one when it is down.
bool is_held_in_memory(std::string_view key) {
    return key.starts_with(record_key::data_prefix) && !key.starts_with("data/history/");
}

/// One transaction: it deletes ranges and single keys, and then inserts rows.
struct RowChanges {
    explicit RowChanges(const EncodedBatch& batch) {
        const auto change = [&](const std::string& prefix, const RecordChanges& records) {
            for (const auto& [key, value] : records) {
                remove(prefix + key);
                if (value) rows[prefix + key] = *value;
            }
        };
        change("r", batch.records);
        for (const auto& [key, node] : batch.nodes) {
            if (!node.replaced.empty())
                ranges.emplace_back(section_key(key, node.replaced.begin),
                                    section_key(key, node.replaced.end));
            for (const auto& [y, cells] : node.sections) {
                if (!node.replaced.contains(y)) remove(section_key(key, y));
                rows[section_key(key, y)] = cells;
            }
            change(node_key('c', key) + 'r', node.records);
            remove(node_key('n', key));
            rows[node_key('n', key)] = sortable(node.top);
            if (node.top == INT_MIN) maybe_empty.push_back(node_key('n', key));
        }
    }
    void remove(const std::string& key) { ranges.emplace_back(key, key + '\0'); }

    std::vector<std::pair<std::string, std::string>> ranges;
    Records rows;
    std::vector<std::string> maybe_empty;  ///< Summaries that go if their columns hold nothing.
};

class PostgresStore final : public Store {
public:
    enum class Mode : std::uint8_t { reader, owner, draft };

    PostgresStore(const std::string& address, Mode mode)
        : name_(display_name(std::u8string(address.begin(), address.end()))),
          uri_(address.substr(0, address.rfind('#'))),
          world_name_(address.substr(std::min(uri_.size() + 1, address.size()))),
          mode_(mode) {}

    Status open() {
        if (world_name_.empty() || world_name_.size() > 200)
            return fail("{}: end the address with the world's name, as in /DATABASE#NAME", name_);
        return named(own_.connection.open().and_then(
            [&] { return mode_ == Mode::draft ? begin_draft() : begin_use(); }));
    }
    Status commit_draft() { return named(run(own_.connection, "COMMIT")); }

    [[nodiscard]] std::string name() const override { return name_; }
    [[nodiscard]] bool is_writable() const override { return mode_ != Mode::reader; }

    [[nodiscard]] Result<EncodedColumn> read(NodeKey key) const override {
        const std::string start = node_key('c', key);
        return select(column_rows, {start, after_prefix(start), node_key('n', key)})
            .map([](Rows rows) {
                EncodedColumn column;
                for (auto& row : rows) {
                    if (row[0][0] == 'n') {
                        column.summary.top = unsorted(row[1], 0);
                    } else if (row[0][node_key_bytes] == 's') {
                        column.sections[unsorted(row[0], node_key_bytes + 1)] = std::move(row[1]);
                    } else {
                        column.records[row[0].substr(node_key_bytes + 1)] = std::move(row[1]);
                    }
                }
                column.summary.sections = static_cast<int>(column.sections.size());
                return column;
            });
    }
    [[nodiscard]] Result<NodeSummary> read_summary(NodeKey key) const override {
        const std::string start = node_key('c', key) + 's';
        return select(
                   "SELECT value, (SELECT count(*) FROM talus_rows WHERE world = $1 AND key >= $2 "
                   "AND key < $3) FROM talus_rows WHERE world = $1 AND key = $4",
                   {start, after_prefix(start), node_key('n', key)})
            .map([](const Rows& rows) {
                return rows.empty() ? NodeSummary{}
                                    : NodeSummary{unsorted(rows[0][0], 0),
                                                  static_cast<int>(number_in(rows[0][1]))};
            });
    }
    [[nodiscard]] Result<EncodedSections> read_sections(NodeKey key, Range range) const override {
        return select(rows_between, {section_key(key, range.begin), section_key(key, range.end)})
            .map([](Rows rows) {
                EncodedSections sections;
                for (auto& row : rows)
                    sections[unsorted(row[0], node_key_bytes + 1)] = std::move(row[1]);
                return sections;
            });
    }
    [[nodiscard]] Result<Listing<NodeKey>> columns(int lod) const override {
        return select(keys_between, {'n' + sortable(lod), 'n' + sortable(lod + 1)})
            .map([&](const Rows& rows) {
                Listing<NodeKey> listing;
                for (const auto& row : rows)
                    listing.keys.push_back({lod, unsorted(row[0], 5), unsorted(row[0], 9)});
                return listing;
            });
    }
    [[nodiscard]] Result<bool> has_columns() const override {
        return select(
                   "SELECT 1 FROM talus_rows WHERE world = $1 AND key >= $2 AND key < $3 ORDER BY "
                   "key LIMIT 1",
                   {"n", "o"})
            .map([](const Rows& rows) { return !rows.empty(); });
    }
    [[nodiscard]] Result<std::optional<std::string>> read_record(
        std::string_view key) const override {
        if (lease_ && is_held_in_memory(key)) {
            const std::scoped_lock lock(data_mutex_);
            const auto found = data_.find(key);
            return found == data_.end() ? std::nullopt : std::optional(found->second);
        }
        return select("SELECT value FROM talus_rows WHERE world = $1 AND key = $2",
                      {std::string("r").append(key)})
            .map([](Rows rows) {
                return rows.empty() ? std::nullopt : std::optional(std::move(rows[0][0]));
            });
    }
    [[nodiscard]] Result<Listing<std::string>> record_keys(std::string_view prefix) const override {
        Listing<std::string> listing;
        if (lease_ && is_held_in_memory(prefix) &&
            !std::string_view("data/history/").starts_with(prefix)) {
            const std::scoped_lock lock(data_mutex_);
            for (auto record = data_.lower_bound(prefix);
                 record != data_.end() && record->first.starts_with(prefix); ++record)
                listing.keys.push_back(record->first);
            return listing;
        }
        const std::string start = std::string("r").append(prefix);
        return select(keys_between, {start, after_prefix(start)}).map([&](const Rows& rows) {
            for (const auto& row : rows) listing.keys.push_back(row[0].substr(1));
            return listing;
        });
    }

    [[nodiscard]] Status write(const EncodedBatch& batch) override {
        if (mode_ == Mode::reader)
            return fail(ErrorCode::read_only, "{} is open only for reading", name_);
        RowChanges changes(batch);
        if (mode_ == Mode::draft)
            return named(apply(own_.connection, changes).map([](const Records& /*old*/) {}));
        const std::scoped_lock lock(writer_.mutex);
        const Status written = settle_doubt().and_then([&] { return commit(std::move(changes)); });
        if (!written) return named(written);
        const std::scoped_lock data_lock(data_mutex_);
        for (const auto& [key, value] : batch.records) {
            if (!is_held_in_memory(key)) continue;
            data_.erase(key);
            if (value) data_.emplace(key, *value);
        }
        return {};
    }

private:
    struct Channel {
        explicit Channel(const std::string& uri) : connection(uri) {}
        std::mutex mutex;
        Connection connection;
    };
    static constexpr const char* column_rows =
        "SELECT key, value FROM talus_rows WHERE world = $1 AND key >= $2 AND key < $3 UNION ALL "
        "SELECT key, value FROM talus_rows WHERE world = $1 AND key = $4";
    static constexpr const char* rows_between =
        "SELECT key, value FROM talus_rows WHERE world = $1 AND key >= $2 AND key < $3";
    static constexpr const char* keys_between =
        "SELECT key FROM talus_rows WHERE world = $1 AND key >= $2 AND key < $3 ORDER BY key";

    static Status run(Connection& connection, const char* sql,
                      const std::vector<std::string>& parameters = {}) {
        return connection.query(sql, parameters).map([](const Rows& /*none*/) {});
    }
    [[nodiscard]] Status named(const Status& status) const {
        return status ? status : fail(status.error().code, "{}: {}", name_, status.error().message);
    }

    Status begin_draft() {
        Connection& connection = own_.connection;
        for (const char* sql : {"BEGIN", "SELECT pg_advisory_xact_lock(26180)",
                                "CREATE TABLE IF NOT EXISTS talus_worlds (id bigint GENERATED "
                                "ALWAYS AS IDENTITY PRIMARY KEY, name text NOT NULL UNIQUE, "
                                "format bigint NOT NULL, epoch bigint NOT NULL DEFAULT 0, "
                                "owned_until timestamptz, last_write bigint NOT NULL DEFAULT 0)",
                                "CREATE TABLE IF NOT EXISTS talus_rows (world bigint REFERENCES "
                                "talus_worlds ON DELETE CASCADE, key bytea, "
                                "value bytea NOT NULL, PRIMARY KEY (world, key))",
                                "COMMIT", "BEGIN", "SET LOCAL synchronous_commit = on"}) {
            if (Status done = run(connection, sql); !done) return done;
        }
        const auto made = connection.query(
            "INSERT INTO talus_worlds (name, format) VALUES ($1, $2) ON CONFLICT DO NOTHING "
            "RETURNING id",
            {world_name_, int8_value(world_format)});
        if (!made) return fail(made.error());
        if (made->empty()) return fail(ErrorCode::already_exists, "that world already exists");
        id_ = made->at(0).at(0);
        return {};
    }

    Status begin_use() {
        Connection& connection = own_.connection;
        if (mode_ == Mode::reader) {
            if (Status begun = run(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
                !begun)
                return begun;
        }
        const auto found =
            connection.query("SELECT id, format FROM talus_worlds WHERE name = $1", {world_name_});
        if (!found && found.error().code != ErrorCode::not_found) return fail(found.error());
        if (!found || found->empty())
            return fail(ErrorCode::not_found, "the database has no such world");
        if (number_in(found->at(0).at(1)) != world_format)
            return fail(ErrorCode::unsupported, "it was made by a newer version of Talus");
        id_ = found->at(0).at(0);
        if (mode_ == Mode::reader) return {};
        auto lease = Lease::take(uri_, id_);
        if (!lease) return fail(lease.error());
        for (const auto& [start, end] :
             {std::pair{"rdata/", "rdata/history/"}, {"rdata/history0", "rdata0"}}) {
            auto rows = connection.query(rows_between, {id_, start, end});
            if (!rows) return fail(rows.error());
            for (auto& row : *rows) data_[row[0].substr(1)] = std::move(row[1]);
        }
        lease_ = std::move(*lease);
        connection.patience = 3s;
        return {};
    }

    /// The world's thread has a connection of its own, and gives up at once. A worker waits for a
    /// column.
    Result<Rows> select(const char* sql, std::vector<std::string> parameters) const {
        parameters.insert(parameters.begin(), id_);
        const bool is_own = mode_ != Mode::owner || std::this_thread::get_id() == opener_;
        Channel& channel = is_own ? own_ : workers_;
        const auto give_up =
            std::chrono::steady_clock::now() + (is_own || sql != column_rows ? 0s : 60s);
        for (int attempt = 0;; ++attempt, std::this_thread::sleep_for(is_own ? 0ms : 100ms)) {
            Status ready;
            if (is_in_doubt_) {
                const std::scoped_lock lock(writer_.mutex);
                ready = settle_doubt();
            }
            const std::scoped_lock lock(channel.mutex);
            // A new connection would not have a reader's snapshot.
            if (ready && mode_ == Mode::owner) ready = channel.connection.open();
            Result<Rows> rows =
                ready.and_then([&] { return channel.connection.query(sql, parameters); });
            if (rows) return rows;
            // The first failure may only show that the connection is an old one.
            const bool may_mend = mode_ == Mode::owner && !channel.connection.is_open() &&
                                  rows.error().code == ErrorCode::io;
            if (attempt > 0 && (!may_mend || std::chrono::steady_clock::now() > give_up))
                return fail(named(fail(rows.error())).error());
        }
    }

    /// Returns the rows that it has deleted or replaced.
    Result<Records> apply(Connection& connection, const RowChanges& changes) const {
        std::vector<std::string_view> starts, ends, keys, values;
        for (const auto& [start, end] : changes.ranges) {
            starts.push_back(start);
            ends.push_back(end);
        }
        auto deleted = connection.query(
            "DELETE FROM talus_rows WHERE ctid = ANY (ARRAY (SELECT found.ctid FROM "
            "unnest($2::bytea[], $3::bytea[]) AS span (low, high), "
            "LATERAL (SELECT ctid FROM talus_rows WHERE world = $1 AND key >= low AND key < high "
            "OFFSET 0) AS found)) RETURNING key, value",
            {id_, bytea_array(starts), bytea_array(ends)});
        if (!deleted) return fail(deleted.error());
        std::size_t bytes = 0;
        for (auto row = changes.rows.begin(); row != changes.rows.end();) {
            keys.push_back(row->first);
            values.push_back(row->second);
            bytes += row->second.size();
            if (++row != changes.rows.end() && bytes < 16 << 20) continue;
            const Status inserted =
                run(connection,
                    "INSERT INTO talus_rows SELECT $1, * FROM unnest($2::bytea[], $3::bytea[])",
                    {id_, bytea_array(std::exchange(keys, {})),
                     bytea_array(std::exchange(values, {}))});
            if (!inserted) return fail(inserted.error());
            bytes = 0;
        }
        const Status pruned =
            changes.maybe_empty.empty()
                ? Status()
                : run(connection,
                      "DELETE FROM talus_rows AS summary WHERE world = $1 AND key = ANY "
                      "($2::bytea[]) AND NOT EXISTS (SELECT FROM talus_rows WHERE world = $1 "
                      "AND key > 'c' || substr(summary.key, 2) AND key < 'c' || "
                      "substr(summary.key, 2) || 't' OFFSET 0)",
                      {id_, bytea_array({changes.maybe_empty.begin(), changes.maybe_empty.end()})});
        Records old;
        for (auto& row : *deleted) old[row[0]] = std::move(row[1]);
        return pruned.map([&] { return std::move(old); });
    }

    /// If the commit's answer is lost, what would undo it is kept in `doubt_`.
    Status commit(RowChanges changes) const {
        Connection& connection = writer_.connection;
        const bool is_new_link = !connection.is_open();
        Status done = lease_->status().and_then([&] { return connection.open(); });
        // An owner that is paused in a transaction must not keep its locks.
        if (done && is_new_link)
            done = run(connection,
                       "SELECT set_config('idle_in_transaction_session_timeout', '5s', false), "
                       "set_config('synchronous_commit', 'on', false)");
        Result<Records> old = done.and_then([&] { return run(connection, "BEGIN"); }).and_then([&] {
            return apply(connection, changes);
        });
        done = old.and_then(
            [&](const Records& /*rows*/) { return lease_->fence(connection, ++serial_); });
        const bool is_ready = done.has_value();
        if (is_ready) done = run(connection, "COMMIT");
        if (is_ready && !done && !doubt_) {
            changes.rows = std::move(*old);
            changes.maybe_empty.clear();
            doubt_ = Doubt{serial_, std::move(changes)};
            is_in_doubt_ = true;
        }
        if (!done) connection.close();
        return done;
    }

    /// A write that has failed must have stored nothing, so one that got through is taken back.
    Status settle_doubt() const {
        if (!doubt_) return {};
        const auto last = writer_.connection.open().and_then(
            [&] { return lease_->last_serial(writer_.connection); });
        writer_.connection.close();
        Status settled = last.and_then([&](std::int64_t serial) {
            return serial == doubt_->serial ? commit(doubt_->undo) : Status();
        });
        if (settled) doubt_.reset();
        is_in_doubt_ = !settled;
        return settled;
    }

    struct Doubt {
        std::int64_t serial;
        RowChanges undo;
    };

    std::string name_, uri_, world_name_, id_;
    Mode mode_;
    std::thread::id opener_ = std::this_thread::get_id();
    mutable Channel own_{uri_}, workers_{uri_}, writer_{uri_};
    std::unique_ptr<Lease> lease_;

    // Under the writer's mutex.
    mutable std::int64_t serial_ = 0;
    mutable std::optional<Doubt> doubt_;
    mutable std::atomic<bool> is_in_doubt_ = false;

    mutable std::mutex data_mutex_;
    Records data_;
};

}  // namespace
}  // namespace postgres

Result<std::unique_ptr<Store>> open_postgres_world(const std::string& address, bool writable) {
    using postgres::PostgresStore;
    auto store = std::make_unique<PostgresStore>(
        address, writable ? PostgresStore::Mode::owner : PostgresStore::Mode::reader);
    if (const Status opened = store->open(); !opened) return fail(opened.error());
    return store;
}

Status create_postgres_world(const std::string& address, const StoreFiller& fill) {
    postgres::PostgresStore draft(address, postgres::PostgresStore::Mode::draft);
    return draft.open().and_then([&] { return fill(draft); }).and_then([&] {
        return draft.commit_draft();
    });
}

}  // namespace talus
