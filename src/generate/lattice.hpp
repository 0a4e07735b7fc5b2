// What defines our Perlin noise, apart from how it is evaluated.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/hash.hpp"

namespace talus::lattice {

// A corner's key is seed + x * prime_x + y * prime_y + z * prime_z, and its gradient is chosen by
// the top bits of mix(key).
inline constexpr std::uint32_t prime_x = 0x9e3779b1U;
inline constexpr std::uint32_t prime_y = 0x85ebca77U;
inline constexpr std::uint32_t prime_z = 0xc2b2ae3dU;

constexpr std::uint32_t octave_seed(std::uint32_t seed, int octave) {
    return derive_seed(seed, static_cast<std::uint32_t>(octave));
}

constexpr float fade(float t) {
    return t * t * t * (t * (t * 6.0F - 15.0F) + 10.0F);
}

/// Maps blocks along one axis to the lattice, in 32.32 fixed point.
class Axis {
public:
    /// Each octave and axis is shifted by its own fraction, or all would be zero at once.
    Axis(double frequency, std::uint32_t seed, std::uint32_t prime)
        : step_(static_cast<std::uint64_t>(std::llround(frequency * 0x1p32))),
          shift_(mix(seed + prime)) {}

    [[nodiscard]] std::uint64_t position(std::int64_t block) const {
        return static_cast<std::uint64_t>(block) * step_ + shift_;
    }
    static std::uint32_t cell(std::uint64_t position) {
        return static_cast<std::uint32_t>(position >> 32);
    }
    static float fraction(std::uint64_t position) {
        return static_cast<float>(static_cast<std::int32_t>(position >> 8 & 0xffffff)) * 0x1p-24F;
    }

private:
    std::uint64_t step_;
    std::uint64_t shift_;
};

}  // namespace talus::lattice
