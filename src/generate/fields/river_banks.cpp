#include "generate/fields/river_banks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/fields/river_banks.cpp"
#include <hwy/foreach_target.h>

#include "generate/lattice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats within_unit(Floats value) {
    return hn::Min(hn::Max(value, splat(0)), splat(1));
}

/// A quadratic B-spline, for `t` from -0.5 to 0.5.
HWY_INLINE Floats spline(Floats t, Floats a, Floats b, Floats c) {
    const Floats half = splat(0.5F), before = hn::Sub(half, t), after = hn::Add(half, t);
    const Floats ends = add_product(hn::Mul(hn::Mul(before, before), a), hn::Mul(after, after), c);
    return add_product(hn::Mul(half, ends), hn::Sub(splat(0.75F), hn::Mul(t, t)), b);
}

HWY_INLINE Floats base_row(const RiverSurroundings& around, int first, Floats u) {
    const float* bases = &around.bases[first];
    return spline(u, splat(bases[0]), splat(bases[1]), splat(bases[2]));
}

/// A reach drops in one or two falls, each a whole number of steps.
HWY_INLINE Floats water_of(const Rivers::Reach& reach, int step, Floats fallen, Floats level) {
    const int lower_fall = static_cast<int>(reach.upper - reach.lower) / (3 * step) * step;
    const Floats between = splat(reach.lower + static_cast<float>(lower_fall));
    return hn::IfThenElse(hn::Eq(fallen, splat(0)), splat(reach.upper),
                          hn::IfThenElse(hn::Gt(level, between), between, splat(reach.lower)));
}

}  // namespace

void banks(const RiverSurroundings& around, RiverBatch& batch) {
    const float range = 0.85F * around.spacing;
    for (int i = 0; i < batch.count; i += lanes()) {
        const Floats x = load(&batch.x[i]), z = load(&batch.z[i]);
        const Floats u = hn::Mul(x, splat(1 / around.spacing));
        Floats nearest = splat(range), water = splat(0);
        Floats weights = splat(1 / (0.12F * around.spacing * around.spacing));
        Floats levels =
            hn::Mul(weights, spline(hn::Mul(z, splat(1 / around.spacing)), base_row(around, 0, u),
                                    base_row(around, 3, u), base_row(around, 6, u)));
        for (const Rivers::Reach& reach : around.reaches) {
            const Floats run_x = splat(reach.run_x), run_z = splat(reach.run_z);
            const Floats from_x = hn::Sub(x, splat(reach.x)), from_z = hn::Sub(z, splat(reach.z));
            const float squared = reach.run_x * reach.run_x + reach.run_z * reach.run_z + 0.001F;
            const Floats share = within_unit(
                hn::Mul(add_product(hn::Mul(from_x, run_x), from_z, run_z), splat(1 / squared)));
            const Floats off_x = hn::Sub(from_x, hn::Mul(share, run_x));
            const Floats off_z = hn::Sub(from_z, hn::Mul(share, run_z));
            const Floats distance = hn::Sub(
                hn::Sqrt(add_product(hn::Mul(off_x, off_x), off_z, off_z)), splat(reach.radius));
            const auto is_near = hn::Lt(distance, splat(range));
            if (hn::AllFalse(FloatTag(), is_near)) continue;

            // The falls lie in the middle of a reach, clear of its junctions.
            const Floats fallen =
                within_unit(hn::Mul(hn::Sub(share, splat(0.32F)), splat(1 / 0.45F)));
            const Floats level = lerp(splat(reach.upper), splat(reach.lower), fallen);
            const Floats ashore = hn::Max(distance, splat(0));
            const Floats nearness = hn::Div(add_product(splat(1), ashore, splat(-1 / range)),
                                            hn::Add(ashore, splat(1)));
            const Floats weight = hn::IfThenElseZero(is_near, hn::Mul(nearness, nearness));
            weights = hn::Add(weights, weight);
            levels = add_product(levels, weight, level);
            const auto is_nearest = hn::Lt(distance, nearest);
            nearest = hn::IfThenElse(is_nearest, distance, nearest);
            water = hn::IfThenElse(is_nearest, water_of(reach, around.step, fallen, level), water);
        }
        store(nearest, &batch.distance[i]);
        store(hn::Div(levels, weights), &batch.level[i]);
        store(water, &batch.water[i]);
    }
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(banks);

void sample_banks(const RiverSurroundings& surroundings, RiverBatch& batch) {
    HWY_DYNAMIC_DISPATCH(banks)(surroundings, batch);
}

}  // namespace talus
#endif
