// Blocks: a blow is a thump, ringing modes, a scuff of noise and a scatter of grains, in each
// material's own proportions. Liquids are bubbles and spray.
#include <array>
#include <cmath>

#include "synth.hpp"

namespace talus::synth {
namespace {

struct Layer {
    double gain = 0, low = 1, high = 1, decay = 0.01;
    int count = 0;
};

struct Material {
    const char* name;
    double attack;  ///< Soft things take longer to stop a foot.
    Layer thump, modes, scuff, grains;
    double loudness = 0;
    int fragments = 6;
};

// clang-format off
constexpr auto materials = std::to_array<Material>({
    {"stone",  0.0006, {0.45, 130, 170, 0.014}, {1.0, 520, 4200, 0.009, 18},  {0.45, 900, 3800, 0.022},  {0.16, 1800, 6000, 0.035, 14}},
    {"wood",   0.0010, {0.55, 105, 135, 0.026}, {1.0, 210, 1700, 0.026, 12},  {0.20, 600, 2400, 0.014},  {0.05, 1200, 3500, 0.020, 5}, 1},
    {"dirt",   0.0050, {0.80, 85, 115, 0.022},  {0.3, 180, 600, 0.010, 8},    {0.80, 220, 1100, 0.034},  {0.22, 700, 3000, 0.045, 40}, 1},
    {"grass",  0.0090, {0.60, 85, 115, 0.022},  {},                           {0.45, 500, 3000, 0.045},  {0.42, 1800, 6500, 0.055, 110}, -2},
    {"sand",   0.0180, {0.30, 80, 105, 0.024},  {},                           {0.90, 700, 3400, 0.055},  {0.35, 2200, 6500, 0.060, 260}, -3},
    {"gravel", 0.0040, {0.40, 95, 125, 0.018},  {},                           {0.35, 450, 2200, 0.045},  {1.00, 750, 4600, 0.060, 75}, -1},
    {"snow",   0.0200, {0.35, 80, 105, 0.028},  {},                           {0.35, 300, 1300, 0.050},  {1.00, 480, 2100, 0.058, 130}, -1},
    {"leaves", 0.0160, {},                      {},                           {0.50, 1400, 4800, 0.060}, {0.90, 1500, 7500, 0.075, 120}, -4},
    {"cloth",  0.0120, {0.80, 85, 110, 0.026},  {},                           {0.90, 180, 800, 0.040},   {0.07, 1200, 3500, 0.050, 120}},
    {"glass",  0.0004, {0.30, 170, 220, 0.010}, {1.0, 1500, 6800, 0.034, 7},  {0.25, 1500, 5000, 0.008}, {}, -3, 16},
    {"metal",  0.0005, {0.40, 130, 160, 0.018}, {1.0, 480, 4600, 0.070, 10},  {0.25, 1200, 4500, 0.010}, {}, -2, 4},
});
// clang-format on

Wave ringing(const Layer& modes, Dice& dice, double pitch, double attack) {
    Wave wave;
    for (int i = 0; i < modes.count; ++i) {
        // Higher modes are weaker, and die sooner.
        const double ratio =
            std::pow(modes.high / modes.low, (i + dice.between(0.1, 0.9)) / modes.count);
        const double gain = dice.between(0.4, 1) / std::pow(ratio, 0.35);
        add(wave, mode(modes.low * ratio * pitch, modes.decay / std::sqrt(ratio), attack), 0,
            i % 2 == 0 ? gain : -gain);
    }
    return normalised(wave);
}

Wave scattering(const Layer& grains, Dice& dice, double pitch, double attack) {
    Wave wave;
    for (int i = 0; i < grains.count; ++i) {
        const double delay = -grains.decay * std::log(dice.between(0.03, 1));
        const double at = delay + dice.between(0, attack);
        const double gain = dice.pitch(0.2, 1) * std::exp(-0.4 * delay / grains.decay);
        const double frequency = dice.pitch(grains.low, grains.high) * pitch;
        add(wave, mode(frequency, 2.2 / frequency, 0.0003), at, gain);
    }
    return normalised(wave);
}

/// `weight` scales the thump, and `sharpness` shortens the attack.
Wave blow(const Material& material, Dice& dice, double pitch, double weight, double sharpness) {
    const double attack = material.attack / sharpness;
    const auto& [thump, scuff] = std::pair(material.thump, material.scuff);
    Wave wave;
    add(wave, mode(dice.pitch(thump.low, thump.high) * pitch, thump.decay, attack + 0.002), 0,
        thump.gain * weight * 0.6);
    add(wave, ringing(material.modes, dice, pitch, attack), 0, material.modes.gain);
    const Wave hiss = low_pass(high_pass(noise(dice, attack + 8 * scuff.decay), scuff.low * pitch),
                               through(3 * scuff.decay, {scuff.high * pitch, scuff.high * 0.6}));
    add(wave, normalised(shaped(hiss, strike(attack, scuff.decay))), 0, scuff.gain);
    add(wave, scattering(material.grains, dice, pitch, attack), 0, material.grains.gain);
    return wave;
}

/// The heel, and then the toe.
Take footstep(const Material& material, Dice& dice) {
    Wave wave = blow(material, dice, dice.between(0.8, 0.92), 1, 0.6);
    const Wave toe = blow(material, dice, dice.between(0.95, 1.1), 0.3, 0.5);
    add(wave, toe, dice.between(0.055, 0.085), 0.38);
    return {{low_pass(wave, constant(6000))}};
}

/// A heavy blow, and pieces that fall away.
Take breaking(const Material& material, Dice& dice) {
    Wave wave = blow(material, dice, 0.78, 1.3, 2);
    for (int i = 0; i < material.fragments; ++i) {
        const double share = (i + dice.between(0.2, 1)) / material.fragments;
        const Wave piece = blow(material, dice, dice.pitch(0.8, 1.4), 0.25, 1.5);
        add(wave, piece, 0.015 + 0.3 * std::pow(share, 1.5), 0.75 * std::exp(-2 * share));
    }
    return {{wave}};
}

Take splashing(Dice& dice, double seconds, double pitch, double attack, double plunge) {
    const Wave spray = band_pass(noise(dice, 2 * seconds),
                                 through(seconds, {1100 * pitch, 2600 * pitch, 1700 * pitch}), 0.8);
    const Wave ragged = shaped(spray, wander(dice, 2 * seconds, 0.012, 0.35, 1));
    Wave wave = normalised(shaped(ragged, strike(attack, seconds / 4)));
    for (int i = 0; i < static_cast<int>(seconds * 70); ++i) {
        const double share = dice.between(0, 1), frequency = dice.pitch(450, 2600) * pitch;
        add(wave, bubble(frequency, 9 / frequency), attack / 2 + seconds * share * share,
            dice.between(0.1, 0.5) * (1 - 0.8 * share));
    }
    add(wave, bubble(170 * pitch, 0.05), attack, plunge);
    return {{low_pass(wave, constant(6500 * pitch))}};
}

void add_liquid(std::vector<Recipe>& recipes, const std::string& name, double pitch, int variants) {
    const auto make = [=](double seconds, double attack, double plunge) {
        return [=](Dice& dice) { return splashing(dice, seconds, pitch, attack, plunge); };
    };
    recipes.push_back({name + "/step", variants, -27, make(0.3, 0.025, 0.1)});
    recipes.push_back({name + "/dig", 1, -22, make(0.35, 0.02, 0.5)});
    recipes.push_back({name + "/swim", 1, -28, make(0.55, 0.14, 0.1)});
    recipes.push_back({name + "/splash", 1, -16, make(0.9, 0.012, 0.9)});
}

/// Stick and slip: a train of tiny jerks, which rings the wood.
Wave creak(Dice& dice, double seconds, const Curve& jerks_per_second, double pitch) {
    Wave jerks = silence(seconds + 0.05), wave;
    double at = 0;
    while (at < seconds) {
        jerks[static_cast<std::size_t>(at * rate)] = std::sin(tau / 2 * at / seconds);
        at += dice.between(0.94, 1.06) / jerks_per_second(at);
    }
    for (const double frequency : {410.0, 690.0, 1130.0, 1720.0})
        add(wave, band_pass(jerks, constant(frequency * pitch), 12), 0, 500 / frequency);
    return normalised(low_pass(wave, constant(2800)));
}

Wave latch(Dice& dice) {
    Wave wave = ringing({1, 1300, 4200, 0.012, 6}, dice, 1, 0.0004);
    add(wave, ringing({1, 1000, 3400, 0.016, 6}, dice, 1, 0.0004), 0.04, 0.7);
    return wave;
}

void add_furniture(std::vector<Recipe>& recipes, const std::string& name, double pitch,
                   double swing) {
    constexpr const Material& wood = materials[1];
    recipes.push_back({name + "/open", 1, -22, [=](Dice& dice) {
                           Wave wave = blow(wood, dice, pitch, 0.5, 1);
                           add(wave, latch(dice), 0, 0.7);
                           const Curve jerks = through(swing, {45, 95 * pitch, 130 * pitch});
                           add(wave, creak(dice, swing, jerks, pitch), 0.07, 0.55);
                           return Take{{wave}};
                       }});
    recipes.push_back({name + "/close", 1, -17, [=](Dice& dice) {
                           Wave wave;
                           add(wave, creak(dice, 0.1, through(0.1, {110, 70}), pitch), 0, 0.16);
                           add(wave, blow(wood, dice, 0.7 * pitch, 1.6, 1), 0.09);
                           add(wave, blow(wood, dice, pitch, 0.5, 1), 0.125, 0.3);
                           add(wave, latch(dice), 0.11, 0.3);
                           return Take{{wave}};
                       }});
}

}  // namespace

void add_material_recipes(std::vector<Recipe>& recipes) {
    for (const Material& material : materials) {
        const auto add_one = [&](const char* action, int variants, double loudness, auto make) {
            recipes.push_back({material.name + std::string(action), variants,
                               loudness + material.loudness,
                               [&material, make](Dice& dice) { return make(material, dice); }});
        };
        add_one("/step", 3, -25, footstep);
        add_one("/dig", 2, -22, [](const Material& struck, Dice& dice) {
            return Take{{blow(struck, dice, dice.between(1, 1.15), 0.7, 2.5)}};
        });
        add_one("/break", 1, -18, breaking);
        add_one("/place", 1, -20, [](const Material& struck, Dice& dice) {
            return Take{{blow(struck, dice, 0.72, 1.5, 1.5)}};
        });
    }
    add_liquid(recipes, "water", 1, 2);
    add_liquid(recipes, "lava", 0.35, 1);
    add_furniture(recipes, "door", 1, 0.32);
    add_furniture(recipes, "chest", 0.8, 0.45);
    recipes.push_back({"switch/use", 1, -25, [](Dice& dice) { return Take{{latch(dice)}}; }});
    recipes.push_back({"item/craft", 1, -21, [](Dice& dice) {
                           Wave wave;
                           for (int tap = 0; tap < 3; ++tap) {
                               add(wave, blow(materials[1], dice, 1.1 + 0.2 * tap, 0.5, 2),
                                   0.11 * tap);
                           }
                           add(wave, mode(1174.7, 0.12, 0.002), 0.33, 0.3);
                           add(wave, mode(1760, 0.1, 0.002), 0.33, 0.15);
                           return Take{{wave}};
                       }});
    recipes.push_back({"player/eat", 1, -24, [](Dice& dice) {
                           Wave wave;
                           for (int bite = 0; bite < 3; ++bite) {
                               add(wave, blow(materials[6], dice, 1.4 - 0.2 * bite, 0.6, 3),
                                   0.2 * bite, 1 - 0.25 * bite);
                           }
                           return Take{{wave}};
                       }});
}

}  // namespace talus::synth
