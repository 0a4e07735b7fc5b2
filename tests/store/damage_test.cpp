// Damage costs only what it touches, is never taken for absence, and is named.
#include <gmock/gmock.h>

#include <talus/prop.hpp>

#include "store/sqlite/inspection.hpp"
#include "world_files.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;

class Damage : public testing::Test {
protected:
    /// The file is damaged, and yet every column and record of `contents` is found in it.
    void expect_all_recovered(const StoreContents& contents) const {
        Inspection found = must(inspect(file));
        EXPECT_FALSE(found.problems.empty());
        for (const char* derived : {record_key::block_uses, record_key::own_blocks})
            found.records.erase(derived);
        EXPECT_TRUE(found.records == contents.records);
        EXPECT_TRUE(
            std::ranges::equal(found.columns, contents.columns, [](const auto& a, const auto& b) {
                return a.first == b.first && a.second.sections == b.second.sections;
            }));
    }

    void delete_entry(const std::string& key) const {
        const Database database(file, SQLITE_OPEN_READWRITE);
        Statement(database, "DELETE FROM directory WHERE key = ?").with(key).step();
    }

    TempFolder folder;
    fs::path file = folder / "w.talus", rescued = folder / "new.talus";
    WorldDesc desc{.file = file, .preset = "void", .workers = 0};
};

TEST_F(Damage, AVanishedEntryCostsOnlyItsOwnColumn) {
    StoreContents contents = row_of_columns(10);
    write_world(file, contents, 2);
    delete_entry(column_entry_key({0, 2, 0}));
    tamper(file, "UPDATE directory SET checksum = 1 WHERE key = x'63808000000480000000'");
    for (const int x : {6, 7, 8}) delete_entry(column_entry_key({0, x, 0}));
    const auto store = must(open_world_file(file, true));
    for (int x = 0; x < 10; ++x) {
        const auto column = store->read({0, x, 0});
        EXPECT_EQ(column.has_value(), x != 2 && x != 4 && (x < 6 || x > 8)) << x;
        // Between the rows that a long gap is known to start and end with, anything may have been.
        EXPECT_EQ(store->read({0, x, 1}).has_value(), x != 6 && x != 7) << x;
    }
    const Listing<NodeKey> listed = must(store->columns(0));
    EXPECT_TRUE(listed.keys.size() == 9 && !listed.is_complete);
    EXPECT_TRUE(must(store->columns(1)).is_complete);

    // Writing on either side of a vanished row does not hide it.
    must(
        store->write({.nodes = {{{0, 1, 5}, {.top = 1}}, {{0, 2, 5}, {.top = 1}}}, .records = {}}));
    must(store->write({.nodes = {{{0, 1, 5}, {}}, {{0, 2, 5}, {}}}, .records = {}}));
    EXPECT_EQ(store->read_summary({0, 2, 0}).error().code, ErrorCode::damaged);
    EXPECT_TRUE(store->read({0, 1, 5}) && store->read({0, 2, 5}));
    expect_all_recovered(contents);
}

TEST_F(Damage, ALostColumnRecordIsNoticedAndTheOthersAreSalvaged) {
    write_world(file, row_of_columns(2), 2);
    must(must(open_world_file(file, true))
             ->write({.nodes = {{{0, 1, 0}, {.top = 64, .records = {{"a", "1"}, {"b", "2"}}}}},
                      .records = {}}));
    tamper(file, "DELETE FROM column_records WHERE key = x'61'");
    EXPECT_TRUE(fails_with(must(open_world_file(file, false))->read({0, 1, 0}), "data kept with"));
    EXPECT_THAT(must(check_world(file, rescued)).problems,
                Contains(HasSubstr("x 32, z 0 is lost")));
    EXPECT_EQ(StoreContents::of(rescued).columns.at({0, 1, 0}).records,
              (ColumnRecords{{"b", "2"}}));
}

TEST_F(Damage, OneBitAtByte16384CostsNoSection) {
    const StoreContents contents = row_of_columns(150);
    write_world(file, contents, 1);
    Bytes bytes = contents_of(file);
    bytes.at(16'384) ^= 1;
    must(write_file(file, bytes));
    expect_all_recovered(contents);
    EXPECT_EQ(must(check_world(file, rescued)).sound_sections, 150);
    const World world = must(World::open({.file = rescued, .workers = 0}));
    EXPECT_EQ(world.name(must(world.get({149 * 32, 32, 0}))), "bricks");
}

TEST_F(Damage, NoBrokenPageHeaderCostsARow) {
    StoreContents contents = row_of_columns(19);
    contents.records["data/long"] = std::string(9000, 'v');
    for (const int format : {1, 2}) {
        fs::remove(file);
        write_world(file, contents, format);
        const Bytes sound = contents_of(file);
        for (std::size_t page = 0; page < sound.size(); page += world_page_size) {
            const bool is_tree =
                sound[page] == 2 || sound[page] == 5 || sound[page] == 10 || sound[page] == 13;
            if ((!is_tree && page != 0) || (format == 2 && page == world_page_size)) continue;
            SCOPED_TRACE(page);
            Bytes bytes = sound;
            std::fill_n(bytes.begin() + static_cast<std::ptrdiff_t>(page), 24, 0);
            must(write_file(file, bytes));
            expect_all_recovered(contents);
        }
    }
}

TEST_F(Damage, DamagedDataShowsInTheStatusAndItsBytesOutliveADefault) {
    {
        World world = must(World::open(desc));
        for (const char* key : {"bag", "gone", "score"}) must(world.set_data(key, "7"));
    }
    tamper(file,
           "UPDATE records SET value = x'38' WHERE key = CAST('data/bag' AS BLOB);"
           "DELETE FROM records WHERE key = CAST('data/gone' AS BLOB)");
    EXPECT_THAT(
        must(check_world(file, rescued)).problems,
        testing::ElementsAre("the data 'bag' fails its checksum", "the data 'gone' is missing"));
    {
        World world = must(World::open(desc));
        EXPECT_EQ(world.data("score"), "7");
        EXPECT_EQ(must(world.data_keys()), (std::vector<std::string>{"bag", "gone", "score"}));
        for (const char* key : {"gone", "bag"}) {
            EXPECT_EQ(world.data(key), std::nullopt);
            EXPECT_TRUE(fails_with(world.file_status(), key));
            must(world.set_data(key, "0"));
        }
        must(world.save());
        must(world.file_status());
    }
    EXPECT_EQ(Database(file, SQLITE_OPEN_READWRITE)
                  .integer("SELECT count(*) FROM damaged_records WHERE value = x'38'"),
              1);
}

TEST_F(Damage, ADamagedPropIsKeptAndItsChildrenAreNeverMoved) {
    const PropModel cube =
        must(PropModel::from_boxes(std::array{PropBox{{{0, 0, 0}, {1, 1, 1}}, {}}}));
    World world = must(World::open(desc));
    const Prop sound = must(Props(world).add({.model = cube}));
    const Prop parent = must(Props(world).add({.transform = {.position = {500, 0, 0}}}));
    must(Props(world).add({.model = cube, .parent = must(Props(world).add({.parent = parent}))}));
    reopen(world, {});
    const char* flip =
        "UPDATE records SET checksum = -checksum WHERE key = CAST('entity/2' AS BLOB)";
    tamper(file, flip);

    const CheckReport report = must(check_world(file, rescued));
    EXPECT_THAT(report.problems, testing::ElementsAre("entity 2 fails its checksum",
                                                      HasSubstr("entity 3 has lost its place"),
                                                      HasSubstr("entity 4 has lost its place")));
    reopen(world, {.file = rescued});
    EXPECT_EQ(Props(world).all(), std::vector{sound});

    reopen(world, desc);
    EXPECT_EQ(Props(world).all(), std::vector{sound});
    EXPECT_TRUE(fails_with(world.file_status(), "entity 2"));
    must(Props(world).remove(sound));
    must(Props(world).add({}));
    reopen(world, {});
    tamper(file, flip);
    reopen(world, desc);
    EXPECT_EQ(Props(world).all().size(), 4);
    EXPECT_EQ(must(Props(world).bounds(Prop{4})).max, (Vec3d{501, 1, 1}));
}

}  // namespace
}  // namespace talus
