// What every kind of store must do, and what the archive makes of any of them.
#include <thread>

#include "packs/builtin_blocks.hpp"
#include "store/locations.hpp"
#include "store/memory_store.hpp"
#include "store/record_table.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/testing.hpp"

#ifndef _WIN32
#include "support/postgres.hpp"
#endif

namespace talus {
namespace {

struct InMemory {
    static std::shared_ptr<Store> make(const std::filesystem::path& /*file*/) {
        return std::make_shared<MemoryStore>();
    }
};

struct InSqlite {
    static std::shared_ptr<Store> make(const std::filesystem::path& file) {
        must(create_world_file(file, [](Store& /*draft*/) { return Status(); }));
        return must(open_world_file(file, true));
    }
};

#ifndef _WIN32
struct InPostgres {
    static std::shared_ptr<Store> make(const std::filesystem::path& file) {
        static const PrivatePostgres database;
        const std::string address = database.address(file.string());
        must(create_store_at(address, [](Store& /*draft*/) { return Status(); }));
        return must(open_store_at(address, true));
    }
};
#endif

template <class Kind>
class AnyStore : public testing::Test {
protected:
    /// A batch that makes one section of a column all one block.
    static SaveBatch uniform(NodeKey key, BlockId id) {
        auto column = std::make_shared<Column>(untouched_id);
        column->put(0, Section(id));
        SaveBatch batch;
        batch.nodes[key] = {{32, id == untouched_id ? 0 : 1}, column, {0, 1}};
        return batch;
    }
    void save(Archive& archive, SaveBatch batch) {
        archive.add(std::move(batch), 0, blocks);
        must(archive.saver()->flush());
    }

    TempFolder folder;
    std::shared_ptr<Store> store = Kind::make(folder / "w.talus");
    BlockRegistry blocks = builtin_blocks();
};

#ifdef _WIN32
using StoreKinds = testing::Types<InMemory, InSqlite>;
#else
using StoreKinds = testing::Types<InMemory, InSqlite, InPostgres>;
#endif
TYPED_TEST_SUITE(AnyStore, StoreKinds, );

/// A store as plainly as it can be written.
struct PlainStore {
    std::map<NodeKey, EncodedColumn> columns;
    Records records;

    static void change_at_random(Records& plain, RecordChanges& changes, Random& random) {
        const std::array<std::string, 4> parts{"", "a", std::string(1, '\0'), "\xff"};
        const std::string key = parts.at(random.between(0, 3)) + parts.at(random.between(0, 3));
        changes[key].reset();
        plain.erase(key);
        if (random.between(0, 2) > 0)
            changes[key] = plain[key] = std::string(random.between(0, 2) * std::size_t{3000}, 'v');
    }

    EncodedBatch change_at_random(Random& random) {
        EncodedBatch batch;
        change_at_random(records, batch.records, random);
        const NodeKey key{random.between(-1, 1), random.between(-1, 1), random.between(-1, 0)};
        EncodedBatch::Node& node = batch.nodes[key];
        EncodedColumn& column = columns[key];
        node.top = random.between(0, 1) == 0 ? INT_MIN : random.between(-99, 99);
        node.replaced = {random.between(-2, 0), random.between(0, 2)};
        for (int y = node.replaced.begin; y < node.replaced.end; ++y) {
            column.sections.erase(y);
            if (random.between(0, 2) == 0)
                node.sections[y] = column.sections[y] = std::to_string(random.between(0, 999));
        }
        if (key.lod == 0) change_at_random(column.records, node.records, random);
        column.summary = {node.top, static_cast<int>(column.sections.size())};
        if (column == EncodedColumn{}) columns.erase(key);
        return batch;
    }

    void expect_columns_in(const Store& store, int lod) const {
        std::vector<NodeKey> keys;
        for (const auto& [key, column] : columns) {
            if (key.lod != lod) continue;
            keys.push_back(key);
            EXPECT_TRUE(must(store.read(key)) == column);
            EXPECT_TRUE(must(store.read_summary(key)) == column.summary);
            EXPECT_EQ(
                must(store.read_sections(key, {-1, 1})),
                EncodedSections(column.sections.lower_bound(-1), column.sections.lower_bound(1)));
        }
        const Listing<NodeKey> listed = must(store.columns(lod));
        EXPECT_TRUE(listed.keys == keys && listed.is_complete);
    }

    void expect_records_in(const Store& store, const std::string& prefix) const {
        std::vector<std::string> keys;
        for (const auto& [key, value] : records) {
            if (key.starts_with(prefix)) keys.push_back(key);
        }
        const Listing<std::string> listed = must(store.record_keys(prefix));
        EXPECT_TRUE(listed.keys == keys && listed.is_complete);
        EXPECT_EQ(must(store.read_record(prefix)),
                  records.contains(prefix) ? std::optional(records.at(prefix)) : std::nullopt);
    }

    void expect_in(const Store& store) const {
        for (const int lod : {-1, 0, 1}) expect_columns_in(store, lod);
        for (const char* prefix : {"", "a", "aa", "\xff", "b"}) expect_records_in(store, prefix);
        EXPECT_EQ(must(store.has_columns()), !columns.empty());
        EXPECT_TRUE(must(store.read({0, 7, 7})) == EncodedColumn{});
    }
};

TYPED_TEST(AnyStore, AgreesWithAPlainMapAndSoDoesItsCopy) {
    Random random(1);
    PlainStore plain;
    for (int step = 0; step < 150 && !this->HasFailure(); ++step) {
        plain.expect_in(*this->store);
        must(this->store->write(plain.change_at_random(random)));
    }
    const auto copy = TypeParam::make(this->folder / "copy.talus");
    must(copy_store(*this->store, *copy,
                    [](const Error& error) -> Status { return tl::unexpected(error); }));
    plain.expect_in(*copy);
}

TYPED_TEST(AnyStore, KeepsColumnsByBlockNameWithTheirRecords) {
    const NodeKey key{0, -3, 4};
    SaveBatch batch = this->uniform(key, must(this->blocks.colour({1, 2, 3})));
    batch.nodes[key].records = {{"chest", "gold"}, {"sign", "hello"}};
    SaveBatch newer;
    newer.nodes[key] = {{40, 1}, nullptr, {}, {{"sign", std::nullopt}}};
    batch.add_newer(newer);
    const auto first = must(Archive::open(this->store, this->blocks));
    EXPECT_FALSE(first->has_columns());
    this->save(*first, batch);

    BlockRegistry others;
    const auto second = must(Archive::open(this->store, others));
    const StoredColumn column = must(second->read(key));
    EXPECT_EQ(others.type(column.edits.get({0, 0, 0})).name, "#010203");
    EXPECT_EQ(column.records, (ColumnRecords{{"chest", "gold"}}));
    EXPECT_TRUE(column.summary == (NodeSummary{40, 1}) && second->has_columns());
    EXPECT_TRUE(must(second->edited_columns()) == std::vector{key});
    EXPECT_EQ(must(second->edited_sections()), 1);
}

TYPED_TEST(AnyStore, ANameGoesWithItsLastUseAndItsIdsServeAgain) {
    const auto archive = must(Archive::open(this->store, this->blocks));
    const BlockId red = must(this->blocks.colour({255, 0, 0}));
    const BlockId stone = this->blocks.builtin("stone");
    this->save(*archive, this->uniform({0, 0, 0}, red));
    this->save(*archive, this->uniform({1, 0, 0}, red));
    this->save(*archive, this->uniform({0, 0, 0}, stone));
    EXPECT_EQ(must(archive->blocks_in_use()), (std::vector{stone, red}));
    this->save(*archive, this->uniform({1, 0, 0}, untouched_id));
    EXPECT_EQ(must(archive->blocks_in_use()), std::vector{stone});
    EXPECT_EQ(must(this->store->read_record(record_key::blocks)), "\nstone\n");

    archive->forget_block(red);
    this->blocks = builtin_blocks();
    ASSERT_EQ(must(this->blocks.colour({0, 0, 255})), red);
    this->save(*archive, this->uniform({0, 5, 5}, red));
    EXPECT_EQ(must(this->store->read_record(record_key::blocks)), "#0000ff\nstone\n");
    EXPECT_EQ(must(archive->read({0, 5, 5})).edits.get({0, 0, 0}), red);
}

TEST(BlockTable, NeverRunsOutOfNamesWhileEachImportReplacesTheLast) {
    MemoryStore store;
    for (int round = 0; round < 260; ++round) {
        BlockRegistry blocks;
        BlockTable table;
        must(table.read(store, blocks));
        ASSERT_LE(blocks.size(), 256);
        SaveBatch batch;
        const auto column = std::make_shared<Column>(untouched_id);
        for (int n = 0; n < 255; ++n) {
            const std::string name = "#" + std::to_string(100'000 + 255 * round + n);
            const BlockId id = must(blocks.find_or_add_unknown(name));
            batch.block_names[id] = name;
            column->put(n, Section(id));
        }
        batch.nodes[{}] = {{8160, 255}, column, {0, 255}};
        must(table.write(store, batch));
    }
    EXPECT_EQ(block_names_from(must(store.read_record(record_key::blocks)).value()).size(), 510);
}

TYPED_TEST(AnyStore, AReadBesideSavesNeverMixesUpRecycledIds) {
    const auto archive = must(Archive::open(this->store, this->blocks));
    std::jthread reader([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            const StoredColumn column = must(archive->read({}));
            if (column.records.empty()) continue;
            ASSERT_EQ(std::to_string(column.edits.get({0, 0, 0})), column.records.at("id"));
            std::this_thread::yield();
        }
    });
    for (std::uint8_t shade = 0; shade < 60; ++shade) {
        const BlockId id = must(this->blocks.colour({shade, 0, 0}));
        SaveBatch batch = this->uniform({}, id);
        batch.nodes[{}].records["id"] = std::to_string(id);
        this->save(*archive, batch);
    }
}

TYPED_TEST(AnyStore, RecordsReadAlikeUnsavedPendingAndStored) {
    const auto archive = must(Archive::open(this->store, this->blocks));
    RecordTable table(archive.get());
    Records plain;
    Random random(2);
    for (int step = 0; step < 300; ++step) {
        const std::string key = "k/" + std::to_string(random.between(0, 5));
        const int action = random.between(0, 9);
        // Some are too long to be cached.
        if (action < 4)
            table.set(key, plain[key] = std::string(action == 0 ? 1 << 20 : action, 'v'));
        if (action == 4) {
            plain.erase(key);
            table.set(key, std::nullopt);
        }
        if (action > 6) {
            SaveBatch batch;
            table.take_unsaved(batch);
            archive->add(std::move(batch), 0, this->blocks);
        }
        if (action == 9) must(archive->saver()->flush());
        ASSERT_TRUE(table.get(key) ==
                    (plain.contains(key) ? std::optional(plain[key]) : std::nullopt));
        const std::vector<std::string> keys = must(table.keys("k/"));
        ASSERT_TRUE(std::ranges::equal(keys, plain, {}, {}, &Records::value_type::first));
    }
}

}  // namespace
}  // namespace talus
