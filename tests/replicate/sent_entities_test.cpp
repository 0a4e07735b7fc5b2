#include <talus/interest.hpp>
#include <thread>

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
    const auto spawn = [&](const EntityDesc& entity) { return must(Entities(server).spawn(entity)); };
    const Entity load = spawn({.kind = "load", .data = "wool"});
    const Entity cart = spawn({.kind = "cart", .transform = {{5, 1, 5}}, .model = crate(2)});
    must(Entities(server).attach(load, cart));
    const Entity hidden = spawn({.kind = "cart", .transform = {{900, 1, 5}}});
    const Entity statue =
        spawn({.kind = "statue", .transform = {{900, 1, 9}}, .scope = Scope::world, .model = crate(9)});
    serve(desc);
    const Entity figure = spawn({.kind = "figure", .parent = cart, .scope = Scope::session, .model = crate(1)});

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
