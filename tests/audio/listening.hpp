// Recording from OpenAL's loopback device, and measuring what was recorded.
#pragma once

#include <sndfile.h>

#include <cstdlib>
#include <numbers>
#include <talus/audio.hpp>
#include <talus/interest.hpp>

#include "audio/sound_file.hpp"
#include "core/text.hpp"
#include "support/testing.hpp"

namespace talus {

/// OpenAL then looks for no sound server. The test of a missing device overrides this.
inline const bool uses_no_sound_card = [] {
    set_variable("ALSOFT_DRIVERS", "null");
    return true;
}();

inline constexpr int test_rate = 48'000;
using Samples = std::vector<float>;

inline Samples sine_wave(double frequency, double seconds, int channels = 1, int rate = test_rate) {
    Samples samples;
    for (int i = 0; i < std::lround(seconds * rate); ++i) {
        const double phase = 2 * std::numbers::pi * frequency * i / rate;
        samples.insert(samples.end(), channels, static_cast<float>(0.5 * std::sin(phase)));
    }
    return samples;
}

inline std::string sound_file_of(const Samples& samples, int channels = 1,
                                 int format = SF_FORMAT_WAV | SF_FORMAT_FLOAT,
                                 int rate = test_rate) {
    return std::string(text_of_bytes(must(encode_sound_file(samples, rate, channels, format))));
}

/// Stereo samples.
struct Recording {
    Samples samples;

    [[nodiscard]] Recording after(double seconds) const {
        return {Samples(samples.begin() + 2 * std::lround(seconds * test_rate), samples.end())};
    }
    /// The root mean square of one side: 0 is the left.
    [[nodiscard]] double level(int side) const {
        double sum = 0;
        for (std::size_t i = side; i < samples.size(); i += 2) sum += samples[i] * samples[i];
        return std::sqrt(2 * sum / static_cast<double>(samples.size()));
    }
    [[nodiscard]] double level() const { return std::hypot(level(0), level(1)); }
    [[nodiscard]] double peak() const {
        double most = 0;
        for (const float sample : samples) most = std::max<double>(most, std::abs(sample));
        return most;
    }
    /// The amplitude of one frequency, in the mean of both sides.
    [[nodiscard]] double at(double frequency) const {
        double real = 0, imaginary = 0;
        for (std::size_t i = 0; i < samples.size(); i += 2) {
            const double phase = std::numbers::pi * frequency * static_cast<double>(i) / test_rate;
            real += (samples[i] + samples[i + 1]) * std::cos(phase);
            imaginary += (samples[i] + samples[i + 1]) * std::sin(phase);
        }
        return 2 * std::hypot(real, imaginary) / static_cast<double>(samples.size());
    }
    /// The largest second difference. It is tiny in a low tone, and a click makes it jump.
    [[nodiscard]] double roughness() const {
        double most = 0;
        for (std::size_t i = 4; i < samples.size(); ++i)
            most =
                std::max<double>(most, std::abs(samples[i] - 2 * samples[i - 2] + samples[i - 4]));
        return most;
    }
};

/// Empty land, a listener who faces north, and the sounds `low` (200 Hz) and `both` (with 4 kHz).
struct Studio {
    explicit Studio(AudioDesc desc = {.ambience = false}, BlockPos middle = {0, 0, 0})
        : audio([&] {
              desc.output = AudioOutput::memory;
              return must(Audio::open(desc));
          }()),
          ear{.position = to_vec3d(middle) + Vec3d{0.5, 1.5, 0.5}},
          loaded(must(Interest::create(world, ear.position, 40))) {
        must(world.settle());
        Samples both = sine_wave(200, 0.5);
        must(audio.add_sound("low", sound_file_of(both)));
        const Samples high = sine_wave(4000, 0.5);
        for (std::size_t i = 0; i < both.size(); ++i) both[i] = (both[i] + high[i]) / 2;
        must(audio.add_sound("both", sound_file_of(both)));
    }

    void fill(BlockPos a, BlockPos b, std::string_view block) {
        must(world.fill(Box::spanning(a, b), must(world.block(block))));
    }
    void record(double seconds, Recording& onto) {
        for (auto frames = std::lround(seconds * 50); frames > 0; --frames) {
            must(audio.update(world, ear, hour));
            must(audio.render(0.02, onto.samples));
        }
    }
    Recording record(double seconds) {
        Recording heard;
        record(seconds, heard);
        return heard;
    }
    /// A fifth of a second of `both` from there, once earlier sounds have died away.
    Recording hear_from(Vec3d offset) {
        audio.stop_all();
        record(0.3);
        must(audio.play({.name = "both", .position = ear.position + offset, .loop = true}));
        return record(0.3).after(0.1);
    }

    World world = must(World::open({.preset = "void", .workers = 0}));
    Audio audio;
    Camera ear;
    Interest loaded;
    double hour = 12;
};

}  // namespace talus
