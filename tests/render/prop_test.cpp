#include <talus/prop.hpp>
#include "support/gltf_writer.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

class PropRendering : public RenderTest {
protected:
    TempFolder folder;
    GltfSquare square;
    World world = must(World::open({.preset = "flat"}));
    Props props{world};
    Renderer renderer =
        must(Renderer::create(world, {.time_of_day = 12, .shadow_size = 1024, .fog = false}));
    Camera facing = looking({0, 2, 3}, {0, 2, 0}, 40);
};

TEST_F(PropRendering, TexturesTintsAndHolesShowTheRightWayUp) {
    square.paint(folder, {{2, 2}, {{255, 0, 0}, {0, 0, 255}, {255, 255, 255}, {255, 0, 0, 0}}});
    square.json["materials"][0]["alphaMode"] = "MASK";
    must(props.add({.model = must(PropModel::read(square.write(folder))),
                    .transform = {.position = {0, 1, 0}},
                    .tint = {255, 0, 255}}));
    for (const Quality quality : {Quality::low, Quality::high}) {
        renderer.settings().quality = quality;
        const Image picture = settled_picture(world, renderer, facing, {64, 64});
        const auto channels = [&](int x, int y) {
            return std::tuple(picture.at(x, y).r > 150, picture.at(x, y).g > 110,
                              picture.at(x, y).b > 150);
        };
        EXPECT_EQ(channels(16, 16), std::tuple(true, false, false));
        EXPECT_EQ(channels(48, 16), std::tuple(false, false, true));
        EXPECT_EQ(channels(16, 48), std::tuple(true, false, true));
        EXPECT_EQ(channels(48, 48), std::tuple(false, true, false)) << "the grass behind";
    }
    renderer.settings().view = View::normals;
    EXPECT_EQ(must(renderer.capture(facing, {64, 64})).at(16, 16).b, 255);
}

TEST_F(PropRendering, WrapModesUvSetsAndUnlitSurviveSavingAndReopening) {
    square.paint(folder, {{2, 2}, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {0, 0, 0}}});
    // Repeating would give the top right texel; mirroring u and clamping v gives the bottom left.
    square.primitive()["attributes"]["TEXCOORD_0"] =
        square.add_floats(folder, "VEC2", 4, {-0.25, 1.25, -0.25, 1.25, -0.25, 1.25, -0.25, 1.25});
    square.primitive()["attributes"]["TEXCOORD_1"] =
        square.add_floats(folder, "VEC2", 4, {0.75, 0.25, 0.75, 0.25, 0.75, 0.25, 0.75, 0.25});
    square.json["samplers"][0].update({{"wrapS", 33648}, {"wrapT", 33071}});
    GltfSquare glowing = square;
    glowing.json["materials"][0].update(
        {{"emissiveFactor", {1, 1, 1}}, {"emissiveTexture", {{"index", 0}, {"texCoord", 1}}}});
    square.set("/materials/0/extensions/KHR_materials_unlit", "{}");

    const WorldDesc desc{.file = folder / "props.talus", .preset = "void"};
    World saved = must(World::open(desc));
    must(Props(saved).add({.model = must(PropModel::read(square.write(folder))),
                           .transform = {.position = {-1, 1, 0}}}));
    must(Props(saved).add({.model = must(PropModel::read(glowing.write(folder))),
                           .transform = {.position = {1, 1, 0}}}));
    must(saved.save());
    reopen(saved, desc);
    Renderer at_night = must(Renderer::create(saved, {.time_of_day = 0, .shadow_size = 1024}));
    for (const Quality quality : {Quality::low, Quality::high}) {
        at_night.settings().quality = quality;
        const Image picture = settled_picture(saved, at_night, facing, {64, 64});
        EXPECT_LT(gap(picture.at(8, 32), {0, 0, 255}), quality == Quality::low ? 8 : 40)
            << picture.at(8, 32);
        EXPECT_GT(picture.at(56, 32).g, 200);
        EXPECT_LT(picture.at(56, 32).r, 60);
    }
}

TEST_F(PropRendering, TakeVoxelLightAndCastAndReceiveShadows) {
    const PropModel model = must(PropModel::read(square.write(folder)));
    const Prop prop = must(props.add({.model = model, .transform = {.position = {0, 1, 0}}}));
    const auto seen = [&](const Camera& camera) {
        return centre(settled_picture(world, renderer, camera, {32, 32}));
    };
    const Camera behind = looking({0, 9, -3}, {0, 1, -0.5}, 10);
    const double sunlit = brightness(seen(facing));
    const double shaded_ground = brightness(seen(behind));

    const Prop roof = must(
        props.add({.model = model, .transform = {{0, 12, 2}, Rotation::about({1, 0, 0}, 90), 4}}));
    EXPECT_LT(brightness(seen(facing)), sunlit - 25);
    must(props.remove(roof));
    must(props.move(prop, {.position = {0, -49, 0}}));
    EXPECT_GT(brightness(seen(behind)), shaded_ground + 20);

    must(world.fill({{-4, -50, -4}, {4, -44, 5}}, Block::air));
    facing.position.y -= 50;
    EXPECT_LT(brightness(seen(facing)), 40);
    must(world.set({2, -46, 2}, must(world.block("green_lamp"))));
    EXPECT_GT(seen(facing).g, seen(facing).r + 60);
}

TEST_F(PropRendering, ThousandsCostACallForEachModelAndCullingNeverChangesAPixel) {
    world = must(World::open({.preset = "hills"}));
    props = Props(world);
    renderer = must(Renderer::create(world, over_magenta()));
    const std::array models{must(PropModel::read(square.write(folder))),
                            must(PropModel::read(square.write(folder)))};
    Random random(2);
    for (int i = 0; i < 3000; ++i) {
        const Vec3d at{random.real(-300, 300), random.real(0, 30), random.real(-300, 300)};
        must(props.add({.model = models[i % 2],
                        .transform = {at, Rotation::about({0, 1, 0}, random.real(0, 360)),
                                      random.real(0.5, 6)}}));
    }
    for (int pose = 0; pose < 12; ++pose) {
        const BlockPos at = random.inside({{-99, 0, -99}, {99, 1, 99}});
        const Camera camera{
            .position = to_vec3d({at.x, must(world.height(at.x, at.z)).value() + 3, at.z}),
            .yaw = 30.0 * pose,
            .distance = 500,
            .detail = 64};
        renderer.settings().culling = true;
        const Image culled = settled_picture(world, renderer, camera, {240, 135});
        EXPECT_EQ(renderer.stats().prop_draw_calls, 2);
        EXPECT_LT(renderer.stats().props_drawn, 1800);
        renderer.settings().culling = false;
        EXPECT_EQ(differing_pixels(must(renderer.capture(camera, {240, 135})), culled), 0);
    }
}

}  // namespace
}  // namespace talus
