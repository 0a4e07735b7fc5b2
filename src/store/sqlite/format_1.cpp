#include "store/sqlite/format_1.hpp"

#include "core/hash.hpp"
#include "core/text.hpp"
#include "store/block_table.hpp"
#include "store/sqlite/tables.hpp"

namespace talus {
namespace {

/// Whether a world can be played without a record.
bool is_dispensable_record(std::string_view key) {
    return key == record_key::player || key == record_key::moving ||
           key.starts_with(record_key::data_prefix) || key.starts_with(record_key::prop_prefix) ||
           key.starts_with(record_key::model_prefix);
}

/// Returns how many sections use each id. If any is damaged, every name might be one of its own.
std::vector<std::uint64_t> copy_format_1_sections(const Database& old, TableWriter& writer,
                                                  std::size_t names, std::int64_t expected) {
    std::vector<std::uint64_t> uses(names);
    for (Statement row(old, "SELECT level, x, z, y, cells, checksum FROM sections"); row.step();) {
        const NodeKey key{row.small(0), row.small(1), row.small(2)};
        writer.put_section(key, row.small(3), row.bytes(4), row.integer(5));
        if (section_checksum(key, row.small(3), row.bytes(4)) != row.integer(5)) continue;
        const auto ids = ids_in_section(row.bytes(4));
        if (!ids) continue;
        --expected;
        for (const BlockId id : *ids) {
            if (id < names) ++uses[id];
        }
    }
    for (std::uint64_t& count : uses) count += expected != 0 ? 1 : 0;
    return uses;
}

}  // namespace

std::int64_t format_1_node_checksum(NodeKey key, NodeSummary summary) {
    return checksum({key.lod, key.x, key.z, summary.top, summary.sections});
}

Format1Directory::Format1Directory(const Database& database) {
    std::optional<long long> expected;
    // A damaged record counts by its stored checksum or by its true one, whichever is unharmed.
    std::uint64_t by_stored = 0;
    std::uint64_t by_true = 0;
    for (Statement row(database, "SELECT key, value, checksum FROM records"); row.step();) {
        const std::string_view key = row.bytes(0);
        const std::int64_t sum = record_checksum(key, row.bytes(1));
        if (sum != row.integer(2)) {
            if (!is_dispensable_record(key))
                throw StoreError::damage("a record of its header fails its checksum");
            damaged_.emplace_back(key);
        }
        if (key == format_1_total_key) {
            expected = parse_integer(row.bytes(1));
            continue;
        }
        by_stored += static_cast<std::uint64_t>(row.integer(2));
        by_true += static_cast<std::uint64_t>(sum);
        entries_[record_entry_key(key)] = record_entry_value(row.integer(2));
    }
    fingerprint_ = mix64(static_cast<std::uint64_t>(expected.value_or(0)));
    auto left = static_cast<std::uint64_t>(expected.value_or(-1));
    for (Statement row(database, "SELECT level, x, z, top, sections, checksum FROM nodes");
         row.step();) {
        const NodeKey key{row.small(0), row.small(1), row.small(2)};
        const NodeSummary summary{row.small(3), row.small(4)};
        if (format_1_node_checksum(key, summary) != row.integer(5) || !is_in_world(key))
            throw StoreError::damage("its list of edited places fails a checksum");
        left -= static_cast<std::uint64_t>(row.integer(5));
        entries_[column_entry_key(key)] = ColumnEntry{summary}.to_value();
    }
    if (left != by_stored && left != by_true)
        throw StoreError::damage("part of its header or of its list of edited places is missing");
}

Directory::Lookup Format1Directory::find(std::string_view key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? Lookup{} : Lookup{.value = found->second};
}

Listing<std::string> Format1Directory::list(std::string_view prefix, std::size_t limit) const {
    Listing<std::string> listing;
    for (auto entry = entries_.lower_bound(prefix);
         entry != entries_.end() && entry->first.starts_with(prefix) && listing.keys.size() < limit;
         ++entry)
        listing.keys.push_back(entry->first);
    return listing;
}

Database convert_format_1(const Database& old, const Format1Directory& directory) {
    Database converted = Database::temporary();
    create_tables(converted);
    {
        const SqlTransaction reading(old);
        const TableReader reader(old, directory);
        TableWriter writer(converted);
        std::int64_t sections = 0;
        for (int lod = -max_lod; lod <= max_lod; ++lod) {
            for (const NodeKey key : reader.columns(lod).keys) {
                const ColumnEntry entry = reader.entry(key);
                writer.put_column_entry(key, entry);
                sections += entry.summary.sections;
            }
        }
        for (Statement row(old, "SELECT key, value, checksum FROM records"); row.step();) {
            if (row.bytes(0) != format_1_total_key)
                writer.put_record(row.bytes(0), row.bytes(1), row.integer(2));
        }
        const auto names = block_names_from(reader.record(record_key::blocks).value_or(""));
        const auto uses = copy_format_1_sections(old, writer, names.size(), sections);
        writer.write({.nodes = {},
                      .records = {{record_key::blocks, block_names_record(names, uses)},
                                  {record_key::block_uses, block_uses_record(uses)},
                                  {record_key::own_blocks, own_blocks_record(names)}}});
        writer.commit(directory.fingerprint());
    }
    return converted;
}

}  // namespace talus
