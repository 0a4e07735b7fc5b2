// A program written against release 0.1, which uses every declaration in include/talus. It must
// compile and pass unchanged for ever: add a new file for what a later release adds.
#include <gtest/gtest.h>

#include <fstream>
#include <talus/console.hpp>
#include <talus/debug_ui.hpp>
#include <talus/export.hpp>
#include <talus/files.hpp>
#include <talus/generator.hpp>
#include <talus/headless.hpp>
#include <talus/mesh.hpp>
#include <talus/prop.hpp>
#include <talus/route.hpp>
#include <talus/window.hpp>

namespace {

using namespace talus;

template <class... Types>
constexpr bool are_movable = (std::movable<Types> && ...);
template <class... Types>
constexpr bool are_values = (std::regular<Types> && ...);
static_assert(are_movable<World, Renderer, Window, HeadlessContext, DebugUi>);
static_assert(are_values<Box, Bounds, Camera, Rotation, Transform, Colour, Size, Light>);

class Release01 : public testing::Test {
protected:
    Release01() { std::filesystem::create_directories(folder); }
    ~Release01() override { std::filesystem::remove_all(folder); }

    std::filesystem::path folder = std::filesystem::current_path() / "release_0_1";
    World world = must(World::open({.preset = "flat", .workers = 0}));
    Block stone = must(world.block("stone"));
    Camera camera{
        .position = {0, 3, 0}, .yaw = 0, .pitch = -10, .fov = 70, .distance = 64, .detail = 32};
    Image white{.size = {.width = 16, .height = 16},
                .pixels = std::vector(256, Colour{.r = 255, .g = 255, .b = 255, .a = 255})};
};

TEST_F(Release01, Values) {
    const Status failed = tl::unexpected(Error{.message = "no"});
    EXPECT_THROW(must(failed), std::runtime_error);
    EXPECT_EQ(must(Result<int>(3)), 3);
    const Vec3d east{.x = 2, .y = 0, .z = 0};
    EXPECT_EQ(cross(normalised(east), {0, 1, 0}) * dot(east, east), (Vec3d{0, 0, 4}));
    EXPECT_EQ(length(east + east - east), east[0]);
    EXPECT_EQ(to_vec3d(block_at({-0.5, 0, 0})), (Vec3<double>{-1, 0, 0}));
    const Box box = Box::spanning({max_horizontal, max_vertical, 0}, BlockPos{});
    EXPECT_TRUE(!box.empty() && box.contains(box.min) && !box.contains(box.max));
    EXPECT_TRUE(overlap(Bounds{.min = {}, .max = {1, 1, 1}}, {{}, {2, 2, 2}}));

    camera.look_at(camera.position + east);
    EXPECT_LT(length(cross(camera.forward(), camera.up()) - camera.right()), 1e-9);
    EXPECT_TRUE((Camera{.distance = Camera::min_distance, .detail = Camera::max_detail}.check()));
    EXPECT_TRUE((Camera{.distance = Camera::max_distance, .detail = Camera::min_detail}.check()));

    white.at(1, 2) = {1, 2, 3};
    must(write_png(folder / "a.png", white));
    const Image read = must(read_png(folder / "a.png"));
    EXPECT_EQ(read.at(1, 2), (Colour{1, 2, 3}));
    EXPECT_EQ(camera.position[1], 3);
}

TEST_F(Release01, Blocks) {
    must(world.add_texture("white", white));
    const FaceTextures faces{.all = "white",
                             .top = "",
                             .bottom = "",
                             .sides = "",
                             .north = "",
                             .south = "",
                             .east = "",
                             .west = ""};
    const Block own = must(world.add_block({.name = "own",
                                            .textures = faces,
                                            .colour = {},
                                            .style = BlockStyle::opaque,
                                            .light = {1, 2, 3},
                                            .shape = BlockShape::cube,
                                            .falls = false,
                                            .liquid = false,
                                            .covered = false,
                                            .sways = false}));
    for (const BlockStyle style : {BlockStyle::cutout, BlockStyle::translucent, BlockStyle::plant})
        must(world.add_block(
            BlockDesc{.name = "style" + std::to_string(static_cast<int>(style)), .style = style}));
    for (const BlockShape shape :
         {BlockShape::pillar, BlockShape::slab, BlockShape::stairs, BlockShape::torch})
        must(world.add_block(
            {.name = "shape" + std::to_string(static_cast<int>(shape)), .shape = shape}));
    const BlockInfo info = world.info(own);
    EXPECT_TRUE(info.base == own && info.solid && !info.liquid && !info.replaceable &&
                info.shape.size() == 1);
    EXPECT_EQ(world.name(own), "own");
    EXPECT_EQ(std::ranges::count(world.blocks(), own), 1);
    EXPECT_EQ(must(world.icon(own, 8)).size, (Size{8, 8}));
    EXPECT_EQ(must(world.texture(own, {0, 1, 0})).pixels, white.pixels);
    std::ofstream(folder / "pack.toml")
        << "[block.ruby]\ncolour = \"#ff0000\"\ntextures = \"stone\"\n";
    EXPECT_TRUE(must(world.load_pack(folder)).empty());
    EXPECT_TRUE(world.reload_packs().empty() && world.block("ruby"));
}

TEST_F(Release01, EditsAndQueries) {
    world.on_progress([](double /*share*/) { return true; });
    must(world.set({0, 1, 0}, stone));
    must(world.fill({{1, 1, 0}, {3, 2, 1}}, stone));
    must(world.replace({{2, 1, 0}, {3, 2, 1}}, stone, Block::air));
    must(world.sphere({0, 20, 9}, 2, stone));
    const Clipboard clipboard = must(world.copy({{0, 1, 0}, {2, 2, 1}}));
    EXPECT_EQ(clipboard.size(), (BlockPos{2, 1, 1}));
    must(world.paste(clipboard, {9, 1, 9}));
    must(world.paste(clipboard, {5, 1, 5}, 1));
    must(world.undo());
    must(world.redo());
    world.clear_history();
    must(world.tick());
    EXPECT_FALSE(world.take_changes().empty());
    EXPECT_EQ(must(run_command(world, "get 5 1 6")), "stone");
    EXPECT_FALSE(command_usages().empty());

    must(world.update(camera));
    must(world.settle(camera));
    must(world.update(std::span(&camera, 1)));
    must(world.settle(std::span(&camera, 1)));
    const WorldStats stats = world.stats();
    EXPECT_TRUE(stats.complete && stats.chunks > 0 && stats.storage_bytes > 0 &&
                stats.mesh_bytes > 0);
    EXPECT_EQ(world.peek({0, 1, 0}), must(world.get({0, 1, 0})));
    EXPECT_EQ(must(world.height(0, 0)), world.ground(0, 0) + 1);
    EXPECT_EQ(must(world.light({0, 2, 0})), (Light{.sky = 15, .red = 0, .green = 0, .blue = 0}));
    for (const RayTargets targets : {RayTargets::solids, RayTargets::shapes, RayTargets::all}) {
        const RayHit hit = must(world.raycast(Ray{.origin = {0.5, 4, 0.5},
                                                  .direction = {0, -1, 0},
                                                  .reach = 9,
                                                  .targets = targets}))
                               .value();
        EXPECT_TRUE(hit.block == stone && hit.distance == 2 && hit.point.y == 2);
        const Placement placed = world.placement(stone, hit, {0, -1, 0}).value();
        EXPECT_TRUE(placed.position == hit.position + hit.normal && placed.block == stone);
    }
    const Sweep sweep = must(world.sweep({{0, 3, 0}, {1, 4, 1}}, {0, -5, 0}));
    EXPECT_TRUE(std::abs(sweep.moved.y + 1) < 1e-9 && sweep.blocked.y == -1);

    const Mesh mesh = must(mesh_box(world, {{0, 1, 0}, {1, 2, 1}}));
    const MeshFace& face = mesh.faces.at(0);
    EXPECT_TRUE(mesh.origin.y == 1 && face.block == stone && face.normal != BlockPos{});
    EXPECT_TRUE(face.corners[0] != face.corners[2] && face.uvs[0] != face.uvs[2]);
    const ShownChunk chunk = shown_chunks(world).at(0);
    EXPECT_TRUE(chunk.id != 0 && !chunk.box.empty() && chunk.cell_size > 0 &&
                mesh_chunk(world, chunk));
}

TEST_F(Release01, Files) {
    must(world.set({0, 1, 0}, stone));
    must(world.set_player(camera));
    must(world.set_data("key", "value"));
    must(world.save_as(folder / "a.talus"));
    must(world.save());
    must(world.file_status());
    world = must(World::open());
    must(rename_world(folder / "a.talus", folder / "b.talus"));
    for (const FileMode mode : {FileMode::open_or_create, FileMode::open, FileMode::read}) {
        const World opened = must(World::open(WorldDesc{.file = folder / "b.talus",
                                                        .mode = mode,
                                                        .preset = "void",
                                                        .seed = 2,
                                                        .heightmap = {},
                                                        .generator = {},
                                                        .workers = 1,
                                                        .memory_budget = 1 << 24,
                                                        .undo_budget = 0}));
        EXPECT_TRUE(opened.data("key") == "value" && opened.player()->position == camera.position &&
                    opened.seed() == 1);
        const Exported exported = must(export_blocks(opened, folder / "a.vox"));
        EXPECT_TRUE(exported.box.contains({0, 1, 0}) && exported.colours == exported.colours_kept);
    }
    EXPECT_FALSE(World::open({.file = folder / "b.talus", .mode = FileMode::create}));
    must(remove_world(folder / "b.talus"));
    for (const Folder kind : {Folder::data, Folder::settings, Folder::cache})
        EXPECT_EQ(must(user_folder(kind, "game")).filename(), "game");

    const Model model = must(Model::read(folder / "a.vox")).turned(1);
    must(world.paste(model, model.bounds().min));
    EXPECT_EQ(must(PropModel::from(model)).bounds().max.y, 1);
    must(export_blocks(world, folder / "a.glb", model.bounds()));
    const PropPart part = must(PropModel::read(folder / "a.glb")).parts().at(0);
    EXPECT_TRUE(!part.parent && part.position == Vec3d{} && part.model.bounds().max.y == 1)
        << part.name;

    must(write_png(folder / "map.png", white));
    for (const HeightEncoding encoding : {HeightEncoding::terrarium, HeightEncoding::terrain_rgb})
        EXPECT_TRUE(Heightmap::read(folder / "map.png", {encoding}));
    const Heightmap map = must(Heightmap::read(
        folder / "map.png", HeightmapFormat{.encoding = HeightEncoding::grey, .raw_size = {}}));
    EXPECT_TRUE(map.size() == white.size && map.min() == 255 && map.max() == 255 &&
                map.voids() == 0);
    EXPECT_TRUE(Heightmap::read(folder / "map.png"));
    const HeightmapDesc land{.map = map,
                             .vertical_scale = 1,
                             .horizontal_scale = 1,
                             .bare = true,
                             .smooth = false,
                             .arid = false};
    EXPECT_EQ(must(World::open({.heightmap = land})).ground(3, 3), 255);
}

TEST_F(Release01, Generators) {
    struct Own final : Generator {
        Block block{};
        [[nodiscard]] std::string name() const override { return "own"; }
        Status prepare(World& prepared) override {
            return prepared.block("stone").map([&](Block found) { block = found; });
        }
        void generate(Chunk& chunk) const override {
            chunk.lay_ground(
                [&](int x, int z) {
                    return Strata{.top = chunk.ground(x, z) + 2,
                                  .cover = block,
                                  .soil = block,
                                  .soil_depth = 1};
                },
                block, Block::air);
            chunk.set({0, 3, 0}, block);
            chunk.fill({{0, 4, 0}, {1, 5, 1}}, block);
            chunk.replace({{0, 5, 0}, {1, 6, 1}}, Block::air, block);
            if (chunk.cell_size() == 1 && chunk.box().contains({}))
                chunk.landmark({{0, 6, 0}, {1, 7, 1}}, block);
        }
    };
    world = must(World::open({.preset = "flat", .generator = std::make_shared<Own>()}));
    EXPECT_EQ(world.generator_name(), "own");
    EXPECT_EQ(must(world.height(0, 0)), 6);
    EXPECT_GT(world.viewpoint().position.y, 7);
    EXPECT_NE(hash(1, {}), hash(2, {}));
    EXPECT_EQ(perlin(1, 3, 4), 0);
    EXPECT_EQ(hash(1, {2, -3, 4}), 192397572U);
    EXPECT_NEAR(perlin(1, -2.25, 3.5), -0.0502712, 1e-7);

    struct Least final : Generator {
        [[nodiscard]] std::string name() const override { return "least"; }
        void generate(Chunk& chunk) const override {
            chunk.lay_ground([](int /*x*/, int /*z*/) { return Strata{}; }, Block::air);
        }
    };
    EXPECT_FALSE(must(must(World::open({.generator = std::make_shared<Least>()})).height(0, 0)));
}

TEST_F(Release01, BodiesAndProps) {
    Character body{.position = {0.5, 0, 0.5},
                   .velocity = {},
                   .gait = Gait::walking,
                   .width = 0.6,
                   .height = 1.8,
                   .eye_height = 1.6,
                   .step_height = 0.6,
                   .jump_height = 1.2,
                   .walking_speed = 4,
                   .flying_speed = 9};
    must(body.climb_out(world));
    Route route = must(find_route(world, body, {3.5, 1, 0.5},
                                  RouteDesc{.within = 0, .drop = 2, .swims = true, .work = 99}));
    EXPECT_TRUE(route.arrives && route.steps.size() == 3 && route.checked != 0);
    EXPECT_TRUE(find_route(world, body, body.eye()));
    FixedStep clock(0.05);
    for (int steps = clock.advance(0.5); steps > 0; --steps)
        must(body.step(world, must(route.follow(world, body)), clock.seconds()));
    EXPECT_TRUE(body.on_ground && !body.in_liquid && body.landing_speed == 0 &&
                body.last_move.x > 0);
    EXPECT_TRUE(body.eye_drop == body.last_eye_drop &&
                body.eye(clock.blend()).y < body.bounds().max.y);
    for (const Gait gait : {Gait::flying, Gait::ghost}) {
        body.gait = gait;
        must(body.step(world,
                       Intent{.forward = 1,
                              .right = 1,
                              .yaw = 0,
                              .pitch = 0,
                              .jump = true,
                              .sneak = false,
                              .sprint = true},
                       0.1));
    }

    Props props(world);
    const std::array boxes{PropBox{.bounds = {{}, {1, 1, 1}}, .colour = {9, 9, 9}, .glows = true}};
    const Rotation turn = Rotation::about({0, 1, 0}, 90) * Rotation{.x = 0, .y = 0, .z = 0, .w = 1};
    EXPECT_LT((turn * Vec3d{1, 0, 0}).z, 0);
    const Prop prop = must(props.add(PropDesc{.model = must(PropModel::from_boxes(boxes)),
                                              .transform = {},
                                              .parent = Prop::none,
                                              .tint = {},
                                              .saved = false}));
    must(props.move(prop, Transform{.position = {0, 5, 0}, .rotation = {}, .scale = 2}));
    must(props.tint(prop, {1, 2, 3}));
    EXPECT_EQ(must(props.get(prop)).tint, (Colour{1, 2, 3}));
    EXPECT_EQ(props.within(must(props.bounds(prop))), props.all());
    const Ray upwards{{1, 0, 1}, {0, 1, 0}};
    const PropHit hit = must(props.raycast(upwards)).value();
    EXPECT_TRUE(hit.prop == prop && hit.distance == 5);
    EXPECT_FALSE(must(props.raycast(upwards, [](Prop /*any*/) { return false; })));
    must(props.remove(prop));
}

TEST_F(Release01, Rendering) {
    const HeadlessContext context = must(HeadlessContext::create());
    const RenderSettings settings{.quality = Renderer::suitable_quality(),
                                  .view = View::lit,
                                  .time_of_day = 9,
                                  .animation_time = 0,
                                  .shadows = false,
                                  .ssao = false,
                                  .bloom = false,
                                  .clouds = false,
                                  .msaa = false,
                                  .fine_water = false,
                                  .sway = false,
                                  .shadow_size = 256,
                                  .latitude = 30,
                                  .exposure = 1,
                                  .haze = 1,
                                  .wind = 1,
                                  .cloud_cover = 0.5,
                                  .shadow_distance = 512,
                                  .shadow_softness = 1,
                                  .ssao_strength = 1,
                                  .bloom_strength = 1,
                                  .fog = true,
                                  .background = {},
                                  .culling = true,
                                  .occlusion = true,
                                  .mesh_budget = 1 << 22};
    Renderer renderer = must(Renderer::create(world, settings));
    must(world.settle(camera));
    for (const Quality quality : {Quality::high, Quality::medium, Quality::low})
        renderer.settings().quality = quality;
    for (const View view : {View::normals, View::levels, View::wireframe, View::mask})
        renderer.settings().view = view;
    renderer.outline({{}, {1, 1, 1}}, {}, true);
    must(Renderer::create(world)).outline({}, {});
    EXPECT_EQ(must(renderer.capture(camera, {32, 32})).at(16, 20), (Colour{255, 255, 255}));
    const FrameStats stats = renderer.stats();
    EXPECT_TRUE(stats.terrain_draw_calls > 0 && stats.chunks_drawn > 0 && stats.quads_drawn > 0 &&
                stats.visibility_tests > 0 && stats.gpu_bytes > 0);
    EXPECT_EQ(stats.props_drawn + stats.prop_draw_calls + stats.shadow_maps_drawn, 0);
    EXPECT_NE(renderer.device(), "");
    const DepthRange range{.near_plane = 0.1, .far_plane = 100};
    must(renderer.draw(camera, RenderTarget{.size = {}, .framebuffer = 0, .depth = range}));
    EXPECT_GT(must(view_projection(camera, {32, 32}, range))[0], 1);
}

TEST_F(Release01, Playing) {
    Settings settings{.render = {.quality = Quality::low},
                      .fov = 70,
                      .distance = 64,
                      .detail = 32,
                      .memory_budget = 1 << 24,
                      .vsync = false,
                      .fullscreen = false,
                      .overlay = false,
                      .ui_scale = 1,
                      .look_speed = 1,
                      .invert_look = false,
                      .keys = Settings::standard_keys()};
    must(settings.set("fov", "80"));
    must(settings.store(folder / "settings.toml", "fov"));
    EXPECT_TRUE(settings.read(folder / "settings.toml").empty());
    EXPECT_EQ(must(settings.get("fov")), "80");

    {
        Window plain = must(Window::open());
        EXPECT_FALSE(DebugUi(plain).visible());
    }
    Window window =
        must(Window::open(WindowDesc{.title = "A", .size = {640, 480}, .vsync = false}));
    must(window.apply(settings));
    window.set_title("B");
    window.capture_mouse(false);
    Renderer renderer = must(Renderer::create(world, settings.render));
    DebugUi overlay(window, true);
    ASSERT_TRUE(window.next_frame());
    EXPECT_TRUE(window.frame_seconds() >= 0 && !window.lost_focus() &&
                window.dropped_files().empty());
    const Input& input = window.input();
    EXPECT_FALSE(input.value("jump") > 0 || input.held("jump") || input.pressed("jump") ||
                 input.wheel() != 0 || input.pressed_control() || input.intent(camera).jump);
    EXPECT_EQ(input.describe("jump"), "Space");
    input.look(camera);
    window.fly(camera);
    must(renderer.draw(camera, window.target()));
    overlay.draw(world, renderer, camera);
    EXPECT_TRUE(overlay.visible());

    Ui ui = window.ui();
    const Point middle = ui.project(camera, camera.position + camera.forward()).value();
    EXPECT_NEAR(middle.x * ui.scale(), 320, 0.01);
    EXPECT_NEAR(middle.y, ui.size().y / 2, 0.01);
    const Picture picture = ui.upload(white);
    const Rect place =
        ui.text(middle, "text",
                TextStyle{.colour = {}, .align = 0.5, .large = true, .wrap = 0, .backdrop = {}});
    EXPECT_TRUE(place.x < middle.x && place.y == middle.y && place.width > place.height);
    ui.box(place, {}, 1);
    ui.border(place, {}, 1, 1);
    ui.bar(place, 0.5, {});
    ui.box(ui.text(middle, "text"), {});
    ui.border(place, {});
    ui.picture(place, Picture{});
    ui.picture(place, ui.icon(world, stone), {});
    ui.panel(PanelDesc{.title = "Panel", .width = 300, .anchor = {0, 0}, .offset = {}}, [&] {
        bool on = false;
        double value = 1;
        int chosen = 0;
        std::string text;
        ui.row({1, 1});
        for (const Tone tone : {Tone::plain, Tone::muted, Tone::accent, Tone::danger})
            ui.label("label", tone);
        ui.scroll(50, [&] { EXPECT_FALSE(ui.tile(picture, "tile", true)); });
        EXPECT_FALSE(ui.button("button", Tone::accent) || ui.toggle("toggle", on) ||
                     ui.slider("slider", value, 0, 2) ||
                     ui.choice("choice", chosen, std::array<std::string_view, 1>{"one"}) ||
                     ui.card(picture, "card", "detail", Tone::plain));
        EXPECT_FALSE(ui.button("plain") || ui.card(picture, "plain card", "") ||
                     ui.tile(picture, "plain tile") ||
                     ui.field("plain field", text) != FieldEvent::none);
        const FieldEvent event = ui.field(
            "field", text,
            FieldDesc{.hint = "hint", .takes_keyboard = false, .takes_tab_and_arrows = true});
        for (const FieldEvent other :
             {FieldEvent::enter, FieldEvent::tab, FieldEvent::up, FieldEvent::down})
            EXPECT_TRUE(event == FieldEvent::none && event != other);
    });
    EXPECT_TRUE(window.next_frame());
    // A Ui may be kept, and takes any number.
    ui.box({NAN, 0, 1e300, 9}, {}, NAN);
    ui.panel({.width = NAN, .anchor = {NAN, 9}}, [&] { ui.label("kept"); });
    EXPECT_TRUE(window.next_frame());
}

}  // namespace
