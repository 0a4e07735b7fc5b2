#include "effects/effect_test.hpp"

namespace talus {
namespace {

/// Low quality has the visibility buffer. High has multisampling and HDR, and is far from home.
class EffectLooks : public EffectTest, public testing::WithParamInterface<Quality> {
protected:
    EffectLooks() {
        if (GetParam() == Quality::high) origin = {900'000'000, 0, -900'000'000};
        renderer.settings().quality = GetParam();
        renderer.settings().shadow_size = 256;
        renderer.settings().clouds = renderer.settings().bloom = false;
        look(at(0.5, 2.5, 4), at(0.5, 2.5, 0));
    }
    Colour middle_at(double hour) {
        renderer.settings().time_of_day = hour;
        return centre(picture());
    }
};

INSTANTIATE_TEST_SUITE_P(At, EffectLooks, testing::Values(Quality::low, Quality::high),
                         [](const auto& tried) {
                             return tried.param == Quality::low ? "Low" : "High";
                         });

TEST_P(EffectLooks, ParticlesAreLitOrGlowAndLeaveNoTrace) {
    const Image bare = picture();
    ParticleDesc still{
        .count = 1, .colour = red, .size = 1, .variety = 0, .scatter = 0, .gravity = 0};
    const auto show = [&] {
        effects.clear();
        must(effects.burst(still, at(0.5, 2.5, 0.5)));
        must(effects.update(0.3));
    };
    show();
    EXPECT_NEAR(reds(picture()), 384, 45) << "a block wide at 3.5 blocks";
    const int dark = middle_at(0).r;
    EXPECT_LT(dark, 90);
    must(effects.show(MovingLight{at(1.5, 2.5, 1.5)}));
    EXPECT_GT(middle_at(0).r, dark + 100);
    still.glows = still.soft = true;
    show();
    EXPECT_GT(middle_at(0).r, 170);

    still = {.count = 1, .block = block("blue_wool"), .size = 1, .scatter = 0, .gravity = 0};
    show();
    const Colour crumb = middle_at(12);
    EXPECT_GT(crumb.b, crumb.r + 40);
    EXPECT_GT(gap(crumb, centre(bare)), 20);
    must(effects.update(2));
    EXPECT_EQ(effects.stats().particles, 0);
    EXPECT_EQ(differing_pixels(picture(), bare), 0);
}

TEST_P(EffectLooks, ParticlesLandOnASlabAndFallWhenItGoes) {
    set({0, 2, 0}, "stone_slab");
    must(effects.burst({.count = 1, .colour = red, .size = 0.3, .life = 9, .scatter = 0},
                       at(0.5, 4, 0.5)));
    must(effects.update(2));
    EXPECT_EQ(reds({{1, 1}, {picture().at(48, 45)}}), 1);
    set({0, 2, 0}, "air");
    must(effects.update(1));
    EXPECT_EQ(reds({{1, 1}, {picture().at(48, 75)}}), 1) << "on the ground";
}

TEST_P(EffectLooks, CracksGrowAndKeepToTheirBlocksShape) {
    renderer.settings().background = magenta;
    renderer.settings().sway = false;
    look(at(1.4, 6.9, 1.7), at(0.5, 6.5, 0.5));
    for (const char* name : {"marble", "marble_stairs", "leaves"}) {
        set({0, 6, 0}, name);
        must(effects.update(0));
        const Image whole = picture();
        int before = 0;
        for (const double progress : {0.1, 0.5, 1.0}) {
            must(effects.update(0));
            must(effects.show(Crack{origin + BlockPos{0, 6, 0}, progress}));
            const Image cracked = picture();
            EXPECT_GT(differing_pixels(whole, cracked), std::exchange(before, 0)) << name;
            before = differing_pixels(whole, cracked);
            EXPECT_LT(count(whole, whole.at(0, 0)) - count(cracked, whole.at(0, 0)), 9) << name;
        }
    }
}

TEST_P(EffectLooks, ADecalIsUprightAndEachPartGoesWithItsBlock) {
    fill({-1, 1, -1}, {1, 3, 0}, "marble");
    const Image corner{{2, 2}, {red, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}};
    const Effect decal =
        must(effects.add(Decal{must(EffectImage::from(corner)), at(0, 2.5, 1), {0, 0, 1}}));
    EXPECT_EQ(reds({{1, 1}, {picture().at(31, 42)}}), 1);
    EXPECT_NEAR(reds(picture()), 130, 25);
    renderer.settings().time_of_day = 0;
    EXPECT_EQ(reds(picture()), 0) << "it is lit";
    renderer.settings().time_of_day = 12;
    set({-1, 2, 0}, "stone");
    EXPECT_EQ(reds(picture()), 0);
    EXPECT_TRUE(effects.has(decal));
    set({0, 2, 0}, "air");
    must(effects.update(0));
    EXPECT_FALSE(effects.has(decal));
}

TEST_P(EffectLooks, ALabelFacesTheEyeStaysLegibleAndIsHiddenByWallsAndLava) {
    const Label label{plain(red), at(0.5, 2, 0.5), 1, 0.1};
    renderer.settings().time_of_day = 0;
    must(effects.show(label));
    for (const Vec3d from : {at(0.5, 2.5, 4), at(-3, 2.5, 0.5)}) {
        look(from, at(0.5, 2.5, 0.5));
        EXPECT_NEAR(reds(picture()), 384, 45);
    }
    look(at(0.5, 2.5, 30), at(0.5, 2.5, 0.5));
    EXPECT_NEAR(reds(picture()), 92, 20) << "a tenth of the picture high";

    look(at(0.5, 2.5, 4), at(0.5, 2.5, 0.5));
    for (const char* name : {"stone", "lava"}) {
        fill({-1, 1, 2}, {1, 3, 2}, name);
        must(effects.update(0));
        const Colour wall = centre(picture());
        must(effects.show(label));
        EXPECT_LT(gap(centre(picture()), wall), 25) << name;
    }
}

TEST_P(EffectLooks, ASignKeepsToItsRoomAndANameTagIsReadableAtNight) {
    fill({-1, 1, 0}, {1, 3, 0}, "marble");
    const Image blank = picture();
    for (const char* text :
         {"Hi", "Far more words than fit, and Donaudampfschifffahrtsgesellschaft"}) {
        effects.clear();
        must(effects.add(Sign{.text = text, .position = at(0.5, 2.5, 1), .line_height = 0.6}));
        const Image written = picture();
        int inside = 0;
        for (int y = 37; y < 59; ++y) {
            for (int x = 37; x < 59; ++x) inside += int{written.at(x, y) != blank.at(x, y)};
        }
        EXPECT_GT(inside, 20) << text;
        EXPECT_EQ(differing_pixels(written, blank), inside) << text;
    }
    renderer.settings().time_of_day = 0;
    must(effects.show(NameTag{"III", at(0.5, 2, 2), red, 1}));
    EXPECT_GT(reds(picture()), 60);
    EXPECT_FALSE(effects.show(NameTag{std::string(300, 'a')}));
}

TEST_P(EffectLooks, AHeldItemIsTheSameAgainstAWallAndIsLitAsItsPlaceIs) {
    const std::array boxes{PropBox{{{0, 0, 0}, {7, 7, 7}}, red}};
    must(effects.show(HeldItem{must(PropModel::from_boxes(boxes))}));
    renderer.settings().shadows = false;
    const int in_the_open = reds(picture());
    EXPECT_GT(in_the_open, 200);
    camera.fov = 30;
    EXPECT_NEAR(reds(picture()), in_the_open, 12);
    fill({-2, 1, 2}, {2, 4, 2}, "stone");
    look(at(0.5, 2.5, 3.15), at(0.5, 2.5, 0));
    EXPECT_NEAR(reds(picture()), in_the_open, 12);
    renderer.settings().time_of_day = 0;
    EXPECT_EQ(reds(picture()), 0);
    must(effects.show(MovingLight{camera.position}));
    EXPECT_NEAR(reds(picture()), in_the_open, 20);
}

TEST_P(EffectLooks, AMovingLightLooksLikeALampAndStopsAtWalls) {
    fill({-7, 0, -7}, {7, 6, 9}, "marble");
    fill({-6, 1, -6}, {6, 5, 6}, "air");
    fill({-1, 1, -1}, {0, 2, 0}, "marble");
    look(at(2.5, 3.5, 3.5), at(0, 1, -3));
    const Image dark = picture();
    // Out of sight, behind the eye.
    set({3, 3, 5}, "lamp");
    const Image by_lamp = picture();
    set({3, 3, 5}, "air");
    must(effects.show(MovingLight{at(3.5, 3.5, 5.5), {15, 14, 12}}));
    const Image by_light = picture();
    double error = 0;
    for (std::size_t i = 0; i < by_lamp.pixels.size(); ++i)
        error += gap(by_lamp.pixels[i], by_light.pixels[i]);
    EXPECT_GT(brightness(by_lamp), brightness(dark) + 25);
    EXPECT_LT(error / static_cast<double>(by_lamp.pixels.size()), 3);

    // A wall whose blocks meet only at their edges.
    fill({-6, 1, -6}, {6, 5, 6}, "air");
    for (int i = -6; i <= 6; ++i) fill({i, 1, -i}, {i, 5, -i}, "marble");
    must(effects.update(0));
    const Image walled = picture();
    must(effects.show(MovingLight{at(-0.2, 2.5, -0.2), {15, 15, 15}}));
    EXPECT_EQ(differing_pixels(picture(), walled), 0);
}

TEST_P(EffectLooks, FogHidesThemAsItDoesTheLand) {
    renderer.settings().background = Colour{0, 0, 200};
    look(at(0.5, 30, 46), at(0.5, 30, 0));
    must(effects.show(Label{plain(red), at(0.5, 20, 0), 10}));
    must(effects.burst({.count = 1, .colour = red, .size = 9, .scatter = 0, .gravity = 0},
                       at(0.5, 40, 0)));
    EXPECT_GT(reds(picture()), 150);
    must(effects.update(0.1));
    EXPECT_GT(reds(picture()), 60);
    must(effects.show(Label{plain(red), at(0.5, 20, 0), 10}));
    renderer.settings().fog = true;
    EXPECT_EQ(reds(picture()), 0);
}

}  // namespace
}  // namespace talus
