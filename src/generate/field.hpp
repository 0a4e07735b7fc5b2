// Noise at scattered points, for land that is warped or is asked about off the grid. Like the grid
// noise, it is the same on every SIMD target and as fine at any distance from the origin.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

namespace talus {

/// A node's columns and a rim, rounded up to whole vectors.
inline constexpr int max_points = 1168;

/// A value at each of some Points.
using Field = std::array<float, max_points>;

struct Points {
    std::array<std::int32_t, max_points> x{}, z{};
    int count = 0;

    void add(int at_x, int at_z) {
        assert(count < max_points);
        x[count] = at_x;
        z[count++] = at_z;
    }
};

/// How far each point is pushed before it is sampled, in blocks. At most a few thousand.
struct Warp {
    Field x{}, z{};
};

/// One octave, from about -0.7 to 0.7, on a lattice turned by an angle of its own.
class Wave {
public:
    static constexpr int lattice_shift = 18;

    /// The wavelength is from 4 to 30,000 blocks.
    Wave(std::uint32_t seed, float wavelength);

    void sample(const Points& points, const Warp* warp, Field& out) const;

    /// Whether cells of this LOD are fine enough to show it.
    [[nodiscard]] bool shows_at(int lod) const {
        return wavelength_ >= static_cast<float>(2 << lod);
    }

    // The lattice position is (cosine x + sine z + seed, cosine z - sine x + mix(seed)), wrapping.
    std::uint32_t seed;
    std::int32_t cosine, sine;

private:
    float wavelength_;
};

/// Waves that each have about half the length of the one before, and `gain` times its height.
class Fractal {
public:
    Fractal(std::uint32_t seed, float wavelength, int octaves, float gain = 0.5F);

    /// Leaves out the octaves that are too fine for the LOD.
    [[nodiscard]] Field sum(const Points& points, int lod, const Warp* warp = nullptr) const;
    /// Sharp crests from 0 to about 1, with the finer ones gathered on the high ground.
    [[nodiscard]] Field ridges(const Points& points, int lod, const Warp* warp = nullptr) const;

private:
    std::vector<Wave> waves_;
    float gain_;
};

constexpr float unit_clamp(float value) {
    return std::min(std::max(value, 0.0F), 1.0F);
}
/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower.
constexpr float ramp(float from, float to, float value) {
    const float t = unit_clamp((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}
constexpr float blend(float a, float b, float share_of_b) {
    return a + (b - a) * share_of_b;
}

}  // namespace talus
