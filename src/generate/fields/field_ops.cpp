#include "generate/fields/field_ops.hpp"

#include <cmath>
#include <limits>

namespace talus {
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

void apply_arithmetic(FieldOp op, const std::array<Operand, 3>& operands, std::span<float> out) {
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

}  // namespace talus
