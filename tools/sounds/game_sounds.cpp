// Voices, by the source-filter model, and the sounds of fighting and of menus.
#include <cmath>

#include "synth.hpp"

namespace talus::synth {
namespace {

/// Each list is a contour over the length of the call.
struct Call {
    double seconds;
    std::vector<double> pitch, loudness, first_formant, second_formant;
    double breath = 0.1;
    double flutter = 0, flutter_rate = 30;  ///< Amplitude modulation: a bleat, or a growl.
    double jitter = 0.015;
};

Wave utter(const Call& call, Dice& dice) {
    const double seconds = call.seconds * dice.between(0.92, 1.08), key = dice.between(0.94, 1.06);
    const Curve pitch = through(seconds, call.pitch);
    const Curve jitter = wander(dice, seconds, 0.011, 1 - call.jitter, 1 + call.jitter);
    const Curve drift = wander(dice, seconds, 0.09, 0, 3);
    const auto flutter = [&](double time) {
        return call.flutter * (0.5 + 0.5 * std::sin(tau * call.flutter_rate * time + drift(time)));
    };
    std::vector<double> harmonics;
    for (int k = 1; k * call.pitch[0] < 4500; ++k) harmonics.push_back(std::pow(k, -1.15));
    const auto frequency = [&](double time) {
        return key * pitch(time) * jitter(time) * (1 - 0.06 * flutter(time));
    };
    Wave source = tone(seconds, frequency, harmonics);
    add(source, low_pass(noise(dice, seconds), constant(2600)), 0, 2 * call.breath);
    source = shaped(source, [&](double time) { return 1 - flutter(time); });

    Wave wave = band_pass(source, through(seconds, call.first_formant), 4);
    add(wave, band_pass(source, through(seconds, call.second_formant), 6), 0, -0.7);
    add(wave, band_pass(source, constant(2650), 8), 0, 0.3);
    add(wave, low_pass(source, constant(260)), 0, 0.2);
    return normalised(shaped(wave, through(seconds, call.loudness)));
}

Wave thud(Dice& dice) {
    Wave wave = shaped(tone(0.25, through(0.07, {190, 70})), strike(0.002, 0.032));
    const Wave slap = band_pass(noise(dice, 0.2), through(0.05, {1700, 600}), 0.9);
    add(wave, normalised(shaped(slap, strike(0.001, 0.02))), 0, 0.9);
    return wave;
}

/// Soft bells, one after another.
Wave chime(std::initializer_list<double> frequencies, double interval, double decay) {
    Wave wave;
    double at = 0;
    for (const double frequency : frequencies) {
        add(wave, mode(frequency, decay, 0.003), at);
        add(wave, mode(2 * frequency, decay / 2, 0.003), at, 0.18);
        add(wave, mode(4.1 * frequency, decay / 6, 0.002), at, 0.06);
        at += interval;
    }
    return wave;
}

Wave clucking(Dice& dice) {
    Wave wave;
    double at = 0;
    for (int i = 0; i < 3; ++i, at += dice.between(0.15, 0.2)) {
        const Call cluck{0.075, {330, 440, 300}, {0, 1, 0.5, 0}, {600, 900, 650}, {1500, 1800}};
        add(wave, utter(cluck, dice), at, 0.7);
    }
    const Call squawk{
        0.28, {420, 660, 690, 610}, {0, 1, 0.8, 0.7, 0}, {800, 1250, 1100}, {1700, 2100}, 0.15, 0.3,
        70};
    add(wave, utter(squawk, dice), at);
    return wave;
}

Wave grunting(Dice& dice) {
    const Call grunt{
        0.2, {95, 150, 90}, {0, 1, 0.8, 0}, {380, 620, 400}, {1000, 1650, 1350}, 0.3, 0.7,
        48,  0.08};
    Wave wave = utter(grunt, dice);
    add(wave, utter(grunt, dice), 0.28, 0.8);
    return wave;
}

}  // namespace

void add_game_recipes(std::vector<Recipe>& recipes) {
    const auto mono = [&](const char* name, int variants, double loudness, const auto& make) {
        recipes.push_back(
            {name, variants, loudness, [make](Dice& dice) { return Take{{make(dice)}}; }});
    };
    const auto voice = [&](const char* name, int variants, double loudness, const Call& call) {
        mono(name, variants, loudness, [call](Dice& dice) { return utter(call, dice); });
    };
    // clang-format off
    voice("creature/growl", 2, -17, {1.1, {62, 84, 78, 56}, {0, 0.8, 1, 0.9, 0.6, 0}, {300, 520, 480, 320}, {750, 1050, 800}, 0.3, 0.75, 27, 0.1});
    voice("creature/hurt", 1, -16, {0.3, {170, 260, 190, 120}, {0, 1, 0.8, 0.4, 0}, {550, 760, 450}, {1300, 1500, 1000}, 0.25, 0.5, 55, 0.05});
    voice("creature/die", 1, -17, {0.9, {190, 170, 105, 55}, {0, 1, 0.9, 0.6, 0.4, 0.2, 0}, {720, 560, 280}, {1350, 1000, 700}, 0.3, 0.6, 33, 0.07});
    voice("animal/cow", 1, -18, {1.4, {92, 118, 132, 128, 122, 88}, {0, 0.5, 0.9, 1, 0.9, 0.6, 0}, {220, 280, 520, 560, 420, 260}, {700, 780, 950, 900, 700}, 0.04, 0.1, 24, 0.008});
    voice("animal/sheep", 1, -20, {0.8, {250, 305, 295, 285, 250}, {0, 1, 0.9, 0.9, 0.8, 0.5, 0}, {450, 780, 800, 760, 650}, {1500, 1850, 1800, 1700}, 0.1, 0.7, 10});
    voice("animal/wolf", 1, -20, {2.2, {290, 440, 470, 465, 455, 420, 330}, {0, 0.8, 1, 1, 0.8, 0.5, 0}, {380, 480, 470, 360}, {800, 940, 900, 750}, 0.02, 0.08, 5, 0.003});
    // clang-format on
    mono("animal/pig", 1, -20, grunting);
    mono("animal/chicken", 1, -22, clucking);

    mono("player/hit", 2, -16, thud);
    mono("player/hurt", 2, -16, [](Dice& dice) {
        const Call gasp{0.2,        {185, 165, 115}, {0, 1, 0.7, 0.35, 0.12, 0},
                        {620, 400}, {1150, 850},     0.2};
        Wave wave = utter(gasp, dice);
        add(wave, thud(dice), 0, 0.45);
        return wave;
    });
    mono("player/swing", 1, -27, [](Dice& dice) {
        const Wave air = band_pass(noise(dice, 0.24), through(0.24, {350, 1300, 450}), 2.2);
        return shaped(low_pass(air, constant(2500)), through(0.24, {0, 0.4, 1, 0.25, 0}));
    });
    mono("item/pickup", 1, -23, [](Dice&) {
        Wave wave = bubble(520, 0.018);
        add(wave, bubble(780, 0.022), 0.055, 0.8);
        return wave;
    });
    mono("ui/click", 1, -28, [](Dice&) {
        Wave wave = mode(880, 0.007, 0.001);
        add(wave, mode(2150, 0.003), 0, 0.4);
        add(wave, mode(330, 0.009, 0.001), 0, 0.5);
        return wave;
    });
    mono("ui/success", 1, -21, [](Dice&) { return chime({587.3, 740, 880, 1174.7}, 0.1, 0.2); });
    mono("ui/refuse", 1, -23, [](Dice&) { return chime({293.7, 233.1}, 0.11, 0.06); });
}

}  // namespace talus::synth
