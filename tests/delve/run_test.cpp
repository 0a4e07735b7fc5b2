#include "delve/bot.hpp"
#include "rules/release_0_1.hpp"
#include "support/testing.hpp"

namespace delve {
namespace {

constexpr double minute = 60;

std::string bytes_of(const Party& run) {
    std::string bytes = run.run->save() + run.run->save_player(run.hero.player) +
                        talus::encode(run.hero.body()) + talus::encode(run.host->hour()) +
                        talus::encode(run.run->pack_of(run.hero));
    const talus::Vec3d around{20, 20, 20};
    for (const talus::Entity id :
         must(run.run->entities().within({run.hero.feet() - around, run.hero.feet() + around}))) {
        const talus::EntityDesc desc = must(run.run->entities().get(id));
        bytes += desc.kind + desc.data + talus::encode(desc.transform.position);
    }
    return bytes;
}

TEST(Delve, AScriptedPlayerWinsByTheRules) {
    Party run("", 1);
    Bot(run).play(30 * minute);
    EXPECT_EQ(run.state.fate, Fate::won) << run.hero.killer;
    EXPECT_EQ(run.state.deepest, Dungeon::floor_count);
    EXPECT_GT(run.hero.level, 3);
    EXPECT_TRUE(run.hero.offers.empty()) << "the end must not wait for a choice";
    EXPECT_GT(run.state.chests, 3);
    EXPECT_GT(run.count("iron_sword"), 0);
}

TEST(Delve, KeepsToItsMemoryBudget) {
    const auto bytes_within = [](std::size_t budget) {
        Party run("", 1, budget);
        talus::Camera camera = run.hero.eye();
        camera.distance = 256;
        camera.detail = 128;
        must(run.world.settle(camera));
        return run.world.stats().mesh_bytes;
    };
    constexpr std::size_t budget = std::size_t{3} << 20;
    EXPECT_LE(bytes_within(budget), budget);
    EXPECT_GT(bytes_within(20 * budget), budget);
}

TEST(Delve, OneWhoGoesDownWithNothingDies) {
    Party run("", 2);
    Bot bot(run);
    bot.is_reckless = true;
    bot.play(30 * minute);
    EXPECT_EQ(run.state.fate, Fate::died);
    EXPECT_GT(run.state.deepest, 0);
    EXPECT_NE(run.hero.killer, "");
}

TEST(Delve, TheGuardianAndEveryChestCanBeReachedOnFoot) {
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        SCOPED_TRACE(seed);
        Party run("", seed * 7919);
        const Dungeon& dungeon = run.run->land->dungeon();
        talus::Character walker = run.hero.body();
        const auto can_reach = [&](talus::BlockPos goal, double within) {
            // A long way is found a stretch at a time, as it is walked.
            for (int work = 3'000; work <= 1'000'000;) {
                const talus::Route route = must(
                    find_route(run.world, walker, feet_in(goal), {.within = within, .work = work}));
                if (!route.steps.empty()) walker.position = route.steps.front();
                if (route.arrives) return true;
                work = route.steps.empty() ? 4 * work : 3'000;
            }
            return false;
        };
        EXPECT_GT(length(feet_in(dungeon.gate) - walker.position), 700);
        ASSERT_TRUE(can_reach(dungeon.gate, 0));
        for (int floor = 1; floor <= Dungeon::floor_count; ++floor) {
            for (const Room& room : dungeon.floors[floor - 1].rooms) {
                ASSERT_TRUE(can_reach(room.has_chest ? room.chest() : room.middle, 1.5));
                EXPECT_EQ(dungeon.floor_at(walker.position), floor);
            }
        }
        EXPECT_LT(length(feet_in(dungeon.throne()) - walker.position), 2);
    }
}

TEST(Delve, ARunIsSavedWholeInTheMiddleOfAFight) {
    const talus::TempFolder folder;
    std::string saved;
    const talus::BlockPos dug = [&] {
        Party run(folder / "run.talus", 3);
        must(run.run->items->give(run.hero.player, {"club"}));
        const talus::BlockPos under = block_at(run.hero.feet()) - talus::BlockPos{0, 1, 0};
        while (run.count("earth") == 0) run.tick({.intent = {.pitch = -90}, .strikes = true});
        must(run.host->teleport(run.hero.player,
                                feet_in(run.run->land->camp()) + talus::Vec3d{2, 1, 0}));
        run.host->set_hour(19);
        while (run.hero.since_hurt > 1 && run.state.nights == 0) run.tick();
        EXPECT_GT(std::ranges::count(run.creatures(), 0, &Creature::floor), 0);
        must(run.host->save());
        saved = bytes_of(run);
        // What follows is never saved, as if the program were killed.
        std::filesystem::copy(folder.path(), folder / "copy", std::filesystem::copy_options::none);
        return under;
    }();
    Party run(folder / "copy" / "run.talus", 999);
    EXPECT_EQ(bytes_of(run), saved);
    EXPECT_EQ(must(run.world.get(dug)), talus::Block::air);
    const double health = run.hero.health;
    for (int tick = 0; tick < 5 * tick_rate; ++tick) run.tick();
    EXPECT_LT(run.hero.health, health) << "the fight goes on";
}

TEST(Delve, NightBringsCreaturesThatAShelterKeepsOut) {
    for (const bool has_shelter : {false, true}) {
        Party run("", 1);
        const talus::BlockPos feet = block_at(run.hero.feet());
        if (has_shelter) {
            must(run.world.fill(talus::Box::spanning(feet - talus::BlockPos{1, 1, 1},
                                                     feet + talus::BlockPos{1, 2, 1}),
                                must(run.world.block("dirt"))));
            must(run.world.fill(talus::Box::spanning(feet, feet + talus::BlockPos{0, 1, 0}),
                                talus::Block::air));
        }
        run.host->set_hour(19);
        while (run.state.nights == 0 && run.state.fate == Fate::undecided) run.tick();
        EXPECT_EQ(run.state.fate, has_shelter ? Fate::undecided : Fate::died);
        EXPECT_EQ(run.hero.health == run.hero.full_health(), has_shelter);
    }
}

TEST(Delve, TheNightFindsAHeroWhoStandsAmongPines) {
    for (const double from_camp : {0, 300, 400}) {
        Party run("", 819'742);
        const talus::Vec3d way =
            normalised(feet_in(run.run->land->dungeon().gate) - run.hero.feet());
        talus::BlockPos place = block_at(run.hero.feet() + way * from_camp);
        place.y = run.world.ground(place.x, place.z) + 1;
        must(run.host->teleport(run.hero.player, feet_in(place)));
        run.load();
        run.host->set_hour(18.6);
        while (run.state.nights == 0 && run.hero.since_hurt > 1) run.tick();
        EXPECT_LT(run.state.ticks * tick_seconds, 45) << from_camp;
    }
}

TEST(Delve, ARunOfRelease01ResumesWhole) {
    const talus::TempFolder folder;
    std::filesystem::copy_file(TALUS_FIXTURES "/format-1-delve.talus", folder / "run.talus");
    // The second time, it is read from the records that the first has written.
    for (int time = 0; time < 2; ++time) {
        Party run(folder / "run.talus", 999);
        EXPECT_EQ(run.world.seed(), 3U);
        EXPECT_EQ(must(run.world.get({-11'546, 38, -3'168})), talus::Block::air);
        EXPECT_NEAR(run.host->hour(), 14.42, 1e-9);
        EXPECT_EQ(run.state.ticks, 6'420);
        const std::vector<talus::Entity> creatures =
            must(run.run->entities().within({{-1e5, -1e3, -1e5}, {1e5, 1e3, 1e5}}));
        EXPECT_EQ(creatures.size(), 10U);
        for (const talus::Entity id : creatures) EXPECT_TRUE(as_creature(run.run->entities(), id));
        EXPECT_EQ(run.state.kills, 4);
        EXPECT_EQ(run.run->floor_of(run.hero), 1);
        EXPECT_NEAR(run.hero.feet().x, -10'828.826, 1e-3);
        EXPECT_NEAR(run.hero.player.yaw, 89.926, 1e-3);
        EXPECT_NEAR(run.hero.health, 29.9125, 1e-9);
        std::vector<int> counts;
        counts.reserve(item_table.size());
        for (const Item& item : item_table) counts.push_back(run.count(item.name));
        EXPECT_EQ(counts, (std::vector{0, 2, 0, 2, 0, 4, 2, 0, 3, 0, 1, 0, 1, 0, 0}));
        EXPECT_EQ(run.run->pack_of(run.hero).held().item, "stone_sword");
        EXPECT_EQ(run.hero.perks[vigour], 1);
        EXPECT_EQ(run.hero.lesson, 7);
        if (time == 0) continue;
        EXPECT_EQ(run.join("friend").level, 1) << "the old hero is the local player's";
        run.host->leave(2);
        Bot(run).play(20);
        EXPECT_GT(run.state.kills, 4);
    }
}

TEST(Delve, AStateThatMakesNoSenseIsRefused) {
    EXPECT_TRUE(talus::fails_with(read_run_of_0_1("{\"hero\":"), "parse"));
    EXPECT_TRUE(talus::fails_with(read_run_of_0_1(R"({"creatures":[{"kind":77}]})"), "lacks"));
    EXPECT_EQ(must(read_run_of_0_1(R"({"kills":4})")).state.kills, 4);
}

/// Shows how the balance stands: run it with --gtest_also_run_disabled_tests.
TEST(Delve, DISABLED_MostRunsOfTheScriptedPlayerAreWon) {
    int wins = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Party run("", seed);
        Bot(run).play(25 * minute);
        const State& state = run.state;
        wins += int{state.fate == Fate::won};
        std::cout << "seed " << seed << ": " << state.ticks * tick_seconds / minute
                  << " min, floor " << state.deepest << ", level " << run.hero.level << ", health "
                  << run.hero.health << ", food " << run.hero.food << ", slain " << state.kills
                  << ", chests " << state.chests << ", at "
                  << talus::block_at(run.hero.feet()) - run.run->land->dungeon().gate << " "
                  << (state.fate == Fate::won ? "won" : run.hero.killer) << '\n';
    }
    EXPECT_GT(wins, 6);
}

}  // namespace
}  // namespace delve
