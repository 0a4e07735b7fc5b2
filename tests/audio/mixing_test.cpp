// Volumes, voices, streams and devices.
#include <fstream>
#include <thread>

#include "audio/listening.hpp"

namespace talus {
namespace {

TEST(Mixing, EachVolumeScalesItsChannelAndZeroIsSilence) {
    Studio studio;
    const auto level = [&](SoundChannel channel, Volumes volumes) {
        studio.audio.stop_all();
        studio.record(0.2);
        studio.audio.set_volumes(volumes);
        must(studio.audio.play({.name = "low", .loop = true, .channel = channel}));
        return studio.record(0.1).level();
    };
    const double full = level(SoundChannel::effects, {});
    EXPECT_NEAR(level(SoundChannel::effects, {0.5, 0, 0}) / full, 0.25, 0.005);
    EXPECT_NEAR(level(SoundChannel::ambient, {1, 0.5, 0}) / full, 0.25, 0.005);
    EXPECT_NEAR(level(SoundChannel::music, {0.5, 0, 0.5}) / full, 0.0625, 0.005);
    EXPECT_EQ(level(SoundChannel::effects, {0, 1, 1}), 0);
    EXPECT_EQ(level(SoundChannel::ambient, {1, 0, 1}), 0);
    EXPECT_EQ(level(SoundChannel::music, {1, 1, std::nan("")}), 0);
}

TEST(Mixing, MutingIsSmoothEndsEchoesAndCanBeUndone) {
    Studio studio;
    studio.fill({-9, -9, -9}, {9, 9, 9}, "stone");
    studio.fill({-8, -8, -8}, {8, 8, 8}, "air");
    must(studio.audio.play({.name = "low", .position = studio.ear.position, .loop = true}));
    // OpenAL Soft 1.24 lets the echo of an earlier room ring out, whatever the volume.
    Recording heard = studio.record(8).after(7.9);
    studio.audio.set_volumes({.master = 0});
    studio.record(0.6, heard);
    EXPECT_EQ(heard.after(0.5).peak(), 0);
    studio.audio.set_volumes({});
    studio.record(0.5, heard);
    EXPECT_GT(heard.after(1).level(), 0.1);
    // A cut would be about as rough as the tone is loud. 1.24 changes its echo in steps of 0.005.
    EXPECT_LT(heard.roughness(), 0.01);
}

TEST(Mixing, TheLimitDropsTheLeastAudibleWithoutAClick) {
    Studio studio({.voices = 2, .ambience = false});
    const auto play = [&](double pitch, double volume) {
        return must(studio.audio.play(
            {.name = "low", .volume = volume, .pitch = pitch, .loop = true, .fade_in = 0.05}));
    };
    play(0.5, 0.5);
    const Voice faint = play(1, 0.3);
    Recording heard = studio.record(0.22);
    const Voice loud = play(1.5, 0.6);
    studio.record(0.38, heard);
    EXPECT_GT(heard.after(0.4).at(100), 0.1);
    EXPECT_LT(heard.after(0.4).at(200), 0.001);
    EXPECT_GT(heard.after(0.4).at(300), 0.1);
    EXPECT_EQ(studio.audio.stats().voices, 2);
    EXPECT_TRUE(studio.audio.is_playing(faint));

    studio.audio.stop(loud, 0);
    studio.record(0.6, heard);
    EXPECT_GT(heard.after(1).at(200), 0.05);
    EXPECT_LT(heard.after(1).at(300), 0.001);
    EXPECT_LT(heard.roughness(), 0.002);
}

TEST(Mixing, AFloodOfLoudSoundsNeitherClipsNorPilesUp) {
    Studio studio;
    Recording heard;
    for (int frame = 0; frame < 20; ++frame) {
        for (int i = 0; i < 100; ++i) must(studio.audio.play({.name = "low", .volume = 4}));
        studio.record(0.02, heard);
        ASSERT_LE(studio.audio.stats().voices, 64);
    }
    EXPECT_LE(heard.peak(), 1);
    // A tone that is cut off at full scale would have strong odd harmonics.
    EXPECT_GT(heard.at(200), 0.5);
    EXPECT_LT(heard.at(600), 0.01);
    studio.record(1);
    EXPECT_EQ(studio.audio.stats().voices + studio.audio.stats().waiting, 0);
    for (int i = 0; i < 4096; ++i) must(studio.audio.play({"low"}));
    EXPECT_TRUE(fails_with(studio.audio.play({"low"}), "4096"));
}

TEST(Mixing, AStreamPlaysEverySampleAndLoopsWithoutASeam) {
    Studio studio;
    Samples music = sine_wave(100, 4, 2);
    for (std::size_t i = 0; i < music.size(); i += 2) music[i + 1] *= -0.5F;
    must(studio.audio.add_sound("long", sound_file_of(music, 2)));
    const Voice voice = must(studio.audio.play_music("long"));
    Recording heard = studio.record(1);
    EXPECT_EQ(studio.audio.stats().streams, 1);
    EXPECT_EQ(studio.audio.play_music("long"), voice);
    must(studio.audio.render(3.5, heard.samples));
    EXPECT_FALSE(studio.audio.is_playing(voice));
    // The limiter looks ahead, which delays everything a little.
    const auto is_loud = [](float sample) { return std::abs(sample) > 0.1; };
    const auto delay = (std::ranges::find_if(heard.samples, is_loud) - heard.samples.begin()) -
                       (std::ranges::find_if(music, is_loud) - music.begin());
    for (std::size_t i = 0; i < music.size(); ++i)
        ASSERT_NEAR(heard.samples[i + delay], music[i], 0.001) << i;

    must(studio.audio.play_music("long", true));
    heard = studio.record(9).after(0.1);
    EXPECT_GT(heard.after(8.5).level(), 0.3);
    must(studio.audio.play_music("low", true));
    studio.record(2.5, heard);
    EXPECT_LT(heard.after(11.2).at(100), 0.001);
    EXPECT_GT(heard.after(11.2).at(200), 0.2);
    EXPECT_LT(heard.roughness(), 0.002);
}

TEST(Mixing, NonsenseIsRefusedByName) {
    Studio studio;
    Audio& audio = studio.audio;
    const double nan = std::nan("");
    EXPECT_TRUE(fails_with(audio.play({"ui/clik"}), "did you mean 'ui/click'"));
    EXPECT_TRUE(fails_with(audio.play({"low", Vec3d{nan, 0, 0}}), "position"));
    EXPECT_TRUE(fails_with(audio.play({.name = "low", .pitch = 0}), "pitch"));
    EXPECT_TRUE(fails_with(audio.set_volume(must(audio.play({"low"})), nan), "volume"));
    EXPECT_TRUE(fails_with(audio.update(studio.world, {}, nan), "time"));
    EXPECT_TRUE(fails_with(Audio::open({.voices = 0}), "voices"));
    Samples samples;
    EXPECT_TRUE(fails_with(audio.render(nan, samples), "seconds"));
    EXPECT_EQ(audio.play({}), Voice::none);
}

// OpenAL reads its environment once, so these run in a process of their own.

/// It plays a loop on that driver. The driver `wave` writes heard.wav.
Audio open_with_a_loop(const char* driver, const std::filesystem::path& folder) {
    std::ofstream(folder / "alsoft.conf") << "[general]\nchannels=stereo\nsample-type=int16\n"
                                             "frequency=48000\n[wave]\nfile=heard.wav\n";
    std::ofstream(folder / "alsa.conf") << "\n";
    std::filesystem::current_path(folder);
    set_variable("ALSOFT_DRIVERS", driver);
    set_variable("ALSOFT_CONF", "alsoft.conf");
    set_variable("ALSA_CONFIG_PATH", "alsa.conf");
    set_variable("ALSOFT_LOGLEVEL", "");
    Audio audio = must(Audio::open());
    must(audio.add_sound("low", sound_file_of(sine_wave(200, 0.5))));
    must(audio.play({.name = "low", .loop = true, .fade_in = 0.05}));
    return audio;
}

void play_while(Audio audio, const std::function<bool(int frame)>& goes_on) {
    const World world = must(World::open({.preset = "void", .workers = 0}));
    for (int frame = 0; goes_on(frame); ++frame) {
        must(audio.update(world, {}, 12));
        std::this_thread::sleep_for(std::chrono::milliseconds(15));
    }
}

/// Exits with 1 unless that driver gives that output.
void play_in_real_time(const char* driver, const std::filesystem::path& folder,
                       AudioOutput output) {
    Audio audio = open_with_a_loop(driver, folder);
    if (audio.output() != output) std::_Exit(1);
    play_while(std::move(audio), [](int frame) { return frame < 20; });
}

Recording heard_in(const std::filesystem::path& folder) {
    const Bytes file = must(read_file(folder / "heard.wav", 1 << 24));
    Recording heard;
    must(must(SoundDecoder::open(file)).read(1 << 22, 2, heard.samples));
    return heard;
}

TEST(SoundDevices, WithNoneEverythingRunsAndNothingIsPrinted) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto run = [] {
        play_in_real_time("alsa", TempFolder().path(), AudioOutput::none);
        std::fputs("still open", stderr);
        std::_Exit(0);
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(0), "^still open$");
}

TEST(SoundDevices, OneThatRunsInRealTimeStartsAndEndsWithoutAClick) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto listen = [] {
        const TempFolder folder;
        play_in_real_time("wave", folder.path(), AudioOutput::device);
        const Recording heard = heard_in(folder.path());
        std::fprintf(stderr, "peak %f, roughness %f", heard.peak(), heard.roughness());
        return heard.peak() > 0.2 && heard.roughness() < 0.005;
    };
    EXPECT_EXIT(std::_Exit(listen() ? 0 : 1), testing::ExitedWithCode(0), "^peak");
}

#ifdef __linux__
TEST(SoundDevices, ALoopGoesOnOnceOneThatWasUnpluggedIsReplaced) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto listen = [] {
        const TempFolder folder;
        // OpenAL takes a device whose writes fail as unplugged.
        std::filesystem::create_symlink("/dev/full", folder / "heard.wav");
        Audio audio = open_with_a_loop("wave", folder.path());
        std::filesystem::remove(folder / "heard.wav");
        std::ofstream(folder / "heard.wav").close();
        int frames_heard = 0;
        play_while(std::move(audio), [&](int frame) {
            if (std::filesystem::file_size(folder / "heard.wav") > 0) ++frames_heard;
            return frames_heard < 30 && frame < 1000;
        });
        return frames_heard > 0 && heard_in(folder.path()).peak() > 0.2;
    };
    EXPECT_EXIT(std::_Exit(listen() ? 0 : 1), testing::ExitedWithCode(0), "");
}
#endif

}  // namespace
}  // namespace talus
