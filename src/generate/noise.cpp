// Neighbouring samples share their lattice corners. Between two lattice lines (in 3D, planes) the
// noise is a weighted sum of four rows that are hashed once, so a sample costs four products for
// each octave.
#include "generate/noise.hpp"

#include <cassert>
#include <utility>

#include "generate/lattice.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/noise.cpp"
#include <hwy/foreach_target.h>

#include "generate/lattice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {
namespace {

using lattice::prime_x;
using lattice::prime_y;
using lattice::prime_z;

/// Where 32 samples along one axis fall in the lattice.
struct AxisSamples {
    alignas(64) std::array<std::uint32_t, section_size> key;
    alignas(64) std::array<float, section_size> fraction, fade;

    AxisSamples(double frequency, std::uint32_t seed, std::uint32_t prime, int first, int stride) {
        const lattice::Axis axis(frequency, seed, prime);
        for (int i = 0; i < section_size; ++i) {
            const std::uint64_t position = axis.position(first + std::int64_t{i} * stride);
            key[i] = lattice::Axis::cell(position) * prime;
            fraction[i] = lattice::Axis::fraction(position);
            fade[i] = lattice::fade(fraction[i]);
        }
    }
};

/// The noise on a lattice line or plane, and how it rises away from it.
template <int Count>
struct Sheet {
    alignas(64) std::array<float, Count> value, slope;
};

/// Keeps the two sheets on either side of a sample, and reuses one on moving to the next cell.
template <class Contents>
class SheetPair {
public:
    template <class Make>
    HWY_INLINE void move_to(std::uint32_t key, std::uint32_t prime, const Make& make) {
        if (filled_ && key == key_) return;
        if (filled_ && key == key_ + prime) {
            low_ ^= 1;
        } else {
            make(key, sheets_[low_]);
        }
        make(key + prime, sheets_[low_ ^ 1]);
        key_ = key;
        filled_ = true;
    }
    [[nodiscard]] const Contents& low() const { return sheets_[low_]; }
    [[nodiscard]] const Contents& high() const { return sheets_[low_ ^ 1]; }

private:
    std::array<Contents, 2> sheets_;
    int low_ = 0;
    std::uint32_t key_ = 0;
    bool filled_ = false;
};

template <int Count>
HWY_INLINE void blend(const Sheet<Count>& low, const Sheet<Count>& high, float fraction, float fade,
                      float amplitude, bool accumulate, float* out) {
    const float low_weight = (1.0F - fade) * amplitude;
    const float high_weight = fade * amplitude;
    const Floats w0 = splat(low_weight);
    const Floats w1 = splat(low_weight * fraction);
    const Floats w2 = splat(high_weight);
    const Floats w3 = splat(high_weight * (fraction - 1.0F));
    for (int i = 0; i < Count; i += lanes()) {
        const Floats from_low =
            add_product(hn::Mul(load(&low.value[i]), w0), load(&low.slope[i]), w1);
        const Floats from_high =
            add_product(hn::Mul(load(&high.value[i]), w2), load(&high.slope[i]), w3);
        const Floats sum = hn::Add(from_low, from_high);
        store(accumulate ? hn::Add(load(out + i), sum) : sum, out + i);
    }
}

HWY_INLINE Floats along_x(const AxisSamples& xs, int i, Floats west, Floats east) {
    const Floats t = load(&xs.fraction[i]);
    return lerp(hn::Mul(west, t), hn::Mul(east, hn::Sub(t, splat(1.0F))), load(&xs.fade[i]));
}

struct MakeLine2d {
    const AxisSamples& xs;
    std::uint32_t seed;

    void operator()(std::uint32_t z_key, Sheet<section_size>& line) const {
        for (int i = 0; i < section_size; i += lanes()) {
            const Keys key = hn::Add(hn::LoadU(KeyTag(), &xs.key[i]), splat_key(z_key + seed));
            Floats west_x, west_z, east_x, east_z;
            gradient_2d(key, west_x, west_z);
            gradient_2d(hn::Add(key, splat_key(prime_x)), east_x, east_z);
            store(along_x(xs, i, west_x, east_x), &line.value[i]);
            store(lerp(west_z, east_z, load(&xs.fade[i])), &line.slope[i]);
        }
    }
};

struct Line3d {
    Sheet<section_size> along_z;
    alignas(64) std::array<float, section_size> slope_y;
};

struct MakeLine3d {
    const AxisSamples& xs;
    std::uint32_t plane_key;

    void operator()(std::uint32_t z_key, Line3d& line) const {
        for (int i = 0; i < section_size; i += lanes()) {
            const Keys key = hn::Add(hn::LoadU(KeyTag(), &xs.key[i]), splat_key(z_key + plane_key));
            Floats west_x, west_y, west_z, east_x, east_y, east_z;
            gradient_3d(key, west_x, west_y, west_z);
            gradient_3d(hn::Add(key, splat_key(prime_x)), east_x, east_y, east_z);
            store(along_x(xs, i, west_x, east_x), &line.along_z.value[i]);
            store(lerp(west_z, east_z, load(&xs.fade[i])), &line.along_z.slope[i]);
            store(lerp(west_y, east_y, load(&xs.fade[i])), &line.slope_y[i]);
        }
    }
};

struct MakePlane {
    const AxisSamples& xs;
    const AxisSamples& zs;
    std::uint32_t seed;

    void operator()(std::uint32_t y_key, Sheet<section_area>& plane) const {
        SheetPair<Line3d> lines;
        for (int z = 0; z < section_size; ++z) {
            lines.move_to(zs.key[z], prime_z, MakeLine3d{xs, y_key + seed});
            const int row = z * section_size;
            blend(lines.low().along_z, lines.high().along_z, zs.fraction[z], zs.fade[z], 1.0F,
                  false, &plane.value[row]);
            for (int i = 0; i < section_size; i += lanes()) {
                store(lerp(load(&lines.low().slope_y[i]), load(&lines.high().slope_y[i]),
                           splat(zs.fade[z])),
                      &plane.slope[row + i]);
            }
        }
    }
};

}  // namespace

void sample_2d(const Octaves& octaves, int x, int z, int stride, NoiseTile& out) {
    double frequency = octaves.frequency;
    float amplitude = 1.0F;
    for (int octave = 0; octave < octaves.count; ++octave, frequency *= 2, amplitude /= 2) {
        const std::uint32_t seed = lattice::octave_seed(octaves.seed, octave);
        const AxisSamples xs(frequency, seed, prime_x, x, stride);
        const AxisSamples zs(frequency, seed, prime_z, z, stride);
        SheetPair<Sheet<section_size>> lines;
        for (int row = 0; row < section_size; ++row) {
            lines.move_to(zs.key[row], prime_z, MakeLine2d{xs, seed});
            blend(lines.low(), lines.high(), zs.fraction[row], zs.fade[row], amplitude, octave > 0,
                  &out[cell_index(0, 0, row)]);
        }
    }
}

void sample_3d(const Octaves& octaves, BlockPos origin, int stride, std::span<NoiseTile> out) {
    double frequency = octaves.frequency;
    float amplitude = 1.0F;
    for (int octave = 0; octave < octaves.count; ++octave, frequency *= 2, amplitude /= 2) {
        const std::uint32_t seed = lattice::octave_seed(octaves.seed, octave);
        const AxisSamples xs(frequency, seed, prime_x, origin.x, stride);
        const AxisSamples ys(frequency, seed, prime_y, origin.y, stride);
        const AxisSamples zs(frequency, seed, prime_z, origin.z, stride);
        SheetPair<Sheet<section_area>> planes;
        for (std::size_t y = 0; y < out.size(); ++y) {
            planes.move_to(ys.key[y], prime_y, MakePlane{xs, zs, seed});
            blend(planes.low(), planes.high(), ys.fraction[y], ys.fade[y], amplitude, octave > 0,
                  out[y].data());
        }
    }
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(sample_2d);
HWY_EXPORT(sample_3d);

void perlin_2d(const Octaves& octaves, int x, int z, int stride, NoiseTile& out) {
    assert(octaves.count > 0);
    HWY_DYNAMIC_DISPATCH(sample_2d)(octaves, x, z, stride, out);
}

void perlin_3d(const Octaves& octaves, BlockPos origin, int stride, std::span<NoiseTile> out) {
    assert(octaves.count > 0 && out.size() <= section_size);
    HWY_DYNAMIC_DISPATCH(sample_3d)(octaves, origin, stride, out);
}

}  // namespace talus
#endif
