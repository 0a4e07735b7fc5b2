#include <gmock/gmock.h>

#include <csignal>

#include "entities/entity_codec.hpp"
#include "store/model_codec.hpp"
#include "store/watched_disk.hpp"
#include "store/world_files.hpp"
#include "support/entities.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class EntityFile : public EntityTest {
protected:
    void close_file() { open({.preset = "void", .workers = 0}); }
    std::size_t count_records(std::string_view prefix) {
        return must(must(open_world_file(desc.file, false))->record_keys(prefix)).keys.size();
    }
};

#ifndef _WIN32  // it takes fork
/// Runs them to and fro over the corner of four columns. Only the herd with the drover has cause to
/// be saved at once, so the others are written only as far as their trade with it demands.
[[noreturn]] void drive_until_killed(const WorldDesc& desc, Entity drover, int fatal_write) {
    WatchedDisk disk;
    World world = must(World::open(desc));
    Entities entities(world);
    const Interest around = must(Interest::create(world, {}, 20));
    must(world.settle());
    disk.before_each_write([&] { return --fatal_write == 0 ? std::raise(SIGKILL) : SQLITE_OK; });
    for (;;) {
        for (int i = 0; i < 7; ++i) must(world.tick());
        const std::string turn = std::to_string(ticks_passed(world));
        must(entities.set_data(drover, turn));
        must(set_block_data(world, {500, 0, 500}, turn));
        must(world.update());
        must(WorldState::of(world)->saver()->flush());
    }
}

TEST_F(EntityFile, KilledWhileTheyCrossColumnsAWorldHasEachExactlyOnce) {
    std::vector<Entity> all{spawn({.kind = "drover", .data = "0"})};
    must(set_block_data(world, {500, 0, 500}, "0"));
    for (int i = 0; i < 20; ++i) {
        all.push_back(spawn(walker_at(
            {0, 1, 0},
            {.mode = Steering::wander, .place = Vec3d{0, 1, 0}, .range = 4, .pause = 0})));
        all.push_back(spawn({.kind = "bell", .parent = all.back()}));
    }
    std::set<std::pair<int, int>> places;
    for (int round = 1; round <= 12; ++round) {
        close_file();
        const pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0) drive_until_killed(desc, all[0], 13 * round);
        int status = 0;
        waitpid(child, &status, 0);
        ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);

        const CheckReport report = must(check_world(desc.file));
        ASSERT_THAT(report.problems, testing::IsEmpty());
        ASSERT_EQ(report.sound_entities, all.size());
        reopen(world, desc);
        entities = Entities(world);
        for (const Entity id : all) {
            // Each is found by its own address.
            must(world.update());
            const NodeKey column = node_at(block_at(where(id)));
            places.emplace(column.x, column.z);
        }
        ASSERT_EQ(must(entities.within(everywhere)), all);
        ASSERT_EQ(data({500, 0, 500}), must(entities.get(all[0])).data);
    }
    EXPECT_EQ(places.size(), 4);
}
#endif

TEST_F(EntityFile, MotionAloneIsSavedSeldomAndAnyOtherChangeAtOnce) {
    const Entity runner = spawn(walker_at({9, 1, 20}, {.intent = {.forward = 1}}));
    const auto saved_z = [&] {
        must(world.update());
        must(WorldState::of(world)->saver()->flush());
        World copy = must(World::open({.file = desc.file, .mode = FileMode::read, .workers = 0}));
        return must(Entities(copy).get(runner)).transform.position.z;
    };
    const auto start = std::chrono::steady_clock::now();
    must(world.save());
    tick(10);
    const double before = saved_z();
    EXPECT_TRUE(before == 20 ||
                std::chrono::steady_clock::now() - start >= EntityLayer::motion_saving_interval);
    must(entities.tint(runner, {1, 2, 3}));
    EXPECT_EQ(saved_z(), where(runner).z);
    EXPECT_LT(where(runner).z, 19);
}

TEST_F(EntityFile, KindsAndComponentsThatTheProgramLacksAreKept) {
    must(entities.define({.kind = "mod:yak", .model = cube_model(7)}));
    const auto yak = static_cast<Entity>(std::stoull(say("spawn mod:yak 1 1 1")));
    const auto state = [&] { return *must(WorldState::of(world)->entities.layer.find(yak)); };
    EntityState later = state();
    EntityTraits traits = *later.traits;
    traits.unknown_components[200] = "horns";
    later.traits = std::make_shared<const EntityTraits>(traits);
    must(WorldState::of(world)->edit_entities(
        Scope::column, [&] { return write_entity(WorldState::of(world)->entities.layer, later); }));
    open(desc);
    must(entities.set(yak, must(entities.get(yak))));
    must(entities.move(yak, {.position = {700, 1, 0}}));
    open(desc);
    EXPECT_EQ(state().traits->unknown_components, traits.unknown_components);
    EXPECT_EQ(must(entities.get(yak)).model.value().bounds(), cube_model().bounds());
    must(entities.remove(yak));
    open(desc);
    EXPECT_EQ(count_records("look") + count_records("address/"), 0);
    EXPECT_GT(spawn({.kind = "next"}), yak);
}

TEST_F(EntityFile, ThoseThatAreNotSavedLeaveNothingAndLocalOnesNeedNoWriter) {
    spawn({.kind = "player", .scope = Scope::session, .model = cube_model()});
    open({.file = desc.file, .mode = FileMode::read, .workers = 0});
    EXPECT_EQ(count_records("look") + count_records("entity/"), 0);
    const Entity spark = spawn({.kind = "spark", .scope = Scope::local});
    EXPECT_EQ(must(entities.within(everywhere)), std::vector{spark});
    EXPECT_TRUE(fails_with(entities.spawn({.kind = "a"}), "only for reading"));
}

TEST_F(EntityFile, ASalvageKeepsTheSoundHerdsAndFindsTheirAddressesAgain) {
    const Entity sound =
        spawn({.kind = "a", .transform = {.position = {900, 0, 0}}, .model = cube_model()});
    const Entity lost =
        spawn({.kind = "b", .transform = {.position = {-900, 0, 0}}, .model = cube_model()});
    close_file();
    tamper(desc.file,
           "UPDATE column_records SET checksum = 0 WHERE x < 0; UPDATE records SET checksum = 0 "
           "WHERE CAST(key AS TEXT) IN ('address/1', 'entities')");
    open(desc);
    EXPECT_TRUE(fails_with(entities.get(lost), "damaged"));
    EXPECT_TRUE(fails_with(entities.spawn({.kind = "c", .transform = {.position = {-900, 0, 0}}}),
                           "damaged"));
    close_file();
    const std::filesystem::path damaged = std::exchange(desc.file, folder / "rescued.talus");
    EXPECT_EQ(must(check_world(damaged, desc.file)).sound_entities, 1);
    open(desc);
    EXPECT_TRUE(must(entities.get(sound)).model);
    EXPECT_GT(spawn({.kind = "c"}), sound);
    must(entities.remove(sound));
    must(world.save());
    EXPECT_EQ(count_records("look"), 0);
}

TEST_F(EntityFile, PropsOfFormat1KeepTheirIdsForReadersAndWriters) {
    close_file();
    desc.file = folder / "old.talus";
    StoreContents contents = row_of_columns(1);
    contents.records["model/9"] = encode_model(*TriangleModel::of(cube_model()));
    EntityWriter{contents.records["prop/3"]}(Entity::none, Entity::none, Vec3d{9e8, 5, 0},
                                             Rotation{}, 1000.0, Colour{}, 0);
    EntityWriter{contents.records["prop/7"]}(Entity{3}, Entity{9}, Vec3d{2, 0, 0}, Rotation{}, 1.0,
                                             Colour{1, 2, 3}, 0);
    write_world(desc.file, contents, 1);
    EXPECT_EQ(must(check_world(desc.file)).sound_props, 2);

    for (const FileMode mode : {FileMode::read, FileMode::open, FileMode::read}) {
        open({.file = desc.file, .mode = mode, .workers = 0});
        const Props props(world);
        EXPECT_EQ(props.all(), (std::vector{Prop{3}, Prop{7}}));
        EXPECT_EQ(must(props.bounds(Prop{7})).max, (Vec3d{9e8 + 3000, 2005, 1000}));
        EXPECT_EQ(must(props.get(Prop{7})).tint, (Colour{1, 2, 3}));
        EXPECT_TRUE(must(props.get(Prop{7})).model);
        EXPECT_EQ(must(entities.children(Entity{3})), std::vector{Entity{7}});
        must(world.file_status());
    }
    EXPECT_EQ(count_records("prop/") + count_records("model/"), 0);
    open(desc);
    EXPECT_GT(spawn({.kind = "new"}), Entity{9});
}

}  // namespace
}  // namespace talus
