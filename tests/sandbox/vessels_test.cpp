#include <gmock/gmock.h>

#include "../../examples/airship/shipyard.hpp"
#include "core/coords.hpp"
#include "sandbox/avatars/chase_camera.hpp"
#include "sandbox/avatars/crowd.hpp"
#include "sandbox/rules/creative.hpp"
#include "support/testing.hpp"

namespace sandbox {
namespace {

using talus::BlockPos;
using talus::Entity;
using talus::Vec3d;

/// One player in a flat world, whose host is driven as a Game drives it.
class Outing : public testing::TestWithParam<int> {
protected:
    void open(const std::filesystem::path& file = {}) {
        host.reset();
        host = must(talus::Host::open(
            must(talus::World::open({.file = file, .preset = "flat", .workers = 0})),
            std::make_shared<Creative>()));
        ada = host->player(must(host->join(talus::local_identity)));
    }
    void go_to(Vec3d offset) {
        must(host->teleport(*ada, to_vec3d(home) + offset));
        must(host->update());
        must(world().settle());
    }
    void play(double seconds, const talus::Intent& intent = {}) {
        for (int tick = 0; tick < seconds * 60; ++tick) {
            must(host->submit(ada->id, talus::Movement{.intent = intent}));
            must(host->tick());
            if (tick % 6 == 0) must(host->update());
        }
    }
    /// Returns any notice.
    std::string send(const auto& command) {
        must(host->submit(ada->id, command));
        must(host->tick());
        std::string told;
        for (const talus::Message& event : must(host->snapshot(ada->id)).events) {
            if (const auto notice = event.as<talus::Notice>()) told = notice->text;
            if (const auto moored = event.as<VesselMoored>()) berth = moored->berth.value_or(berth);
        }
        return told;
    }
    talus::World& world() { return host->world(); }
    talus::Entities entities() { return talus::Entities(world()); }
    talus::BlockBodies bodies() { return talus::BlockBodies(world()); }
    Vec3d place_of(Entity entity) { return must(entities().get(entity)).transform.position; }
    std::vector<Entity> animals() {
        std::vector<Entity> all;
        for (const char* kind : {"sheep", "deer", "boar"})
            std::ranges::copy(entities().awake(kind), std::back_inserter(all));
        return all;
    }

    const BlockPos home{GetParam(), 0, GetParam()};
    std::unique_ptr<talus::Host> host;
    talus::Player* ada = nullptr;
    talus::Box berth;
};
INSTANTIATE_TEST_SUITE_P(At, Outing, testing::Values(0, 900'000'000));

TEST_P(Outing, AVesselIsFlownBuiltOnLandedAndKept) {
    const talus::TempFolder folder;
    open(folder / "w.talus");
    berth = build_airship(world(), home + BlockPos{0, 1, 0});
    go_to({0.5, 3, -1.5});
    EXPECT_EQ(send(ToggleHelm{}), "stand on a vessel to take its helm");
    EXPECT_EQ(send(LaunchVessel{berth}), "");
    play(0.2);
    const Entity ship = ada->body.ride.on;
    const Vec3d feet = must(bodies().to_body(ship, ada->body.position));
    EXPECT_EQ(send(ToggleHelm{}), "");
    play(2, {.forward = 1, .right = 0.5, .jump = true});
    send(ToggleHelm{});

    // It flies on by itself, and an aim that is a second old still holds.
    const Vec3d eye = feet + Vec3d{0, 1.62, 0};
    const Vec3d before = place_of(ship);
    play(1);
    EXPECT_NEAR(length(place_of(ship) - before), 12, 0.5);
    send(WorkAboard{ship, {eye, {0, -1, 0}}});
    EXPECT_EQ(must(bodies().get(ship, block_at(eye - Vec3d{0, 1, 0}))), talus::Block::air)
        << "nobody is built into";
    send(WorkAboard{ship, {eye, {2, -1.62, 0}}});
    EXPECT_EQ(world().name(must(bodies().get(ship, block_at(feet + Vec3d{2, 0.5, 0})))), "planks");
    send(WorkAboard{ship, {eye, {0, 0, 1}}});
    send(WorkAboard{ship, {eye, {0, 0, 1}}, false, true});
    EXPECT_THAT(world().name(must(bodies().get(ship, block_at(eye + Vec3d{0, 0, 4})))),
                testing::HasSubstr("open=true"));
    EXPECT_EQ(send(WorkAboard{ship, {eye + Vec3d{0, 9, 0}, {0, -1, 0}}, true}),
              "that is out of reach");
    send(WorkAboard{ship, {eye + Vec3d{0, 0, 1}, {0, -1.2, 6}}});
    play(0.1);
    EXPECT_THAT(world().name(must(bodies().get(ship, block_at(feet + Vec3d{0, 0.5, 7})))),
                testing::HasSubstr("open=true"))
        << "the chest is looked into";
    EXPECT_EQ(send(StepHistory{}), "there is no undo aboard a vessel");

    send(ToggleHelm{});
    open(folder / "w.talus");
    play(0.5);
    EXPECT_TRUE(ada->can_move);
    EXPECT_LT(length(must(bodies().to_body(ship, ada->body.position)) - feet), 1e-4);
    send(ToggleHelm{});
    play(3, {.sneak = true});
    // A boulder is in the way of the straightened hull.
    must(world().set(block_at(ada->body.position) - BlockPos{0, 2, 0},
                     must(world().block("stone"))));
    EXPECT_EQ(send(LandVessel{ship}), "");
    play(0.5);
    EXPECT_TRUE(ada->can_move);
    EXPECT_EQ(berth.min.y, 2);
    EXPECT_NEAR(ada->body.position.y, 4, 1e-6);
    EXPECT_EQ(must(block_data(world(), berth.min + BlockPos{5, 2, 19})), "three apples");
}

TEST_P(Outing, AVesselStopsForTheLandAndForWhoeverFallsOff) {
    open();
    berth = talus::Box::spanning(home + BlockPos{-2, 4, -2}, home + BlockPos{2, 4, 2});
    must(world().fill(berth, must(world().block("planks"))));
    must(world().fill(moved(grown(berth, 3), {0, 0, -30}), must(world().block("stone"))));
    go_to({0.5, 9, 0.5});
    ada->body.gait = talus::Gait::flying;
    send(LaunchVessel{berth});
    ada->yaw = 0;
    EXPECT_EQ(send(ToggleHelm{}), "") << "one who flies over it comes down";
    const Entity raft = ada->body.ride.on;
    play(4, {.forward = 1});
    EXPECT_NEAR(place_of(raft).z - home.z, -22, 1e-3);
    play(0.5);
    play(1, {.forward = -1});
    go_to({20, 1, 0});
    play(1);
    const Vec3d at_rest = place_of(raft);
    EXPECT_GT(at_rest.z - home.z, -20);
    play(1);
    EXPECT_EQ(place_of(raft), at_rest);
    EXPECT_TRUE(ada->can_move);
}

TEST_P(Outing, AnimalsComeWanderFleeAndGoWithoutEditingOrFillingTheWorld) {
    const talus::TempFolder folder;
    open(folder / "w.talus");
    go_to({0.5, 1, 0.5});
    play(1.5);
    const std::vector<Entity> met = animals();
    ASSERT_GE(met.size(), 2U);
    std::vector<Vec3d> places;
    places.reserve(met.size());
    for (const Entity id : met) places.push_back(place_of(id));
    play(5);
    EXPECT_TRUE(std::ranges::any_of(met, [&, index = 0](Entity id) mutable {
        return length(place_of(id) - places[index++]) > 1;
    }));

    go_to(place_of(met[0]) - to_vec3d(home) + Vec3d{1, 0, 0});
    play(3);
    EXPECT_GT(length(place_of(met[0]) - ada->body.position), 5);
    EXPECT_FALSE(must(entities().get(met[0])).animator.empty());

    go_to({1000, 1, 0});
    play(1.1);
    EXPECT_FALSE(entities().get(met[0]));
    EXPECT_FALSE(host->is_edited());
    send(RunLine{"spawn boar " + std::to_string(home.x + 1010) + " 1 " + std::to_string(home.z)});
    host.reset();
    talus::World kept = must(talus::World::open({.file = folder / "w.talus", .workers = 0}));
    EXPECT_EQ(must(talus::Entities(kept).within({to_vec3d(home) - Vec3d{2000, 9, 2000},
                                                 to_vec3d(home) + Vec3d{2000, 9, 2000}}))
                  .size(),
              1U);
}

TEST_P(Outing, TheChaseCameraStaysOutOfTheLandAndOfVessels) {
    open();
    const auto build_room = [&](BlockPos at) {
        const talus::Box inside{home + at, home + at + BlockPos{5, 3, 4}};
        must(world().fill(grown(inside, 1), must(world().block("stone"))));
        must(world().fill(inside, talus::Block::air));
        return grown(inside, 1);
    };
    build_room({0, 5, 0});
    const Entity cabin =
        must(bodies().lift({.box = build_room({20, 5, 0}), .origin = home + BlockPos{20, 5, 0}}));
    must(entities().move(
        cabin, {to_vec3d(home) + Vec3d{20, 5, 0}, talus::Rotation::about({0, 1, 0}, 33)}));
    ChaseCamera chase(world());
    talus::Random random(4);
    double longest = 0;
    for (int round = 0; round < 200; ++round) {
        const bool is_aboard = round % 2 == 0;
        const Vec3d eye{random.real(0.3, 4.7), random.real(1.3, 2.8), random.real(0.3, 3.7)};
        const Vec3d corner = to_vec3d(home) + Vec3d{0, 5, 0};
        const talus::Camera camera{is_aboard ? must(bodies().to_world(cabin, eye)) : corner + eye,
                                   random.real(0, 360), random.real(-90, 90)};
        const Vec3d shot = chase.follow(camera, Entity::none, 1).position;
        const Vec3d within = is_aboard ? must(bodies().to_body(cabin, shot)) : shot - corner;
        ASSERT_GT(
            std::min({within.x, within.y, within.z, 5 - within.x, 3 - within.y, 4 - within.z}),
            0.14)
            << round;
        longest = std::max(longest, length(within - eye));
    }
    EXPECT_GT(longest, 3.5);
    const talus::Camera at_helm{must(bodies().to_world(cabin, {2, 1.6, 2}))};
    EXPECT_GT(length(chase.follow(at_helm, cabin, 1).position - at_helm.position), 10);
}

TEST_P(Outing, OtherPlayersHaveFiguresThatMoveAndNamesOverThem) {
    open();
    talus::Player& bob = *host->player(must(host->join("bob", "Bob")));
    must(host->teleport(bob, to_vec3d(home) + Vec3d{0, 1, 0}));
    for (int tick = 0; tick < 30; ++tick) {
        must(host->submit(bob.id, talus::Movement{.intent = {.forward = 1, .yaw = 90}}));
        must(host->tick());
    }
    Crowd crowd(world());
    const talus::PlayerState seen = must(host->snapshot(ada->id)).others.at(0);
    must(crowd.update({{seen.avatar, seen.state}}, 1, 1));
    const Entity id = entities().awake("player").at(0);
    const talus::EntityDesc figure = must(entities().get(id));
    EXPECT_EQ(figure.transform.position, bob.body.position);
    EXPECT_GT((figure.transform.rotation * Vec3d{0, 0, 1}).x, 0.99);
    EXPECT_EQ(figure.animator.playbacks.at(0).clip, must(figure.model->find_clip("run")));
    EXPECT_EQ(must(entities().children(id)).size(), 1U) << "the block in hand";
    EXPECT_EQ(crowd.name_tags().at(0).text, "Bob");
    EXPECT_NEAR(crowd.name_tags().at(0).position.y, 3, 1e-6);

    must(crowd.update({}, 1, 1));
    EXPECT_TRUE(entities().awake("player").empty());
    EXPECT_TRUE(crowd.name_tags().empty());
}

}  // namespace
}  // namespace sandbox
