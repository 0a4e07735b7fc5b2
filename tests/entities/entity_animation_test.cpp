#include "support/entities.hpp"
#include "support/rigs.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class AnimatedEntities : public EntityTest {
protected:
    /// Where the renderer is told that an entity's origin is.
    Vec3d drawn_origin(Entity entity) {
        WorldEntities& all = WorldState::of(world)->entities;
        all.start_drawing();
        must(world.settle());
        Vec3d origin{-1e9, 0, 0};
        all.drawn.index().search([](const PropBranch& /*branch*/) { return true; },
                                 [&](const PlacedProp& placed) {
                                     if (placed.id == number_of(entity))
                                         origin = placed.transform.origin;
                                 });
        return origin;
    }
    testing::AssertionResult is_drawn_at(Entity entity, Vec3d place) {
        if (length(where(entity) - place) < 0.01 && length(drawn_origin(entity) - place) < 0.01)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << where(entity) << " and " << drawn_origin(entity);
    }

    Entity post =
        spawn({.kind = "post", .transform = {.position = {10, 1, 10}}, .model = signpost()});
    Entity flag = spawn({.kind = "flag", .model = cube_model()});
};

TEST_F(AnimatedEntities, WhatIsOnAJointFollowsItBetweenTicksAndAfterReopening) {
    must(entities.attach_to_joint(flag, post, "tip", {.position = {0, 0, 1}}));
    EXPECT_TRUE(is_drawn_at(flag, {10, 3, 12}));
    tick(7);
    must(entities.play(post, "spin", {.fade = 0}));
    tick(5);
    EXPECT_TRUE(is_drawn_at(flag, {12, 3, 10}));
    entities.set_blend(0.5);
    const double angle = 81 * radians_per_degree;
    EXPECT_TRUE(is_drawn_at(flag, {10 + 2 * std::sin(angle), 3, 10 + 2 * std::cos(angle)}));
    EXPECT_NEAR(must(entities.bounds(flag)).max.z, 13, 1e-6) << "searches see the rest pose";

    open(desc);
    EXPECT_DOUBLE_EQ(entities.now(), 0.6);
    EXPECT_TRUE(is_drawn_at(flag, {12, 3, 10}));
    tick(5);
    EXPECT_TRUE(is_drawn_at(flag, {10, 3, 8}));
    must(entities.stop(post, "spin", 0));
    must(entities.turn_joint(post, "arm", Rotation::about({0, 1, 0}, -90)));
    tick(1);
    EXPECT_TRUE(is_drawn_at(flag, {8, 3, 10}));
    must(entities.detach(flag));
    EXPECT_EQ(must(entities.get(flag)).joint, -1);
}

TEST_F(AnimatedEntities, AClipThatPlaysOnWritesNothing) {
    must(entities.play(post, "left"));
    must(entities.blend(post, "up", {.weight = 0.5}));
    ChangeReader reader(world);
    for (int i = 0; i < 10; ++i) {
        tick(1);
        must(entities.blend(post, "up", {.weight = 0.5}));
        must(entities.set_opacity(post, 1));
        must(entities.steer(post, {}));
    }
    EXPECT_FALSE(must(reader.next()));
    must(entities.play(post, "raise"));
    EXPECT_EQ(must(reader.next())->entities().at(0).after->animator.playbacks.size(), 3U);
}

TEST_F(AnimatedEntities, AStretchScalesTheModelAndMovesItsJointsButNotItsChildren) {
    must(entities.stretch(post, {1, 3, 2}));
    must(entities.set_opacity(post, 0.25));
    must(entities.attach_to_joint(flag, post, "tip"));
    open(desc);
    EXPECT_TRUE(is_drawn_at(flag, {10, 7, 12}));
    EXPECT_NEAR(must(entities.bounds(flag)).max.y, 9, 1e-6);
    EXPECT_NEAR(must(entities.bounds(post)).max.y, 7.6, 1e-5);
    EXPECT_EQ(must(entities.raycast({{0, 6, 10}, {1, 0, 0}, 20})).value().entity, post);
    EXPECT_EQ(must(entities.get(post)).opacity, 0.25);
}

TEST_F(AnimatedEntities, MistakesAreNamedAndChangeNothing) {
    EXPECT_TRUE(fails_with(entities.play(post, "fly"), "spin"));
    EXPECT_TRUE(fails_with(entities.play(post, "spin", {.weight = 2}), "weight"));
    EXPECT_TRUE(fails_with(entities.play(spawn({.kind = "bare"}), "spin"), "no model"));
    EXPECT_TRUE(fails_with(entities.attach_to_joint(flag, post, "toe"), "tip"));
    EXPECT_TRUE(fails_with(entities.attach_to_joint(post, post, "tip"), "itself"));
    EXPECT_TRUE(fails_with(entities.stretch(post, {1, 0, 1}), "stretch"));
    EXPECT_TRUE(fails_with(entities.set_opacity(post, std::nan("")), "opacity"));
    EXPECT_TRUE(fails_with(entities.spawn({.kind = "a", .joint = 2}), "joint"));
    EXPECT_TRUE(must(entities.get(post)).animator.empty());
}

}  // namespace
}  // namespace talus
