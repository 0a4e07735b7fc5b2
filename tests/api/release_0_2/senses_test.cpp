#include <talus/audio.hpp>
#include <talus/debug_ui.hpp>
#include <talus/headless.hpp>
#include <talus/view_effects.hpp>
#include <talus/window.hpp>

#include "release_0_2.hpp"

namespace release_0_2 {
namespace {

TEST_F(Release02, EachEffectShows) {
    const HeadlessContext context = must(HeadlessContext::create());
    Renderer renderer = must(Renderer::create(world, {.quality = Quality::low,
                                                      .time_of_day = 12,
                                                      .antialiasing = Antialiasing::none,
                                                      .render_scale = 1,
                                                      .frame_rate = 0,
                                                      .sun_shafts = false,
                                                      .weather = Weather::clear,
                                                      .sky = {},
                                                      .software_tuning = {}}));
    must(world.fill({{-2, 1, 2}, {3, 5, 3}}, block("stone")));
    must(world.settle(camera));
    ViewEffects effects(renderer);
    const auto picture = [&] { return must(renderer.capture(camera, {96, 64})); };
    const Image plain = picture();
    ASSERT_EQ(count_red(plain), 0);
    const auto shows = [&](const auto& outcome) {
        must(outcome);
        const bool differs = picture().pixels != plain.pixels;
        effects.clear();
        must(effects.update(0));
        return differs;
    };

    const EffectImage image = must(EffectImage::from(red, ImageFilter::nearest));
    const Vec3d wall{0.5, 2.5, 3}, air{0.5, 2.5, 4};
    const Colour white{255, 255, 255};
    EXPECT_EQ(image.size(), red.size);
    EXPECT_TRUE(shows(effects.show(Crack{.position = {0, 2, 2}, .progress = 1})));
    EXPECT_TRUE(shows(effects.show(Label{.image = image,
                                         .position = air,
                                         .height = 1,
                                         .min_screen_height = 0,
                                         .reach = 64,
                                         .tint = white,
                                         .lit = false})));
    EXPECT_TRUE(shows(effects.show(NameTag{.text = "Ada",
                                           .position = air,
                                           .colour = white,
                                           .line_height = 1,
                                           .reach = 64,
                                           .font = {}})));
    EXPECT_TRUE(shows(effects.show(MovingLight{.position = air, .light = {15, 0, 0}})));
    EXPECT_TRUE(shows(effects.show(HeldItem{.model = must(PropModel::from_sprite(red)),
                                            .pose = {{0, 0, -1}},
                                            .swing = 0,
                                            .tint = white})));
    EXPECT_TRUE(shows(effects.add(Decal{.image = image,
                                        .position = wall,
                                        .normal = {0, 0, 1},
                                        .width = 1,
                                        .height = 1,
                                        .turn = 0,
                                        .depth = 0.25,
                                        .tint = white,
                                        .glows = true,
                                        .life = 9})));
    EXPECT_TRUE(shows(effects.add(Sign{.text = "Keep out",
                                       .position = wall,
                                       .normal = {0, 0, 1},
                                       .width = 3,
                                       .height = 2,
                                       .line_height = 1,
                                       .colour = white,
                                       .glows = true,
                                       .font = {}})));

    const ParticleDesc embers{.count = 9,
                              .image = image,
                              .block = Block::air,
                              .soft = false,
                              .colour = white,
                              .end_colour = white,
                              .glows = true,
                              .size = 0.5,
                              .end_size = 0.5,
                              .life = 9,
                              .variety = 0,
                              .fade = 0,
                              .spin = 0,
                              .streak = 0,
                              .spread = {},
                              .velocity = {},
                              .scatter = 0,
                              .gravity = 0,
                              .drag = 0,
                              .collision = ParticleCollision::none,
                              .bounce = 0};
    const RayHit hit = must(world.raycast({air, {0, 0, -1}, 9})).value();
    for (const ParticleDesc& kind :
         {embers, ParticleDesc::debris(hit.block), ParticleDesc::chips(hit), ParticleDesc::sparks(),
          ParticleDesc::smoke(), ParticleDesc::splash()})
        must(effects.burst(kind, air));
    const Effect emitter =
        must(effects.add(Emitter{.particles = embers, .position = air, .per_second = 10}));
    must(effects.move(emitter, air));
    must(effects.update(0.05));
    const EffectStats stats = effects.stats();
    EXPECT_TRUE(stats.particles > 9 && stats.emitters == 1 && stats.decals == 0 &&
                count_red(picture()) > 0);
    effects.remove(emitter);
    EXPECT_FALSE(effects.has(emitter) || effects.has(Effect::none));
    effects.clear();
    static_assert(max_particles >= 131'072 && max_emitters >= 4'096 && max_decals >= 4'096 &&
                  max_moving_lights >= 16);
    static_assert(ParticleCollision::bounce != ParticleCollision::vanish &&
                  ImageFilter::linear != ImageFilter::nearest);

    renderer.outline({air}, {{}, {0.5, 0.5, 0.5}}, {255, 0, 0}, true);
    EXPECT_GT(count_red(picture()), 0);
    const Colour sunset{255, 0, 0};
    renderer.settings().sky = {.zenith = sunset,
                               .horizon = sunset,
                               .sunlight = white,
                               .ambient = white,
                               .sun = Vec3d{0, 1, 0}};
    EXPECT_GT(count_red(picture()), 100);
    EXPECT_TRUE(renderer.take_notices().empty());
    EXPECT_TRUE(renderer.stats().antialiasing == Antialiasing::none &&
                renderer.stats().render_scale == 1);
    static_assert(Antialiasing::msaa != Antialiasing::taa);

    using enum Weather;
    for (const Weather weather : {overcast, rain, storm, snow, fog}) {
        must(set_weather(world, must(weather_named(name_of(weather)))));
        EXPECT_EQ(weather_of(world), weather);
    }
}

TEST_F(Release02, Sound) {
    Audio audio = must(Audio::open({.output = AudioOutput::memory,
                                    .sample_rate = 48'000,
                                    .voices = 8,
                                    .ambience = false,
                                    .seed = 1}));
    EXPECT_TRUE(audio.output() == AudioOutput::memory && audio.load_packs(world).empty() &&
                !audio.sounds().empty());
    const Sound growl{.name = "creature/growl",
                      .position = camera.position,
                      .volume = 1,
                      .pitch = 1,
                      .pitch_spread = 0,
                      .range = 32,
                      .loop = true,
                      .fade_in = 0,
                      .channel = SoundChannel::effects};
    must(growl.check());
    const Voice voice = must(audio.play(growl));
    must(audio.move(voice, camera.position));
    must(audio.set_volume(voice, 1));
    audio.set_volumes({.master = 1, .ambient = 1, .music = Settings{}.volumes.music});
    must(audio.update(world, camera, 12));
    std::vector<float> samples;
    must(audio.render(0.3, samples));
    EXPECT_GT(std::ranges::max(samples), 0.01);
    const AudioStats stats = audio.stats();
    EXPECT_TRUE(audio.is_playing(voice) && stats.voices == 1 && stats.waiting == 0 &&
                stats.streams == 0);
    audio.stop(voice, 0);
    EXPECT_NE(must(audio.play_music("music/meadow", true)), Voice::none);
    audio.stop_all(0);
    must(audio.update());

    must(write_wav(folder / "heard.wav", samples, 48'000));
    std::ifstream file(folder / "heard.wav", std::ios::binary);
    must(audio.add_sound("echo", std::string(std::istreambuf_iterator<char>(file), {})));
    using enum BlockAction;
    for (const BlockAction action : {step, dig, destroy, place, use})
        must(audio.play(block_sound(world, action, block("door"), {})));
    EXPECT_TRUE(Footsteps().follow(world, Character{}).name.empty());
    static_assert(SoundChannel::ambient != SoundChannel::music &&
                  AudioOutput::device != AudioOutput::none);
}

TEST_F(Release02, Interface) {
    EXPECT_FALSE(Font::read(folder / "none.ttf") || Font::decode("", "none") ||
                 Font::max_bytes == 0);
    EXPECT_GT(
        count_red(must(rasterise_text(
            "Red", {.font = {}, .size = 24, .colour = {255, 0, 0}, .wrap = 0, .align = 0.5}))),
        9);
    const UiLayout layout =
        must(UiLayout::parse("[[panel]]\nwidgets = [{button = \"Buy\", id = \"buy\"}]", "shop"));
    EXPECT_TRUE(
        layout.takes_input() && !layout.text().empty() &&
        layout.can_report({.kind = LayoutEvent::pressed, .id = "buy", .text = "", .move = {}}));
    static_assert(UiLayout::max_bytes >= 65'536 && UiLayout::max_panels >= 16 &&
                  UiLayout::max_widgets >= 512 && UiLayout::max_slots >= 1'024);
    static_assert(LayoutEvent::changed != LayoutEvent::entered &&
                  LayoutEvent::moved != LayoutEvent::closed);
    UiAssets assets;
    EXPECT_TRUE(assets.load(folder).empty() && assets.layouts.empty() && assets.fonts.empty() &&
                assets.pictures.empty());
    Settings settings;
    must(settings.set("quality", "low"));
    settings.fit_budgets_to_detail();
    EXPECT_TRUE(settings.has_quality && !settings.has_memory_budget && !settings.has_mesh_budget);

    Window window = must(Window::open({.size = {320, 240}}));
    Renderer renderer = must(Renderer::create(world, settings.render));
    window.set_clipboard("copied");
    int frames = 0;
    for (; frames < 3 && window.next_frame(); ++frames) {
        must(world.settle(camera));
        must(renderer.draw(camera, window.target()));
        Ui ui = window.ui();
        const Picture picture = ui.upload(red, Sampling::nearest);
        const NineSlice frame{.picture = picture, .border = 2, .scale = 1};
        const Colour grey{99, 99, 99};
        ui.set_theme({.font = {},
                      .title_font = {},
                      .text_scale = 1,
                      .rounding = 2,
                      .text = grey,
                      .muted_text = grey,
                      .accent_text = grey,
                      .danger_text = grey,
                      .button = grey,
                      .muted_button = grey,
                      .accent_button = grey,
                      .danger_button = grey,
                      .panel = grey,
                      .tooltip = grey,
                      .field = grey,
                      .slot = grey,
                      .panel_frame = frame,
                      .button_frame = frame,
                      .slot_frame = frame});
        EXPECT_EQ(ui.theme().rounding, 2);
        const Rect place{0, 0, 9, 9};
        ui.frame(place, frame);
        ui.text({}, "Text", {.size = 12, .font = {}, .over_panels = true});
        const AreaState area = ui.area("area", place, MouseButton::right);
        EXPECT_FALSE(area.pressed || area.held || area.released || area.clicked ||
                     area.drag.x != 0);
        EXPECT_TRUE(!area.hovered ||
                    (place.contains(ui.pointer().value()) && !ui.is_pointer_over_panel()));
        EXPECT_LT(ui.ray(camera, {}).direction.x, 0);
        const std::array looks{SlotLook{.item = "gem",
                                        .count = 2,
                                        .tooltip = "",
                                        .icon = {},
                                        .block = block("stone"),
                                        .condition = 1}};
        ui.panel({.hud = false, .id = "panel"}, [&] {
            ui.row(std::vector<double>{1, 1});
            ui.meter(0.5, grey, 9);
            ui.illustration(picture, 9);
            ui.slots(world, looks,
                     {.holder = 0, .first = 0, .count = 1, .columns = 1, .chosen = 0});
        });
        LayoutValues values{.text = {}, .numbers = {{"coins", 1}}, .pictures = {}, .slots = {}};
        EXPECT_TRUE(ui.show(layout, values, world).empty());
        EXPECT_FALSE(ui.slot_move() || ui.was_button_used() || window.input().released("jump"));
    }
    EXPECT_EQ(frames, 3);
    EXPECT_GT(renderer.stats().quads_drawn, 0);
    static_assert(
        std::is_invocable_v<decltype(&DebugUi::set_notes), DebugUi, std::vector<std::string>>);
}

}  // namespace
}  // namespace release_0_2
