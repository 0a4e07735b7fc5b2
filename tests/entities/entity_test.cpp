#include "physics/bounds.hpp"
#include "support/entities.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

using Ids = std::vector<Entity>;

TEST_F(EntityTest, SleepWhenTheInterestLeavesAndAreStillReached) {
    const Entity sheep = spawn(walker_at({5, 9, 5}, {.intent = {.forward = 1, .yaw = 90}}));
    const Entity bell = spawn({.kind = "bell", .parent = sheep, .model = cube_model()});
    const Entity glint = spawn({.kind = "glint", .parent = bell, .scope = Scope::local});
    tick(200);
    EXPECT_GT(where(bell).x, 40);
    EXPECT_NEAR(where(sheep).y, 1, 1e-9);
    EXPECT_EQ(entities.awake(), (Ids{sheep, bell, glint}));

    const Vec3d left = where(sheep);
    go_to({5000, 0, 0});
    EXPECT_EQ(WorldState::of(world)->entities.layer.table().all().size(), 1);
    EXPECT_EQ(entities.awake(), Ids{});
    tick(5);
    EXPECT_EQ(where(glint), left);
    must(entities.set_data(bell, "rung"));
    go_to(left);
    EXPECT_EQ(entities.awake("bell"), Ids{bell});
    EXPECT_EQ(must(entities.get(bell)).data, "rung");
    must(entities.remove(sheep));
    EXPECT_EQ(must(entities.within(everywhere)), Ids{});
}

TEST_F(EntityTest, AreAllOrNothingWithBlocksAndAreNoStepOfUndo) {
    const Entity kept = spawn({.kind = "kept"});
    Editor editor(world);
    const auto writes = [&] {
        set({0, 5, 0}, "stone");
        must(entities.attach(spawn({.kind = "new", .scope = Scope::column}), kept));
        must(entities.move(kept, {.position = {500, 0, 0}}));
        EXPECT_FALSE(editor.transact([&] {
            must(entities.remove(kept));
            return entities.remove(kept);
        }));
        EXPECT_EQ(must(entities.within({{499, -1, -1}, {501, 1, 1}})).size(), 2);
    };
    EXPECT_FALSE(editor.transact([&] {
        writes();
        return Status(tl::unexpected(Error{"no"}));
    }));
    EXPECT_EQ(must(entities.within(everywhere)), Ids{kept});
    EXPECT_EQ(where(kept), Vec3d{});

    ChangeReader reader(world);
    must(editor.transact([&] {
        writes();
        return Status();
    }));
    const ChangeSet change = must(reader.next()).value();
    EXPECT_EQ(must(change.blocks()).size(), 1);
    EXPECT_EQ(change.entities().size(), 2);
    must(editor.undo());
    EXPECT_EQ(at({0, 5, 0}), "air");
    EXPECT_EQ(where(kept).x, 500);
}

TEST_F(EntityTest, BadValuesAreRefusedAndChangeNothing) {
    const Entity root = spawn({.kind = "root"});
    const Entity child = spawn({.kind = "child", .parent = root});
    const Entity local = spawn({.kind = "local", .scope = Scope::local});
    const std::uint64_t revision = WorldState::of(world)->journal.revision();
    for (const auto& [bad, words] : std::vector<std::pair<EntityDesc, const char*>>{
             {{.kind = "Two Words"}, "kind"},
             {{.kind = "prop"}, "scope"},
             {{.kind = "a", .transform = {.position = {2e9, 0, 0}}}, "in the world"},
             {{.kind = "a", .transform = {.position = {300, 0, 0}}, .parent = root}, "reach"},
             {{.kind = "a", .parent = root, .scope = Scope::world}, "same scope"},
             {{.kind = "a", .parent = local, .scope = Scope::session}, "local"},
             {{.kind = "a", .parent = Entity{99}}, "no entity 99"},
             {{.kind = "a", .body = Character{.gravity = -1}}, "gravity"},
             {{.kind = "a", .steering = {.range = std::nan("")}}, "steering"},
             {{.kind = "a", .data = std::string(70'000, 'x')}, "bytes of data"}})
        EXPECT_TRUE(fails_with(entities.spawn(bad), words));
    EXPECT_TRUE(fails_with(entities.attach(root, child), "itself"));
    EXPECT_TRUE(fails_with(entities.attach(root, root), "itself"));
    EXPECT_TRUE(fails_with(entities.set(root, {.kind = "a", .scope = Scope::world}), "scope"));
    EXPECT_EQ(WorldState::of(world)->journal.revision(), revision);
    EXPECT_EQ(must(entities.children(root)), Ids{child});
}

TEST_F(EntityTest, BoxesAndRaysMatchAPlainSearchAwakeOrAsleep) {
    Random random(1);
    const auto anywhere = [&] { return to_vec3d(random.inside({{-150, 0, -150}, {150, 6, 150}})); };
    Ids all;
    for (int i = 0; i < 300; ++i) {
        EntityDesc entity = walker_at(anywhere());
        entity.scope = static_cast<Scope>(i % 4);
        entity.body->width = entity.body->height = random.real(1, 20);
        all.push_back(spawn(entity));
    }
    int hits = 0;
    for (int i = 0; i < 100; ++i) {
        must(entities.move(all[random.between(0, 299)], {.position = anywhere()}));
        must(world.update());
        const Vec3d corner = anywhere() + Vec3d{0.25, 0.25, 0.25};
        const Bounds box{corner, corner + Vec3d{100, 0, i % 2 == 0 ? 0.0 : 40.0}};
        const Ids found = must(entities.within(box));
        const auto hit = must(entities.raycast({corner, {2, 0, 0}, 100}));
        Ids expected = all;
        std::erase_if(expected, [&](Entity id) { return !meet(must(entities.bounds(id)), box); });
        ASSERT_EQ(found, expected);
        if (i % 2 != 0) continue;
        double nearest = 1e9;
        for (const Entity id : expected)
            nearest = std::clamp(must(entities.bounds(id)).min.x - corner.x, 0.0, nearest);
        EXPECT_NEAR(hit ? hit->distance : 1e9, nearest, 1e-9);
        hits += hit ? 1 : 0;
    }
    EXPECT_GT(hits, 20);
}

TEST_F(EntityTest, AreDrawnBetweenTicksWhileAwakeAndNotHidden) {
    const auto drawn = [&] {
        must(world.settle(camera));
        std::vector<double> xs;
        WorldState::of(world)->entities.drawn.index().search(
            [](const PropBranch& /*branch*/) { return true; },
            [&](const PlacedProp& prop) { xs.push_back(prop.transform.origin.x); });
        return xs;
    };
    const Entity cart = spawn({.kind = "cart"});
    spawn({.kind = "load",
           .transform = {.position = {1, 0, 0}},
           .parent = cart,
           .model = cube_model()});
    spawn({.kind = "far", .transform = {.position = {9000, 0, 0}}, .model = cube_model()});
    open(desc);
    must(entities.glide(cart, {.position = {8, 0, 0}}));
    entities.set_blend(0.25);
    EXPECT_EQ(drawn(), std::vector{3.0});
    tick(1);
    EXPECT_EQ(drawn(), std::vector{9.0});
    entities.hide(cart);
    EXPECT_TRUE(drawn().empty());
    entities.hide(cart, false);
    must(entities.move(cart, {.position = {-8, 0, 0}}));
    EXPECT_EQ(drawn(), std::vector{-7.0});
    camera.position.x = 9000;
    around.reset();
    must(world.settle(camera));
    EXPECT_EQ(drawn(), std::vector{9000.0});
}

TEST_F(EntityTest, GravityAndDragAreTheBodysOwn) {
    const auto dropped = [&](double gravity, double drag) {
        EntityDesc entity = walker_at({0, 1000, 0});
        entity.body = Character{.gravity = gravity, .drag = drag};
        return spawn(entity);
    };
    const Ids bodies{dropped(0, 0), dropped(10, 0), dropped(10, 5)};
    tick(100);
    EXPECT_EQ(where(bodies[0]).y, 1000);
    EXPECT_NEAR(where(bodies[1]).y, 1000 - 10 * 5 * 5 / 2.0, 1e-6);
    EXPECT_NEAR(must(entities.get(bodies[2])).body->velocity.y, -2, 1e-6);
}

TEST_F(EntityTest, SolidBodiesStopEachOtherAndOthersPassThrough) {
    const auto gap_after_meeting = [&](bool solid, double z) {
        Ids pair;
        for (const double side : {-1, 1}) {
            EntityDesc entity =
                walker_at({4 * side, 1, z}, {.intent = {.forward = 1, .yaw = -90 * side}});
            entity.solid = solid;
            pair.push_back(spawn(entity));
        }
        tick(60);
        return where(pair[1]).x - where(pair[0]).x;
    };
    EXPECT_NEAR(gap_after_meeting(true, 0), 0.6, 1e-6);
    EXPECT_LT(gap_after_meeting(false, 5), -5);
}

TEST_F(EntityTest, WanderFollowAndFleeAlsoFarFromTheOrigin) {
    for (const int far_out : {0, 900'000'000}) {
        const BlockPos corner{far_out, 0, -far_out};
        const Vec3d home = to_vec3d(corner) + Vec3d{0.5, 1, 0.5};
        go_to(home);
        fill(corner + BlockPos{5, 1, -4}, corner + BlockPos{5, 4, 4}, "stone");
        const Entity post = spawn({.kind = "post", .transform = {.position = home}});
        const Entity dog = spawn(walker_at(home + Vec3d{12, 0, 0},
                                           {.mode = Steering::follow, .target = post, .range = 2}));
        const Entity hare = spawn(walker_at(home + Vec3d{1, 0, 0},
                                            {.mode = Steering::flee, .target = post, .range = 15}));
        const Entity hen = spawn(
            walker_at(home, {.mode = Steering::wander, .place = home, .range = 6, .pause = 0.5}));
        double strolled = 0;
        for (int i = 0; i < 300; ++i) {
            const Vec3d before = where(hen);
            tick(1);
            strolled += length(where(hen) - before);
            ASSERT_LT(length(where(hen) - home), 9);
        }
        EXPECT_GT(strolled, 15);
        EXPECT_LT(length(where(dog) - home), 2.01);
        EXPECT_GT(length(where(hare) - home), 14.9);
        const Vec3d last = where(hare);
        open(desc);
        EXPECT_EQ(where(hare), last);
    }
}

TEST_F(EntityTest, ATickIsOneChangeSetAndThoseAtRestAreInNone) {
    spawn(walker_at({0, 3, 0}));
    tick(40);
    ChangeReader reader(world);
    must(entities.move(spawn({.kind = "spark", .scope = Scope::local}), {.position = {1, 0, 0}}));
    tick(5);
    EXPECT_FALSE(must(reader.next()));

    EntityDesc laden = walker_at({0, 1, 0}, {.intent = {.forward = 1}});
    Random random(1);
    for (int i = 0; i < 9000; ++i) laden.data.push_back(static_cast<char>(random.between(0, 255)));
    for (int i = 0; i < 3; ++i) spawn(laden);
    reader = ChangeReader(world);
    tick(1);
    const ChangeSet change = must(reader.next()).value();
    EXPECT_EQ(change.entities().size(), 3);
    EXPECT_LT(must(change.encode()).size(), 400);
    EXPECT_FALSE(must(reader.next()));
}

TEST_F(EntityTest, TheConsoleSpawnsAnyKindAndCountsThem) {
    must(entities.define(walker_at({})));
    EXPECT_EQ(say("spawn mod:yak 900000000 10 -5"), "1");
    EXPECT_EQ(say("spawn walker 0 10 0"), "2");
    EXPECT_EQ(say("spawn prop -1 10 0"), "3");
    say("tick 40");
    open(desc);
    EXPECT_EQ(say("entities -1000000000 0 -9 1000000000 20 9"), "3");
    EXPECT_EQ(say("entities 900000000 10 -5 900000000 10 -5 mod:yak"), "1");
    EXPECT_EQ(say("entities 0 1 0 5 1 5"), "1");
    EXPECT_EQ(say("entities 0 2 0 5 20 5"), "0");
    EXPECT_EQ(Props(world).all(), std::vector{Prop{3}});
    EXPECT_TRUE(fails_with(run_command(world, "spawn y@k 0 0 0"), "kind"));
    EXPECT_TRUE(fails_with(run_command(world, "entities 0 0 0"), "[KIND]"));
}

}  // namespace
}  // namespace talus
