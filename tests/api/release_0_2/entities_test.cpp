#include <talus/block_body.hpp>
#include <talus/changes.hpp>
#include <talus/figure.hpp>
#include <talus/interest.hpp>
#include <talus/route.hpp>

#include "release_0_2.hpp"

namespace release_0_2 {
namespace {

PropModel bird_model() {
    static_assert(Figure::max_boxes >= 4096);
    Figure bird(1.0 / 16, 1);
    const auto paint = [](const FigureTexel& texel) {
        const bool is_eye = texel.side == BlockSide::south &&
                            texel.x + texel.y == texel.face.width && texel.point.y > 0;
        return is_eye ? Colour{} : texel.colour;
    };
    bird.joint("body", {0, 4, 0})
        .box({.bounds = {{-2, 2, -3}, {2, 6, 3}},
              .colour = {200, 60, 40},
              .grain = 0,
              .paint = paint,
              .degrees = {},
              .glows = false});
    bird.joint("wing", {2, 5, 0}, "body").box({{{2, 5, -2}, {8, 6, 2}}});
    const FigureClip::Curve still = [](double) { return Vec3d{}; };
    bird.clip("flap", 0.4).swing("wing", {0, 0, 40}, 0, 1).bob("body", {0, 1, 0}, 0.25, 1);
    bird.clip("sit", 1)
        .turn("wing", {{.phase = 0, .value = {0, 0, 9}}})
        .move("body", {{0, {0, -1, 0}}})
        .scale("body", {{0, {1, 1, 1}}})
        .turn_by("wing", still)
        .move_by("wing", still);
    return must(bird.build());
}

TEST_F(Release02, ModelsAndAnimation) {
    const PropModel bird = bird_model();
    const ClipInfo flap = bird.clips().at(must(bird.find_clip("flap")));
    EXPECT_TRUE(flap.name == "flap" && flap.duration > 0.39 && bird.notices().empty());
    const int wing = must(bird.find_joint("wing"));
    EXPECT_EQ(bird.joints().at(wing), "wing");

    Animator animator;
    EXPECT_TRUE(animator.empty());
    animator.play(
        0, 0,
        {.speed = 2, .weight = 1, .fade = 0, .offset = 0, .end = ClipEnd::loop, .overlay = false});
    animator.blend(1, 0, {.end = ClipEnd::hold});
    animator.stop(1, 0, 0);
    animator.turn(wing, Rotation::about({0, 1, 0}, 90), 0, 1);
    must(animator.check());
    const Playback playback = animator.playbacks.at(0);
    EXPECT_TRUE(playback.clip == 0 && playback.start == 0 && playback.time_at(1) == 2 &&
                playback.weight_at(1) == 1 && playback.options.end != ClipEnd::release &&
                playback.from_weight <= 1);
    const JointTurn turn = animator.turns.at(0);
    EXPECT_TRUE(turn.joint == wing && turn.rotation_at(turn.start + turn.seconds).y > turn.from.y &&
                turn.to.y > 0.7);
    EXPECT_NE(must(bird.joint_at(wing, animator, 1)).rotation, Rotation{});
    EXPECT_TRUE(must(bird.posed(animator, 1)).joints().empty());
    static_assert(Animator::max_playbacks >= 8 && Animator::max_turns >= 16);

    const ModelVertex corner{
        .position = {1, 0, 0}, .normal = {}, .u = 1, .v = 0, .colour = {255, 255, 255}};
    for (const AlphaMode alpha : {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend}) {
        const PropModel triangle = must(PropModel::from_mesh({.vertices = {{}, corner, {{0, 1, 0}}},
                                                              .indices = {0, 1, 2},
                                                              .image = red,
                                                              .alpha = alpha,
                                                              .two_sided = true,
                                                              .pixelated = true,
                                                              .glows = false}));
        EXPECT_EQ(triangle.bounds().max.x, 1);
    }
    EXPECT_EQ(must(PropModel::from_block(world, block("stone"))).bounds().max.y,
              must(PropModel::from_sprite(red, 0.1)).bounds().max.y);
}

TEST_F(Release02, Entities) {
    const Interest around = must(Interest::create(world, {}, 24));
    must(world.settle());
    Entities entities(world);
    ChangeReader reader(world);
    const EntityDesc desc{
        .kind = "bird",
        .transform = {.position = {0.5, 1, 0.5}},
        .parent = Entity::none,
        .scope = Scope::column,
        .model = bird_model(),
        .tint = {255, 255, 255},
        .body =
            Character{
                .width = 0.5, .height = 0.5, .climbing_speed = 2, .gravity = 30, .drag = 0.35},
        .solid = true,
        .steering = {.mode = Steering::follow,
                     .target = Entity::none,
                     .place = Vec3d{9, 1, 0},
                     .range = 1,
                     .pause = 1,
                     .intent = {}},
        .data = "",
        .stretch = {1, 1, 1},
        .opacity = 1,
        .animator = {},
        .joint = -1};
    must(entities.define(desc));
    const Entity bird = must(entities.spawn(desc));
    const EntityChange change = must(reader.next())->entities().at(0);
    EXPECT_TRUE(change.entity == bird && !change.before && change.after);
    tick(20);
    EXPECT_EQ(entities.now(), 1);
    EXPECT_GT(must(entities.bounds(bird)).min.x, 1);

    for (const Steering::Mode mode : {Steering::wander, Steering::flee, Steering::manual})
        must(entities.steer(bird, {.mode = mode}));
    must(entities.set(bird, must(entities.get(bird))));
    must(entities.move(bird, {{4, 1, 4}}));
    must(entities.glide(bird, {{5, 1, 4}}));
    entities.set_blend(1);
    EXPECT_EQ(must(entities.drawn_at(bird)).position.x, 5);
    for (const Status& done :
         {entities.tint(bird, {9, 9, 9}), entities.set_data(bird, "x"), entities.play(bird, "flap"),
          entities.blend(bird, "sit"), entities.stop(bird, "sit", 0),
          entities.turn_joint(bird, "wing", {}, 1), entities.stretch(bird, {1, 2, 1}),
          entities.set_opacity(bird, 0.5)})
        must(done);
    const Entity hat = must(entities.spawn({.kind = "hat", .scope = Scope::session}));
    must(entities.attach(hat, bird));
    must(entities.attach_to_joint(hat, bird, "wing"));
    EXPECT_EQ(must(entities.children(bird)), std::vector{hat});
    must(entities.detach(hat));
    entities.hide(hat, true);
    EXPECT_EQ(entities.awake("bird"), must(entities.within({{0, 0, 0}, {9, 9, 9}}, "bird")));
    const EntityHit hit = must(entities.raycast({{5, 9, 4}, {0, -1, 0}, 20}, [&](Entity id) {
                              return id == bird;
                          })).value();
    EXPECT_TRUE(hit.entity == bird && hit.distance == 7.5);
    must(entities.remove(bird));
    static_assert(Entities::max_reach >= 256 && Scope::world != Scope::local);

    RouteDesc route;
    route.opens_doors = route.climbs = false;
    EXPECT_FALSE(Intent{}.use || Character{}.on_ladder || Character{}.friction != 1 ||
                 route.climbs);
}

TEST_F(Release02, BlockBodies) {
    const Box deck{{0, 5, 0}, {4, 6, 4}};
    must(world.fill(deck, block("planks")));
    must(world.settle(camera));
    BlockBodies bodies(world);
    const Entity ship = must(
        bodies.lift({.box = deck, .kind = "ship", .origin = deck.min, .takes = [](BlockPos, Block) {
                         return true;
                     }}));
    EXPECT_EQ(bodies.awake(), std::vector{ship});
    EXPECT_EQ(must(bodies.box(ship)).max, (BlockPos{4, 1, 4}));
    const DriveResult driven = must(bodies.drive(ship, {{0, -9, 0}}));
    EXPECT_TRUE(driven.stopped && driven.normal.y == 1 && driven.transform.position.y > 0.9);
    must(bodies.drive_by(ship, {0, 3, 0}, 0));

    const Ray down{{1.5, 20, 1.5}, {0, -1, 0}, 30};
    const BlockBodyHit hit = must(bodies.raycast(down)).value();
    EXPECT_TRUE(hit.body == ship && hit.looking.y == -1 && hit.normal.y == 1 &&
                must(bodies.raycast_drawn(down)));
    EXPECT_LT(
        length(must(bodies.to_world(ship, must(bodies.to_body(ship, hit.point)))) - hit.point),
        1e-9);
    const Placement door = bodies.placement(block("door"), hit).value();
    must(bodies.set(ship, {&door, 1}));
    EXPECT_TRUE(must(bodies.use(ship, door.position)));
    const BlockAboard mast{.body = ship, .cell = {3, 1, 3}};
    must(bodies.set(mast.body, mast.cell, block("log")));
    must(bodies.set_data(ship, mast.cell, "mast"));
    EXPECT_TRUE(must(bodies.get(ship, hit.aboard.position)) == block("planks") &&
                must(bodies.data(ship, mast.cell)) == "mast");

    Character rider{.position = {2.5, 6, 0.5}};
    for (int step = 0; step < 60; ++step) must(rider.step(world, {}, 1.0 / 60));
    const Ride ride = rider.ride;
    EXPECT_TRUE(ride.on == ship && ride.seen_at.scale == 1 && ride.last_carry == Vec3d{} &&
                ride.last_turn == ride.turn_since(ride));
    EXPECT_NEAR(bodies.view(rider, camera, 1).position.x, 2.5, 1e-6);
    EXPECT_EQ(must(bodies.berth(ship)).position.y, 4);
    EXPECT_EQ(must(bodies.set_down(ship)).min.y, 4);
    EXPECT_EQ(name_at({3, 5, 3}), "log");
    static_assert(BlockBodies::max_side >= 128 && BlockBodies::max_drive >= 256);
}

}  // namespace
}  // namespace release_0_2
