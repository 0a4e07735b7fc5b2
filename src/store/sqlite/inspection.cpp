#include "store/sqlite/inspection.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/file.hpp"
#include "store/block_table.hpp"
#include "store/sqlite/format_1.hpp"
#include "store/sqlite/page_scan.hpp"
#include "store/sqlite/rows.hpp"
#include "store/sqlite/side_files.hpp"

namespace talus {
namespace fs = std::filesystem;

namespace {

/// Gathers the sound rows of either format: first through SQLite, and then, if anything is amiss,
/// from the raw pages.
class Inspector {
public:
    explicit Inspector(bool keeps_contents) : keeps_contents_(keeps_contents) {}

    void note(const std::string& problem) {
        if (noted_.insert(problem).second) found_.problems.push_back(problem);
    }

    void read_tables(const Database& database) {
        int format = 0;
        if (!noting_damage([&] { format = check_format(database); })) return;
        noting_damage([&] {
            Statement verdict(database, "PRAGMA integrity_check(1)");
            if (verdict.step() && verdict.bytes(0) != "ok")
                note("the database's own structure is broken");
        });
        noting_damage([&] { format == 1 ? read_format_1_index(database) : read_index(database); });
        scan(database, "SELECT * FROM records", "bbi");
        scan(database, "SELECT * FROM sections", "iiiibi");
        if (format > 1) scan(database, "SELECT * FROM column_records", "iiibbi");
        if (format == 1 && !index_is_whole_) scan(database, "SELECT * FROM nodes", "iiiiii");
        found_.is_format_1 = format == 1;
    }

    void read_pages(const PageImage& image) {
        std::vector<std::string> mended = problems();
        is_carving_ = true;
        carve_rows(image, [&](const RawRow& row) { take(row); });
        const std::vector<std::string> after = problems();
        const std::set<std::string_view> remaining(after.begin(), after.end());
        std::erase_if(mended,
                      [&](const std::string& problem) { return remaining.contains(problem); });
        constexpr std::size_t most_listed = 5;
        if (mended.size() > most_listed) {
            note(fmt::format(
                "{} of its parts are found only by searching its pages, as a salvage does",
                mended.size()));
            return;
        }
        for (const std::string& problem : mended)
            note(problem + ", but a salvage finds a copy, perhaps from an earlier save");
    }

    /// All that has been found so far.
    [[nodiscard]] std::vector<std::string> problems() const {
        std::vector<std::string> problems = found_.problems;
        for (const std::string& key : lost_records()) {
            problems.push_back(describe_record(key) + (damaged_records_.contains(key)
                                                           ? " fails its checksum"
                                                           : " is missing"));
        }
        for (const auto& [key, column] : columns_) describe_losses(key, column, problems);
        if (problems.empty() && !uses_are_counted())
            problems.emplace_back("its count of the uses of each block is wrong");
        return problems;
    }

    Inspection finish() {
        found_.problems = problems();
        found_.lost_records = lost_records();
        found_.knows_every_record = index_is_whole_;
        return std::move(found_);
    }

private:
    struct Column {
        std::optional<ColumnEntry> entry;
        std::set<int> sound, damaged;
        std::set<std::string> records;
    };

    template <class Work>
    bool noting_damage(Work work) {
        try {
            work();
            return true;
        } catch (const StoreError& error) {
            if (!error.is_damage()) throw;
            note(error.what());
            return false;
        }
    }

    /// `kinds` has a letter for each column: b for a blob and i for an integer.
    void scan(const Database& database, const char* sql, std::string_view kinds) {
        noting_damage([&] {
            for (Statement row(database, sql); row.step();) {
                RawRow values;
                for (int column = 0; column < std::ssize(kinds); ++column) {
                    if (kinds[static_cast<std::size_t>(column)] == 'i') {
                        values.integers.push_back(row.integer(column));
                    } else {
                        values.blobs.push_back(row.bytes(column));
                    }
                }
                take(values);
            }
        });
    }

    void read_format_1_index(const Database& database) {
        const Format1Directory directory(database);
        for (const std::string& key : directory.list("", SIZE_MAX).keys)
            take_entry(key, directory.find(key).value.value_or(""));
        index_is_whole_ = true;
    }

    void read_index(const Database& database) {
        scan(database, "SELECT * FROM directory", "bbbbi");
        const auto head = FileHead::read(database);
        index_is_whole_ = head && head->total == total_;
        if (!index_is_whole_) note("its list of what it holds fails a checksum");
    }

    void take(const RawRow& row) {
        using Shape = std::pair<std::size_t, std::size_t>;
        const Shape shape(row.integers.size(), row.blobs.size());
        if (shape == Shape(1, 2))
            take_record(std::string(row.blobs[0]), row.blobs[1], row.integers[0]);
        if (shape == Shape(1, 4)) take_directory_row(row);
        if (shape.first < 4) return;
        const auto number = [&](std::size_t index) {
            return static_cast<int>(row.integers[index]);
        };
        const NodeKey key{number(0), number(1), number(2)};
        const std::int64_t sum = row.integers.back();
        if (shape == Shape(5, 1)) take_section(key, number(3), row.blobs[0], sum);
        if (shape == Shape(4, 2) && column_record_checksum(key, row.blobs[0], row.blobs[1]) == sum)
            take_column_record(key, std::string(row.blobs[0]), row.blobs[1]);
        if (shape == Shape(6, 0) && format_1_node_checksum(key, {number(3), number(4)}) == sum)
            take_entry(column_entry_key(key), ColumnEntry{{number(3), number(4)}}.to_value());
    }

    void take_directory_row(const RawRow& row) {
        const DirectoryEntry entry{std::string(row.blobs[0]), std::string(row.blobs[1]),
                                   std::string(row.blobs[2]), std::string(row.blobs[3])};
        if (entry.checksum() != row.integers[0]) return;
        total_ += row.integers[0];
        take_entry(entry.key, entry.value);
    }

    void take_entry(std::string_view key, const std::string& value) {
        if (index_is_whole_) return;
        if (key.starts_with(record_tag))
            record_entries_.emplace(key.substr(record_tag.size()), value);
        if (const auto node = node_of_entry(key); node && !columns_[*node].entry)
            columns_[*node].entry = ColumnEntry::from_value(value);
    }

    void take_record(const std::string& key, std::string_view value, std::int64_t sum) {
        if (key.empty() || key == format_1_total_key || found_.records.contains(key)) return;
        if (record_checksum(key, value) != sum) {
            if (!is_carving_) damaged_records_.insert(key);
            return;
        }
        const auto entry = record_entries_.find(key);
        const bool is_current = entry == record_entries_.end()
                                    ? !index_is_whole_
                                    : entry->second == record_entry_value(sum);
        if (!is_current && is_carving_) return;
        if (!is_current) note(describe_record(key) + " is from another save than the rest");
        const bool is_needed = keeps_contents_ || key == record_key::block_uses;
        found_.records.emplace(key, is_needed ? value : "");
    }

    /// A carved row may be one that was deleted, so it is taken only where a row is wanting.
    [[nodiscard]] bool is_wanted(const Column& column, bool is_record) const {
        if (!is_carving_) return true;
        if (!column.entry) return !index_is_whole_;
        return is_record ? std::ssize(column.records) < column.entry->records
                         : std::ssize(column.sound) < column.entry->summary.sections;
    }

    void take_section(NodeKey key, int y, std::string_view cells, std::int64_t sum) {
        const bool holds = section_checksum(key, y, cells) == sum;
        if (is_carving_ && !holds) return;
        if (!is_in_world(key, y)) {
            note("a section has lost its place");
            return;
        }
        Column& column = columns_[key];
        if (column.sound.contains(y) || !is_wanted(column, false)) return;
        if (!holds || !decode_section(cells, *ids_)) {
            column.damaged.insert(y);
            return;
        }
        column.damaged.erase(y);
        column.sound.insert(y);
        for (const BlockId id : ids_in_section(cells).value_or(std::vector<BlockId>())) ++uses_[id];
        if (keeps_contents_ && key.lod == 0) found_.columns[key].sections.emplace(y, cells);
    }

    void take_column_record(NodeKey key, const std::string& name, std::string_view value) {
        if (!is_in_world(key) || !is_wanted(columns_[key], true)) return;
        columns_[key].records.insert(name);
        if (keeps_contents_ && key.lod == 0) found_.columns[key].records.emplace(name, value);
    }

    [[nodiscard]] std::set<std::string> lost_records() const {
        std::set<std::string> lost = damaged_records_;
        for (const auto& [key, sum] : record_entries_) lost.insert(key);
        std::erase_if(lost, [&](const std::string& key) { return found_.records.contains(key); });
        return lost;
    }

    void describe_losses(NodeKey key, const Column& column,
                         std::vector<std::string>& problems) const {
        for (const int y : column.damaged)
            problems.push_back(describe_place(key, y) + " fail their checksum");
        if (!column.entry && !index_is_whole_) return;
        const ColumnEntry expected = column.entry.value_or(ColumnEntry{});
        if (std::ssize(column.sound) + std::ssize(column.damaged) < expected.summary.sections)
            problems.push_back("some of " + describe_place(key, {}) + " are missing");
        if (std::ssize(column.records) < expected.records)
            problems.push_back("some of the data kept with " + describe_place(key, {}) +
                               " is lost");
        if (std::ssize(column.sound) > expected.summary.sections ||
            std::ssize(column.records) > expected.records)
            problems.push_back(describe_place(key, {}) + " are from another save than the rest");
    }

    /// A count may be too high, which only keeps a name for longer.
    [[nodiscard]] bool uses_are_counted() const {
        const auto record = found_.records.find(record_key::block_uses);
        if (record == found_.records.end()) return true;
        auto counted = block_uses_from(record->second).value_or(std::vector<std::uint64_t>());
        counted.resize(uses_.size());
        return std::ranges::equal(counted, uses_, std::greater_equal<>());
    }

    bool keeps_contents_;
    bool is_carving_ = false;
    bool index_is_whole_ = false;
    std::unique_ptr<IdMap> ids_ = same_ids();
    Inspection found_;
    std::set<std::string> noted_, damaged_records_;
    Records record_entries_;
    std::map<NodeKey, Column> columns_;
    std::vector<std::uint64_t> uses_ = std::vector<std::uint64_t>(untouched_id);
    std::int64_t total_ = 0;
};

Inspection inspect_file(const fs::path& file) {
    const SideFiles sides = prepare_side_files(file);
    Inspector inspector(true);
    std::optional<Snapshot> snapshot;
    try {
        Database& database = snapshot.emplace(file, sides).database();
        database.run("SELECT 1 FROM sqlite_schema");
        inspector.read_tables(database);
        snapshot->check_unchanged();
    } catch (const StoreError& error) {
        if (!error.is_damage()) throw;
        inspector.note("its first page is damaged, or it is cut short or is not a Talus world");
    }
    if (!inspector.problems().empty()) {
        inspector.read_pages(PageImage(file, sides.has_foreign_log
                                                 ? WriteAheadLog()
                                                 : WriteAheadLog(side_file(file, "-wal"))));
    }
    Inspection found = inspector.finish();
    if (sides.notice) found.notices.push_back(*sides.notice);
    return found;
}

}  // namespace

Result<Inspection> inspect(const fs::path& file) {
    std::error_code problem;
    if (fs::file_size(file, problem) == 0)
        return fail(ErrorCode::damaged, "{} is empty, so it is not a world", display_name(file));
    if (problem)
        return fail(code_of(problem), "cannot read {}: {}", display_name(file), problem.message());
    try {
        return inspect_file(file);
    } catch (const StoreError& error) {
        return fail(error.kind(), "cannot read {}: {}", display_name(file), error.what());
    }
}

bool is_sound_world(const Database& database) {
    Inspector inspector(false);
    inspector.read_tables(database);
    return inspector.problems().empty();
}

}  // namespace talus
