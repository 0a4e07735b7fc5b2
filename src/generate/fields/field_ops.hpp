// The operations of a recipe's expressions. Arithmetic uses only what IEEE 754 rounds exactly, and
// picks with comparisons, so even a NaN has the same effect on every machine.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "generate/field.hpp"

namespace talus {

enum class FieldOp : std::uint8_t {
    constant,
    // Arithmetic.
    add,
    subtract,
    multiply,
    divide,
    min,
    max,
    less,
    both,
    either,
    abs,
    sqrt,
    floor,
    mix,
    ramp,
    select,
    // Sources, which depend on the place and can be warped.
    x,
    z,
    noise,
    ridges,
    erosion,
    river,
    site,
    random,
    // The rest.
    cell,
    slope,
    y,
    noise3,
};

constexpr bool is_arithmetic(FieldOp op) {
    return op >= FieldOp::add && op <= FieldOp::select;
}
constexpr bool is_source(FieldOp op) {
    return op >= FieldOp::x && op <= FieldOp::random;
}

/// A value for each point, or else one for them all.
struct Operand {
    const float* values = nullptr;
    float uniform = 0;

    float operator[](int i) const { return values != nullptr ? values[i] : uniform; }
};

/// `out` may not overlap an operand.
void apply_arithmetic(FieldOp op, const std::array<Operand, 3>& operands, std::span<float> out);

/// Places along one axis of a grid, which are as exact far from the origin as near it.
struct GridPlaces {
    std::array<std::int32_t, max_points> cell;
    Field from_middle;
};

void place_on_grid(const Points& points, const Warp& warp, int spacing, GridPlaces& x,
                   GridPlaces& z);

/// The parts of a `FieldOp::site`, which a node's `count` chooses.
enum class SitePart : std::uint8_t { x, z, luck };

/// The way from each grid cell's one site, or that site's own number.
void sample_sites(SitePart part, std::uint32_t seed, int spacing, const GridPlaces& x,
                  const GridPlaces& z, std::span<float> out);
void sample_randoms(std::uint32_t seed, const Points& points, const Warp& warp,
                    std::span<float> out);

/// A NaN gives `low`.
constexpr float limited(float value, float low, float high) {
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

/// Rounded down, to within `limit` of 0.
constexpr int floor_within(float value, int limit) {
    const float within = limited(value, static_cast<float>(-limit), static_cast<float>(limit));
    const int whole = static_cast<int>(within);
    return whole - int{static_cast<float>(whole) > within};
}

}  // namespace talus
