// "Meadow": sixteen slow bars in three-four time and D major. Pitches are MIDI note numbers.
#include <array>
#include <cmath>

#include "synth.hpp"

namespace talus::synth {
namespace {

struct Note {
    int pitch;
    double beats;
};

struct Bar {
    int root;
    bool is_minor;
    std::array<Note, 3> melody;
};

constexpr auto meadow = std::to_array<Bar>({
    {50, false, {{{78, 1.5}, {76, 0.5}, {74, 1}}}},
    {47, true, {{{78, 2}, {81, 1}}}},
    {43, false, {{{83, 1.5}, {81, 0.5}, {79, 1}}}},
    {45, false, {{{76, 3}}}},
    {50, false, {{{74, 1}, {78, 1}, {81, 1}}}},
    {42, true, {{{85, 2}, {81, 1}}}},
    {43, false, {{{83, 1}, {79, 1}, {74, 1}}}},
    {45, false, {{{76, 3}}}},
    {47, true, {{{78, 1}, {83, 1.5}, {85, 0.5}}}},
    {43, false, {{{86, 2}, {83, 1}}}},
    {50, false, {{{81, 1.5}, {78, 0.5}, {74, 1}}}},
    {45, false, {{{76, 2}, {73, 1}}}},
    {43, false, {{{71, 1}, {74, 1}, {79, 1}}}},
    {40, true, {{{79, 1.5}, {78, 0.5}, {76, 1}}}},
    {45, false, {{{76, 1}, {69, 1}, {73, 1}}}},
    {50, false, {{{74, 3}}}},
});

double frequency_of(int pitch) {
    return 440 * std::pow(2, (pitch - 69) / 12.0);
}

/// A string struck with felt: its partials are slightly sharp, and the high ones die first.
Wave felt_piano(int pitch, double held) {
    const double frequency = frequency_of(pitch), decay = 1.3 * std::pow(260 / frequency, 0.35);
    Wave wave;
    for (int k = 1; k <= 6; ++k) {
        const double partial = frequency * k * std::sqrt(1 + 0.0003 * k * k);
        const double gain = std::pow(k, -1.5) / (1 + std::pow(partial / 1600, 2));
        add(wave, mode(partial, decay / std::pow(k, 0.8), 0.007), 0, gain);
        add(wave, mode(partial * 1.0012, decay / k / 2, 0.007), 0, 0.4 * gain);
    }
    return shaped(wave, [=](double time) { return std::exp(std::min(0.0, held - time) / 0.25); });
}

Wave string_pad(int pitch, double seconds, double detune) {
    return shaped(tone(seconds, constant(frequency_of(pitch) * detune), {1, 0.25, 0.08}),
                  through(seconds, {0, 1, 0.9, 0}));
}

Take play_meadow(Dice& dice) {
    Take take{{{}, {}}};
    const auto strike_key = [&](int pitch, double at, double held, double gain) {
        const Wave note = felt_piano(pitch, held);
        const double right = 0.5 + (pitch - 66) / 110.0, time = at + dice.between(0, 0.015);
        gain *= dice.between(0.85, 1);
        add(take.channels[0], note, time, gain * (1 - right));
        add(take.channels[1], note, time, gain * right);
    };
    double start = 0;
    for (std::size_t index = 0; index < meadow.size(); ++index) {
        const Bar& bar = meadow[index];
        const bool is_last = index + 1 == meadow.size();
        const double beat = index + 2 < meadow.size() ? 0.9 : 1.05, length = 3 * beat;
        const double ring = is_last ? 4 : 0.1;
        double at = 0;
        for (const auto [pitch, beats] : bar.melody) {
            if (pitch != 0) strike_key(pitch, start + at, beats * beat + ring, 1);
            at += beats * beat;
        }
        const int third = bar.is_minor ? 15 : 16;
        at = 0;
        for (const int interval : {0, 7, 12, third, 19}) {
            strike_key(bar.root + interval, start + at, length - at + ring, at == 0 ? 0.42 : 0.28);
            at += beat / 2;
        }
        for (const int interval : {12, third, 19}) {
            for (int side = 0; side < 2 && index >= 4; ++side) {
                const Wave pad =
                    string_pad(bar.root + interval, length * 1.2, 0.999 + 0.002 * side);
                add(take.channels[side], pad, start, 0.022);
            }
        }
        start += length;
    }
    for (int side = 0; side < 2; ++side)
        add(take.channels[side], reverberation(take.channels[side], 2.6, side), 0, 0.3);
    return take;
}

}  // namespace

void add_music_recipes(std::vector<Recipe>& recipes) {
    recipes.push_back({"music/meadow", 1, -24, play_meadow});
}

}  // namespace talus::synth
