#include "generate/fields/erosion.hpp"

#include "generate/lattice.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/fields/erosion.cpp"
#include <hwy/foreach_target.h>

#include "generate/wave-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {
namespace {

/// A pair of parabolas that stands in for the sine. `turns` must be positive.
HWY_INLINE Floats wave_of(Floats turns) {
    const Floats whole = hn::ConvertTo(FloatTag(), hn::ConvertTo(WholeTag(), turns));
    const Floats t = hn::Sub(splat(0.5F), hn::Sub(turns, whole));
    return hn::Mul(t, add_product(splat(8.0F), hn::Abs(t), splat(-16.0F)));
}

/// Adds the stripes that are anchored at one lattice corner, which lies (u, v) cells away.
HWY_INLINE void add_stripes(Keys key, Floats u, Floats v, Floats across_u, Floats across_v,
                            Floats weight, Floats& cosine, Floats& sine) {
    const auto bits = hn::BitCast(WholeTag(), hn::ShiftRight<16>(scramble(key)));
    const Floats own = add_product(splat(4.0F), hn::ConvertTo(FloatTag(), bits), splat(0x1p-16F));
    const Floats phase = add_product(add_product(own, u, across_u), v, across_v);
    sine = add_product(sine, weight, wave_of(phase));
    cosine = add_product(cosine, weight, wave_of(hn::Add(phase, splat(0.25F))));
}

HWY_INLINE Floats hypotenuse(Floats a, Floats b, float softness) {
    return hn::Sqrt(add_product(add_product(splat(softness * softness), a, a), b, b));
}

}  // namespace

/// `depth` is the octave's amplitude in blocks, and `tilt` how far it turns the gradient.
void carve_octave(const Wave& wave, float depth, float tilt, const Points& points, const Warp* warp,
                  Warp& gradient, Field& out) {
    const auto cosine = static_cast<float>(wave.cosine);
    const auto sine = static_cast<float>(wave.sine);
    const float step = std::sqrt(cosine * cosine + sine * sine);
    const Floats unit_cosine = splat(cosine / step);
    const Floats unit_sine = splat(sine / step);
    const Floats one = splat(1.0F);
    for (int i = 0; i < points.count; i += lanes()) {
        Keys u0, u1, v0, v1;
        Floats s, t;
        find_cell(wave, points, warp, i, u0, u1, v0, v1, s, t);
        const Floats east = load(&gradient.x[i]);
        const Floats south = load(&gradient.z[i]);
        const Floats steepness = hypotenuse(east, south, 0.02F);
        const Floats across_x = hn::Div(hn::Neg(south), steepness);
        const Floats across_z = hn::Div(east, steepness);
        const Floats across_u = add_product(hn::Mul(unit_cosine, across_x), unit_sine, across_z);
        const Floats across_v =
            hn::Sub(hn::Mul(unit_cosine, across_z), hn::Mul(unit_sine, across_x));

        const Floats s1 = hn::Sub(s, one), t1 = hn::Sub(t, one);
        const Floats right = fade(s), near_side = fade(t);
        const Floats left = hn::Sub(one, right), far_side = hn::Sub(one, near_side);
        Floats real = splat(0), imaginary = splat(0);
        add_stripes(hn::Add(u0, v0), s, t, across_u, across_v, hn::Mul(left, far_side), real,
                    imaginary);
        add_stripes(hn::Add(u1, v0), s1, t, across_u, across_v, hn::Mul(right, far_side), real,
                    imaginary);
        add_stripes(hn::Add(u0, v1), s, t1, across_u, across_v, hn::Mul(left, near_side), real,
                    imaginary);
        add_stripes(hn::Add(u1, v1), s1, t1, across_u, across_v, hn::Mul(right, near_side), real,
                    imaginary);

        // Normalised only in part, since the phase is singular where the stripes cancel.
        const Floats size = hypotenuse(real, imaginary, 0.35F);
        const Floats crest = hn::Div(real, size);
        const Floats flank = hn::Div(imaginary, hypotenuse(imaginary, splat(0), 0.25F));
        // The cubic term sharpens a sine's crests and troughs towards a triangle's.
        const Floats profile =
            hn::Mul(crest, add_product(splat(0.6F), hn::Mul(crest, crest), splat(0.55F)));
        const Floats strength =
            hn::Div(hn::Sub(steepness, splat(0.02F)), hn::Add(steepness, splat(0.4F)));
        store(add_product(load(&out[i]), hn::Mul(profile, strength), splat(depth)), &out[i]);
        const Floats turn = hn::Mul(hn::Mul(flank, strength), splat(-tilt));
        store(add_product(east, across_x, turn), &gradient.x[i]);
        store(add_product(south, across_z, turn), &gradient.z[i]);
    }
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(carve_octave);

Erosion::Erosion(std::uint32_t seed, float wavelength, int octaves, float gain)
    : wavelength_(wavelength), gain_(gain) {
    for (int octave = 0; octave < octaves; ++octave, wavelength /= 2.07F)
        lattices_.emplace_back(lattice::octave_seed(seed, octave), wavelength);
}

Field Erosion::offsets(const Points& points, int lod, const Warp* warp, Warp gradient) const {
    Field total{};
    float depth = 0.16F * wavelength_;
    float tilt = 0.64F;
    for (const Wave& wave : lattices_) {
        if (!wave.shows_at(lod)) break;
        HWY_DYNAMIC_DISPATCH(carve_octave)(wave, depth, tilt, points, warp, gradient, total);
        depth *= gain_;
        tilt *= std::min(2.07F * gain_, 1.0F);
    }
    return total;
}

}  // namespace talus
#endif
