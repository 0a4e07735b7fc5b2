#include <talus/console.hpp>

#include "exchange/salvage.hpp"
#include "store/sqlite/sqlite.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/maps.hpp"
#include "support/tree_checks.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

class WorldFileTest : public testing::Test {
protected:
    WorldFileTest() {
        World world = must(World::open(desc));
        for (int i = 0; i < 60; ++i)
            must(world.sphere({i * 32 + 16, 80, 16}, 5 + i % 9,
                              must(world.block(i % 2 == 0 ? "bricks" : "#abcdef"))));
        must(world.set_data("inventory", std::string("3 apples\0'; DROP TABLE", 22)));
        whole = digest(world).value();
    }

    static Result<std::string> digest(World& world) {
        return run_command(world, "hash 0 0 0 1919 100 31");
    }
    [[nodiscard]] Bytes bytes() const { return must(read_file(desc.file, 1 << 30)); }
    void run_sql(const char* sql) const { Database(desc.file, SQLITE_OPEN_READWRITE).run(sql); }
    [[nodiscard]] World salvaged() const {
        fs::remove(folder / "new.talus");
        must(check_world(desc.file, folder / "new.talus"));
        EXPECT_TRUE(must(check_world(folder / "new.talus")).problems.empty());
        return must(World::open({.file = folder / "new.talus"}));
    }

    TempFolder folder;
#ifdef _WIN32
    static constexpr auto name = u8"Ünïcode мир&mode=ro#%20.talus";
#else
    static constexpr auto name = u8"Ünïcode мир?mode=ro#%20.talus";
#endif
    WorldDesc desc{
        .file = folder.path() / name, .preset = "hills", .seed = UINT64_MAX, .workers = 0};
    std::string whole;
};

TEST_F(WorldFileTest, IsOneFileThatKeepsItsOwnLandAndData) {
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    World world = must(World::open({.file = desc.file, .preset = "void", .seed = 5}));
    EXPECT_EQ(digest(world), whole);
    EXPECT_EQ(world.data("inventory").value().size(), 22);
    must(world.set_data("inventory", std::nullopt));
    must(world.set_data("", ""));
    reopen(world, desc);
    EXPECT_EQ(world.data("inventory"), std::nullopt);
    EXPECT_EQ(world.data(""), "");
    EXPECT_TRUE(fails_with(world.set_data(std::string(257, 'k'), "v"), "256"));
}

#ifndef _WIN32  // they would name a server
TEST_F(WorldFileTest, OpensByAPathThatStartsWithTwoSlashes) {
    World world = must(World::open({.file = "/" + desc.file.string()}));
    EXPECT_EQ(digest(world), whole);
}
#endif

TEST_F(WorldFileTest, HoldsItsHeightmap) {
    WorldDesc map_desc{.file = folder / "map.talus", .heightmap = HeightmapDesc{steep_map(64)}};
    World world = must(World::open(map_desc));
    World unsaved = must(World::open({.heightmap = map_desc.heightmap}));
    reopen(world, {.file = map_desc.file});
    EXPECT_EQ(must(run_command(world, "hash 0 0 0 99 1800 99")),
              must(run_command(unsaved, "hash 0 0 0 99 1800 99")));
}

TEST_F(WorldFileTest, LandThatWasOnlyVisitedIsNotStored) {
    World world = must(World::open({.file = folder / "tour.talus"}));
    for (int stop = 0; stop < 40; ++stop) {
        const Camera camera{.position = {stop * 500.0, 50, 0}, .distance = 256, .detail = 64};
        must(world.set_player(camera));
        must(world.settle(camera));
        must(world.save());
    }
    EXPECT_LT(fs::file_size(folder / "tour.talus") + fs::file_size(folder / "tour.talus-wal"),
              100'000);
}

TEST_F(WorldFileTest, ADistantBuildIsShownWithoutReadingItsFullDetail) {
    run_sql("UPDATE sections SET cells = x'00' WHERE level = 0");
    World world = must(World::open(desc));
    must(world.settle(Camera{.position = {1000, 80, 400}, .distance = 4096, .detail = 128}));
    must(world.file_status());
    const Node& node = *tree_of(world).shown_at(976, 16);
    EXPECT_EQ(node.column().cells->get(BlockPos{976, 80, 16} >> node.key.lod),
              static_cast<BlockId>(must(world.block("bricks"))));
}

TEST_F(WorldFileTest, ASecondWriterIsRefusedWhileReadersSeeASnapshot) {
    World writer = must(World::open(desc));
    EXPECT_TRUE(fails_with(World::open(desc), "open for writing"));
#ifdef _WIN32  // MinGW makes no symbolic links
    fs::create_hard_link(desc.file, folder / "alias.talus");
#else
    fs::create_symlink(desc.file, folder / "alias.talus");
#endif
    EXPECT_TRUE(fails_with(World::open({.file = folder / "alias.talus"}), "open for writing"));
    World reader = must(World::open({.file = desc.file, .mode = FileMode::read}));
    must(writer.fill({{0, 0, 0}, {500, 99, 31}}, Block::air));
    must(writer.save());
    EXPECT_EQ(digest(reader), whole);
    EXPECT_TRUE(fails_with(reader.set({0, 0, 0}, Block::air), "only for reading"));
    reopen(writer, desc);
    EXPECT_NE(digest(writer), whole);
}

#ifndef _WIN32  // an open file cannot be deleted
TEST_F(WorldFileTest, ASaveToAFileThatWasDeletedIsAnError) {
    World world = must(World::open(desc));
    fs::remove(desc.file);
    must(world.set({0, 0, 0}, Block::air));
    EXPECT_TRUE(fails_with(world.save(), "moved or deleted"));
}
#endif

TEST_F(WorldFileTest, BlocksThatAProgramLacksKeepTheirNames) {
    World world = must(World::open(desc));
    must(world.set({0, 90, 0}, must(world.add_block({.name = "a:ore"}))));
    must(world.set({1, 90, 0},
                   must(world.add_block({.name = "b:vine", .style = BlockStyle::plant}))));
    must(world.set({2, 90, 0}, must(world.block("a:ore"))));

    reopen(world, desc);
    const Camera camera{.position = {0, 90, 0}, .distance = 64};
    must(world.settle(camera));
    must(world.add_block({.name = "b:vine", .style = BlockStyle::plant}));
    must(world.settle(camera));
    EXPECT_TRUE(meshes_are_current(world));
    must(run_command(world, "replace 2 90 0 2 90 0 a:ore sand"));

    reopen(world, desc);
    must(world.add_block({.name = "b:vine"}));
    EXPECT_EQ(must(world.add_block({.name = "a:ore"})), must(world.get({0, 90, 0})));
    EXPECT_EQ(world.name(must(world.get({1, 90, 0}))) + world.name(must(world.get({2, 90, 0}))),
              "b:vinesand");
}

TEST_F(WorldFileTest, NewerFormatsAndGeneratorsAreRefusedAndLeftAlone) {
    EncodedBatch future;
    future.records[record_key::world] = "preset=wilds\ngenerator_version=99\nseed=1\n";
    must(create_world_file(folder / "future.talus",
                           [&](Store& store) { return store.write(future); }));
    EXPECT_TRUE(fails_with(World::open({.file = folder / "future.talus"}), "generator version 99"));
    run_sql("PRAGMA user_version = 3");
    const Bytes before = bytes();
    EXPECT_TRUE(fails_with(World::open(desc), "newer format 3"));
    EXPECT_TRUE(fails_with(check_world(desc.file), "newer format 3"));
    EXPECT_TRUE(bytes() == before);
}

TEST_F(WorldFileTest, ADamagedOrMissingSectionIsNeverRegeneratedOrOverwritten) {
    run_sql(
        "UPDATE sections SET checksum = checksum + 1 WHERE level = 0 AND x = 3; DELETE FROM "
        "sections WHERE level = 0 AND x = 5");
    {
        World world = must(World::open(desc));
        EXPECT_TRUE(
            fails_with(world.get({100, 80, 16}), "from x 96, y 64, z 0 fail their checksum"));
        EXPECT_TRUE(fails_with(world.get({170, 80, 16}), "missing"));
        EXPECT_TRUE(fails_with(world.fill({{0, 80, 0}, {200, 81, 1}}, must(world.block("sand"))),
                               "talus check"));
        EXPECT_EQ(must(world.get({0, 80, 0})), Block::air);
        must(world.settle(Camera{.position = {100, 80, 16}, .distance = 64}));
        EXPECT_TRUE(fails_with(world.file_status(), "damaged"));
        EXPECT_FALSE(world.peek({100, 80, 16}));
        must(world.set({1000, 80, 0}, must(world.block("sand"))));
    }
    const CheckReport report = must(check_world(desc.file));
    EXPECT_EQ(report.problems.size(), 2);
    EXPECT_EQ(report.sound_sections, 58);
    const World rescued = salvaged();
    EXPECT_EQ(rescued.name(must(rescued.get({144, 80, 16}))), "bricks");
    EXPECT_EQ(must(rescued.get({112, 80, 16})), Block::air);
}

TEST_F(WorldFileTest, ADamagedHeaderIsRefusedNeverReplacedAndWhollySalvaged) {
    const Bytes sound = bytes();
    const auto expect_salvage = [&] {
        const Bytes damaged = bytes();
        EXPECT_TRUE(fails_with(World::open(desc), "damaged"));
        EXPECT_TRUE(fails_with(World::open({.file = desc.file, .mode = FileMode::create}),
                               "already exists"));
        EXPECT_FALSE(must(check_world(desc.file)).problems.empty());
        World rescued = salvaged();
        EXPECT_EQ(digest(rescued), whole);
        EXPECT_TRUE(bytes() == damaged);
        must(write_file(desc.file, sound));
    };
    run_sql("UPDATE records SET value = replace(value, 'hills', 'wilds')");
    expect_salvage();
    run_sql("DELETE FROM records WHERE key = CAST('blocks' AS BLOB)");
    expect_salvage();
    Bytes blanked = sound;
    std::fill_n(blanked.begin(), 4096, 0);
    must(write_file(desc.file, blanked));
    expect_salvage();

    for (const Bytes& wreck : {Bytes(), Bytes(sound.size())}) {
        must(write_file(desc.file, wreck));
        EXPECT_TRUE(fails_with(World::open(desc), ".talus is"));
        EXPECT_TRUE(fails_with(check_world(desc.file), ".talus is"));
        EXPECT_TRUE(bytes() == wreck);
    }
}

TEST_F(WorldFileTest, NoDamageAnywhereIsEverReadAsOtherBlocks) {
    const Bytes sound = bytes();
    Random random(1);
    int noticed = 0;
    for (int trial = 0; trial < 120; ++trial) {
        Bytes damaged = sound;
        const int at = random.between(0, static_cast<int>(sound.size()) - 1);
        if (trial % 8 == 0) {
            damaged.resize(at);
        } else if (trial % 8 == 1) {
            std::fill_n(damaged.begin() + (at & ~4095), 4096, 0);
        } else {
            damaged[at] ^= static_cast<std::uint8_t>(1 << random.between(0, 7));
        }
        must(write_file(desc.file, damaged));
        auto world = World::open({.file = desc.file, .mode = FileMode::read, .workers = 0});
        const auto read = world.and_then(digest);
        ASSERT_TRUE(!read || (*read == whole && world->data("inventory"))) << trial;
        if (read) continue;
        ++noticed;
        fs::remove(folder / "new.talus");
        const auto report = check_world(desc.file, folder / "new.talus");
        EXPECT_TRUE(!report ||
                    (!report->problems.empty() && World::open({.file = folder / "new.talus"})))
            << trial;
    }
    EXPECT_GT(noticed, 20);
}

TEST(SectionCodec, RoundTripsAndRefusesWhatIsNotASection) {
    Random random(1);
    const auto ids = same_ids();
    Section section(untouched_id);
    for (int round = 0; round < 16; ++round) {
        const std::string frame = encode_section(section, *ids);
        EXPECT_TRUE(decode_section(frame, *ids) == section);
        const std::string plain = decompress(frame, 1 << 20).value();
        EXPECT_FALSE(decode_section(compress(plain + "x"), *ids));
        EXPECT_FALSE(decode_section(compress(plain.substr(0, plain.size() - 1)), *ids));
        for (int i = 0; i < 1 << round; ++i)
            section.set(random.inside(section_box),
                        static_cast<BlockId>(random.between(0, 1 << round)));
    }
    (*ids)[7] = untouched_id;
    EXPECT_FALSE(decode_section(encode_section(Section(7), *same_ids()), *ids)) << "it has no name";
    EXPECT_FALSE(decode_section(compress(std::string(std::size_t{50} << 20, '\1')), *ids));
}

}  // namespace
}  // namespace talus
