// What a client sees of its server's blocks.
#include <gmock/gmock.h>

#include <atomic>
#include <talus/changes.hpp>
#include <talus/edits.hpp>
#include <talus/interest.hpp>
#include <thread>

#include "support/replicating.hpp"

namespace talus {
namespace {

using Replicas = ReplicationTest;

constexpr Camera far_sight{.position = {0, 10, 0}, .distance = 8'192, .detail = 16};

/// Of the cell that is drawn at a block's place. Empty if nothing is drawn there.
std::string drawn_at(World& world, BlockPos position) {
    const WorldState& state = *WorldState::of(world);
    const Node* node = state.streamer.tree().shown_at(position.x, position.z);
    if (node == nullptr) return {};
    const BlockPos cell = position >> node->key.lod;
    return state.blocks
        .type(node->column().cells->get({cell.x & section_mask, cell.y, cell.z & section_mask}))
        .name;
}

TEST_F(Replicas, UneditedLandCostsAlmostNothing) {
    serve({.workers = 0});
    Guest& bot = invite();
    bot.access = {};
    bot.replica.watch({});
    admit(bot);
    settle();
    EXPECT_TRUE(bot.replica.is_caught_up());
    EXPECT_LT(bot.up.bytes + bot.down.bytes, 1'500U);
    World copy = must(bot.replica.open());
    for (const BlockPos at : {BlockPos{3, server.ground(3, 9), 9}, BlockPos{9'000, -40, -700}})
        EXPECT_EQ(copy.name(must(copy.get(at))), server.name(must(server.get(at))));
}

TEST_F(Replicas, SeeEditsAndDataNearby) {
    set({1, 1, 1}, "bricks");
    must(set_block_data(server, {1, 1, 1}, "gold"));
    Guest& ada = join();
    EXPECT_EQ(ada.at({1, 1, 1}), "bricks");
    EXPECT_EQ(must(block_data(*ada.world, {1, 1, 1})), "gold");

    ChangeReader reader(*ada.world);
    const std::size_t before = ada.down.bytes;
    set({1, 1, 1}, "#c03020");
    step();
    must(ada.world->update());
    EXPECT_EQ(ada.at({1, 1, 1}), "#c03020");
    EXPECT_LT(ada.down.bytes - before, 64U);
    const ChangeSet change = *must(reader.next());
    EXPECT_EQ(must(change.blocks()).size(), 1U);
    EXPECT_EQ(change.data(), (std::vector<DataChange>{{{1, 1, 1}, "gold", std::nullopt}}));

    must(server.undo());
    settle();
    EXPECT_EQ(ada.at({1, 1, 1}), "bricks");
}

TEST_F(Replicas, RefuseEditsAndSaves) {
    Guest& ada = join();
    World& world = *ada.world;
    EXPECT_EQ(world.set({0, 0, 0}, Block::air).error().code, ErrorCode::read_only);
    EXPECT_EQ(world.set_data("key", "value").error().code, ErrorCode::read_only);
    EXPECT_EQ(Entities(world).spawn({.kind = "sheep"}).error().code, ErrorCode::read_only);
    EXPECT_FALSE(world.save_as(TempFolder() / "copy.talus"));
    EXPECT_TRUE(Entities(world).spawn({.kind = "spark", .scope = Scope::local}));
    EXPECT_TRUE(fails_with(Publisher::create(world), "replica"));
    EXPECT_TRUE(fails_with(ada.replica.open(), "only one world"));
}

TEST_F(Replicas, KeepTheServersClock) {
    Guest& ada = join();
    for (int tick = 0; tick < 40; ++tick) must(server.tick());
    must(ada.world->tick());
    settle();
    EXPECT_EQ(ticks_passed(*ada.world), 40);
}

TEST_F(Replicas, ATowerRisesOnUneditedLandFarFromAWatcher) {
    Guest& ada = invite();
    ada.cameras = {{.position = {0, 2, 0}, .distance = 8'192, .detail = 32}};
    join(ada);
    settle();
    fill({-100, 1, -4'200}, {100, 600, -4'000}, "red_wool");
    fill({20, 1, -300}, {30, 50, -290}, "bricks");
    settle();
    EXPECT_EQ(drawn_at(*ada.world, {10, 300, -4'100}), "red_wool");
    EXPECT_EQ(drawn_at(*ada.world, {25, 20, -295}), "bricks");
    const Node& tower = *WorldState::of(*ada.world)->streamer.tree().shown_at(10, -4'100);
    EXPECT_GT(tower.bounds.max.y, 500) << "it has not been meshed";
}

TEST_F(Replicas, DistantLandStaysFreshThroughTwentyRejoins) {
    Guest& ada = invite();
    ada.cameras = {far_sight};
    join(ada);
    for (int round = 0; round < 20; ++round) {
        const char* name = round % 2 == 0 ? "bricks" : "planks";
        const bool is_away = round % 3 != 0;
        if (is_away) ada.disconnect();
        // It fills one cell at the LOD that is drawn there.
        fill({4'096, 0, 0}, {4'351, 255, 255}, name);
        set({round * 40, 1, 5}, "glass");
        if (is_away) ada.connect(*publisher);
        settle();
        ASSERT_TRUE(holds_the_same(*ada.world, server)) << round;
        ASSERT_EQ(drawn_at(*ada.world, {4'200, 100, 100}), name);
        ada.connect(*publisher);
    }
}

TEST_F(Replicas, ShowNoHoleAndNothingUnbuiltWhileEditsArriveLate) {
    const std::vector<BlockPos> towers{{0, 1, 0}, {128, 1, -128}, {-256, 1, 128}, {384, 1, 0}};
    for (const BlockPos foot : towers) fill(foot, foot + BlockPos{63, 63, 63}, "bricks");
    Guest& ada = invite();
    ada.cameras = {{.distance = 1'024, .detail = 16}};
    ada.delay = 5;
    ada.bytes_in_a_step = 512;
    ada.go_to({-300, 90, 0});
    join(ada);
    const Quadtree& tree = WorldState::of(*ada.world)->streamer.tree();
    for (int frame = 0; frame < 120; ++frame) {
        ada.go_to({-300 + 5.0 * frame, 90, 0});
        if (frame == 70) ada.connect(*publisher);
        step();
        must(ada.world->update(ada.cameras));
        for (int x = -400; x <= 400; x += 32) ASSERT_NE(tree.shown_at(x, 0), nullptr) << frame;
        for (const BlockPos foot : towers)
            ASSERT_EQ(drawn_at(*ada.world, foot + BlockPos{20, 20, 20}), "bricks") << frame;
    }
    settle();
    EXPECT_TRUE(holds_the_same(*ada.world, server));
}

TEST_F(Replicas, ADistantReadFailsRatherThanGiveUneditedLand) {
    const BlockPos vault{2'000, -5, 0};
    set(vault, "bricks");
    Guest& ada = join();
    const auto refused = patiently([&] { return ada.world->get(vault); });
    EXPECT_TRUE(fails_with(refused, "withholds"));
    EXPECT_EQ(refused.error().code, ErrorCode::not_found);
    EXPECT_FALSE(patiently([&] { return read_box(*ada.world, grown(box_of(vault), 2)); }));
    // That nothing is edited in a place is no secret.
    EXPECT_TRUE(patiently([&] { return ada.world->get({-9'000, -5, 0}); }));

    const Interest there = must(Interest::create(*ada.world, {2'000, -5, 0}, 16));
    EXPECT_TRUE(fails_with(patiently([&] { return ada.world->settle(); }), "withholds"));
    EXPECT_FALSE(there.is_loaded());
    EXPECT_EQ(ada.world->peek(vault), std::nullopt);
}

TEST_F(Replicas, AnOperatorReadsAnywhere) {
    const BlockPos vault{2'000'000, -5, 0};
    set(vault, "bricks");
    must(set_block_data(server, vault, "gold"));
    Guest& op = invite();
    op.access.sees_everywhere = true;
    join(op);
    EXPECT_EQ(op.world->name(must(patiently([&] { return op.world->get(vault); }))), "bricks");
    EXPECT_EQ(must(patiently([&] { return block_data(*op.world, vault); })), "gold");
    must(set_block_data(server, vault, "lead"));
    settle();
    EXPECT_EQ(must(block_data(*op.world, vault)), "lead");

    op.subscriber->set_access({});
    settle();
    EXPECT_TRUE(fails_with(patiently([&] { return op.world->get(vault); }), "withholds"));
}

TEST_F(Replicas, WhatIsLeftBehindIsWithheldUntilThePlayerReturns) {
    set({0, 1, 0}, "bricks");
    must(set_block_data(server, {0, 1, 0}, "gold"));
    Guest& ada = invite();
    join(ada);
    const Interest home = must(Interest::create(*ada.world, {0, 0, 0}, 8));
    settle();
    const auto travel = [&](double x) {
        ada.place.x = x;
        for (int steps = 0; steps < 4; ++steps) {
            step();
            must(ada.world->update());
        }
    };
    travel(140);
    EXPECT_EQ(ada.at({0, 1, 0}), "bricks");
    EXPECT_TRUE(fails_with(block_data(*ada.world, {0, 1, 0}), "withholds the data"));
    travel(3'000);
    set({0, 1, 0}, "glass");
    travel(3'000);
    EXPECT_EQ(ada.world->peek({0, 1, 0}), std::nullopt);
    EXPECT_TRUE(fails_with(ada.world->get({0, 1, 0}), "withholds"));
    travel(0);
    EXPECT_EQ(ada.world->peek({0, 1, 0}), must(ada.world->block("glass")));
    EXPECT_TRUE(home.is_loaded());
}

TEST_F(Replicas, ACameraFarFromThePlayerGetsTheDetailThatIsAllowed) {
    Guest& ada = invite();
    ada.cameras = {{.position = {3'000, 10, 0}, .distance = 64, .detail = 32}};
    join(ada);
    const Quadtree& tree = WorldState::of(*ada.world)->streamer.tree();
    EXPECT_EQ(tree.shown_at(3'000, 0)->key.lod, 0);

    fill({2'944, 1, 0}, {3'071, 127, 127}, "bricks");
    settle();
    EXPECT_GE(tree.shown_at(3'000, 0)->key.lod, 5);
    EXPECT_EQ(drawn_at(*ada.world, {3'000, 10, 0}), "bricks");
    EXPECT_TRUE(holds_the_same(*ada.world, server));

    ada.place = ada.cameras[0].position;
    settle();
    EXPECT_EQ(tree.shown_at(3'000, 0)->key.lod, 0);
    EXPECT_TRUE(holds_the_same(*ada.world, server));
}

TEST_F(Replicas, ASlowLinkIsKeptBusyNearestFirstAndQueuesNothingStale) {
    Random random(1);
    const std::array kinds{block("bricks"), block("planks"), block("glass")};
    for (const int x : {0, 96}) {
        const Box box{{x, 0, 0}, {x + 32, 16, 32}};
        std::vector<Block> noise(static_cast<std::size_t>(volume(box)));
        for (Block& cell : noise) cell = kinds[random.between(0, 2)];
        must(write_box(server, box, noise));
    }
    Guest& ada = invite();
    ada.access = {.detail = 128, .radius = 16};
    ada.bytes_in_a_step = 600;
    ada.replica.watch({.distance = 256, .detail = 128});
    admit(ada);
    ada.world = must(ada.replica.open());
    EXPECT_TRUE(ada.world->get({0, 0, 0}));
    EXPECT_FALSE(ada.world->get({96, 0, 0}));
    for (int steps = 0; steps < 5; ++steps) {
        const std::size_t before = ada.down.bytes;
        step();
        EXPECT_THAT(ada.down.bytes - before, testing::AllOf(testing::Gt(550U), testing::Le(600U)));
    }
    settle();

    ada.bytes_in_a_step = 0;
    for (int round = 0; round < 3'000; ++round) {
        must(server.set({5, 20, 5}, kinds[round % 3]));
        if (round % 10 == 0) step();
    }
    ada.bytes_in_a_step = 600;
    const std::size_t before = ada.down.bytes;
    settle();
    EXPECT_EQ(ada.at({5, 20, 5}), "glass");
    EXPECT_LT(ada.down.bytes - before, 8'000U);
}

TEST_F(Replicas, SurviveAnOverrunOfTheServersJournal) {
    serve({.preset = "flat", .workers = 0, .journal_budget = 1});
    Guest& ada = join();
    EXPECT_EQ(ada.at({0, 5, 0}), "air");
    set({0, 5, 0}, "bricks");
    must(set_block_data(server, {0, 5, 0}, "gold"));
    const Entity post = must(Entities(server).spawn({.kind = "post"}));
    set({-1, 5, -1}, "glass");
    settle();
    EXPECT_EQ(ada.at({0, 5, 0}), "bricks");
    EXPECT_EQ(must(block_data(*ada.world, {0, 5, 0})), "gold");
    EXPECT_TRUE(Entities(*ada.world).get(post));
}

TEST_F(Replicas, AReadWaitsForAnotherThreadToFetchIt) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "world.talus", .preset = "flat", .workers = 1};
    serve(desc);
    fill({5'000, 1, 0}, {5'040, 3, 3}, "bricks");
    serve(desc);
    std::atomic<int> wakes = 0;
    Guest& op = invite(
        {.world = {.workers = 1}, .patience = std::chrono::minutes(1), .wake = [&] { ++wakes; }});
    op.access.sees_everywhere = true;
    op.connect(*publisher);
    std::jthread link([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1)))
            step();
    });
    while (!op.replica.is_ready()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    World copy = must(op.replica.open());
    const int wakes_before = wakes;
    EXPECT_EQ(copy.name(must(copy.get({5'001, 2, 1}))), "bricks");
    EXPECT_GT(wakes, wakes_before);
    must(copy.settle({.position = {5'000, 10, 0}, .distance = 64, .detail = 32}));
    EXPECT_EQ(copy.peek({5'039, 2, 1}), must(copy.block("bricks")));
    link = {};
    op.disconnect();
    EXPECT_TRUE(fails_with(copy.get({90'000, 0, 0}), "not connected"));
    EXPECT_TRUE(copy.get({5'001, 2, 1}));
}

}  // namespace
}  // namespace talus
