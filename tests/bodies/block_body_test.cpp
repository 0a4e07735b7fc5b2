#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/shipping.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

using testing::HasSubstr;
using BlockBody = ShippingTest;
INSTANTIATE_TEST_SUITE_P(At, BlockBody, near_and_far);

std::vector<std::string> block_names_in(const World& world, const Box& box) {
    std::vector<std::string> names;
    for (const Block block : must(read_box(world, box))) names.push_back(world.name(block));
    return names;
}

TEST_P(BlockBody, AnAirshipFliesAKilometreAndAllIsAsItWasAfterReopening) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "sky.talus", .preset = "flat", .workers = 0};
    reopen(world, desc);
    const BlockPos keel = home + BlockPos{0, 1, 0};
    const Box berth = build_airship(world, keel);
    // The same ship, built on in the same way, and never flown.
    const BlockPos twin = keel + BlockPos{100, 0, 0};
    const Box twin_box = build_airship(world, twin);
    fill(twin + BlockPos{-1, 2, -4}, twin + BlockPos{0, 2, -4}, "fence");
    must(use_block(world, twin + BlockPos{0, 2, 2}));

    Character player{.position = to_vec3d(keel) + Vec3d{0.5, 2, -1.5}};
    const Entity ship = must(bodies().lift({.box = berth, .origin = keel}));
    EXPECT_THAT(block_names_in(world, berth), testing::Each("air"));
    EXPECT_FALSE(must(block_data(world, keel + BlockPos{0, 2, 5})));
    double heading = 0;
    const auto fly = [&](int ticks, Vec3d motion, double turn, double forward = 0) {
        for (int tick = 0; tick < ticks; ++tick) {
            must(player.step(world, {.forward = forward, .yaw = heading + 180}, 0.05));
            must(world.tick());
            ASSERT_FALSE(must(bodies().drive_by(ship, motion, turn)).stopped);
            heading += turn;
            must(world.update());
        }
        must(player.step(world, {}, 0.05));
    };
    const auto feet = [&] { return must(bodies().to_body(ship, player.position)); };
    fly(90, {0, 0.25, -0.5}, 0.5);
    EXPECT_LT(length(feet() - Vec3d{0.5, 2, -1.5}), 1e-4);

    for (const double x : {-0.5, 0.5}) {
        const Vec3d above = must(bodies().to_world(ship, {x, 4, -3.5}));
        const auto hit = must(bodies().raycast({above, {0, -1, 0}}));
        const Placement fence = bodies().placement(block("fence"), hit.value()).value();
        must(bodies().set(ship, fence.position, fence.block));
    }
    fly(90, {0, 0, -0.5}, 0.5, 1);
    EXPECT_NEAR(feet().z, 1.7, 0.01) << "the door is shut";
    EXPECT_TRUE(must(bodies().use(ship, {0, 3, 2})));
    fly(500, {0, 0, -1}, 0, 1);
    EXPECT_NEAR(feet().z, 4.7625, 0.01) << "at the chest";

    reopen(world, desc);
    player = {.position = player.position};
    fly(500, {0, 0, -1}, 0);
    EXPECT_NEAR(feet().z, 4.7625, 0.01);
    EXPECT_EQ(must(bodies().data(ship, {0, 2, 5})), "three apples");
    EXPECT_GT(length(place_of(ship)), 1000);

    EXPECT_TRUE(must(bodies().drive_by(ship, {0, -200, 0})).stopped);
    EXPECT_NEAR(place_of(ship).y, 1, 1e-9);
    const Box landed = must(bodies().set_down(ship));
    must(player.step(world, {}, 0.05));
    EXPECT_NEAR(player.position.y, 3, 1e-6);
    EXPECT_TRUE(landed.contains(block_at(player.position)));

    reopen(world, desc);
    const BlockPos spare = home + BlockPos{-100, 1, 0};
    must(world.paste(must(world.copy(twin_box)), spare, 1));
    EXPECT_EQ(block_names_in(world, landed),
              block_names_in(world, moved(landed, spare - landed.min)));
    EXPECT_EQ(must(block_data(world, landed.min + BlockPos{7, 2, 5})), "three apples");
    EXPECT_FALSE(entities().get(ship));
    EXPECT_TRUE(must(WorldState::of(world)->records.keys("body/")).empty());
}

TEST_P(BlockBody, SettingDownDestroysNothingThatWasBuilt) {
    const Entity ship = raft();
    for (const char* name : {"torch", "poppy", "stone"}) {
        build({8, 10, 8}, name);
        const auto refused = bodies().set_down(ship);
        EXPECT_TRUE(fails_with(refused, name));
        EXPECT_EQ(at(home + BlockPos{0, 10, 0}), "air");
        EXPECT_EQ(aboard(ship, {8, -1, 8}), "planks");
    }
    place(ship, {0, 30, 0}, Rotation::about({1, 0, 0}, 20));
    EXPECT_TRUE(fails_with(bodies().set_down(ship), "level"));
    const Entity flag =
        must(entities().spawn({.kind = "flag", .transform = {{2, 0, 0}}, .parent = ship}));
    place(ship, {0, 30, 0}, yaw(180));
    must(bodies().set_down(ship));
    EXPECT_LT(length(place_of(flag) - Vec3d{-2, 30, 0}), 1e-6);
}

TEST_P(BlockBody, AHullIsLiftedFromTheSeaWithoutItAndComesBackDry) {
    build({-5, 1, -5}, {25, 3, 5}, "water");
    build({-2, 2, -2}, {2, 4, 2}, "planks");
    build({-1, 3, -1}, {1, 4, 1}, "air");
    const Entity boat = lift({-4, 1, -4}, {4, 5, 4}, {0, 2, 0});
    EXPECT_EQ(must(bodies().box(boat)), (Box{{-2, 0, -2}, {3, 3, 3}}));
    EXPECT_FALSE(must(bodies().drive_by(boat, {15, 0, 0})).stopped);
    Character sailor{.position = from_home({15.5, 3, 0.5})};
    must(sailor.step(world, {}, 0.05));
    EXPECT_FALSE(sailor.in_liquid);
    must(bodies().set_down(boat));
    EXPECT_EQ(at(home + BlockPos{15, 3, 0}), "air");
    EXPECT_EQ(at(home + BlockPos{18, 3, 0}), "water");
}

TEST_P(BlockBody, BlocksAboardKeepTheRulesOfTheWorld) {
    build({0, 11, 0}, "door");
    build({8, 11, 0}, {9, 11, 0}, "fence");
    build({-8, 10, -8}, {8, 10, 8}, "planks");
    const Entity ship = lift({-8, 10, -8}, {8, 11, 8}, {0, 11, 0});
    EXPECT_THAT(aboard(ship, {0, 1, 0}), HasSubstr("upper")) << "it is taken whole";
    EXPECT_EQ(aboard(ship, {8, 0, 0}), "fence");
    EXPECT_EQ(at(home + BlockPos{9, 11, 0}), "fence");

    EXPECT_TRUE(must(bodies().use(ship, {0, 0, 0})));
    EXPECT_THAT(aboard(ship, {0, 1, 0}), HasSubstr("open=true"));
    must(bodies().set(ship, {0, 1, 0}, Block::air));
    EXPECT_EQ(aboard(ship, {0, 0, 0}), "air");

    must(bodies().set(ship, std::array{Placement{{2, 0, 2}, block("chest")},
                                       Placement{{2, 1, 2}, block("lantern")}}));
    must(bodies().set_data(ship, {2, 0, 2}, "gold"));
    must(bodies().use(ship, {2, 0, 2}));
    EXPECT_EQ(must(bodies().data(ship, {2, 0, 2})), "gold");
    must(bodies().set(ship, {2, 0, 2}, Block::air));
    EXPECT_EQ(aboard(ship, {2, 1, 2}), "air");
    must(bodies().set(ship, {2, 0, 2}, block("chest")));
    EXPECT_FALSE(must(bodies().data(ship, {2, 0, 2})));

    must(bodies().set_down(ship));
    EXPECT_THAT(at(home + BlockPos{8, 11, 0}), HasSubstr("east=true"));
    EXPECT_THAT(at(home + BlockPos{9, 11, 0}), HasSubstr("west=true"));
}

TEST_P(BlockBody, MovedBlocksAreNeitherBrokenNorPlaced) {
    build({0, 11, 0}, "chest");
    must(set_block_data(world, home + BlockPos{0, 11, 0}, "gold"));
    int calls = 0;
    const auto count = [&](const BlockEvent& /*event*/) { return ++calls, Status(); };
    must(set_behaviour(world, block("chest"), {.on_placed = count, .on_broken = count}));
    const Entity ship = raft();
    place(ship, {40, 11, 0});
    must(bodies().set_down(ship));
    EXPECT_EQ(calls, 0);
    build({40, 11, 0}, "air");
    EXPECT_EQ(calls, 1);
}

/// Editors move a chest about, in the world and aboard, among lifts, landings, undo and redo.
TEST_P(BlockBody, UndoAndRedoNeitherCopyNorLoseAChest) {
    const Box yard = moved(Box{{0, 1, 0}, {4, 2, 1}}, home);
    Random random(static_cast<unsigned>(GetParam()));
    BlockPos chest = yard.min;
    set(chest, "chest");
    must(set_block_data(world, chest, "gold"));
    world.clear_history();
    Entity ship = Entity::none;
    for (int round = 0; round < 600; ++round) {
        Editor editor(world, static_cast<std::uint32_t>(random.between(0, 1)));
        const BlockPos to = random.inside(yard);
        const int choice = random.between(0, 7);
        if (choice < 4) {
            std::ignore = choice < 3 ? editor.undo() : editor.redo();
        } else if (ship != Entity::none) {
            must(entities().move(ship, {to_vec3d(to)}));
            must(editor.transact(
                [&] { return bodies().set_down(std::exchange(ship, {})).map([](Box) {}); }));
        } else if (choice == 4) {
            must(editor.transact(
                [&] { return bodies().lift({.box = yard}).map([&](Entity id) { ship = id; }); }));
        } else if (to != chest) {
            must(Editor(world).transact([&] {
                must(world.paste(must(world.copy(box_of(chest))), to));
                return world.set(chest, Block::air);
            }));
        }
        int chests = ship != Entity::none && must(bodies().data(ship, {})) == "gold" ? 1 : 0;
        for_each_cell(yard, [&](BlockPos cell) {
            ASSERT_EQ(at(cell) != "air", must(block_data(world, cell)) == "gold");
            if (at(cell) == "air") return;
            ++chests;
            chest = cell;
        });
        ASSERT_EQ(chests, 1) << "in round " << round;
    }
}

TEST_P(BlockBody, AFailedTransactionLeavesBodiesAsTheyWereAndOtherStepsStayUndoable) {
    const Entity ship = raft();
    build({50, 5, 0}, "stone");
    EXPECT_FALSE(Editor(world).transact([&]() -> Status {
        must(bodies().set(ship, {0, 0, 0}, block("chest")));
        must(bodies().set_data(ship, {0, 0, 0}, "gold"));
        must(bodies().set_down(ship));
        return tl::unexpected(Error{"no"});
    }));
    EXPECT_EQ(aboard(ship, {0, 0, 0}), "air");
    EXPECT_EQ(aboard(ship, {0, -1, 0}), "planks");
    EXPECT_FALSE(must(bodies().data(ship, {0, 0, 0})));
    must(bodies().set_down(ship));
    must(world.undo());
    EXPECT_EQ(at(home + BlockPos{50, 5, 0}), "air");
    EXPECT_EQ(at(home + BlockPos{0, 10, 0}), "planks");
}

TEST_P(BlockBody, AReplicaFollowsAndAMoveSendsAndSavesNoBlocks) {
    World replica = must(World::open({.preset = "flat", .workers = 0}));
    ChangeReader reader(world);
    const auto send = [&] {
        std::vector<std::size_t> sizes;
        while (const auto change = must(reader.next())) {
            const std::string bytes = must(change->encode());
            must(apply_changes(replica, bytes));
            sizes.push_back(bytes.size());
        }
        return sizes;
    };
    const Box berth = build_airship(world, home + BlockPos{0, 5, 0});
    send();
    const Entity ship = must(bodies().lift({.box = berth, .origin = home + BlockPos{0, 5, 0}}));
    EXPECT_EQ(send().size(), 1U);
    const auto cursor = WorldState::of(world)->journal.new_cursor();
    must(bodies().drive_by(ship, {70, 0, 0}, 10));
    EXPECT_TRUE(WorldState::of(world)->journal.next(cursor)->grids.empty());
    EXPECT_THAT(send(), testing::ElementsAre(testing::Lt(160U)));
    EXPECT_EQ(must(Entities(replica).get(ship)).transform, must(entities().get(ship)).transform);

    EXPECT_EQ(must(BlockBodies(replica).data(ship, {0, 2, 5})), "three apples");
    must(bodies().set(ship, {0, 2, 0}, block("#123456")));
    send();
    EXPECT_EQ(replica.name(must(BlockBodies(replica).get(ship, {0, 2, 0}))), "#123456");
    const Box landed = must(bodies().set_down(ship));
    EXPECT_EQ(send().size(), 1U);
    EXPECT_EQ(block_names_in(replica, landed), block_names_in(world, landed));
    EXPECT_TRUE(must(WorldState::of(replica)->records.keys("body/")).empty());
}

TEST_P(BlockBody, DamagedChangesToAGridAreRefusedOrLeaveASoundBody) {
    WorldState& state = *WorldState::of(world);
    const auto cursor = state.journal.new_cursor();
    build({0, 11, 0}, "chest");
    must(set_block_data(world, home + BlockPos{0, 11, 0}, "gold"));
    const Entity ship = raft();
    std::string sound;
    while (const auto commit = state.journal.next(cursor)) sound = encode_grid_changes(*commit);
    int refused = 0;
    for (std::size_t at = 0; at < sound.size(); ++at) {
        std::string changed = sound;
        changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
        for (const std::string& bytes : {changed, sound.substr(0, at)}) {
            refused += state.edit([&](Draft& /*draft*/, ProgressFn /*advance*/) {
                return state.bodies.apply(bytes);
            })
                           ? 0
                           : 1;
            ASSERT_TRUE(bodies().box(ship)) << at;
        }
    }
    EXPECT_GT(refused, std::ssize(sound));
}

TEST_P(BlockBody, ItSleepsWakesAndIsRemovedAsAnEntityIs) {
    const Entity ship = raft();
    must(world.settle());
    EXPECT_TRUE(bodies().awake().empty());
    const auto around = must(Interest::create(world, from_home({}), 16));
    must(world.settle());
    EXPECT_EQ(bodies().awake(), std::vector{ship});
    EXPECT_EQ(must(entities().within({from_home({8, 10, 8}), from_home({9, 11, 9})})),
              std::vector{ship});
    must(entities().remove(ship));
    EXPECT_TRUE(must(WorldState::of(world)->records.keys("body/")).empty());
}

TEST_P(BlockBody, WhatMakesNoSenseIsRefused) {
    const auto code = [](const auto& result) {
        return result ? ErrorCode::io : result.error().code;
    };
    EXPECT_EQ(code(bodies().lift({.box = world_box})), ErrorCode::too_large);
    EXPECT_EQ(code(bodies().lift({.box = {{INT_MIN, 0, 0}, {INT_MAX, 1, 1}}})),
              ErrorCode::outside_world);
    EXPECT_EQ(code(bodies().lift({.box = box_of(home + BlockPos{0, 5, 0})})), ErrorCode::empty);
    EXPECT_EQ(code(bodies().lift({.box = box_of(home), .origin = home + BlockPos{500, 0, 0}})),
              ErrorCode::too_large);
    const Entity ship = raft();
    EXPECT_EQ(code(bodies().set(ship, {120, 0, 0}, block("stone"))), ErrorCode::too_large);
    EXPECT_EQ(code(bodies().set(ship, {INT_MAX, 0, 0}, block("door"))), ErrorCode::too_large);
    EXPECT_EQ(aboard(ship, {120, 0, 0}), "air");
    EXPECT_EQ(aboard(ship, {INT_MAX, INT_MIN, 0}), "air");
    EXPECT_EQ(code(bodies().drive_by(ship, {300, 0, 0})), ErrorCode::too_large);
    EXPECT_FALSE(bodies().drive_by(ship, {std::nan(""), 0, 0}));
    EXPECT_FALSE(bodies().drive(ship, {from_home({}), {0, 0, 0, 0}}));
    EXPECT_TRUE(fails_with(bodies().drive(ship, {.position = from_home({0, 11, 0}), .scale = 2}),
                           "scaled"));
    EXPECT_TRUE(
        fails_with(entities().move(ship, {.position = from_home({}), .scale = 2}), "scaled"));
    EXPECT_TRUE(fails_with(bodies().set_data(ship, {0, 5, 0}, "gold"), "no block"));
    EXPECT_TRUE(
        fails_with(bodies().box(must(entities().spawn({.kind = "sheep"}))), "not a block body"));

    WorldState::of(world)->records.set(fmt::format("body/{}/s 0 0 0", number_of(ship)), "rubbish");
    for (int update = 0; update < 300; ++update) must(world.update());
    EXPECT_EQ(code(bodies().set_down(ship)), ErrorCode::damaged);
}

}  // namespace
}  // namespace talus
