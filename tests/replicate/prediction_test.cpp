#include <talus/changes.hpp>

#include "support/replicating.hpp"

namespace talus {
namespace {

class Predicting : public ReplicationTest {
protected:
    Predicting() { ada.delay = 3; }

    void predict(std::uint64_t sequence, BlockPos at, std::string_view name) {
        must(ada.replica.predict(sequence, [&] { return world.set(at, must(world.block(name))); }));
    }
    /// What a block is in each of some frames, without repeats.
    std::vector<std::string> watch(BlockPos at) {
        std::vector<std::string> seen{ada.at(at)};
        for (int frame = 0; frame < 12; ++frame) {
            step();
            must(world.update());
            if (ada.at(at) != seen.back()) seen.push_back(ada.at(at));
        }
        return seen;
    }

    using Seen = std::vector<std::string>;
    Guest& ada = join();
    World& world = *ada.world;
};

TEST_F(Predicting, OneThatIsConfirmedNeverFlickers) {
    predict(1, {1, 1, 1}, "bricks");
    set({2, 1, 1}, "glass");
    EXPECT_EQ(watch({1, 1, 1}), Seen{"bricks"});
    EXPECT_EQ(ada.at({2, 1, 1}), "glass");

    ChangeReader reader(world);
    set({1, 1, 1}, "bricks");
    ada.subscriber->acknowledge(1);
    EXPECT_EQ(watch({1, 1, 1}), Seen{"bricks"});
    while (const auto change = must(reader.next())) EXPECT_TRUE(must(change->blocks()).empty());
    set({1, 1, 1}, "planks");
    EXPECT_EQ(watch({1, 1, 1}), (Seen{"bricks", "planks"}));
}

TEST_F(Predicting, AnAcknowledgementWaitsForAColumnThatIsStillOnTheDisk) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "world.talus", .preset = "flat", .workers = 0};
    serve(desc);
    set({90'000, 1, 0}, "glass");
    serve(desc);
    ada.connect(*publisher);
    settle();
    predict(1, {1, 1, 1}, "bricks");
    set({1, 1, 1}, "bricks");
    ada.subscriber->acknowledge(1);
    for (int round = 0; round < 3; ++round) EXPECT_EQ(watch({1, 1, 1}), Seen{"bricks"});
    set({1, 1, 1}, "air");
    EXPECT_EQ(watch({1, 1, 1}).back(), "air");
}

TEST_F(Predicting, OneThatIsRefusedGoesAtEveryLodWithItsData) {
    must(server.set_data("shared/purse", "3"));
    settle();
    must(ada.replica.predict(1, [&] {
        must(world.fill({{0, 0, 0}, {8, 8, 8}}, must(world.block("bricks"))));
        must(set_block_data(world, {1, 1, 1}, "gold"));
        return world.set_data("shared/purse", "2");
    }));
    predict(2, {9, 1, 1}, "glass");
    settle();
    EXPECT_EQ(world.data("shared/purse"), "2");
    EXPECT_EQ(must(block_data(world, {1, 1, 1})), "gold");

    ada.subscriber->acknowledge(1);
    EXPECT_EQ(watch({1, 1, 1}), (Seen{"bricks", "air"}));
    EXPECT_EQ(ada.at({9, 1, 1}), "glass");
    EXPECT_EQ(world.data("shared/purse"), "3");
    EXPECT_EQ(must(block_data(world, {1, 1, 1})), std::nullopt);
    ada.subscriber->acknowledge(2);
    settle();
    EXPECT_TRUE(holds_the_same(world, server));
}

TEST_F(Predicting, PlacingAndThenDiggingNeverShowsThePlacedBlockAgain) {
    predict(1, {1, 1, 1}, "bricks");
    predict(2, {1, 1, 1}, "air");
    set({1, 1, 1}, "bricks");
    ada.subscriber->acknowledge(1);
    EXPECT_EQ(watch({1, 1, 1}), Seen{"air"});
    set({1, 1, 1}, "air");
    ada.subscriber->acknowledge(2);
    EXPECT_EQ(watch({1, 1, 1}), Seen{"air"});
}

TEST_F(Predicting, ANewLinkDropsThem) {
    predict(7, {1, 1, 1}, "bricks");
    ada.connect(*publisher);
    settle();
    EXPECT_EQ(ada.at({1, 1, 1}), "air");
}

TEST_F(Predicting, OneThatFailsChangesNothing) {
    const Block bricks = must(world.block("bricks"));
    const auto fill_too_much = [&] { return world.fill({{0, 0, 0}, {20, 20, 20}}, bricks); };
    EXPECT_TRUE(fails_with(ada.replica.predict(1, fill_too_much), "4096 blocks"));
    const auto spawn = [&] {
        must(world.set({1, 1, 1}, bricks));
        return Entities(world).spawn({.kind = "drop"}).map([](Entity /*drop*/) {});
    };
    EXPECT_TRUE(fails_with(ada.replica.predict(2, spawn), "entities"));
    EXPECT_EQ(ada.at({1, 1, 1}), "air");
    EXPECT_TRUE(Entities(world).awake().empty());
    EXPECT_FALSE(world.set({1, 1, 1}, bricks));
}

}  // namespace
}  // namespace talus
