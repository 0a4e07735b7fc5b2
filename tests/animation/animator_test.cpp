#include "animation/poser.hpp"
#include "support/rigs.hpp"

namespace talus {
namespace {

class Animators : public testing::Test {
protected:
    PropModel model = signpost();
    Animator animator;

    [[nodiscard]] Vec3d tip(double now) const {
        return must(model.joint_at(2, animator, now)).position;
    }
    [[nodiscard]] double rests_from() const {
        return time_of_rest(*TriangleModel::of(model)->rig, animator);
    }
};

TEST_F(Animators, ClipsLoopHoldAndReleaseAtAnySpeedAndLateOnTheClock) {
    constexpr double late = 3e9;
    animator.play(arm_spin, late, {.speed = -2, .fade = 0});
    EXPECT_TRUE(is_close(tip(late + 7.125), {-1, 2, 0}));
    EXPECT_EQ(rests_from(), INFINITY);

    animator = {};
    animator.play(post_up, 0, {.fade = 0, .end = ClipEnd::hold});
    EXPECT_TRUE(is_close(tip(99), {0, 3, 1}));
    animator.play(post_up, 100, {.speed = 2, .fade = 0, .end = ClipEnd::release});
    EXPECT_TRUE(is_close(tip(100.5), {0, 3, 1}));
    EXPECT_TRUE(is_close(tip(100.575), {0, 2.5, 1}));
    EXPECT_TRUE(is_close(tip(rests_from()), {0, 2, 1}));
}

TEST_F(Animators, CrossFadesNeverJumpOrSagAndRepeatedCallsChangeNothing) {
    animator.play(post_left, 0, {.fade = 0});
    animator.play(post_up, 1, {.fade = 1});
    const Animator before = animator;
    animator.play(post_up, 1.1, {.fade = 1});
    EXPECT_EQ(animator, before);
    EXPECT_TRUE(is_close(tip(1.25), {0.75, 2.25, 1}));

    Random random(1);
    for (int step = 0; step < 200; ++step) {
        const double now = 2 + 0.05 * step;
        const Vec3d was = tip(now);
        animator.play(random.between(post_left, post_up), now,
                      {.speed = random.real(0, 2), .fade = 0.3});
        EXPECT_TRUE(is_close(tip(now), was));
        EXPECT_NEAR(tip(now + 0.03).x + tip(now + 0.03).y, 3, 1e-4);
    }
    animator.stop(post_left, 20);
    animator.stop(post_up, 20, 0);
    EXPECT_TRUE(is_close(tip(21), {0, 2, 1}));
}

TEST_F(Animators, AChangeOfSpeedKeepsThePhase) {
    animator.play(arm_spin, 0, {.fade = 0});
    animator.play(arm_spin, 0.25, {.speed = 0.5});
    EXPECT_TRUE(is_close(tip(0.75), {0, 2, -1}));
}

TEST_F(Animators, BlendsShareThePoseAndOverlaysTakeOnlyTheirOwnJoints) {
    animator.blend(post_left, 0, {.weight = 0.25, .fade = 0});
    EXPECT_TRUE(is_close(tip(0), {0.25, 2, 1}));
    animator.blend(post_left, 0, {.fade = 0});
    animator.blend(post_up, 0, {.fade = 0});
    EXPECT_TRUE(is_close(tip(0), {0.5, 2.5, 1}));
    animator.play(arm_raise, 0, {.fade = 0, .overlay = true});
    EXPECT_TRUE(is_close(tip(0), {0.5, 3.5, 0}));
    for (int clip = 4; clip < 40; ++clip) animator.blend(clip, 0, {.weight = 0.1});
    EXPECT_TRUE(is_close(tip(1), {0.5, 3.5, 0}))
        << "the model lacks those, and they are the faintest";
}

TEST_F(Animators, JointsTurnSmoothlyAboutTheModelsAxes) {
    animator.turn(1, Rotation::about({0, 1, 0}, 90), 5, 1);
    EXPECT_TRUE(is_close(tip(5 + 1.0 / 3), {0.5, 2, std::sqrt(0.75)}));
    EXPECT_TRUE(
        is_close(must(model.joint_at(2, animator, 9)).rotation * Vec3d{0, 0, 1}, {1, 0, 0}));

    // Here the parent is turned at rest.
    const TempFolder folder;
    model = must(PropModel::read(rigged_square(folder, 0).write(folder)));
    const auto at = [&](const char* joint) {
        return must(model.joint_at(must(model.find_joint(joint)), animator, 9)).position;
    };
    animator = {};
    const Vec3d shin = at("foot") - at("knee");
    animator.turn(must(model.find_joint("knee")), Rotation::about({0, 1, 0}, 70), 0);
    EXPECT_TRUE(is_close(at("foot") - at("knee"), Rotation::about({0, 1, 0}, 70) * shin));
}

TEST_F(Animators, BadValuesAreNamed) {
    EXPECT_TRUE(fails_with(model.find_clip("jump"), "it has left, up, spin, raise"));
    EXPECT_TRUE(fails_with(model.joint_at(3, {}, 0), "no joint 3"));
    EXPECT_TRUE(fails_with(model.posed({}, NAN), "time"));
    for (const auto& [options, word] :
         {std::pair<PlayOptions, const char*>{{.speed = NAN}, "speed"},
          {{.weight = 2}, "weight"},
          {{.fade = -1}, "fade"},
          {{.offset = INFINITY}, "offset"}}) {
        Animator bad;
        bad.play(0, 0, options);
        EXPECT_TRUE(fails_with(model.posed(bad, 0), word));
    }
    animator.turn(0, {0, 0, 0, 0}, 0);
    EXPECT_TRUE(fails_with(animator.check(), "rotation"));
}

}  // namespace
}  // namespace talus
