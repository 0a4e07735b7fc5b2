#include "support/shipping.hpp"

namespace talus {
namespace {

class BodyPhysics : public ShippingTest {
protected:
    void board(Entity body, Vec3d feet) {
        ship = body;
        player = {.position = must(bodies().to_world(ship, feet))};
        walk(20, {});
    }
    /// Three steps to a tick, as a game takes them. The yaw is from the ship's bow.
    void walk(int ticks, Intent intent, const std::function<void()>& each_step = {}) {
        for (int tick = 0; tick < ticks; ++tick) {
            must(world.tick());
            must(bodies().drive_by(ship, motion, turn));
            const Vec3d bow = must(entities().get(ship)).transform.rotation * Vec3d{0, 0, -1};
            Intent turned = intent;
            turned.yaw += std::atan2(bow.x, -bow.z) / radians_per_degree;
            for (int step = 0; step < 3; ++step) {
                must(player.step(world, turned, 1.0 / 60));
                if (each_step) each_step();
            }
        }
    }
    Vec3d feet() { return must(bodies().to_body(ship, player.position)); }

    Entity ship = Entity::none;
    Character player;
    Vec3d motion;
    double turn = 0;
};
INSTANTIATE_TEST_SUITE_P(At, BodyPhysics, near_and_far);

/// The plain reference is the same deck as land, which does not move.
TEST_P(BodyPhysics, AMovingDeckAtAnyYawIsWalkedAsTheLandIs) {
    const BlockPos twin = home + BlockPos{200, 1, 0};
    build_airship(world, twin);
    must(use_block(world, twin + BlockPos{0, 2, 2}));
    const BlockPos keel = home + BlockPos{0, 100, 0};
    const Entity airship = must(bodies().lift({.box = build_airship(world, keel), .origin = keel}));
    must(bodies().use(airship, {0, 2, 2}));
    Random random(3);
    for (int round = 0; round < 12; ++round) {
        place(airship, {0, 100, 0}, yaw(random.real(0, 360)));
        motion = {};
        turn = 0;
        const Vec3d start{random.real(-1, 2), 2, random.real(-1, 1)};
        board(airship, start);
        Character reference{.position = to_vec3d(twin) + start};
        for (int step = 0; step < 60; ++step) must(reference.step(world, {}, 1.0 / 60));
        for (int leg = 0; leg < 6; ++leg) {
            motion = {random.real(-1, 1), random.real(-0.5, 0.5), random.real(-1, 1)};
            turn = random.real(-4, 4);
            const Intent intent{
                .forward = 1, .yaw = random.real(0, 360), .jump = leg == 4, .sneak = leg == 2};
            walk(10, intent, [&] { must(reference.step(world, intent, 1.0 / 60)); });
            // The land is swept an axis at a time, so the two may clear a corner a step apart.
            ASSERT_LT(length(feet() - (reference.position - to_vec3d(twin))), 0.05)
                << round << ", " << leg;
            ASSERT_EQ(player.on_ground, reference.on_ground);
        }
    }
}

TEST_P(BodyPhysics, ARiderStandsStillJumpsInPlaceAndTurnsWithTheDeck) {
    board(raft(), {6.5, 0, 2.5});
    motion = {0.3, 0.4, -1};
    turn = 3;
    double turned = 0;
    walk(200, {}, [&] {
        ASSERT_TRUE(player.on_ground);
        turned += player.ride.last_turn;
    });
    EXPECT_NEAR(turned, 600, 1e-6);
    motion.y = -0.2;
    walk(1, {.jump = true});
    EXPECT_FALSE(player.on_ground);
    walk(20, {});
    EXPECT_LT(length(feet() - Vec3d{6.5, 0, 2.5}), 1e-4);

    entities().set_blend(0.25);
    const Transform drawn = must(entities().drawn_at(ship));
    const Camera view = bodies().view(player, {}, 0.5);
    EXPECT_LT(length(view.position - (drawn.position + drawn.rotation * Vec3d{6.5, 1.62, 2.5})),
              1e-4);
    EXPECT_NEAR(view.yaw, -2.25, 0.01);

    turn = 0;
    for (int tick = 0; tick < 40 && player.ride.on == ship; ++tick)
        walk(1, {.forward = 1, .yaw = 90});
    EXPECT_EQ(player.ride.on, Entity::none);
    EXPECT_GT(std::hypot(player.velocity.x, player.velocity.z), 15) << "it keeps the ship's speed";
}

/// As the game loop moves a player: it climbs out, and then it steps.
TEST_P(BodyPhysics, ARiderWhoClimbsOutBeforeEachStepStillTurnsWithTheDeck) {
    board(raft(), {6.5, 0, 2.5});
    const Ride first = player.ride;
    double turned = 0;
    for (int tick = 0; tick < 20; ++tick) {
        must(world.tick());
        must(bodies().drive_by(ship, {0, 0.3, -1}, 2));
        must(player.climb_out(world));
        must(player.step(world, {}, 0.05));
        turned += player.ride.last_turn;
    }
    EXPECT_NEAR(turned, 40, 1e-6);
    EXPECT_NEAR(player.ride.turn_since(first), 40, 1e-6);

    must(bodies().set(ship, {6, 0, 2}, block("stone")));
    must(player.climb_out(world));
    EXPECT_GT(length(feet() - Vec3d{6.5, 0, 2.5}), 0.79);

    // Half way through a tick, the deck's far end is still drawn under this ray.
    entities().set_blend(0.5);
    const Ray down{must(bodies().to_world(ship, {0.5, 5, 9.3})), {0, -1, 0}, 8};
    EXPECT_FALSE(must(bodies().raycast(down)));
    EXPECT_EQ(must(bodies().raycast_drawn(down)).value().aboard.position.z, 8);
}

TEST_P(BodyPhysics, ALadderIsClimbedInFlight) {
    const BlockPos keel = home + BlockPos{0, 20, 0};
    board(must(bodies().lift({.box = build_airship(world, keel), .origin = keel})), {2.5, 2, 0});
    motion = {0, 0.1, -0.7};
    turn = 1.3;
    walk(50, {.forward = 1, .yaw = 180});
    walk(10, {});
    EXPECT_NEAR(feet().y, 6, 1e-4);
    EXPECT_NEAR(feet().x, 2.5, 1e-3);
}

TEST_P(BodyPhysics, ASlopeIsStoodOnAndWalkedUpAndDownUnlessItIsSteep) {
    const Entity bridge = raft();
    for (const double tilt : {5.0, 20.0, 40.0}) {
        place(bridge, {0, 20, 0}, yaw(33) * Rotation::about({1, 0, 0}, tilt));
        board(bridge, {0.5, 1, 5});
        const Vec3d start = feet();
        const auto keeps_footing = [&] { ASSERT_TRUE(player.on_ground) << tilt; };
        walk(40, {}, keeps_footing);
        EXPECT_LT(length(feet() - start), 1e-4);
        walk(30, {.forward = 1}, keeps_footing);
        EXPECT_LT(feet().z, start.z - 6);
        walk(30, {.forward = -1}, keeps_footing);
        EXPECT_NEAR(feet().x, 0.5, 0.01);
        EXPECT_NEAR(feet().y, start.y, 1e-4);
    }
    place(bridge, {0, 20, 0}, Rotation::about({1, 0, 0}, 65));
    board(bridge, {0.5, 1, 0});
    walk(40, {.forward = 1});
    EXPECT_LT(player.position.y, 13);
}

TEST_P(BodyPhysics, ADrawbridgeCarriesWhoeverIsOnItAndStopsAtTheBank) {
    build({-2, 5, -9}, {2, 5, -1}, "planks");
    build({-2, 1, -12}, {2, 4, -8}, "stone");
    board(lift({-2, 5, -9}, {2, 5, -1}, {0, 5, 0}), {0.5, 1, -6});
    for (int tick = -30; tick <= 30; ++tick) {
        const Rotation raised = Rotation::about({1, 0, 0}, 30 - std::abs(tick));
        ASSERT_FALSE(must(bodies().drive(ship, {from_home({0, 5, 0}), raised})).stopped);
        walk(1, {}, [&] { ASSERT_TRUE(player.on_ground) << tick; });
    }
    EXPECT_LT(length(feet() - Vec3d{0.5, 1, -6}), 0.02);
    must(bodies().drive(ship, {from_home({0, 5, 0}), Rotation::about({1, 0, 0}, 60)}));
    EXPECT_TRUE(must(bodies().drive(ship, {from_home({0, 5, 0}), Rotation::about({1, 0, 0}, -60)}))
                    .stopped);
    EXPECT_NEAR(must(bodies().to_world(ship, {0, 0, -9})).y, 5, 0.01);
}

TEST_P(BodyPhysics, AWallStopsAWalkerOnLandWhoSlidesAlongItAndIsPushedByIt) {
    build({-20, 1, 0}, {20, 3, 0}, "stone");
    const Entity wall = lift({-20, 1, 0}, {20, 3, 0}, {0, 1, 0});
    place(wall, {0, 1, 0}, yaw(30));
    board(wall, {0, 0, 3});
    walk(40, {.forward = 1, .yaw = 45});
    EXPECT_NEAR(feet().z, 1.3, 1e-3);
    EXPECT_GT(feet().x, 5.3);
    EXPECT_EQ(player.ride.on, Entity::none);
    motion = {0, 0, 1};
    walk(10, {});
    EXPECT_NEAR(feet().z, 1.3, 1e-3);
    EXPECT_NEAR(player.position.y, 1, 1e-6);
}

TEST_P(BodyPhysics, TheLandScrapesARiderOff) {
    board(raft(), {0.5, 0, 0.5});
    build({-20, 12, -4}, {20, 12, -4}, "stone");
    motion = {0, 0, -0.5};
    walk(14, {});
    EXPECT_NEAR(player.position.z - home.z, -2.7, 1e-4);
}

TEST_P(BodyPhysics, EntitiesRideAndAreDrawnInPlace) {
    auto around = must(Interest::create(world, from_home({}), 80));
    must(world.settle());
    ship = raft();
    const Entity sheep = must(entities().spawn(
        {.kind = "sheep", .transform = {from_home({5, 12, 5})}, .body = Character{}}));
    for (int tick = 0; tick < 20; ++tick) must(world.tick());
    ChangeReader reader(world);
    must(world.tick());
    EXPECT_FALSE(must(reader.next())) << "at rest it is not written";
    entities().set_blend(0.5);
    for (int tick = 0; tick < 45; ++tick) {
        must(world.tick());
        must(bodies().drive_by(ship, {0, 0.2, -1}, 2));
        const Transform deck = must(entities().drawn_at(ship));
        ASSERT_LT(length(must(entities().drawn_at(sheep)).position -
                         (deck.position + deck.rotation * Vec3d{5, 0, 5})),
                  0.01);
    }
    EXPECT_NEAR((must(entities().get(sheep)).transform.rotation * Vec3d{0, 0, -1}).x, 1, 1e-6);
}

TEST_P(BodyPhysics, ItNeverPassesThroughTheLandAndSlidesAlongIt) {
    build({-60, 1, -30}, {60, 60, -30}, "pane");
    const Entity body = raft();
    Random random(5);
    for (int round = 0; round < 5; ++round) {
        const Vec3d axis{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)};
        const Rotation rotation = Rotation::about(axis, random.real(0, 360));
        place(body, {0, 30, 0}, rotation);
        const DriveResult driven =
            must(bodies().drive(body, {from_home({10, 30, -250}), rotation}));
        EXPECT_TRUE(driven.stopped);
        EXPECT_NEAR(must(entities().bounds(body)).min.z - home.z, -30 + 9.0 / 16, 1e-4);
    }
    place(body, {0, 2, 0}, yaw(20));
    for (int tick = 0; tick < 20; ++tick)
        must(bodies().drive_by(body, {0, -0.1, 1}, tick < 10 ? 0 : 1));
    EXPECT_NEAR(place_of(body).y, 2, 1e-9);
    EXPECT_GT(place_of(body).z, 18);
}

TEST_P(BodyPhysics, ItSteersAwayFromAQuayButAHingeStaysPut) {
    ship = raft();
    build({-12, 9, -40}, {-9, 12, 40}, "stone");
    const Transform moored = must(entities().get(ship)).transform;
    EXPECT_TRUE(must(bodies().drive(ship, {moored.position, yaw(20)})).stopped);
    EXPECT_EQ(must(entities().get(ship)).transform.position, moored.position);
    for (int tick = 0; tick < 30; ++tick) {
        must(bodies().drive_by(ship, {0, 0, -0.25}, 1.5));
        for (const Vec3d corner : {Vec3d{-8, 0, -8}, {-8, 0, 9}})
            ASSERT_GT(must(bodies().to_world(ship, corner)).x - home.x, -8.01) << tick;
    }
    const Vec3d bow = must(entities().get(ship)).transform.rotation * Vec3d{0, 0, -1};
    EXPECT_NEAR(std::atan2(bow.x, -bow.z) / radians_per_degree, 45, 0.1);
    EXPECT_LT(place_of(ship).x, 7);
}

/// The plain reference is the world's own ray, through the same ship as land.
TEST_P(BodyPhysics, RaysHitItAtAnyRotationUnlessTheLandIsFirst) {
    const BlockPos twin = home + BlockPos{200, 100, 0};
    build_airship(world, twin);
    const BlockPos keel = home + BlockPos{0, 100, 0};
    ship = must(bodies().lift({.box = build_airship(world, keel), .origin = keel}));
    Random random(8);
    const auto any = [&](double size) {
        return Vec3d{random.real(-size, size), random.real(-size, size), random.real(-size, size)};
    };
    int hits = 0;
    for (int round = 0; round < 300; ++round) {
        const Rotation rotation = Rotation::about(any(1), random.real(0, 360));
        place(ship, {0.3, 100, 0.7}, rotation);
        const Vec3d from = any(25);
        const Vec3d way = any(6) - from;
        const auto expected = must(world.raycast({to_vec3d(twin) + from, way}));
        const auto hit =
            must(bodies().raycast({must(bodies().to_world(ship, from)), rotation * way}));
        ASSERT_EQ(hit.has_value(), expected.has_value());
        if (!hit) continue;
        ++hits;
        EXPECT_EQ(hit->aboard.position, expected->position - twin);
        EXPECT_NEAR(hit->aboard.distance, expected->distance, 1e-3);
        EXPECT_LT(length(hit->normal - rotation * to_vec3d(expected->normal)), 1e-9);
    }
    EXPECT_GT(hits, 100);
    place(ship, {0, 100, 0});
    const Ray upwards{from_home({0.5, 90, 0.5}), {0, 1, 0}};
    EXPECT_TRUE(must(bodies().raycast(upwards)));
    build({0, 95, 0}, "stone");
    EXPECT_FALSE(must(bodies().raycast(upwards)));
}

}  // namespace
}  // namespace talus
