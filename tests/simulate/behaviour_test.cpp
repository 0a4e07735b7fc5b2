#include <talus/block_catalog.hpp>
#include <talus/generator.hpp>

#include "core/error.hpp"
#include "support/editing.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class Behaviour : public TickingTest {
protected:
    Behaviour() { add_machine(); }

    void add_machine() {
        machine =
            must(world.add_block({.name = "machine", .properties = {BlockProperty::flag("on")}}));
    }
    BlockHandler note(const char* what) {
        return [this, what](const BlockEvent& event) {
            const auto [x, y, z] = event.position;
            log.push_back(
                fmt::format("{} {} {} {}{}", what, x, y, z, event.lost_data.value_or("")));
            return Status();
        };
    }
    std::vector<std::string> heard() { return std::exchange(log, {}); }
    using Log = std::vector<std::string>;

    /// Counts its ticks in its data, every five.
    void make_it_count() {
        const auto wait = [](const BlockEvent& e) { return schedule_tick(e.world, e.position, 5); };
        const auto count = [wait](const BlockEvent& e) {
            const int ticks = std::stoi(must(block_data(e.world, e.position)).value_or("0"));
            must(set_block_data(e.world, e.position, std::to_string(ticks + 1)));
            return wait(e);
        };
        must(set_behaviour(world, machine, {.on_placed = wait, .on_tick = count}));
    }

    Block machine{};
    Log log;
};

TEST_F(Behaviour, DataStaysThroughStatesAndGoesWithItsBlock) {
    for (const char* replacing : {"set 0 1 0 stone", "fill -40 1 -40 40 9 40 stone"}) {
        set({0, 1, 0}, "machine");
        EXPECT_EQ(say(R"(DATA 0 1 0  {"Name": "Ünï # x", "a": [1, 2]})"), "ok");
        set({0, 1, 0}, "machine[on=true]");
        EXPECT_EQ(say("data 0 1 0"), R"({"Name":"Ünï # x","a":[1,2]})");
        say(replacing);
        set({0, 1, 0}, "machine");
        EXPECT_EQ(say("data 0 1 0"), "none");
    }
    must(set_block_data(world, {0, 1, 0}, "two\nlines"));
    EXPECT_EQ(say("data 0 1 0"), R"("two\nlines")");
    EXPECT_TRUE(fails_with(run_command(world, "data 0 1 0 {oops"), "not JSON"));
    EXPECT_TRUE(fails_with(
        run_command(world, "data 0 1 0 " + std::string(5000, '[') + std::string(5000, ']')),
        "nest"));
    EXPECT_TRUE(fails_with(run_command(world, "data 0 99 0 1"), "no block"));
    EXPECT_EQ(set_block_data(world, {0, 1, 0}, std::string((1 << 20) + 1, 'x')).error().code,
              ErrorCode::too_large);
}

TEST_F(Behaviour, DataIsPastedTurnedAndReplacesWhatWasThere) {
    fill({0, 1, 0}, {2, 1, 0}, "machine");
    fill({9, 1, 0}, {9, 1, 2}, "machine");
    say("data 2 1 0 2");
    say("data 9 1 0 9");
    must(world.paste(must(world.copy({{0, 1, 0}, {3, 2, 1}})), {9, 1, 0}, 1));
    EXPECT_EQ(data({9, 1, 2}), "2");
    EXPECT_FALSE(data({9, 1, 0}));
    must(world.undo());
    EXPECT_EQ(data({9, 1, 0}), "9");
    EXPECT_FALSE(data({9, 1, 2}));
}

TEST_F(Behaviour, AGameIsToldOfPlacingBreakingUseAndNeighbours) {
    must(set_behaviour(world, machine,
                       {note("placed"), note("broken"), note("used"), note("beside")}));
    fill({0, 1, 0}, {1, 1, 0}, "machine");
    EXPECT_EQ(heard(), (Log{"placed 0 1 0", "placed 1 1 0"}));
    tick(2);
    heard();
    set({0, 1, 0}, "machine[on=true]");
    tick(2);
    EXPECT_EQ(heard(), Log{"beside 1 1 0"});
    EXPECT_TRUE(must(use_block(world, {0, 1, 0})));
    EXPECT_FALSE(must(use_block(world, {0, 0, 0})));
    say("data 0 1 0 5");
    set({0, 1, 0}, "air");
    EXPECT_EQ(heard(), (Log{"used 0 1 0", "broken 0 1 05"}));
    must(world.undo());
    EXPECT_EQ(heard(), Log{});

    must(set_behaviour(world, block("grass"), {.on_broken = note("mown")}));
    set({9000, 0, 0}, "air");
    EXPECT_EQ(heard(), Log{"mown 9000 0 0"});
}

TEST_F(Behaviour, BreakingAndPuttingBackIsToldButFallingIsNot) {
    const Block crate = must(world.add_block({.name = "crate", .falls = true}));
    must(set_behaviour(world, crate, {note("placed"), note("broken")}));
    set({0, 4, 0}, "crate");
    say("data 0 4 0 5");
    tick(5);
    EXPECT_EQ(heard(), Log{"placed 0 4 0"});
    EXPECT_EQ(data({0, 1, 0}), "5");
    must(Editor(world).transact([&] {
        set({0, 1, 0}, "air");
        return world.set({0, 1, 0}, crate);
    }));
    EXPECT_EQ(heard(), (Log{"broken 0 1 05", "placed 0 1 0"}));
}

TEST_F(Behaviour, TicksForgetAPlaceThatWasLeftAndThenDroppedFromMemory) {
    const TempFolder folder;
    world = must(World::open({.file = folder / "w.talus", .preset = "flat", .workers = 0}));
    must(set_behaviour(world, block("bricks"),
                       {.on_random_tick = note(""), .random_tick_seconds = 1}));
    load();
    fill({0, 1, 0}, {9, 1, 9}, "bricks");
    tick(5);
    ASSERT_FALSE(heard().empty());
    around.reset();
    must(world.save());
    WorldState::of(world)->edits.evict(0, UINT64_MAX - 1, [](NodeKey) { return false; });
    tick(5);
    EXPECT_EQ(heard(), Log{});
}

TEST_F(Behaviour, AHandlerIsPartOfItsEditAndCanRefuseIt) {
    must(set_behaviour(world, machine, {.on_placed = [&](const BlockEvent& e) -> Status {
                           must(e.world.set(e.position + BlockPos{0, 1, 0}, block("lamp")));
                           if (e.editor == 13) return fail("not here");
                           return {};
                       }}));
    World moved = std::move(world);
    world = std::move(moved);
    set({0, 1, 0}, "machine");
    EXPECT_EQ(at({0, 2, 0}), "lamp");
    must(world.undo());
    const Status refused =
        Editor(world, 13).transact([&] { return world.set({0, 1, 0}, machine); });
    EXPECT_TRUE(fails_with(refused, "machine at 0, 1, 0: not here"));
    EXPECT_EQ(say("count 0 1 0 0 2 0 air"), "2");

    must(set_behaviour(world, machine, {.on_placed = [](const BlockEvent& e) {
                           return e.world.set(e.position + BlockPos{1, 0, 0}, e.block);
                       }}));
    EXPECT_EQ(world.set({0, 1, 0}, machine).error().code, ErrorCode::too_large);
    EXPECT_EQ(at({0, 1, 0}), "air");
}

TEST_F(Behaviour, ScheduledTicksAreSavedWaitForTheirLandAndFollowUndo) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "w.talus", .preset = "flat", .workers = 0};
    const auto open = [&] {
        reopen(world, desc);
        add_machine();
        make_it_count();
        load();
    };
    open();
    set({0, 1, 0}, "machine");
    set({5000, 1, 0}, "machine");
    tick(12);
    EXPECT_EQ(data({0, 1, 0}), "2");
    open();
    tick(2);
    EXPECT_EQ(data({0, 1, 0}), "2");
    tick(1);
    EXPECT_EQ(data({0, 1, 0}), "3");
    EXPECT_FALSE(data({5000, 1, 0}));
    say("tick 1");
    EXPECT_EQ(data({5000, 1, 0}), "1");

    set({0, 1, 0}, "air");
    tick(10);
    must(world.undo());
    tick(6);
    EXPECT_EQ(data({0, 1, 0}), "5");
}

TEST_F(Behaviour, AFailingTickLosesOnlyItsOwnWrites) {
    must(set_behaviour(world, machine, {.on_tick = [](const BlockEvent& e) {
                           must(set_block_data(e.world, e.position, "ran"));
                           if (e.position.x == 0) throw std::runtime_error("jammed");
                           return Status();
                       }}));
    fill({0, 1, 0}, {1, 1, 0}, "machine");
    for (const int x : {0, 1}) must(schedule_tick(world, {x, 1, 0}, 1));
    EXPECT_TRUE(fails_with(world.tick(), "machine at 0, 1, 0: jammed"));
    EXPECT_FALSE(data({0, 1, 0}));
    EXPECT_EQ(data({1, 1, 0}), "ran");
    must(world.tick());
}

TEST_F(Behaviour, EachRegionHasABudgetOfItsOwn) {
    int here = 0;
    int there = 0;
    must(set_behaviour(
        world, machine,
        {.on_placed = [](const BlockEvent& e) { return schedule_tick(e.world, e.position, 1); },
         .on_tick =
             [&](const BlockEvent& e) {
                 ++(e.position.x < 0 ? there : here);
                 return Status();
             }}));
    fill({0, 1, 0}, {31, 2, 31}, "machine");
    set({-5, 1, 0}, "machine");
    fill({0, 9, 0}, {31, 20, 31}, "sand");
    set({-20, 9, -20}, "sand");
    tick(1);
    EXPECT_EQ(here, 1024);
    EXPECT_EQ(there, 1);
    tick(2);
    EXPECT_EQ(here, 2048);
    EXPECT_EQ(at({-20, 6, -20}), "sand");
}

TEST_F(Behaviour, RandomTicksTouchOnlyEditedBlocksAtTheirRateAndAlwaysTheSame) {
    const auto run = [&](int workers) {
        world = must(World::open({.preset = "flat", .workers = workers}));
        must(set_behaviour(world, block("grass"),
                           {.on_random_tick = note(""), .random_tick_seconds = 4}));
        fill({-5, 3, -5}, {4, 3, 4}, "grass");
        load();
        tick(400);
        return heard();
    };
    const Log first = run(0);
    EXPECT_NEAR(static_cast<double>(first.size()), 100 * 20 / 4.0, 80);
    for (const std::string& line : first) EXPECT_NE(line.find(" 3 "), std::string::npos) << line;
    EXPECT_EQ(run(2), first);
}

struct Treasure final : Generator {
    Block box{};
    [[nodiscard]] std::string name() const override { return "treasure"; }
    [[nodiscard]] bool gives_data() const override { return true; }
    Status prepare(World& world) override {
        box = must(world.add_block(
            {.name = "box", .properties = {BlockProperty::flag("open")}, .toggles = "open"}));
        return {};
    }
    void generate(Chunk& chunk) const override {
        for (const int x : {0, 1, 2}) {
            chunk.set({x, -90, 0}, box);
            chunk.set_data({x, -90, 0}, std::to_string(x));
        }
    }
};

TEST_F(Behaviour, GeneratedBlocksCarryDataThatIsTakenOnlyOnce) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "w.talus",
                         .preset = "flat",
                         .generator = std::make_shared<Treasure>(),
                         .workers = 0};
    world = must(World::open(desc));
    EXPECT_EQ(data({1, -90, 0}), "1");
    must(world.paste(must(world.copy({{0, -90, 0}, {3, -89, 1}})), {0, 50, 0}));
    say("use 0 -90 0");
    set({1, -90, 0}, "air");
    must(world.undo());
    EXPECT_EQ(data({1, -90, 0}), "1");
    set({1, -90, 0}, "air");
    set({1, -90, 0}, "box");
    reopen(world, desc);
    EXPECT_EQ(at({0, -90, 0}), "box[open=true]");
    EXPECT_EQ(data({0, -90, 0}), "0");
    EXPECT_FALSE(data({1, -90, 0}));
    EXPECT_EQ(data({2, -90, 0}), "2");
    EXPECT_EQ(data({2, 50, 0}), "2");
}

}  // namespace
}  // namespace talus
