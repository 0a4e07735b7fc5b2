// A small synthesiser. Times are in seconds and frequencies in hertz.
#pragma once

#include <cstdint>
#include <functional>
#include <numbers>
#include <string>
#include <vector>

namespace talus::synth {

inline constexpr int rate = 24'000;
inline constexpr double tau = 2 * std::numbers::pi;

using Wave = std::vector<double>;
/// A value that changes with time.
using Curve = std::function<double(double)>;

/// The same numbers on every system, as the standard distributions are not.
class Dice {
public:
    explicit Dice(std::string_view seed);

    double between(double low, double high);
    /// Even in octaves.
    double pitch(double low, double high);

private:
    std::uint32_t state_ = 0;
};

Curve constant(double value);
/// Passes smoothly through evenly spaced points, and stays at the last.
Curve through(double seconds, std::vector<double> points);
/// Wanders between two values, turning about once in each `interval`.
Curve wander(Dice& dice, double seconds, double interval, double low, double high);
/// Rises over `attack`, and then falls by a factor of e in each `decay`.
Curve strike(double attack, double decay);

Wave silence(double seconds);
Wave noise(Dice& dice, double seconds);
/// `harmonics` are the amplitudes of the fundamental and its multiples.
Wave tone(double seconds, const Curve& frequency, const std::vector<double>& harmonics = {1});
/// One mode of a struck body: a damped sine.
Wave mode(double frequency, double decay, double attack = 0.0006);
/// Minnaert resonance: a damped sine whose pitch rises as the bubble nears the surface.
Wave bubble(double frequency, double decay);

Wave shaped(Wave wave, const Curve& gain);
Wave low_pass(Wave wave, const Curve& frequency, double q = 0.707);
Wave band_pass(Wave wave, const Curve& frequency, double q);
Wave high_pass(Wave wave, double frequency);
/// A feedback delay network. It gives only the echoes, and `side` chooses one of two unlike sets.
Wave reverberation(const Wave& wave, double decay, int side);

/// Lengthens `mix` if need be.
void add(Wave& mix, const Wave& wave, double at = 0, double gain = 1);
/// Scaled to a peak of 1.
Wave normalised(Wave wave);
/// Scaled to a root mean square of 1.
Wave unit_power(Wave wave);

/// What a recipe makes. The tool sets its level, and trims its ends or joins them.
struct Take {
    std::vector<Wave> channels;
};

struct Recipe {
    std::string name;
    int variants = 1;
    double loudness = -20;  ///< In dB, of its loudest twentieth of a second, or of all of a loop.
    std::function<Take(Dice&)> make;
    double loop = 0;  ///< The length of a loop. Its takes must last a second longer.
};

void add_material_recipes(std::vector<Recipe>& recipes);
void add_game_recipes(std::vector<Recipe>& recipes);
void add_ambient_recipes(std::vector<Recipe>& recipes);
void add_music_recipes(std::vector<Recipe>& recipes);

}  // namespace talus::synth
