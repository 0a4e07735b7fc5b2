#include "store/sqlite/rows.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace talus {
namespace {

/// Keeps the sum of the checksums of all records and nodes, by which a vanished row is noticed.
class RowWriter {
public:
    explicit RowWriter(const Database& database) : database_(database) {
        Statement total(database, "SELECT value FROM records WHERE key = ?");
        if (total.with(std::string_view(record_key::total)).step())
            total_ = parse_integer(total.bytes(0)).value_or(0);
    }

    void record(const std::string& key, const std::optional<std::string>& value) {
        Statement old(database_, "SELECT checksum FROM records WHERE key = ?");
        if (old.with(key).step()) total_ -= old.integer(0);
        if (!value) {
            Statement(database_, "DELETE FROM records WHERE key = ?").with(key).step();
            return;
        }
        const std::int64_t sum = checksum({}, key, *value);
        total_ += sum;
        Statement(database_, "REPLACE INTO records VALUES (?, ?, ?)").with(key, *value, sum).step();
        if (key == record_key::world || key == record_key::blocks) {
            Statement(database_, "REPLACE INTO spare_records VALUES (?, ?, ?)")
                .with(key, *value, sum)
                .step();
        }
    }

    void node(NodeKey key, const SaveBatch::Node& node, const IdMap& to_file) {
        const auto [lod, x, z] = key;
        for (old_node_.with(lod, x, z); old_node_.step();) total_ -= old_node_.integer(0);
        const std::int64_t sum = checksum_of(key, node.summary);
        total_ += sum;
        put_node_.with(lod, x, z, node.summary.top, node.summary.sections, sum).step();
        if (node.changed.empty()) return;

        clear_sections_.with(lod, x, z, node.changed.begin, node.changed.end).step();
        for (int y = node.changed.begin; y < node.changed.end; ++y) {
            const Section& section = node.edits->section(y);
            if (section.is_all(untouched_id)) continue;
            const std::string cells = encode_section(section, to_file);
            put_section_.with(lod, x, z, y, cells, checksum({lod, x, z, y}, cells)).step();
        }
    }

    void finish() {
        const std::string key = record_key::total;
        const std::string value = std::to_string(total_);
        Statement(database_, "REPLACE INTO records VALUES (?, ?, ?)")
            .with(key, value, checksum({}, key, value))
            .step();
    }

private:
    const Database& database_;
    std::int64_t total_ = 0;
    Statement old_node_{database_,
                        "SELECT checksum FROM nodes WHERE level = ? AND x = ? AND z = ?"};
    Statement put_node_{database_, "REPLACE INTO nodes VALUES (?, ?, ?, ?, ?, ?)"};
    Statement clear_sections_{
        database_, "DELETE FROM sections WHERE level = ? AND x = ? AND z = ? AND y >= ? AND y < ?"};
    Statement put_section_{database_, "INSERT INTO sections VALUES (?, ?, ?, ?, ?, ?)"};
};

}  // namespace

void check_format(const Database& database) {
    if (database.integer("PRAGMA application_id") != talus_application_id) {
        throw StoreError(SQLITE_NOTADB, "it is empty, or is not a Talus world");
    }
    const std::int64_t format = database.integer("PRAGMA user_version");
    if (format > world_format) {
        throw StoreError(
            SQLITE_MISMATCH,
            fmt::format("it has the newer format {}, and this Talus reads up to {}: update Talus",
                        format, world_format));
    }
    if (format < 1) throw StoreError::damage("its format version is missing");
}

WorldIndex read_index(const Database& database) {
    WorldIndex index;
    std::int64_t total = 0;
    for (Statement row(database, "SELECT key, value, checksum FROM records"); row.step();) {
        auto record = read_record(row);
        if (!record) throw StoreError::damage("a record of its header fails its checksum");
        if (record->first != record_key::total) total += row.integer(2);
        index.records.insert(std::move(*record));
    }
    for (Statement row(database, "SELECT level, x, z, top, sections, checksum FROM nodes");
         row.step();) {
        const auto summary = read_summary(row);
        if (!summary) throw StoreError::damage("its list of edited places fails a checksum");
        total += row.integer(5);
        index.nodes.emplace_back(read_key(row), *summary);
    }
    if (index.records[record_key::total] != std::to_string(total)) {
        throw StoreError::damage("part of its header or of its list of edited places is missing");
    }
    index.records.erase(record_key::total);
    return index;
}

void write_batch(const Database& database, const SaveBatch& batch, const IdMap& to_file) {
    database.run("BEGIN IMMEDIATE");
    try {
        RowWriter writer(database);
        for (const auto& [key, value] : batch.records) writer.record(key, value);
        for (const auto& [key, node] : batch.nodes) writer.node(key, node, to_file);
        writer.finish();
        database.run("COMMIT");
    } catch (...) {
        // After some errors SQLite has rolled back already, and then this fails harmlessly.
        sqlite3_exec(database.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

}  // namespace talus
