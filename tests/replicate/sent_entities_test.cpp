#include <talus/block_body.hpp>
#include <talus/interest.hpp>
#include <thread>

#include "store/model_codec.hpp"
#include "support/replicating.hpp"

namespace talus {
namespace {

using SentEntities = ReplicationTest;

PropModel crate(double side) {
    return must(PropModel::from_boxes(std::array{PropBox{{{0, 0, 0}, {side, side, side}}, {}}}));
}

TEST_F(SentEntities, ArriveWithTheirModelsAndFamiliesButOnlyNearby) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "world.talus", .preset = "flat", .workers = 0};
    serve(desc);
    const auto spawn = [&](const EntityDesc& entity) {
        return must(Entities(server).spawn(entity));
    };
    const Entity load = spawn({.kind = "load", .data = "wool"});
    const Entity cart = spawn({.kind = "cart", .transform = {{5, 1, 5}}, .model = crate(2)});
    must(Entities(server).attach(load, cart));
    const Entity hidden = spawn({.kind = "cart", .transform = {{900, 1, 5}}});
    const Entity statue = spawn(
        {.kind = "statue", .transform = {{900, 1, 9}}, .scope = Scope::world, .model = crate(9)});
    serve(desc);
    const Entity figure =
        spawn({.kind = "figure", .parent = cart, .scope = Scope::session, .model = crate(1)});

    Guest& ada = join();
    for (int round = 0; round < 500 && !Entities(*ada.world).get(statue); ++round) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        settle();
    }
    const Entities seen(*ada.world);
    for (const Entity id : {load, cart, statue, figure})
        EXPECT_EQ(must(seen.bounds(id)), must(Entities(server).bounds(id)));
    EXPECT_EQ(must(seen.get(load)).data, "wool");
    EXPECT_TRUE(must(seen.get(cart)).model);
    EXPECT_FALSE(seen.get(hidden));

    must(Entities(server).move(cart, {{905, 1, 5}}));
    settle();
    settle();
    for (const Entity id : {load, cart, figure}) EXPECT_FALSE(seen.get(id));
    ada.place = {900, 1, 0};
    settle();
    for (const Entity id : {load, cart, figure, hidden}) EXPECT_TRUE(seen.get(id));

    ada.disconnect();
    must(Entities(server).remove(cart));
    ada.connect(*publisher);
    settle();
    EXPECT_EQ(must(seen.within({{0, 0, 0}, {99'000, 9, 99'000}})), (std::vector{hidden, statue}));
}

TEST_F(SentEntities, AModelThatTheClientHasIsNotSent) {
    const auto speckled = [](unsigned seed) {
        Random random(seed);
        Image image{{128, 128}, std::vector<Colour>(std::size_t{128} * 128)};
        for (Colour& texel : image.pixels)
            texel.r = static_cast<std::uint8_t>(random.between(0, 255));
        return must(PropModel::from_sprite(image, 0));
    };
    const Entity flag = must(Entities(server).spawn({.kind = "flag", .model = speckled(1)}));
    const auto bytes_to_see_it = [&](const PropModel& own) {
        ReplicaDesc desc = impatient_replica();
        desc.models = {own};
        Guest& guest = invite(desc);
        join(guest);
        const PropModel seen = must(Entities(*guest.world).get(flag)).model.value();
        EXPECT_EQ(encode_model(*TriangleModel::of(seen)),
                  encode_model(*TriangleModel::of(speckled(1))));
        return guest.down.bytes;
    };
    EXPECT_LT(bytes_to_see_it(speckled(1)), 2'000U);
    EXPECT_GT(bytes_to_see_it(speckled(2)), 16'000U);
}

TEST_F(SentEntities, AShipComesAsItsBlocksGoAndCarriesARider) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "world.talus", .preset = "flat", .workers = 0};
    serve(desc);
    fill({-3, 10, -3}, {3, 10, 3}, "planks");
    must(set_block_data(server, {1, 10, 1}, "cargo"));
    Guest& ada = join();
    World& world = *ada.world;
    const BlockBodies seen(world);
    EXPECT_EQ(ada.at({0, 10, 0}), "planks");

    const Entity ship =
        must(BlockBodies(server).lift({.box = {{-3, 10, -3}, {4, 11, 4}}, .origin = {{0, 10, 0}}}));
    step();
    must(world.update());
    EXPECT_EQ(ada.at({0, 10, 0}), "air");
    EXPECT_EQ(world.name(must(seen.get(ship, {0, 0, 0}))), "planks");
    EXPECT_EQ(must(seen.data(ship, {1, 0, 1})), "cargo");

    Character rider{.position = {0.5, 11, 0.5}};
    for (int tick = 0; tick < 80; ++tick) {
        must(rider.step(world, {}, 0.05));
        must(server.tick());
        must(BlockBodies(server).drive_by(ship, {0.5, 0, 0}));
        ada.place = rider.position;
        settle();
    }
    EXPECT_LT(length(rider.position - Vec3d{40, 11, 0.5}), 0.1);

    must(BlockBodies(server).set(ship, {0, 1, 0}, block("glass")));
    must(server.save());
    serve(desc);
    ada.connect(*publisher);
    settle();
    EXPECT_EQ(world.name(must(seen.get(ship, {0, 1, 0}))), "glass");

    ada.place = {900, 0, 0};
    settle();
    EXPECT_FALSE(seen.box(ship));
    EXPECT_TRUE(must(WorldState::of(world)->records.keys("body/")).empty());
    must(BlockBodies(server).set_down(ship));
    ada.place = {40, 0, 0};
    settle();
    EXPECT_EQ(ada.at({40, 11, 0}), "glass");
}

TEST_F(SentEntities, MoveInAFewBytesAndComeToRestExactly) {
    const Interest awake = must(Interest::create(server, {}, 64));
    const Entity bird = must(Entities(server).spawn({.kind = "bird", .transform = {{20, 5, 1}}}));
    Guest& ada = join();
    const Entities seen(*ada.world);
    const std::size_t before = ada.down.bytes;
    Transform place;
    for (int tick = 1; tick <= 100; ++tick) {
        must(server.tick());
        const double half = 0.03 * tick;
        place = {{20 + 0.211 * tick, 5, 1}, {0, std::sin(half), 0, std::cos(half)}};
        if (tick > 90) place.rotation = {std::sin(half), 0, 0, std::cos(half)};
        must(Entities(server).glide(bird, place));
        step();
        must(ada.world->settle());
        const Transform shown = must(seen.get(bird)).transform;
        ASSERT_LT(length(shown.position - place.position), 0.004);
        ASSERT_LT(length(shown.rotation * Vec3d{1, 1, 1} - place.rotation * Vec3d{1, 1, 1}), 0.001);
    }
    EXPECT_LT(ada.down.bytes - before, 3'200U);
    for (int tick = 0; tick < 2; ++tick) must(server.tick());
    settle();
    EXPECT_EQ(must(seen.get(bird)).transform, place);
}

TEST_F(SentEntities, ThatThinkInEveryTickAreNotSentWholeInEach) {
    Entities entities(server);
    const Entity wolf = must(entities.spawn({.kind = "wolf", .scope = Scope::session}));
    Guest& ada = join();
    const Entities seen(*ada.world);
    const auto think = [&](int tick) {
        must(server.tick());
        must(entities.steer(wolf, {.mode = Steering::follow, .place = Vec3d{0.1 * tick, 0, 0}}));
        must(entities.set_data(wolf, std::to_string(tick)));
        if (tick == 42) must(entities.tint(wolf, {255, 0, 0}));
        step();
        must(ada.world->settle());
    };
    std::set<std::string> versions;
    for (int tick = 0; tick <= 42; ++tick) {
        think(tick);
        const std::string data = must(seen.get(wolf)).data;
        EXPECT_GE(std::stoi(data), tick - 4);
        versions.insert(data);
    }
    EXPECT_EQ(versions.size(), 10U);
    EXPECT_EQ(must(seen.get(wolf)).tint, (Colour{255, 0, 0}));
}

TEST_F(SentEntities, AreDrawnBetweenTicksAndNeverBackwards) {
    const Entity bird = must(Entities(server).spawn({.kind = "bird", .scope = Scope::session}));
    Guest& ada = join();
    const Entities seen(*ada.world);
    std::set<double> places;
    double last = 0;
    for (int frame = 0; frame < 60; ++frame) {
        // Two ticks arrive together, as over a link with jitter.
        for (int tick = 0; tick < 2 && frame % 10 == 0; ++tick) {
            must(server.tick());
            must(Entities(server).glide(bird, {{frame / 5.0 + tick + 1, 0, 0}}));
            step();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        must(ada.world->update());
        const double x = must(seen.drawn_at(bird)).position.x;
        EXPECT_GE(x, last);
        last = x;
        places.insert(x);
    }
    EXPECT_TRUE(std::ranges::any_of(places, [](double x) { return x != std::round(x); }));
}

}  // namespace
}  // namespace talus
