#include "generate/fields/field_ops.hpp"

#include <cmath>
#include <limits>

#include "core/hash.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/fields/field_ops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// These are plain loops, which the compiler vectorises once for each SIMD target.
HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE {
namespace {

struct Broadcast {
    float value;
    float operator[](std::size_t /*i*/) const { return value; }
};

/// One loop for each mix of arrays and constants, so that the compiler vectorises them all.
template <int Arity, class Function, class... Bound>
void map_operands(Function function, const Operand* operands, std::span<float> out,
                  Bound... bound) {
    if constexpr (Arity == 0) {
        float* __restrict to = out.data();
        for (std::size_t i = 0; i < out.size(); ++i) to[i] = function(bound[i]...);
    } else if (operands->values != nullptr) {
        map_operands<Arity - 1>(function, operands + 1, out, bound..., operands->values);
    } else {
        map_operands<Arity - 1>(function, operands + 1, out, bound...,
                                Broadcast{operands->uniform});
    }
}

inline float quotient(float a, float b) {
    return a / (b == 0 ? std::numeric_limits<float>::infinity() : b);
}

inline float smoothstep(float from, float to, float value) {
    const float t = limited(quotient(value - from, to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

}  // namespace

void arithmetic(FieldOp op, const std::array<Operand, 3>& operands, std::span<float> out) {
    const auto one = [&](auto function) { map_operands<1>(function, operands.data(), out); };
    const auto two = [&](auto function) { map_operands<2>(function, operands.data(), out); };
    const auto three = [&](auto function) { map_operands<3>(function, operands.data(), out); };
    const auto truth = [](int value) { return static_cast<float>(value); };
    switch (op) {
        case FieldOp::add: return two([](float a, float b) { return a + b; });
        case FieldOp::subtract: return two([](float a, float b) { return a - b; });
        case FieldOp::multiply: return two([](float a, float b) { return a * b; });
        case FieldOp::divide: return two([](float a, float b) { return quotient(a, b); });
        case FieldOp::min: return two([](float a, float b) { return a < b ? a : b; });
        case FieldOp::max: return two([](float a, float b) { return a > b ? a : b; });
        case FieldOp::less: return two([&](float a, float b) { return truth(int{a < b}); });
        case FieldOp::both:
            return two([&](float a, float b) { return truth(int{a > 0} & int{b > 0}); });
        case FieldOp::either:
            return two([&](float a, float b) { return truth(int{a > 0} | int{b > 0}); });
        case FieldOp::abs: return one([](float a) { return std::abs(a); });
        case FieldOp::sqrt: return one([](float a) { return std::sqrt(a > 0 ? a : 0); });
        case FieldOp::floor:
            return one([](float a) { return static_cast<float>(floor_within(a, 1 << 30)); });
        case FieldOp::mix: return three([](float a, float b, float t) { return a + (b - a) * t; });
        case FieldOp::ramp:
            return three([](float a, float b, float c) { return smoothstep(a, b, c); });
        default: return three([](float test, float a, float b) { return test > 0 ? a : b; });
    }
}

void grid_places(const std::array<std::int32_t, max_points>& blocks, const float* warp, int count,
                 int spacing, GridPlaces& out) {
    // With the half, no quotient is near a whole number, so a product in doubles is exact enough.
    const double inverse = 1.0 / spacing;
    for (int i = 0; i < count; ++i) {
        const int block = blocks[i] + floor_within(warp[i], 1 << 20);
        const int cell = static_cast<int>((block + 0.5) * inverse) - int{block < 0};
        out.cell[i] = cell;
        const int middle = cell * spacing + spacing / 2;
        out.from_middle[i] = static_cast<float>(blocks[i] - middle) + warp[i];
    }
}

void sites(SitePart part, std::uint32_t seed, int spacing, const GridPlaces& x, const GridPlaces& z,
           std::span<float> out) {
    float* __restrict to = out.data();
    if (part == SitePart::luck) {
        for (std::size_t i = 0; i < out.size(); ++i)
            to[i] = unit_float(mix(hash_position(seed, x.cell[i], z.cell[i])));
        return;
    }
    const Field& from_middle = (part == SitePart::x ? x : z).from_middle;
    const int shift = part == SitePart::x ? 0 : 10;
    for (std::size_t i = 0; i < out.size(); ++i) {
        const std::uint32_t bits = hash_position(seed, x.cell[i], z.cell[i]) >> shift & 1023;
        const int jitter = (static_cast<int>(bits) - 512) * spacing / 2048;
        to[i] = from_middle[i] - static_cast<float>(jitter);
    }
}

void randoms(std::uint32_t seed, const Points& points, const Warp& warp, std::span<float> out) {
    float* __restrict to = out.data();
    for (std::size_t i = 0; i < out.size(); ++i) {
        to[i] = unit_float(hash_position(seed, points.x[i] + floor_within(warp.x[i], 1 << 20),
                                         points.z[i] + floor_within(warp.z[i], 1 << 20)));
    }
}

}  // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(arithmetic);
HWY_EXPORT(grid_places);
HWY_EXPORT(sites);
HWY_EXPORT(randoms);

void apply_arithmetic(FieldOp op, const std::array<Operand, 3>& operands, std::span<float> out) {
    HWY_DYNAMIC_DISPATCH(arithmetic)(op, operands, out);
}

void place_on_grid(const Points& points, const Warp& warp, int spacing, GridPlaces& x,
                   GridPlaces& z) {
    HWY_DYNAMIC_DISPATCH(grid_places)(points.x, warp.x.data(), points.count, spacing, x);
    HWY_DYNAMIC_DISPATCH(grid_places)(points.z, warp.z.data(), points.count, spacing, z);
}

void sample_sites(SitePart part, std::uint32_t seed, int spacing, const GridPlaces& x,
                  const GridPlaces& z, std::span<float> out) {
    HWY_DYNAMIC_DISPATCH(sites)(part, seed, spacing, x, z, out);
}

void sample_randoms(std::uint32_t seed, const Points& points, const Warp& warp,
                    std::span<float> out) {
    HWY_DYNAMIC_DISPATCH(randoms)(seed, points, warp, out);
}

}  // namespace talus
#endif
