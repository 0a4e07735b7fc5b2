#include <talus/entity.hpp>

#include "support/rendering.hpp"
#include "support/rigs.hpp"

namespace talus {
namespace {

class Skinning : public RenderTest {
protected:
    Image picture() { return settled_picture(world, renderer, camera, {96, 96}); }
    Image picture_with(const EntityDesc& desc) {
        const Entity shown = must(entities.spawn(desc));
        Image image = picture();
        must(entities.remove(shown));
        return image;
    }
    static int unlike_pixels(const Image& a, const Image& b) {
        int unlike = 0;
        for (std::size_t i = 0; i < a.pixels.size(); ++i)
            unlike += int{gap(a.pixels[i], b.pixels[i]) > 12};
        return unlike;
    }
    static PropModel pane(Colour colour) {
        return must(
            PropModel::from_boxes(std::array{PropBox{{{-1, -1, 0}, {1, 1, 0.1}}, colour, true}}));
    }

    World world = must(World::open({.preset = "flat"}));
    Entities entities{world};
    Renderer renderer = must(Renderer::create(world, {.quality = Quality::medium,
                                                      .time_of_day = 10,
                                                      .animation_time = 0,
                                                      .shadow_size = 512,
                                                      .fog = false}));
    Camera camera = looking({2, 7, 7}, {0, 3, 0}, 60, 64);
};

TEST_F(Skinning, SkinsMorphsAndTheirShadowsMatchAModelThatIsPosedOnTheCpu) {
    const TempFolder folder;
    const PropModel model = must(PropModel::read(rigged_square(folder, 1).write(folder)));
    EntityDesc desc{.kind = "square", .transform = {.position = {0, 3, 0}}, .model = model};
    const Image at_rest = picture_with(desc);
    for (int clip = 0; clip < 3; ++clip) {
        desc.model = model;
        desc.animator = {};
        desc.animator.play(clip, 0, {.fade = 0, .offset = 0.7});
        const Image skinned = picture_with(desc);
        desc.model = must(model.posed(desc.animator, 0));
        EXPECT_LT(unlike_pixels(skinned, picture_with(desc)), 12) << clip;
        EXPECT_GT(unlike_pixels(skinned, at_rest), 150) << clip;
    }
}

TEST_F(Skinning, AShadowMovesWithAClipThoughItsCasterIsOutOfViewAndFadesWithIt) {
    renderer.settings().time_of_day = 12;
    renderer.settings().latitude = 0;
    camera = looking({0, 5, 0.01}, {0, 0, 0}, 90, 64);
    const Image bare = picture();
    const Entity post = must(entities.spawn(
        {.kind = "post", .transform = {.position = {0, 8, 0}, .scale = 3}, .model = signpost()}));
    must(entities.play(post, "spin", {.fade = 0}));
    const Image south = picture();
    for (int tick = 0; tick < 10; ++tick) must(world.tick());
    const Image north = picture();
    const auto shade = [&](const Image& image, int y) {
        double lost = 0;
        for (int x = 45; x < 51; ++x)
            lost += 1 - brightness(image.at(x, y)) / brightness(bare.at(x, y));
        return lost / 6;
    };
    EXPECT_GT(shade(south, 72), 0.2);
    EXPECT_LT(shade(south, 24), 0.02);
    EXPECT_GT(shade(north, 24), 0.2);
    EXPECT_LT(shade(north, 72), 0.02);
    must(entities.set_opacity(post, 0.4));
    EXPECT_NEAR(shade(picture(), 24) / shade(north, 24), 0.4, 0.3);
}

TEST_F(Skinning, ManyPosesOfAModelTakeOneCall) {
    const PropModel model = signpost();
    for (int i = 0; i < 50; ++i) {
        const Entity post = must(entities.spawn(
            {.kind = "post", .transform = {.position = {0.05 * i, 1, 0}}, .model = model}));
        must(entities.play(post, i % 2 == 0 ? "spin" : "up", {.fade = 0, .offset = 0.1 * i}));
    }
    picture();
    EXPECT_EQ(renderer.stats().props_drawn, 50);
    EXPECT_EQ(renderer.stats().prop_draw_calls, 1);
}

TEST_F(Skinning, BlendedAndFadedModelsAreDrawnFarToNearFromEitherSide) {
    must(entities.spawn(
        {.kind = "red", .transform = {.position = {0, 3, 1}}, .model = pane({255, 0, 0, 190})}));
    must(entities.spawn({.kind = "blue",
                         .transform = {.position = {0, 3, -1}},
                         .model = pane({0, 0, 255}),
                         .opacity = 0.75}));
    for (const int side : {1, -1}) {
        camera = looking({0, 3, 5.0 * side}, {0, 3, 0}, 40, 64);
        const Colour seen = centre(picture());
        EXPECT_GT((seen.r - seen.b) * side, 30) << seen;
        EXPECT_GT(std::min(seen.r, seen.b), seen.g + 10) << "the far one shows through: " << seen;
    }
}

}  // namespace
}  // namespace talus
