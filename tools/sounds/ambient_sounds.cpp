// The land: loops of weather and water, and the calls of birds.
#include <cmath>

#include "synth.hpp"

namespace talus::synth {
namespace {

/// Both ears get the same gusts, and noise of their own.
template <class Ear>
Take both_ears(Ear ear) {
    Wave left = ear();
    return {{left, ear()}};
}

Take wind(Dice& dice, double seconds) {
    const Curve gust = through(seconds, {0.5, 0.75, 1, 0.6, 0.42, 0.7, 0.85, 0.55, 0.4, 0.5});
    const Curve eddy = wander(dice, seconds, 0.6, 0.88, 1.12);
    const auto force = [&](double time) { return gust(time) * eddy(time); };
    return both_ears([&] {
        const auto body = [&](double time) { return 160 + 520 * force(time); };
        Wave wave = unit_power(low_pass(high_pass(noise(dice, seconds), 70), body));
        const auto whistle = [&](double time) { return 330 + 480 * force(time); };
        const Wave sigh = band_pass(band_pass(noise(dice, seconds), whistle, 5), whistle, 5);
        add(wave, shaped(unit_power(sigh), force), 0, 0.4);
        return shaped(wave, force);
    });
}

Take rustling(Dice& dice, double seconds) {
    const Curve gust = through(seconds, {0.4, 0.9, 0.6, 0.3, 0.7, 1, 0.45, 0.4});
    return both_ears([&] {
        const auto band = [&](double time) { return 1700 + 1400 * gust(time); };
        const Wave hiss = low_pass(band_pass(noise(dice, seconds), band, 0.7), constant(5000));
        return shaped(shaped(hiss, wander(dice, seconds, 0.03, 0.6, 1)), gust);
    });
}

/// Bubbles at random times, more of them where `density` is nearer 1.
Wave bubbling(Dice& dice, double seconds, double per_second, double low, double high,
              const Curve& density = constant(1)) {
    Wave wave = silence(seconds);
    for (int i = 0; i < static_cast<int>(seconds * per_second); ++i) {
        const double at = dice.between(0, seconds), frequency = dice.pitch(low, high);
        if (dice.between(0, 1) > density(at)) continue;
        add(wave, bubble(frequency, 9 / frequency), at,
            dice.pitch(0.15, 1) * std::sqrt(low / frequency));
    }
    return unit_power(wave);
}

Wave rumble(Dice& dice, double seconds, double frequency) {
    const Wave low = low_pass(low_pass(high_pass(noise(dice, seconds), 45), constant(frequency)),
                              constant(2 * frequency));
    return unit_power(shaped(low, wander(dice, seconds, 1.3, 0.6, 1)));
}

Take shore(Dice& dice, double seconds) {
    const Curve swell =
        through(seconds, {0.2, 0.9, 0.5, 0.22, 0.65, 0.3, 0.2, 1, 0.6, 0.3, 0.2, 0.7, 0.2, 0.9});
    const auto brightness = [&](double time) { return 350 + 1500 * swell(time); };
    Wave wave =
        unit_power(shaped(low_pass(high_pass(noise(dice, seconds), 160), brightness), swell));
    const auto wake = [&](double time) { return swell(std::max(time - 0.3, 0.0)); };
    add(wave, shaped(bubbling(dice, seconds, 45, 320, 1700, wake), wake), 0, 0.9);
    return {{wave}};
}

Take brook(Dice& dice, double seconds) {
    Wave wave = bubbling(dice, seconds, 330, 420, 3600);
    add(wave, unit_power(band_pass(noise(dice, seconds), constant(1100), 0.6)), 0, 0.4);
    return {{low_pass(wave, constant(5500))}};
}

/// The hiss of far drops, and the patter of near ones.
Take rainfall(Dice& dice, double seconds) {
    return both_ears([&] {
        const Wave hiss =
            low_pass(band_pass(noise(dice, seconds), constant(2400), 0.45), constant(6500));
        Wave wave = unit_power(shaped(hiss, wander(dice, seconds, 1.1, 0.85, 1)));
        Wave patter = silence(seconds);
        for (int i = 0; i < static_cast<int>(seconds * 260); ++i) {
            const Wave drop = mode(dice.pitch(700, 5200), dice.between(0.0006, 0.002));
            const double at = dice.between(0, seconds);
            add(patter, drop, at, dice.pitch(0.08, 1));
        }
        add(wave, unit_power(patter), 0, 0.7);
        add(wave, rumble(dice, seconds, 320), 0, 0.3);
        return wave;
    });
}

Take molten(Dice& dice, double seconds) {
    Wave wave = rumble(dice, seconds, 170);
    add(wave, bubbling(dice, seconds, 5, 110, 380), 0, 0.9);
    for (int i = 0; i < static_cast<int>(seconds * 5); ++i) {
        const Wave crackle = mode(dice.pitch(1200, 3500), 0.0012);
        add(wave, crackle, dice.between(0, seconds), 1.2);
    }
    return {{wave}};
}

/// A cricket chirps a few pulses of one pitch. Each keeps a beat that divides the loop.
Take crickets(Dice& dice, double seconds) {
    Take take{{silence(seconds), silence(seconds)}};
    const double loop = seconds - 1;
    for (int cricket = 0; cricket < 6; ++cricket) {
        const double frequency = 3300 + 210 * cricket + dice.between(0, 90);
        const double period = loop / (9 + 2 * cricket), right = (cricket * 5 % 6 + 0.5) / 6;
        const Wave pulse = shaped(tone(0.022, through(0.022, {frequency * 1.01, frequency * 0.98})),
                                  through(0.022, {0, 1, 0}));
        const double first = dice.between(0, period);
        for (int chirp = 0; first + chirp * period < seconds; ++chirp) {
            const double at = first + chirp * period;
            const double gain = dice.between(0.6, 1) / (1 + 0.5 * cricket);
            for (int i = 0; i < 3 + cricket % 2; ++i) {
                add(take.channels[0], pulse, at + 0.033 * i, gain * (1 - right));
                add(take.channels[1], pulse, at + 0.033 * i, gain * right);
            }
        }
    }
    for (int side = 0; side < 2; ++side)
        add(take.channels[side], reverberation(take.channels[side], 0.7, side), 0, 1);
    return take;
}

Take cavern(Dice& dice, double seconds) {
    return both_ears([&] {
        Wave wave = rumble(dice, seconds, 120);
        for (const double frequency : {110.0, 164.0, 247.0}) {
            const Wave draught = unit_power(band_pass(
                band_pass(noise(dice, seconds), constant(frequency), 25), constant(frequency), 25));
            add(wave, shaped(draught, wander(dice, seconds, 2.5, 0.1, 1)), 0, 70 / frequency);
        }
        return wave;
    });
}

Take submerged(Dice& dice, double seconds) {
    return both_ears([&] {
        Wave wave = rumble(dice, seconds, 240);
        add(wave, bubbling(dice, seconds, 7, 220, 750), 0, 0.35);
        return wave;
    });
}

Wave whistled(double seconds, const std::vector<double>& pitches, double warble = 0) {
    const Curve pitch = through(seconds, pitches);
    const auto frequency = [&](double time) {
        return pitch(time) * (1 + warble * std::sin(tau * 42 * time));
    };
    return shaped(tone(seconds, frequency, {1, 0.05}), through(seconds, {0, 1, 0.8, 0}));
}

/// Distance and trees soften a call.
Take outdoors(Wave wave) {
    add(wave, reverberation(wave, 0.6, 0), 0, 0.35);
    return {{wave}};
}

/// One figure repeated, and then a flourish.
Take birdsong(Dice& dice) {
    const double key = dice.pitch(2100, 3500), length = dice.pitch(0.045, 0.16);
    const std::vector figure{key * dice.pitch(0.75, 1.35), key * dice.pitch(0.9, 1.25),
                             key * dice.pitch(0.7, 1.3)};
    const double slope = dice.between(0.97, 1.01), gap = length * dice.between(1.3, 1.8);
    const int repeats = 2 + static_cast<int>(0.45 / gap);
    Wave wave;
    double at = 0;
    for (int i = 0; i < repeats; ++i, at += gap) {
        std::vector notes = figure;
        for (double& note : notes) note *= std::pow(slope, i);
        add(wave, whistled(length, notes), at, 0.5 + 0.5 * i / repeats);
    }
    for (int i = static_cast<int>(dice.between(1, 4)); i > 0; --i) {
        const double seconds = dice.between(0.09, 0.22), top = key * dice.pitch(0.8, 1.4);
        const std::vector notes{top * dice.pitch(0.7, 1.2), top, top * dice.pitch(0.65, 1.2)};
        add(wave, whistled(seconds, notes, i == 2 ? 0.05 : 0), at + 0.03, 0.8);
        at += seconds + 0.05;
    }
    return outdoors(wave);
}

Take owl(Dice& dice) {
    const double key = dice.between(370, 410);
    Wave wave = whistled(0.4, {key * 0.93, key * 1.04, key, key * 0.92});
    add(wave, whistled(0.14, {key * 0.9, key, key * 0.94}), 0.85, 0.6);
    add(wave, whistled(0.7, {key * 0.94, key * 1.03, key, key * 0.97, key * 0.86}, 0.008), 1.08);
    return outdoors(wave);
}

Take drip(Dice& dice) {
    const double frequency = dice.pitch(750, 1500);
    Wave wave = mode(3000, 0.0008);
    add(wave, bubble(frequency, 0.02), 0.008, 3);
    add(wave, bubble(frequency * 1.5, 0.01), dice.between(0.11, 0.17), 0.6);
    return {{wave}};
}

}  // namespace

void add_ambient_recipes(std::vector<Recipe>& recipes) {
    // The lengths differ, so that loops which play together do not repeat together.
    const auto loop = [&](const char* name, double loudness, double seconds, auto make) {
        recipes.push_back(
            {name, 1, loudness, [=](Dice& dice) { return make(dice, seconds + 1); }, seconds});
    };
    loop("ambient/wind", -32, 11, wind);
    loop("ambient/leaves", -43, 8, rustling);
    loop("ambient/night", -41, 7, crickets);
    loop("ambient/cave", -37, 9, cavern);
    loop("ambient/underwater", -28, 6, submerged);
    loop("ambient/shore", -28, 11, shore);
    loop("ambient/stream", -27, 7, brook);
    loop("ambient/lava", -25, 6, molten);
    loop("ambient/rain", -29, 5, rainfall);
    recipes.push_back({"ambient/bird", 5, -24, birdsong});
    recipes.push_back({"ambient/owl", 1, -23, owl});
    recipes.push_back({"ambient/drip", 2, -29, drip});
}

}  // namespace talus::synth
