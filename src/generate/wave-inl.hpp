// Where points fall on a Wave's lattice. Highway compiles this once for each SIMD target.
#if defined(TALUS_WAVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TALUS_WAVE_INL
#undef TALUS_WAVE_INL
#else
#define TALUS_WAVE_INL
#endif

#include "generate/field.hpp"
#include "generate/lattice-inl.hpp"
#include "generate/lattice.hpp"

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {

using WholeTag = hn::RebindToSigned<FloatTag>;
inline constexpr std::uint32_t cell_size = 1U << Wave::lattice_shift;

HWY_INLINE Keys load_keys(const std::int32_t* from) {
    return hn::BitCast(KeyTag(), hn::LoadU(WholeTag(), from));
}
HWY_INLINE Keys truncated(Floats value) {
    return hn::BitCast(KeyTag(), hn::ConvertTo(WholeTag(), value));
}
HWY_INLINE Floats fraction_of(Keys position) {
    const auto within = hn::BitCast(WholeTag(), hn::And(position, splat_key(cell_size - 1)));
    return hn::Mul(hn::ConvertTo(FloatTag(), within), splat(1.0F / cell_size));
}
HWY_INLINE Keys key_of(Keys position, std::uint32_t prime) {
    return hn::Mul(hn::ShiftRight<Wave::lattice_shift>(position), splat_key(prime));
}
HWY_INLINE Floats fade(Floats t) {
    const Floats curve = add_product(splat(10.0F), t, add_product(splat(-15.0F), t, splat(6.0F)));
    return hn::Mul(hn::Mul(hn::Mul(t, t), t), curve);
}

/// For the vector of points from `i` on: the keys of the lattice lines on either side, and the
/// fractions (s, t) of the way between them.
HWY_INLINE void find_cell(const Wave& wave, const Points& points, const Warp* warp, int i, Keys& u0,
                          Keys& u1, Keys& v0, Keys& v1, Floats& s, Floats& t) {
    const Keys cosine = splat_key(static_cast<std::uint32_t>(wave.cosine));
    const Keys sine = splat_key(static_cast<std::uint32_t>(wave.sine));
    const Keys seed = splat_key(wave.seed);
    const Keys x = load_keys(&points.x[i]);
    const Keys z = load_keys(&points.z[i]);
    Keys u = hn::Add(hn::Add(hn::Mul(cosine, x), hn::Mul(sine, z)), seed);
    Keys v = hn::Add(hn::Sub(hn::Mul(cosine, z), hn::Mul(sine, x)), splat_key(mix(wave.seed)));
    if (warp != nullptr) {
        const Floats real_cosine = splat(static_cast<float>(wave.cosine));
        const Floats real_sine = splat(static_cast<float>(wave.sine));
        const Floats dx = load(&warp->x[i]);
        const Floats dz = load(&warp->z[i]);
        u = hn::Add(u, truncated(add_product(hn::Mul(real_cosine, dx), real_sine, dz)));
        v = hn::Add(v, truncated(hn::Sub(hn::Mul(real_cosine, dz), hn::Mul(real_sine, dx))));
    }
    // The next cell is found before the shift, so that the lattice wraps without a seam.
    u0 = hn::Add(key_of(u, lattice::prime_x), seed);
    u1 = hn::Add(key_of(hn::Add(u, splat_key(cell_size)), lattice::prime_x), seed);
    v0 = key_of(v, lattice::prime_z);
    v1 = key_of(hn::Add(v, splat_key(cell_size)), lattice::prime_z);
    s = fraction_of(u);
    t = fraction_of(v);
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
