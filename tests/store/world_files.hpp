// Small worlds for the tests of saving, and ways to tamper with their files.
#pragma once

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <fstream>

#include "exchange/salvage.hpp"
#include "store/sqlite/format_1.hpp"
#include "store/sqlite/rows.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/testing.hpp"

namespace talus {

inline std::filesystem::path beside(std::filesystem::path file, const char* ending) {
    return file += ending;
}

inline Bytes contents_of(const std::filesystem::path& file) {
    return must(read_file(file, 1 << 30));
}

/// As `cp` does, keeping the file's identity.
inline void copy_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::ofstream(to, std::ios::binary) << std::ifstream(from, std::ios::binary).rdbuf();
}

/// Copies an open world and its side files, which is what a kill would leave now.
inline void copy_as_if_killed(const std::filesystem::path& from, const std::filesystem::path& to) {
    for (const char* ending : {"", "-wal", "-shm"})
        copy_over(beside(from, ending), beside(to, ending));
}

inline void tamper(const std::filesystem::path& file, const char* sql) {
    Database(file, SQLITE_OPEN_READWRITE).run(sql);
}

inline std::vector<std::string> problems_of(const std::filesystem::path& file) {
    return must(check_world(file)).problems;
}

#ifndef _WIN32
/// Runs some checks in a child process, and says whether they passed.
template <class Checks>
bool passes_in_a_child(Checks checks) {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        EXPECT_NO_THROW(checks());
        std::fflush(nullptr);
        _exit(testing::Test::HasFailure() ? 1 : 0);
    }
    int status = 1;
    waitpid(child, &status, 0);
    return status == 0;
}
#endif

/// Everything that a store holds, to compare two by.
struct StoreContents {
    std::map<NodeKey, EncodedColumn> columns;
    Records records;

    static StoreContents of(const Store& store) {
        StoreContents contents;
        for (int lod = -max_lod; lod <= max_lod; ++lod) {
            const Listing<NodeKey> listing = must(store.columns(lod));
            for (const NodeKey key : listing.keys) contents.columns[key] = must(store.read(key));
        }
        const Listing<std::string> listing = must(store.record_keys(""));
        for (const std::string& key : listing.keys)
            contents.records[key] = must(store.read_record(key)).value_or("");
        for (const char* derived : {record_key::block_uses, record_key::own_blocks})
            contents.records.erase(derived);
        return contents;
    }
    static StoreContents of(const std::filesystem::path& file) {
        return of(*must(open_world_file(file, false)));
    }
    friend bool operator==(const StoreContents&, const StoreContents&) = default;
};

/// Writes a file with the tables and settings of release 0.1, which stays open while this lives.
class Format1Writer {
public:
    explicit Format1Writer(const std::filesystem::path& file)
        : database_(file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) {
        database_.run(R"(
            PRAGMA application_id = 0x54414c53; PRAGMA user_version = 1; PRAGMA secure_delete = OFF;
            CREATE TABLE records (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER);
            CREATE TABLE nodes (level INTEGER, x INTEGER, z INTEGER, top INTEGER, sections INTEGER,
                checksum INTEGER, PRIMARY KEY (level, x, z)) WITHOUT ROWID;
            CREATE TABLE sections (level INTEGER, x INTEGER, z INTEGER, y INTEGER, cells BLOB,
                checksum INTEGER, PRIMARY KEY (level, x, z, y)) WITHOUT ROWID;
            CREATE TABLE spare_records (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER);
            PRAGMA journal_mode = WAL;
        )");
    }

    /// Writes the rows that differ from the last save's, in one transaction.
    void save(const StoreContents& contents) {
        const SqlTransaction transaction(database_);
        std::int64_t total = 0;
        for (const auto& [key, value] : contents.records) total += put_record(key, value);
        for (const auto& [key, column] : contents.columns) {
            const std::int64_t sum = format_1_node_checksum(key, column.summary);
            total += sum;
            if (saved_.columns[key] == column) continue;
            Statement(database_, "REPLACE INTO nodes VALUES (?, ?, ?, ?, ?, ?)")
                .with(key.lod, key.x, key.z, column.summary.top, column.summary.sections, sum)
                .step();
            for (const auto& [y, cells] : column.sections) {
                Statement(database_, "REPLACE INTO sections VALUES (?, ?, ?, ?, ?, ?)")
                    .with(key.lod, key.x, key.z, y, cells, section_checksum(key, y, cells))
                    .step();
            }
        }
        put_record(format_1_total_key, std::to_string(total));
        transaction.commit();
        saved_ = contents;
    }
    void checkpoint() const { database_.run("PRAGMA wal_checkpoint(PASSIVE)"); }

private:
    std::int64_t put_record(const std::string& key, const std::string& value) {
        const std::int64_t sum = record_checksum(key, value);
        if (saved_.records[key] != value)
            Statement(database_, "REPLACE INTO records VALUES (?, ?, ?)")
                .with(key, value, sum)
                .step();
        return sum;
    }

    Database database_;
    StoreContents saved_;
};

/// A flat world with a row of edited columns, some of whose sections are too long for one page.
inline StoreContents row_of_columns(int count, int seed = 1) {
    StoreContents contents;
    contents.records = {{record_key::world,
                         "preset=flat\ngenerator_version=1\nseed=" + std::to_string(seed) + "\n"},
                        {record_key::blocks, "stone\nbricks\n"},
                        {"data/turn", std::to_string(count)}};
    const auto ids = same_ids();
    Random random(1);
    std::array<std::string, 3> kinds;
    Section section(1);
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        for (std::size_t i = 0; i < 1 + kind * kind * kind * kind * 50; ++i)
            section.set(random.inside({{0, 1, 0}, {32, 32, 32}}), 0);
        kinds.at(kind) = encode_section(section, *ids);
    }
    for (int x = 0; x < count; ++x)
        contents.columns[{0, x, 0}] = {{64, 1}, {{1, kinds.at(x % 10 == 9 ? 2 : x % 2)}}, {}};
    return contents;
}

/// Makes a file of format 1, and migrates it if the format is to be a later one.
inline void write_world(const std::filesystem::path& file, const StoreContents& contents,
                        int format) {
    Format1Writer(file).save(contents);
    if (format > 1) must(must(open_world_file(file, true))->upgrade());
}

}  // namespace talus
