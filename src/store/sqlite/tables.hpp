// Reading and writing the tables of a world file. Each call throws a StoreError if it fails.
#pragma once

#include "store/sqlite/directory.hpp"
#include "store/sqlite/rows.hpp"

namespace talus {

/// Reads either format. The caller holds a transaction.
class TableReader {
public:
    TableReader(const Database& database, const Directory& directory)
        : database_(database), directory_(directory) {}

    [[nodiscard]] ColumnEntry entry(NodeKey key) const;
    [[nodiscard]] EncodedColumn column(NodeKey key) const;
    [[nodiscard]] EncodedSections sound_sections(NodeKey key, Range range) const;
    [[nodiscard]] Listing<NodeKey> columns(int lod) const;
    [[nodiscard]] bool has_columns() const;
    [[nodiscard]] std::optional<std::string> record(std::string_view key) const;
    [[nodiscard]] Listing<std::string> record_keys(std::string_view prefix) const;

private:
    const Database& database_;
    const Directory& directory_;
};

/// Gives an empty database the tables of format 2, with no journal.
void create_tables(const Database& database);

/// One transaction on the tables of format 2, which is rolled back unless it is committed.
class TableWriter {
public:
    explicit TableWriter(const Database& database);

    /// That of the last transaction, unless it is damaged.
    [[nodiscard]] std::optional<std::uint64_t> found_stamp() const;

    void write(const EncodedBatch& batch);
    void put_column_entry(NodeKey key, const ColumnEntry& entry);
    /// These keep the checksum that they are given, so that a damaged row stays known as such.
    void put_record(std::string_view key, std::string_view value, std::int64_t checksum);
    void put_section(NodeKey key, int y, std::string_view cells, std::int64_t checksum);

    /// Returns its stamp. `previous` stands in for the stamp that it found.
    std::uint64_t commit(std::optional<std::uint64_t> previous = {});

private:
    void write_record(const std::string& key, const std::optional<std::string>& value);
    void write_node(NodeKey key, const EncodedBatch::Node& node);
    /// Returns how many more records the column has afterwards.
    int write_column_records(NodeKey key, const RecordChanges& records);

    const Database& database_;
    SqlTransaction transaction_;
    LinkedDirectory directory_;
    std::optional<FileHead> head_;
};

}  // namespace talus
