#include "delve/bot.hpp"
#include "rules/release_0_1.hpp"
#include "support/testing.hpp"

namespace delve {
namespace {

constexpr double minute = 60;

std::string bytes_of(const Party& run) {
    return run.run->save() + run.run->save_player(run.hero.player) +
           talus::encode(run.hero.body()) + talus::encode(run.host->hour());
}

TEST(Delve, AScriptedPlayerWinsByTheRules) {
    Party run("", 1);
    Bot(run).play(30 * minute);
    EXPECT_EQ(run.state.fate, Fate::won) << run.hero.killer;
    EXPECT_EQ(run.state.deepest, Dungeon::floor_count);
    EXPECT_GT(run.hero.level, 3);
    EXPECT_TRUE(run.hero.offers.empty()) << "the end must not wait for a choice";
    EXPECT_GT(run.state.chests, 3);
    EXPECT_GT(run.hero.pack[iron_sword], 0);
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

TEST(Delve, ARunThatIsSavedAndReopenedCarriesOnTheSame) {
    const talus::TempFolder folder;
    const auto file = folder / "run.talus";
    const auto carry_on = [](Party& run) {
        for (int tick = 0; tick < 800; ++tick) {
            const talus::Intent intent{
                .forward = 1, .yaw = 0.4 * tick, .pitch = -25, .jump = tick % 50 == 0};
            run.tick(
                {intent, tick % 90 < 60, tick % 90 == 70 ? std::optional(wood) : std::nullopt});
        }
        return bytes_of(run);
    };
    std::string saved, unbroken;
    talus::BlockPos dug;
    {
        Party run(file, 3);
        Bot bot(run);
        while (std::ranges::count(run.state.creatures, Mood::roused, &Creature::mood) == 0 ||
               run.run->floor_of(run.hero) == 0) {
            ASSERT_LT(run.state.ticks * tick_seconds, 20 * minute);
            ASSERT_EQ(run.state.fate, Fate::undecided);
            bot.play(0.5);
        }
        dug = run.world.take_changes().at(0).min;
        must(run.host->save());
        saved = bytes_of(run);
        // What follows is never saved, as if the program were killed.
        std::filesystem::copy(folder.path(), folder / "copy", std::filesystem::copy_options::none);
        unbroken = carry_on(run);
    }
    Party reopened(folder / "copy" / "run.talus", 999);
    EXPECT_EQ(bytes_of(reopened), saved);
    EXPECT_EQ(must(reopened.world.get(dug)), talus::Block::air);
    EXPECT_EQ(carry_on(reopened), unbroken);
    EXPECT_NE(unbroken, saved);
}

TEST(Delve, NightBringsCreaturesThatAShelterKeepsOut) {
    for (const bool has_shelter : {false, true}) {
        Party run("", 1);
        const talus::BlockPos feet = block_at(run.hero.feet());
        if (has_shelter) {
            must(run.world.fill(talus::Box::spanning(feet - talus::BlockPos{1, 1, 1},
                                                     feet + talus::BlockPos{1, 2, 1}),
                                block_of(run.world, earth)));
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
        run.host->set_hour(18.6);
        while (run.state.nights == 0 && run.hero.since_hurt > 1) run.tick();
        EXPECT_LT(run.state.ticks * tick_seconds, 45) << from_camp;
    }
}

TEST(Delve, FourHeroesEachHaveTheirOwnPackAndLife) {
    const talus::TempFolder folder;
    const std::array names{"ada", "bob", "cy"};
    {
        Party run(folder / "run.talus", 1);
        for (const char* name : names) run.join(name).pack[wood] = 3;
        EXPECT_TRUE(talus::fails_with(run.host->join("fifth"), "full"));
        must(run.host->submit(2, Craft{0}));
        must(run.host->submit(3, Craft{99}));
        must(run.host->submit(run.hero.player.id, GiveUp{}));
        const talus::Vec3d camp = run.hero.feet();
        for (int tick = 0; tick < 20; ++tick) {
            run.give(run.run->heroes.at(4), {{.forward = 1}});
            run.tick({{.forward = 1}});
        }
        EXPECT_EQ(run.hero.feet().z, camp.z) << "the dead stay put";
        EXPECT_LT(run.run->heroes.at(4).feet().z, camp.z - 1);
        EXPECT_EQ(run.state.fate, Fate::undecided);
        EXPECT_EQ(
            must(talus::decode<Outlook>(must(run.host->snapshot(2)).private_state)).hero.pack[pick],
            1);
    }
    Party run(folder / "run.talus", 1);
    EXPECT_EQ(run.hero.killer, "despair");
    for (const char* name : {"cy", "bob", "ada"}) {
        const Delver& hero = run.join(name);
        EXPECT_EQ(hero.pack[wood], name == std::string("ada") ? 0 : 3);
        must(run.host->submit(hero.player.id, GiveUp{}));
    }
    run.tick();
    EXPECT_EQ(run.state.fate, Fate::died);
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
        EXPECT_EQ(run.state.creatures.size(), 10U);
        EXPECT_EQ(run.state.kills, 4);
        EXPECT_EQ(run.run->floor_of(run.hero), 1);
        EXPECT_NEAR(run.hero.feet().x, -10'828.826, 1e-3);
        EXPECT_NEAR(run.hero.player.yaw, 89.926, 1e-3);
        EXPECT_NEAR(run.hero.health, 29.9125, 1e-9);
        EXPECT_EQ(run.hero.pack, (std::array{0, 2, 0, 2, 0, 4, 2, 0, 3, 0, 1, 0, 1, 0, 0}));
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
