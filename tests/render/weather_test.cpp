// Weather, a game's own sky, and the light that only the picture has.
#include <talus/block_body.hpp>
#include <talus/console.hpp>

#include "support/rendering.hpp"

namespace talus {
namespace {

class Outdoors : public RenderTest {
protected:
    Image picture(const Camera& camera) {
        return settled_picture(world, renderer, camera, {160, 96});
    }
    Image picture_in(Weather weather, const Camera& camera) {
        must(set_weather(world, weather));
        return picture(camera);
    }
    void build(const char* line) { must(run_command(world, line)); }

    World world = must(World::open({.preset = "flat"}));
    Renderer renderer = must(
        Renderer::create(world, {.quality = Quality::low, .time_of_day = 12, .shadow_size = 512}));
};

TEST(WeatherRecord, IsSavedAndAnsweredAtTheConsole) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "wet.talus", .preset = "void", .workers = 0};
    {
        World world = must(World::open(desc));
        EXPECT_EQ(must(run_command(world, "weather")), "clear");
        EXPECT_EQ(must(run_command(world, "Weather Storm")), "ok");
        EXPECT_TRUE(fails_with(run_command(world, "weather hail"), "overcast"));
    }
    EXPECT_EQ(weather_of(must(World::open(desc))), Weather::storm);
}

TEST_F(Outdoors, EachWeatherShowsAndASettingOverridesTheWorlds) {
    const Camera camera = looking({0, 6, 0}, {0, 4, -20});
    const Image clear = picture(camera);
    const auto sky_of = [](const Image& image) { return image.at(80, 2); };
    const auto ground_of = [](const Image& image) { return image.at(80, 90); };
    const Image overcast = picture_in(Weather::overcast, camera);
    EXPECT_LT(sky_of(overcast).b - sky_of(overcast).r, (sky_of(clear).b - sky_of(clear).r) / 2);
    const double in_rain = brightness(picture_in(Weather::rain, camera));
    EXPECT_LT(in_rain, brightness(overcast) - 8);
    EXPECT_LT(brightness(picture_in(Weather::storm, camera)), in_rain - 8);
    EXPECT_GT(ground_of(picture_in(Weather::snow, camera)).b, ground_of(clear).b + 80);
    EXPECT_GT(picture_in(Weather::fog, camera).at(80, 46).r, clear.at(80, 46).r + 30);
    renderer.settings().weather = Weather::clear;
    EXPECT_EQ(differing_pixels(picture(camera), clear), 0);
}

TEST_F(Outdoors, RainAndSnowStopAtRoofs) {
    build("fill -24 6 -24 24 6 24 glass");
    for (const Weather weather : {Weather::rain, Weather::snow}) {
        // From now on the roof is a ship's.
        if (weather == Weather::snow)
            must(BlockBodies(world).lift({.box = Box::spanning({-24, 6, -24}, {24, 6, 24})}));
        for (const double height : {5.0, 30.0}) {
            const Camera down = looking({0, height, 0}, {0, 0, -0.1});
            renderer.settings().animation_time = 0;
            const Image before = picture_in(weather, down);
            renderer.settings().animation_time = 0.4;
            EXPECT_EQ(differing_pixels(before, picture(down)) > 30, height > 6)
                << name_of(weather) << height;
        }
    }
}

TEST_F(Outdoors, FogLiesInTheValleyAndNotOverIt) {
    build("fill 40 1 -10 60 200 10 bricks");
    const Camera low = looking({-40, 5, 0}, {40, 5, 0}),
                 high = looking({-40, 150, 0}, {40, 150, 0});
    const auto change = [&](const Camera& camera) {
        const Colour clear = centre(picture_in(Weather::clear, camera));
        return gap(clear, centre(picture_in(Weather::fog, camera)));
    };
    EXPECT_GT(change(low), 3 * change(high) + 20);
}

TEST_F(Outdoors, GroundUnderAnIslandHasSideLightAndSealedRoomsHaveNone) {
    const Camera outside = looking({0, 4, 0}, {0, 0, -9}, 70, 600);
    const double open = brightness(centre(picture(outside)));
    build("fill -150 200 -150 150 204 150 stone");
    const double shaded = brightness(centre(picture(outside)));
    EXPECT_TRUE(shaded > 0.45 * open && shaded < 0.85 * open) << shaded << " of " << open;
    EXPECT_EQ(must(world.light({0, 1, -9})).sky, 0);

    build("fill -4 1 -12 4 7 4 stone");
    build("fill -3 1 -11 3 6 3 air");
    EXPECT_LT(brightness(picture(outside)), 22) << "a hut under the island";
    build("fill -70 1 -70 70 90 70 stone");
    build("fill -69 1 -69 69 89 69 air");
    EXPECT_LT(brightness(centre(picture(outside))), 22) << "a hall";
}

TEST_F(Outdoors, TintedGlassColoursOnlyTheSunlightThatPassesIt) {
    build("fill -9 0 -9 9 0 9 snow");
    build("fill -3 12 -3 3 12 3 #ff000080");
    renderer.settings() = {
        .quality = Quality::medium, .shadow_size = 512, .sky = {.sun = Vec3d{0, 1, 0}}};
    const Image lit = picture(looking({0, 9, 0.1}, {0, 0, 0}));
    EXPECT_GT(centre(lit).r, centre(lit).g + 30);
    EXPECT_LT(lit.at(5, 48).r, lit.at(5, 48).g + 10);
    build("fill -3 15 -3 3 15 3 snow");
    const Colour roof = centre(picture(looking({0, 20, 0.1}, {0, 15, 0})));
    EXPECT_LT(roof.r, roof.g + 10);
}

TEST_F(Outdoors, AGameSetsTheSkyTheSunAndTheAmbientLight) {
    build("fill -9 0 -9 9 0 9 snow");
    Sky& sky = renderer.settings().sky;
    sky = {.zenith = Colour{200, 0, 0},
           .horizon = Colour{200, 0, 0},
           .sunlight = Colour{0, 0, 0},
           .ambient = Colour{0, 255, 0}};
    const Colour above = centre(picture(looking({0, 3, 0}, {0, 20, -40})));
    EXPECT_GT(above.r, 3 * above.b);
    const Colour ground = centre(picture(looking({0, 3, 0}, {0, 0, -2})));
    EXPECT_GT(ground.g, 3 * ground.r);
    sky.sun = Vec3d{};
    EXPECT_TRUE(fails_with(renderer.capture({}, {8, 8}), "sun"));
}

TEST_F(Outdoors, CloudsHideTheLandFromAboveAndSunShaftsNeedSun) {
    renderer.settings() = {
        .quality = Quality::low, .time_of_day = 12, .clouds = true, .cloud_cover = 0.8};
    const Colour from_above = centre(picture(looking({0, 3600, 0}, {0, 0, -9}, 70, 4096)));
    EXPECT_GT(from_above.r, 150);
    EXPECT_LT(std::abs(from_above.g - from_above.r), 20);

    renderer.settings() = {.quality = Quality::medium, .time_of_day = 7, .shadow_size = 512};
    const auto gain = [&] {
        const Camera sunwards = looking({0, 2, 0}, {30, 0, 0});
        renderer.settings().sun_shafts = false;
        const double without = brightness(centre(picture(sunwards)));
        renderer.settings().sun_shafts = true;
        return brightness(centre(picture(sunwards))) - without;
    };
    EXPECT_GT(gain(), 8);
    build("fill 45 1 -40 46 60 40 stone");
    EXPECT_LT(gain(), 2);
}

}  // namespace
}  // namespace talus
