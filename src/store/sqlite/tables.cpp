#include "store/sqlite/tables.hpp"

#include <fmt/format.h>

#include <random>

namespace talus {
namespace {

// `head` comes first, which puts it on FileHead::page.
constexpr const char* format_2_schema = R"(
    PRAGMA page_size = 4096;
    PRAGMA auto_vacuum = FULL;
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = FULL;
    BEGIN;
    CREATE TABLE head (value BLOB);
    CREATE TABLE directory (key BLOB PRIMARY KEY, previous BLOB, next BLOB, value BLOB,
        checksum INTEGER) WITHOUT ROWID;
    CREATE TABLE sections (level INTEGER, x INTEGER, z INTEGER, y INTEGER, cells BLOB,
        checksum INTEGER, PRIMARY KEY (level, x, z, y)) WITHOUT ROWID;
    CREATE TABLE column_records (level INTEGER, x INTEGER, z INTEGER, key BLOB, value BLOB,
        checksum INTEGER, PRIMARY KEY (level, x, z, key)) WITHOUT ROWID;
    CREATE TABLE records (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER);
    CREATE TABLE spare_records (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER);
    CREATE TABLE damaged_records (key BLOB, value BLOB, checksum INTEGER);
)";

std::uint64_t new_stamp() {
    std::random_device random;
    return std::uint64_t{random()} << 32 | random();
}

void write_head(const Database& database, const FileHead& head) {
    const std::string value = head.to_value();
    Statement(database, "REPLACE INTO head (rowid, value) VALUES (1, ?)").with(value).step();
}

/// Calls `visit` with the y and cells of each row, or with no cells if the row is damaged.
template <class Visit>
void visit_sections(const Database& database, NodeKey key, Range range, Visit visit) {
    Statement row(database,
                  "SELECT y, cells, checksum FROM sections "
                  "WHERE level = ? AND x = ? AND z = ? AND y >= ? AND y < ?");
    for (row.with(key.lod, key.x, key.z, range.begin, range.end); row.step();) {
        const int y = row.small(0);
        const bool is_sound =
            section_checksum(key, y, row.bytes(1)) == row.integer(2) && is_in_world(key, y);
        visit(y, is_sound ? std::optional(row.bytes(1)) : std::nullopt);
    }
}

}  // namespace

ColumnEntry TableReader::entry(NodeKey key) const {
    const Directory::Lookup found = directory_.find(column_entry_key(key));
    if (found.is_damaged)
        throw StoreError::damage("the entry for " + describe_place(key, {}) + " is missing");
    return found.value ? ColumnEntry::from_value(*found.value) : ColumnEntry{};
}

EncodedColumn TableReader::column(NodeKey key) const {
    const ColumnEntry expected = entry(key);
    EncodedColumn column{expected.summary, {}, {}};
    if (expected.summary.sections != 0) {
        visit_sections(
            database_, key, {INT_MIN, INT_MAX}, [&](int y, std::optional<std::string_view> cells) {
                if (!cells)
                    throw StoreError::damage(describe_place(key, y) + " fail their checksum");
                column.sections.emplace(y, *cells);
            });
    }
    if (std::ssize(column.sections) != expected.summary.sections)
        throw StoreError::damage("some of " + describe_place(key, {}) + " are missing");
    if (expected.records == 0) return column;

    Statement row(database_,
                  "SELECT key, value, checksum FROM column_records "
                  "WHERE level = ? AND x = ? AND z = ?");
    for (row.with(key.lod, key.x, key.z); row.step();) {
        if (column_record_checksum(key, row.bytes(0), row.bytes(1)) == row.integer(2))
            column.records.emplace(row.bytes(0), row.bytes(1));
    }
    if (std::ssize(column.records) != expected.records) {
        throw StoreError::damage("some of the data kept with " + describe_place(key, {}) +
                                 " is missing or fails its checksum");
    }
    return column;
}

EncodedSections TableReader::sound_sections(NodeKey key, Range range) const {
    EncodedSections sections;
    visit_sections(database_, key, range, [&](int y, std::optional<std::string_view> cells) {
        if (cells) sections.emplace(y, *cells);
    });
    return sections;
}

Listing<NodeKey> TableReader::columns(int lod) const {
    const Listing<std::string> entries = directory_.list(lod_entry_prefix(lod), SIZE_MAX);
    Listing<NodeKey> nodes{{}, entries.is_complete};
    for (const std::string& key : entries.keys) {
        if (const auto node = node_of_entry(key)) nodes.keys.push_back(*node);
    }
    return nodes;
}

bool TableReader::has_columns() const {
    const Listing<std::string> entries = directory_.list(column_tag, 1);
    return !entries.keys.empty() || !entries.is_complete;
}

std::optional<std::string> TableReader::record(std::string_view key) const {
    const Directory::Lookup found = directory_.find(record_entry_key(key));
    if (!found.value && !found.is_damaged) return std::nullopt;
    Statement row(database_, "SELECT value, checksum FROM records WHERE key = ?");
    if (!row.with(key).step()) throw StoreError::damage(describe_record(key) + " is missing");
    const std::int64_t sum = row.integer(1);
    // Where only its entry is damaged, the row still vouches for itself.
    if (record_checksum(key, row.bytes(0)) != sum ||
        (found.value && *found.value != record_entry_value(sum)))
        throw StoreError::damage(describe_record(key) + " fails its checksum");
    return std::string(row.bytes(0));
}

Listing<std::string> TableReader::record_keys(std::string_view prefix) const {
    Listing<std::string> listing = directory_.list(record_entry_key(prefix), SIZE_MAX);
    for (std::string& key : listing.keys) key.erase(0, record_tag.size());
    return listing;
}

void create_tables(const Database& database) {
    database.run(format_2_schema);
    LinkedDirectory directory(database);
    directory.start();
    write_head(database, {.stamp = new_stamp(), .total = directory.total_change()});
    database.run(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                             talus_application_id, world_format)
                     .c_str());
}

TableWriter::TableWriter(const Database& database)
    : database_(database),
      transaction_(database, "BEGIN IMMEDIATE"),
      directory_(database),
      head_(FileHead::read(database)) {}

std::optional<std::uint64_t> TableWriter::found_stamp() const {
    return head_ ? std::optional(head_->stamp) : std::nullopt;
}

void TableWriter::write(const EncodedBatch& batch) {
    for (const auto& [key, node] : batch.nodes) write_node(key, node);
    for (const auto& [key, value] : batch.records) write_record(key, value);
}

void TableWriter::put_column_entry(NodeKey key, const ColumnEntry& entry) {
    directory_.put(column_entry_key(key), entry.to_value());
}

void TableWriter::put_record(std::string_view key, std::string_view value, std::int64_t checksum) {
    Statement(database_, "REPLACE INTO records VALUES (?, ?, ?)").with(key, value, checksum).step();
    if (key == record_key::world || key == record_key::blocks) {
        Statement(database_, "REPLACE INTO spare_records VALUES (?, ?, ?)")
            .with(key, value, checksum)
            .step();
    }
    directory_.put(record_entry_key(key), record_entry_value(checksum));
}

void TableWriter::put_section(NodeKey key, int y, std::string_view cells, std::int64_t checksum) {
    Statement(database_, "REPLACE INTO sections VALUES (?, ?, ?, ?, ?, ?)")
        .with(key.lod, key.x, key.z, y, cells, checksum)
        .step();
}

void TableWriter::write_record(const std::string& key, const std::optional<std::string>& value) {
    // A game that cannot read its data will write a default, so the damaged bytes are put by.
    if (Statement old(database_, "SELECT value, checksum FROM records WHERE key = ?");
        old.with(key).step() && record_checksum(key, old.bytes(0)) != old.integer(1)) {
        Statement(database_, "INSERT INTO damaged_records VALUES (?, ?, ?)")
            .with(key, old.bytes(0), old.integer(1))
            .step();
    }
    if (value) {
        put_record(key, *value, record_checksum(key, *value));
    } else {
        Statement(database_, "DELETE FROM records WHERE key = ?").with(key).step();
        directory_.erase(record_entry_key(key));
    }
}

int TableWriter::write_column_records(NodeKey key, const RecordChanges& records) {
    int added = 0;
    for (const auto& [name, value] : records) {
        Statement(database_,
                  "DELETE FROM column_records WHERE level = ? AND x = ? AND z = ? AND key = ?")
            .with(key.lod, key.x, key.z, name)
            .step();
        added -= sqlite3_changes(database_.handle());
        if (!value) continue;
        Statement(database_, "INSERT INTO column_records VALUES (?, ?, ?, ?, ?, ?)")
            .with(key.lod, key.x, key.z, name, *value, column_record_checksum(key, name, *value))
            .step();
        ++added;
    }
    return added;
}

void TableWriter::write_node(NodeKey key, const EncodedBatch::Node& node) {
    const Directory::Lookup old = directory_.find(column_entry_key(key));
    ColumnEntry entry = old.value ? ColumnEntry::from_value(*old.value) : ColumnEntry{};
    if (old.is_damaged) {
        Statement count(
            database_,
            "SELECT (SELECT count(*) FROM sections WHERE level = ?1 AND x = ?2 AND z = ?3), "
            "count(*) FROM column_records WHERE level = ?1 AND x = ?2 AND z = ?3");
        count.with(key.lod, key.x, key.z).step();
        entry = {{.sections = count.small(0)}, count.small(1)};
    }
    entry.summary.top = node.top;
    entry.records += write_column_records(key, node.records);
    if (!node.replaced.empty()) {
        Statement(database_,
                  "DELETE FROM sections WHERE level = ? AND x = ? AND z = ? AND y >= ? AND y < ?")
            .with(key.lod, key.x, key.z, node.replaced.begin, node.replaced.end)
            .step();
        entry.summary.sections -= sqlite3_changes(database_.handle());
    }
    for (const auto& [y, cells] : node.sections) {
        put_section(key, y, cells, section_checksum(key, y, cells));
        ++entry.summary.sections;
    }
    if (entry.summary == NodeSummary{} && entry.records == 0) {
        directory_.erase(column_entry_key(key));
    } else {
        put_column_entry(key, entry);
    }
}

std::uint64_t TableWriter::commit(std::optional<std::uint64_t> previous) {
    const FileHead old = head_.value_or(FileHead{});
    // Unsigned, since a file may hold any total.
    const auto total =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(old.total) +
                                  static_cast<std::uint64_t>(directory_.total_change()));
    const FileHead head{new_stamp(), previous.value_or(old.stamp), total};
    write_head(database_, head);
    transaction_.commit();
    return head.stamp;
}

}  // namespace talus
