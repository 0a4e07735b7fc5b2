// Where sounds are, and what blocks do to them.
#include <talus/weather.hpp>

#include "audio/listening.hpp"

namespace talus {
namespace {

TEST(SoundInSpace, ComesFromItsSideAsTheListenerTurns) {
    Studio studio;
    const Recording east = studio.hear_from({4, 0, 0});
    EXPECT_GT(east.level(1), 3 * east.level(0));
    const Recording ahead = studio.hear_from({0, 0, -4});
    EXPECT_NEAR(ahead.level(0) / ahead.level(1), 1, 0.02);
    studio.ear.yaw = 90;
    const Recording turned = studio.record(0.2).after(0.1);
    EXPECT_GT(turned.level(0), 3 * turned.level(1));
}

TEST(SoundInSpace, FallsWithDistanceAndEndsAtItsRange) {
    Studio studio;
    const double close = studio.hear_from({0, 0, -4}).level();
    EXPECT_NEAR(studio.hear_from({0, 0, -8}).level() / close, 0.48, 0.02);
    EXPECT_NEAR(studio.hear_from({0, 0, -16}).level() / close, 0.19, 0.02);
    EXPECT_EQ(studio.hear_from({0, 0, -32}).peak(), 0);
    EXPECT_EQ(studio.hear_from({1e150, 0, 0}).peak(), 0);
}

TEST(SoundInSpace, IsTheSameFarFromTheOrigin) {
    const auto heard_at = [](BlockPos middle) {
        Studio studio({.ambience = false}, middle);
        studio.fill(middle + BlockPos{2, -9, -9}, middle + BlockPos{2, 9, 9}, "stone");
        return studio.hear_from({4.25, 0.5, -1.75});
    };
    const Recording home = heard_at({}), away = heard_at({900'000'000, 0, -900'000'000});
    ASSERT_GT(home.level(1), 0.01);
    for (std::size_t i = 0; i < home.samples.size(); ++i)
        ASSERT_NEAR(home.samples[i], away.samples[i], 1e-4);
}

TEST(SoundInSpace, IsMuffledByWallsButLittleByAPost) {
    Studio studio;
    const Vec3d source{0, 0, -8};
    const Recording open = studio.hear_from(source);
    studio.fill({0, -9, -4}, {0, 9, -4}, "log");
    EXPECT_GT(studio.hear_from(source).at(200), 0.85 * open.at(200));
    studio.fill({-9, -9, -4}, {9, 9, -4}, "stone");
    const Recording thin = studio.hear_from(source);
    EXPECT_NEAR(thin.at(200) / open.at(200), 0.5, 0.15);
    EXPECT_LT(thin.at(4000), 0.1 * open.at(4000));
    studio.fill({-9, -9, -6}, {9, 9, -4}, "stone");
    EXPECT_LT(studio.hear_from(source).at(200), 0.5 * thin.at(200));
}

TEST(SoundInSpace, ComesThroughADoorOnceItIsOpenWithoutAClick) {
    Studio studio;
    studio.fill({-9, -9, -4}, {9, 9, -4}, "stone");
    studio.fill({0, 1, -4}, {0, 2, -4}, "air");
    must(studio.world.set({0, 1, -4}, must(studio.world.block("door"))));
    const Recording shut = studio.hear_from({0, 0, -8});
    must(studio.world.set({0, 1, -4}, must(studio.world.block("door[open=true]"))));
    EXPECT_GT(studio.record(1).after(0.8).at(4000), 5 * shut.at(4000));

    studio.audio.stop_all();
    studio.record(0.2);
    must(studio.audio.play({"low", studio.ear.position + Vec3d{0, 0, -6}, 1, 1, 0, 32, true}));
    studio.record(0.1);
    must(studio.world.set({0, 1, -4}, must(studio.world.block("door"))));
    EXPECT_LT(studio.record(0.6).roughness(), 0.002);
}

TEST(SoundInSpace, IsNotMuffledByTheBlockThatMakesIt) {
    Studio studio;
    const double open = studio.hear_from({0, -2, -7}).at(4000);
    studio.fill({-9, -3, -9}, {9, -1, 9}, "stone");
    EXPECT_NEAR(studio.hear_from({0, -2, -7}).at(4000) / open, 1, 0.05);
}

TEST(SoundInSpace, IsMuffledUnderWaterButMenusAreNot) {
    Studio studio;
    const Recording dry = studio.hear_from({0, 3, -3});
    studio.fill({-9, -2, -9}, {9, 2, 9}, "water");
    const Recording wet = studio.hear_from({0, 3, -3});
    EXPECT_GT(wet.at(200), 0.2 * dry.at(200));
    EXPECT_LT(wet.at(4000), 0.05 * dry.at(4000));
    studio.audio.stop_all();
    must(studio.audio.play({"both"}));
    EXPECT_GT(studio.record(0.4).after(0.2).at(4000), 0.1);
}

TEST(SoundInSpace, EchoesInACaveMoreThanInAHutAndNotOutdoors) {
    const auto tail = [](const char* walls, int radius) {
        Studio studio;
        const BlockPos corner{radius, radius, radius}, thick{1, 1, 1};
        studio.fill(corner + thick, (corner + thick) * -1, walls);
        studio.fill(corner, corner * -1, "air");
        studio.record(1.5);
        must(studio.audio.play({"both", studio.ear.position + Vec3d{1, 0, -1}}));
        return studio.record(1.2).after(0.9).level();
    };
    const double cave = tail("stone", 10);
    EXPECT_GT(cave, 0.01);
    EXPECT_LT(tail("planks", 3), cave / 20);
    EXPECT_LT(tail("air", 3), 1e-6);
}

/// Each sound of the land is replaced with a tone, to tell which are playing.
struct Naturalist : Studio {
    static constexpr std::array names{"wind",   "leaves", "night", "cave", "underwater", "shore",
                                      "stream", "lava",   "rain",  "bird", "owl",        "drip"};

    Naturalist() : Studio({.ambience = true}) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::string file = sound_file_of(sine_wave(frequency_of(i), i < 9 ? 0.2 : 0.02));
            must(audio.add_sound(std::string("ambient/") + names[i], file));
        }
        fill({-24, -3, -24}, {24, -1, 24}, "stone");
    }
    static double frequency_of(std::size_t index) { return 200 + 100 * static_cast<double>(index); }

    std::string loops() {
        audio.stop_all();
        const Recording heard = record(4.4).after(4);
        std::string playing;
        for (std::size_t i = 0; i < 9; ++i) {
            if (heard.at(frequency_of(i)) > 0.015) playing += std::string(names[i]) + " ";
        }
        return playing;
    }
};

TEST(Ambience, FollowsTheLandAndTheHour) {
    Naturalist land;
    EXPECT_EQ(land.loops(), "wind ");
    must(set_weather(land.world, Weather::rain));
    EXPECT_EQ(land.loops(), "wind rain ");
    must(set_weather(land.world, Weather::snow));
    land.fill({-24, -1, -24}, {24, -1, 24}, "grass");
    land.hour = 1;
    EXPECT_EQ(land.loops(), "wind night ");
    land.hour = 12;
    land.fill({3, -2, -20}, {20, -1, 20}, "water");
    EXPECT_EQ(land.loops(), "wind shore ");
    const Recording lake = land.record(0.2);
    EXPECT_GT(lake.level(1), 1.5 * lake.level(0));
    land.fill({3, -2, -20}, {20, -1, 20}, "lava");
    EXPECT_EQ(land.loops(), "wind lava ");
    land.fill({-24, -1, -24}, {24, 20, 24}, "water");
    EXPECT_EQ(land.loops(), "underwater ");
    land.fill({-24, -1, -24}, {24, 20, 24}, "stone");
    land.fill({-4, 0, -4}, {4, 4, 4}, "air");
    EXPECT_EQ(land.loops(), "cave ");

    Recording menu;
    for (int frame = 0; frame < 60; ++frame) {
        must(land.audio.update());
        must(land.audio.render(0.1, menu.samples));
    }
    EXPECT_LT(menu.after(5.5).peak(), 1e-4);
}

TEST(Ambience, HasBirdsOnlyAmongTreesAndByDay) {
    Naturalist land;
    const std::string silence = sound_file_of(Samples(4'800));
    for (const char* name : {"ambient/wind", "ambient/leaves", "ambient/owl"})
        must(land.audio.add_sound(name, silence));
    land.hour = 7;
    EXPECT_EQ(land.record(10).peak(), 0);
    land.fill({-20, 6, -20}, {20, 7, 20}, "leaves");
    EXPECT_GT(land.record(10).peak(), 0.03);
    land.hour = 0;
    EXPECT_LT(land.record(10).after(1).peak(), 1e-6);
}

}  // namespace
}  // namespace talus
