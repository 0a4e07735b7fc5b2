#include <cstdlib>
#include <talus/audio.hpp>
#include <talus/interest.hpp>

#include "bench.hpp"

namespace talus::bench {

/// 64 voices in a cave, with its echo and ambience: one is streamed music, and the rest move, half
/// of them behind a wall. A frame is an update and a sixtieth of a second of mixing.
void measure_audio(Report& report) {
    setenv("ALSOFT_DRIVERS", "null", 0);  // NOLINT(concurrency-mt-unsafe): no other thread runs
    World world = must(World::open({.preset = "flat", .workers = 0}));
    Camera ear{.position = {0.5, -18.5, 0.5}};
    const Interest loaded = must(Interest::create(world, ear.position));
    require(world.fill(Box::spanning({-20, -20, -20}, {20, -12, 20}), Block::air));
    require(world.fill(Box::spanning({-20, -20, 2}, {20, -12, 2}), must(world.block("stone"))));
    require(world.settle());

    Audio audio = must(Audio::open({.output = AudioOutput::memory}));
    must(audio.play_music("music/meadow", true));
    std::vector<Voice> voices;
    for (int i = 0; i < 63; ++i) {
        constexpr std::array names{"creature/growl", "animal/cow", "stone/break", "ambient/stream"};
        voices.push_back(must(audio.play(
            {.name = names[i % 4], .position = Vec3d{}, .pitch_spread = 0.1, .loop = true})));
    }
    std::vector<float> samples;
    double time = 0, updating = 0;
    constexpr int rounds = 5, seconds = 4;
    const auto [whole] = race(rounds, [&] {
        for (int frame = 0; frame < 60 * seconds; ++frame, time += 1.0 / 60) {
            const double start = thread_seconds();
            for (int i = 0; i < std::ssize(voices); ++i) {
                const double angle = i + 0.2 * time, radius = 4 + i % 15;
                require(audio.move(voices[i],
                                   {radius * std::cos(angle), -18.5, radius * std::sin(angle)}));
            }
            ear.yaw = 20 * time;
            require(audio.update(world, ear, 12));
            updating += thread_seconds() - start;
            samples.clear();
            require(audio.render(1.0 / 60, samples));
        }
        require(audio.stats().voices == 64, "64 voices play");
    });
    require(std::ranges::max(samples) > 0.01, "the voices are heard");
    report.push_back({"audio_64_voices_percent_of_core", 100 * whole / seconds});
    report.push_back({"audio_hearing_ms_per_frame", 1000 * updating / (rounds * seconds * 60)});
}

}  // namespace talus::bench
