#include "delve/bot.hpp"
#include "support/testing.hpp"

namespace delve {
namespace {

constexpr double minute = 60;

TEST(Delve, AScriptedPlayerWinsByTheRules) {
    delve::Run run("", 1);
    Bot(run).play(30 * minute);
    EXPECT_EQ(run.state.fate, Fate::won) << run.state.killer;
    EXPECT_EQ(run.state.deepest, Dungeon::floor_count);
    EXPECT_GT(run.state.hero.level, 3);
    EXPECT_TRUE(run.state.hero.offers.empty()) << "the end must not wait for a choice";
    EXPECT_GT(run.state.chests, 3);
    EXPECT_GT(run.state.hero.pack[iron_sword], 0);
}

TEST(Delve, KeepsToItsMemoryBudget) {
    const auto bytes_within = [](std::size_t budget) {
        delve::Run run("", 1, budget);
        talus::Camera camera = run.state.hero.eye();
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
    delve::Run run("", 2);
    Bot bot(run);
    bot.is_reckless = true;
    bot.play(30 * minute);
    EXPECT_EQ(run.state.fate, Fate::died);
    EXPECT_GT(run.state.deepest, 0);
    EXPECT_NE(run.state.killer, "");
}

TEST(Delve, TheGuardianAndEveryChestCanBeReachedOnFoot) {
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        SCOPED_TRACE(seed);
        const delve::Run run("", seed * 7919);
        const Dungeon& dungeon = run.land->dungeon();
        talus::Character walker = run.state.hero.body;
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
    const auto carry_on = [](delve::Run& run) {
        for (int tick = 0; tick < 800; ++tick) {
            const talus::Intent intent{
                .forward = 1, .yaw = 0.4 * tick, .pitch = -25, .jump = tick % 50 == 0};
            run.tick(
                {intent, tick % 90 < 60, tick % 90 == 70 ? std::optional(wood) : std::nullopt});
        }
        return to_text(run.state);
    };
    std::string saved, unbroken;
    talus::BlockPos dug;
    {
        delve::Run run(file, 3);
        Bot bot(run);
        while (std::ranges::count(run.state.creatures, Mood::roused, &Creature::mood) == 0 ||
               run.floor() == 0) {
            ASSERT_LT(run.state.ticks * tick_seconds, 20 * minute);
            ASSERT_EQ(run.state.fate, Fate::undecided);
            bot.play(0.5);
        }
        dug = run.world.take_changes().at(0).min;
        must(run.save());
        saved = to_text(run.state);
        // What follows is never saved, as if the program were killed.
        std::filesystem::copy(folder.path(), folder / "copy", std::filesystem::copy_options::none);
        unbroken = carry_on(run);
    }
    delve::Run reopened(folder / "copy" / "run.talus", 999);
    EXPECT_EQ(to_text(reopened.state), saved);
    EXPECT_EQ(must(reopened.world.get(dug)), talus::Block::air);
    EXPECT_EQ(carry_on(reopened), unbroken);
    EXPECT_NE(unbroken, saved);
}

TEST(Delve, NightBringsCreaturesThatAShelterKeepsOut) {
    for (const bool has_shelter : {false, true}) {
        delve::Run run("", 1);
        const talus::BlockPos feet = block_at(run.state.hero.body.position);
        if (has_shelter) {
            must(run.world.fill(talus::Box::spanning(feet - talus::BlockPos{1, 1, 1},
                                                     feet + talus::BlockPos{1, 2, 1}),
                                run.block_of(earth)));
            must(run.world.fill(talus::Box::spanning(feet, feet + talus::BlockPos{0, 1, 0}),
                                talus::Block::air));
        }
        run.state.hour = 19;
        while (run.state.nights == 0 && run.state.fate == Fate::undecided) run.tick({});
        EXPECT_EQ(run.state.fate, has_shelter ? Fate::undecided : Fate::died);
        EXPECT_EQ(run.state.hero.health == run.state.hero.full_health(), has_shelter);
    }
}

TEST(Delve, AStateThatMakesNoSenseIsRefused) {
    EXPECT_TRUE(talus::fails_with(from_text("{\"hero\":"), "cannot be read"));
    EXPECT_TRUE(talus::fails_with(from_text(R"({"creatures":[{"kind":77}]})"), "lacks"));
    EXPECT_EQ(must(from_text(R"({"kills":4})")).kills, 4);
}

/// Shows how the balance stands: run it with --gtest_also_run_disabled_tests.
TEST(Delve, DISABLED_MostRunsOfTheScriptedPlayerAreWon) {
    int wins = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        delve::Run run("", seed);
        Bot(run).play(25 * minute);
        const State& state = run.state;
        wins += int{state.fate == Fate::won};
        std::cout << "seed " << seed << ": " << state.ticks * tick_seconds / minute
                  << " min, floor " << state.deepest << ", level " << state.hero.level
                  << ", health " << state.hero.health << ", food " << state.hero.food << ", slain "
                  << state.kills << ", chests " << state.chests << ", at "
                  << talus::block_at(state.hero.body.position) - run.land->dungeon().gate << " "
                  << (state.fate == Fate::won ? "won" : state.killer) << '\n';
    }
    EXPECT_GT(wins, 6);
}

}  // namespace
}  // namespace delve
