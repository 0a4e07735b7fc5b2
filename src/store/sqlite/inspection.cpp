#include "store/sqlite/inspection.hpp"

#include <fstream>
#include <numeric>
#include <random>
#include <set>

#include "core/error.hpp"
#include "core/file.hpp"
#include "store/sqlite/rows.hpp"

namespace talus {
namespace fs = std::filesystem;

namespace {

class Inspector {
public:
    explicit Inspector(const Database& database) : database_(database) {}

    Inspection run() {
        noting_damage([&] { check_format(database_); });
        noting_damage([&] { read_index(database_); });
        noting_damage([&] {
            Statement verdict(database_, "PRAGMA integrity_check(1)");
            if (verdict.step() && verdict.bytes(0) != "ok")
                note("the database's own structure is broken");
        });
        // A broken page ends a scan, so each table is read from both ends.
        for (const char* sql :
             {"SELECT * FROM records", "SELECT * FROM records ORDER BY rowid DESC",
              "SELECT * FROM spare_records"}) {
            scan(sql, [&](const Statement& row) { take_record(row); });
        }
        for (const char* sql :
             {"SELECT * FROM nodes", "SELECT * FROM nodes ORDER BY level DESC, x DESC, z DESC"}) {
            scan(sql, [&](const Statement& row) {
                if (const auto summary = read_summary(row))
                    expected_[read_key(row)] = summary->sections;
            });
        }
        if (!scan("SELECT * FROM sections", [&](const Statement& row) { take_section(row); }))
            read_past_the_break();
        for (const auto& [key, sections] : expected_) {
            if (std::ssize(seen_[key]) < sections)
                note("some of " + describe_place(key, {}) + " are missing");
        }
        found_.records.erase(record_key::total);
        return std::move(found_);
    }

private:
    void note(const std::string& problem) {
        if (noted_.insert(problem).second) found_.problems.push_back(problem);
    }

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

    template <class Take, class... Values>
    bool scan(const char* sql, Take take, Values... values) {
        return noting_damage([&] {
            Statement row(database_, sql);
            for (row.with(values...); row.step();) take(row);
        });
    }

    void take_record(const Statement& row) {
        if (auto record = read_record(row)) {
            found_.records.insert(std::move(*record));
        } else {
            const std::string_view key = row.bytes(0);
            note(key.starts_with("prop/") || key.starts_with("model/")
                     ? "a prop or its model fails its checksum, and a salvage does without it"
                     : "a record of its header fails its checksum");
        }
    }

    void take_section(const Statement& row) {
        const NodeKey key = read_key(row);
        if (!is_in_world(key)) {
            note("a section has lost its place");
            return;
        }
        if (!seen_[key].insert(row.small(3)).second) return;
        auto section = read_section(row, *ids_);
        if (!section) {
            note(describe_place(key, row.small(3)) + " fail their checksum");
        } else if (key.lod == 0) {
            found_.columns.try_emplace(key, untouched_id)
                .first->second.put(row.small(3), std::move(*section));
            ++found_.sound_sections;
        }
    }

    void read_past_the_break() {
        const auto take = [&](const Statement& row) { take_section(row); };
        scan("SELECT * FROM sections ORDER BY level DESC, x DESC, z DESC, y DESC", take);
        for (const auto& [key, sections] : expected_) {
            scan("SELECT * FROM sections WHERE level = ? AND x = ? AND z = ?", take, key.lod, key.x,
                 key.z);
        }
    }

    const Database& database_;
    std::unique_ptr<IdMap> ids_ = same_ids();
    Inspection found_;
    std::set<std::string> noted_;
    std::map<NodeKey, int> expected_;
    std::map<NodeKey, std::set<int>> seen_;
};

/// The first page only lists the tables, and is alike in every world, so a copy can borrow
/// another's.
Result<Inspection> inspect_with_new_first_page(const fs::path& file, const fs::path& scratch) {
    constexpr std::size_t page = 4096;
    const fs::path donor = scratch / "donor";
    const fs::path copy = scratch / "copy";
    if (const Status made = WorldFile::create(donor, {}, *same_ids()); !made)
        return fail(made.error());
    auto first_page = read_file_start(donor, page);
    if (!first_page) return fail(first_page.error());
    constexpr std::ptrdiff_t page_count_at = 28;
    std::fill_n(first_page->begin() + page_count_at, 4,
                0);  // which makes SQLite go by the file's size

    fs::copy_file(file, copy);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    std::fstream(copy, std::ios::in | std::ios::out | std::ios::binary)
        .write(reinterpret_cast<const char*>(first_page->data()), page);
    Inspection found = Inspector(open_for_reading(copy)).run();
    found.problems.insert(found.problems.begin(),
                          "its first page is damaged, or it is cut short or is not a Talus world");
    return found;
}

}  // namespace

std::unique_ptr<IdMap> same_ids() {
    auto ids = std::make_unique<IdMap>();
    std::iota(ids->begin(), ids->end(), BlockId{0});
    return ids;
}

Result<Inspection> inspect(const fs::path& file) {
    std::error_code problem;
    if (fs::file_size(file, problem) == 0)
        return fail("{} is empty, so it is not a world", display_name(file));
    if (problem) return fail("cannot read {}: {}", display_name(file), problem.message());
    try {
        const Database database = open_for_reading(file);
        database.run("SELECT 1 FROM sqlite_schema");
        return Inspector(database).run();
    } catch (const StoreError& error) {
        if (!error.is_damage()) return fail("cannot read {}: {}", display_name(file), error.what());
    }
    const fs::path scratch =
        fs::temp_directory_path(problem) / fmt::format("talus-{:08x}", std::random_device()());
    Result<Inspection> found;
    try {
        fs::create_directory(scratch);
        found = inspect_with_new_first_page(file, scratch);
    } catch (const std::runtime_error& error) {
        found = fail("{} is damaged, and no copy of it could be mended: {}", display_name(file),
                     error.what());
    }
    fs::remove_all(scratch, problem);
    return found;
}

}  // namespace talus
