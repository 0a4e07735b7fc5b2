#include "synth.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/hash.hpp"

namespace talus::synth {
namespace {

double time_of(std::size_t sample) {
    return static_cast<double>(sample) / rate;
}

/// A state-variable filter with trapezoidal integration, which stays stable as it sweeps. The
/// result is a sum of its three outputs.
Wave filtered(Wave wave, const Curve& frequency, double q, double low, double band, double high) {
    double first = 0, second = 0;
    for (std::size_t i = 0; i < wave.size(); ++i) {
        const double g = std::tan(tau / 2 * std::min(frequency(time_of(i)) / rate, 0.47));
        const double highs = (wave[i] - (g + 1 / q) * first - second) / (1 + g * (g + 1 / q));
        const double bands = g * highs + first, lows = g * bands + second;
        first = bands + g * highs;
        second = lows + g * bands;
        wave[i] = low * lows + band * bands / q + high * highs;
    }
    return wave;
}

Wave divided(Wave wave, double divisor) {
    for (double& sample : wave) sample /= std::max(divisor, 1e-12);
    return wave;
}

}  // namespace

Dice::Dice(std::string_view seed) {
    for (const char letter : seed) state_ = mix(state_ + static_cast<std::uint8_t>(letter));
}

double Dice::between(double low, double high) {
    state_ += 0x9e3779b9U;
    return low + (high - low) * unit_float(mix(state_));
}

double Dice::pitch(double low, double high) {
    return low * std::pow(high / low, between(0, 1));
}

Curve constant(double value) {
    return [value](double) { return value; };
}

Curve through(double seconds, std::vector<double> points) {
    return [seconds, points = std::move(points)](double time) {
        const double place = time / seconds * static_cast<double>(points.size() - 1);
        const auto index = static_cast<std::size_t>(place);
        if (index + 1 >= points.size()) return points.back();
        const double share = place - std::floor(place);
        return std::lerp(points[index], points[index + 1], share * share * (3 - 2 * share));
    };
}

Curve wander(Dice& dice, double seconds, double interval, double low, double high) {
    std::vector<double> points(static_cast<std::size_t>(seconds / interval) + 2);
    for (double& point : points) point = dice.between(low, high);
    return through(seconds, std::move(points));
}

Curve strike(double attack, double decay) {
    return [=](double time) {
        if (time < attack) return 0.5 - 0.5 * std::cos(tau / 2 * time / attack);
        return std::exp((attack - time) / decay);
    };
}

Wave silence(double seconds) {
    return Wave(static_cast<std::size_t>(seconds * rate));
}

Wave noise(Dice& dice, double seconds) {
    Wave wave = silence(seconds);
    for (double& sample : wave) sample = dice.between(-1, 1);
    return wave;
}

Wave tone(double seconds, const Curve& frequency, const std::vector<double>& harmonics) {
    Wave wave = silence(seconds);
    double phase = 0;
    for (std::size_t i = 0; i < wave.size(); ++i) {
        const double fundamental = frequency(time_of(i));
        double multiple = 1;
        for (const double amplitude : harmonics) {
            // Harmonics fade out before they would alias.
            const double room = std::clamp((0.45 - multiple * fundamental / rate) * 20, 0.0, 1.0);
            wave[i] += room * amplitude * std::sin(phase * multiple++);
        }
        phase += tau * fundamental / rate;
    }
    return wave;
}

Wave mode(double frequency, double decay, double attack) {
    return shaped(tone(attack + 8 * decay, constant(frequency)), strike(attack, decay));
}

Wave bubble(double frequency, double decay) {
    const auto rising = [=](double time) { return frequency * (1 + 0.14 * time / decay); };
    return shaped(tone(8 * decay, rising), strike(1.5 / frequency, decay));
}

Wave shaped(Wave wave, const Curve& gain) {
    for (std::size_t i = 0; i < wave.size(); ++i) wave[i] *= gain(time_of(i));
    return wave;
}

Wave low_pass(Wave wave, const Curve& frequency, double q) {
    return filtered(std::move(wave), frequency, q, 1, 0, 0);
}

Wave band_pass(Wave wave, const Curve& frequency, double q) {
    return filtered(std::move(wave), frequency, q, 0, 1, 0);
}

Wave high_pass(Wave wave, double frequency) {
    return filtered(std::move(wave), constant(frequency), 0.707, 0, 0, 1);
}

Wave reverberation(const Wave& wave, double decay, int side) {
    constexpr std::array<std::size_t, 8> lengths{743, 919, 1123, 1327, 1571, 1789, 2053, 2311};
    std::array<Wave, 8> lines;
    std::array<double, 8> damped{}, kept{};
    for (std::size_t k = 0; k < 8; ++k) {
        lines[k].resize(lengths[k] + (side == 0 ? 0 : 46 + 12 * k));
        kept[k] = std::pow(0.001, time_of(lines[k].size()) / decay);
    }
    Wave echoes(wave.size() + silence(decay).size());
    for (std::size_t i = 0; i < echoes.size(); ++i) {
        for (std::size_t k = 0; k < 8; ++k) {
            damped[k] += 0.6 * (lines[k][i % lines[k].size()] * kept[k] - damped[k]);
            echoes[i] += damped[k] * (k % 2 == 0 ? 0.25 : -0.25);
        }
        // A Householder matrix mixes the lines without loss.
        const double sum = std::accumulate(damped.begin(), damped.end(), 0.0) / 4;
        for (std::size_t k = 0; k < 8; ++k)
            lines[k][i % lines[k].size()] = damped[k] - sum + (i < wave.size() ? wave[i] : 0);
    }
    return echoes;
}

void add(Wave& mix, const Wave& wave, double at, double gain) {
    const auto start = static_cast<std::size_t>(at * rate);
    mix.resize(std::max(mix.size(), start + wave.size()));
    for (std::size_t i = 0; i < wave.size(); ++i) mix[start + i] += gain * wave[i];
}

Wave normalised(Wave wave) {
    double peak = 0;
    for (const double sample : wave) peak = std::max(peak, std::abs(sample));
    return divided(std::move(wave), peak);
}

Wave unit_power(Wave wave) {
    const double power = std::inner_product(wave.begin(), wave.end(), wave.begin(), 0.0) /
                         static_cast<double>(wave.size());
    return divided(std::move(wave), std::sqrt(power));
}

}  // namespace talus::synth
