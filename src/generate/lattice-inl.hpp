// Hashing and gradients for whole vectors. Highway compiles this once for each SIMD target.
#if defined(TALUS_LATTICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TALUS_LATTICE_INL
#undef TALUS_LATTICE_INL
#else
#define TALUS_LATTICE_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using KeyTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Keys = hn::Vec<KeyTag>;

HWY_INLINE Floats splat(float value) {
    return hn::Set(FloatTag(), value);
}
HWY_INLINE Keys splat_key(std::uint32_t value) {
    return hn::Set(KeyTag(), value);
}
HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(FloatTag(), from);
}
HWY_INLINE void store(Floats value, float* to) {
    hn::StoreU(value, FloatTag(), to);
}
HWY_INLINE int lanes() {
    return static_cast<int>(hn::Lanes(FloatTag()));
}

/// Rounds after the product too, so that every target gives the same bits.
HWY_INLINE Floats add_product(Floats sum, Floats a, Floats b) {
    return hn::Add(sum, hn::Mul(a, b));
}
HWY_INLINE Floats lerp(Floats a, Floats b, Floats t) {
    return add_product(a, hn::Sub(b, a), t);
}

/// The top 16 bits equal those of `mix`.
HWY_INLINE Keys scramble(Keys key) {
    key = hn::Mul(hn::Xor(key, hn::ShiftRight<16>(key)), splat_key(0x7feb352dU));
    return hn::Mul(hn::Xor(key, hn::ShiftRight<15>(key)), splat_key(0x846ca68bU));
}

/// `magnitude`, negated where the top bit of `sign` is set.
HWY_INLINE Floats signed_by(Keys sign, Keys magnitude) {
    return hn::BitCast(FloatTag(), hn::Or(hn::And(sign, splat_key(0x80000000U)), magnitude));
}

inline constexpr std::uint32_t bits_of_one = 0x3f800000U;

/// One of (±1, ±½) and (±½, ±1).
HWY_INLINE void gradient_2d(Keys key, Floats& x, Floats& z) {
    constexpr std::uint32_t bits_of_half = 0x3f000000U;
    const Keys hash = scramble(key);
    const Keys swap = hn::And(hn::ShiftRight<6>(hash), splat_key(bits_of_one ^ bits_of_half));
    x = signed_by(hash, hn::Xor(swap, splat_key(bits_of_half)));
    z = signed_by(hn::ShiftLeft<1>(hash), hn::Xor(swap, splat_key(bits_of_one)));
}

/// Towards the middle of one of a cube's twelve edges.
HWY_INLINE void gradient_3d(Keys key, Floats& x, Floats& y, Floats& z) {
    const Keys hash = scramble(key);
    const Keys choice = hn::And(hn::ShiftRight<16>(hash), splat_key(0x1fff));
    const Keys zero_axis = hn::ShiftRight<13>(hn::Add(choice, hn::ShiftLeft<1>(choice)));
    const Keys one = splat_key(bits_of_one);
    x = signed_by(hash, hn::IfThenZeroElse(hn::Eq(zero_axis, splat_key(0)), one));
    y = signed_by(hn::ShiftLeft<1>(hash), hn::IfThenZeroElse(hn::Eq(zero_axis, splat_key(1)), one));
    z = signed_by(hn::ShiftLeft<2>(hash), hn::IfThenZeroElse(hn::Eq(zero_axis, splat_key(2)), one));
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
