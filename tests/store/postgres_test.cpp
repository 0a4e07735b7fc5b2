// Worlds in PostgreSQL, while the database and the link to it fail.
#ifndef _WIN32  // Windows has no such store

#include "support/postgres.hpp"

#include <talus/files.hpp>

#include "store/locations.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

class Postgres : public testing::Test {
protected:
    static WorldDesc flat_at(const std::string& address, FileMode mode = FileMode::open_or_create) {
        return {.file = address, .mode = mode, .preset = "flat", .workers = 0};
    }
    static std::string block_in(const std::string& address, BlockPos at) {
        const World world = must(World::open(flat_at(address, FileMode::read)));
        return world.name(must(world.get(at)));
    }
    static void put(World& world, BlockPos at, const char* name) {
        must(world.set(at, must(world.block(name))));
    }
    /// A connection that has failed is not tried again for a second.
    static Status save_in_time(World& world) {
        Status saved = world.save();
        for (int attempt = 0; attempt < 100 && !saved; ++attempt, saved = world.save())
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        return saved;
    }

    PrivatePostgres database;
};

TEST_F(Postgres, HoldsManyWorldsEachWithOneWriterAndMovesThemEitherWay) {
    const std::string first = database.address("a'; DROP TABLE talus_rows; --"),
                      second = database.address("мир");
    const TempFolder folder;
    World world = must(World::open(flat_at(first)));
    put(world, {1, 5, 1}, "bricks");
    must(world.set_data("note", "kept"));
    must(world.save());
    EXPECT_EQ(World::open(flat_at(first)).error().code, ErrorCode::in_use);
    EXPECT_EQ(block_in(first, {1, 5, 1}), "bricks");

    must(backup_world(first, folder / "copy.talus"));
    must(backup_world(folder / "copy.talus", second));
    EXPECT_EQ(backup_world(folder / "copy.talus", second).error().code, ErrorCode::already_exists);
    put(world, {1, 5, 1}, "glass");
    must(world.save());
    EXPECT_EQ(block_in(second, {1, 5, 1}), "bricks");
    EXPECT_EQ(must(World::open(flat_at(second))).data("note"), "kept");
    EXPECT_EQ(World::open(flat_at(database.address("none"), FileMode::open)).error().code,
              ErrorCode::not_found);
}

TEST_F(Postgres, NoMessageHasThePassword) {
    const std::string host = "127.0.0.1:" + std::to_string(database.port);
    for (const std::string& address :
         {"postgresql://postgres:sesame@" + host + "/postgres#w",
          "postgresql://postgres:sesame@" + host + "/postgres",
          "postgresql://postgres:sesame%zz@" + host + "/postgres#w",
          "postgresql://postgres:a@sesame@" + host + "/postgres#w",
          "postgres://" + host + "/postgres?user=postgres&password=sesame#w"}) {
        const auto world = World::open(flat_at(address));
        ASSERT_FALSE(world) << address;
        EXPECT_EQ(world.error().message.find("sesame"), std::string::npos) << world.error().message;
    }
}

TEST_F(Postgres, SavingCatchesUpAfterTheDatabaseIsKilled) {
    const std::string address = database.address("w");
    World world = must(World::open(flat_at(address)));
    put(world, {1, 5, 1}, "bricks");
    must(world.save());
    database.kill();
    put(world, {2, 5, 1}, "glass");
    EXPECT_TRUE(fails_with(world.save(), "database"));
    put(world, {3, 5, 1}, "lamp");
    database.start();
    EXPECT_EQ(block_in(address, {1, 5, 1}), "bricks");
    must(save_in_time(world));
    EXPECT_EQ(block_in(address, {2, 5, 1}), "glass");
    EXPECT_EQ(block_in(address, {3, 5, 1}), "lamp");
}

TEST_F(Postgres, ACommitThatIsCutOffEitherSideOfItsWorkLosesNothing) {
    DatabaseLink link(database.port);
    World world = must(World::open(flat_at(PrivatePostgres::address(link.port, "w"))));
    int x = 0;
    for (const auto cut : {DatabaseLink::Cut::before_commit, DatabaseLink::Cut::after_commit}) {
        link.next_cut = cut;
        put(world, {++x, 5, 1}, "glass");
        std::ignore = world.save();
        EXPECT_EQ(link.next_cut, DatabaseLink::Cut::never);
        put(world, {500 * x, 5, 1}, "lamp");
        must(save_in_time(world));
        EXPECT_EQ(block_in(database.address("w"), {x, 5, 1}), "glass");
        EXPECT_EQ(block_in(database.address("w"), {500 * x, 5, 1}), "lamp");
    }
}

TEST_F(Postgres, AWriteThatWasReportedAsFailedIsTakenBack) {
    DatabaseLink link(database.port);
    must(create_store_at(database.address("w"), [](Store& /*draft*/) { return Status(); }));
    const auto store = must(open_store_at(PrivatePostgres::address(link.port, "w"), true));
    must(store->write({.records = {{"a", "old"}}}));
    link.next_cut = DatabaseLink::Cut::after_commit;
    EXPECT_FALSE(store->write({.records = {{"a", "new"}, {"b", "new"}}}));
    EXPECT_EQ(must(store->read_record("a")), "old");
    EXPECT_EQ(must(store->read_record("b")), std::nullopt);
}

}  // namespace
}  // namespace talus

#endif
