#include "generate/field.hpp"

#include <cmath>

#include "generate/lattice.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/field.cpp"
#include <hwy/foreach_target.h>

#include "generate/wave-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats corner(Keys key, Floats u, Floats v) {
    Floats along_u, along_v;
    gradient_2d(key, along_u, along_v);
    return add_product(hn::Mul(along_u, u), along_v, v);
}

}  // namespace

void sample_wave(const Wave& shared, const Points& points, const Warp* warp, Field& out) {
    const Wave wave = shared;  // so that stores cannot alias it
    for (int i = 0; i < points.count; i += lanes()) {
        Keys u0, u1, v0, v1;
        Floats s, t;
        find_cell(wave, points, warp, i, u0, u1, v0, v1, s, t);
        const Floats s1 = hn::Sub(s, splat(1.0F));
        const Floats t1 = hn::Sub(t, splat(1.0F));
        const Floats across = fade(s);
        store(lerp(lerp(corner(hn::Add(u0, v0), s, t), corner(hn::Add(u1, v0), s1, t), across),
                   lerp(corner(hn::Add(u0, v1), s, t1), corner(hn::Add(u1, v1), s1, t1), across),
                   fade(t)),
              &out[i]);
    }
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(sample_wave);

// The angle comes from a square root, which unlike a sine is the same in every maths library.
Wave::Wave(std::uint32_t its_seed, float wavelength) : seed(its_seed), wavelength_(wavelength) {
    const float step = static_cast<float>(1 << lattice_shift) / wavelength;
    const float turn = 0.1F + 0.85F * unit_float(mix(seed + 1));
    cosine = static_cast<std::int32_t>(std::lround(step * turn));
    sine = static_cast<std::int32_t>(std::lround(step * std::sqrt(1 - turn * turn)));
}

void Wave::sample(const Points& points, const Warp* warp, Field& out) const {
    HWY_DYNAMIC_DISPATCH(sample_wave)(*this, points, warp, out);
}

Fractal::Fractal(std::uint32_t seed, float wavelength, int octaves, float gain) : gain_(gain) {
    for (int octave = 0; octave < octaves; ++octave, wavelength /= 2.07F) {
        waves_.emplace_back(lattice::octave_seed(seed, octave), wavelength);
    }
}

Field Fractal::sum(const Points& points, int lod, const Warp* warp) const {
    Field total{};
    Field octave;
    float amplitude = 1;
    for (const Wave& wave : waves_) {
        if (!wave.shows_at(lod)) break;
        wave.sample(points, warp, octave);
        for (int i = 0; i < points.count; ++i) total[i] += amplitude * octave[i];
        amplitude *= gain_;
    }
    return total;
}

// After Musgrave's ridged multifractal.
Field Fractal::ridges(const Points& points, int lod, const Warp* warp) const {
    Field total{};
    Field weight;
    weight.fill(1);
    Field octave;
    float amplitude = 1 - gain_;
    for (const Wave& wave : waves_) {
        if (wave.shows_at(lod)) {
            wave.sample(points, warp, octave);
        } else {
            octave.fill(0.24F);  // a typical value, so that mountains keep their height from afar
        }
        for (int i = 0; i < points.count; ++i) {
            const float crest = 1 - 1.25F * std::abs(octave[i]);
            const float ridge = crest * crest * weight[i];
            total[i] += amplitude * ridge;
            weight[i] = std::min(0.12F + 1.7F * ridge, 1.0F);
        }
        amplitude *= gain_;
    }
    return total;
}

}  // namespace talus
#endif
