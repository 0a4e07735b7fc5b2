// Four floats with arithmetic, for a quad's corners. Every processor has vectors of this size, but
// Highway reaches them only through a dispatch, and GLM only if every user of it is built for that.
#pragma once

#include <cmath>

#ifndef __GNUC__
#include <glm/vec4.hpp>
#endif

namespace talus {

#ifdef __GNUC__
using Float4 [[gnu::vector_size(16)]] = float;

/// `yes` in the lanes where `a` is less than `b`, and `no` in the rest.
inline Float4 where_less(Float4 a, Float4 b, Float4 yes, Float4 no) {
    return a < b ? yes : no;
}
#else
using Float4 = glm::vec4;

inline Float4 where_less(Float4 a, Float4 b, Float4 yes, Float4 no) {
    for (int i = 0; i < 4; ++i) no[i] = a[i] < b[i] ? yes[i] : no[i];
    return no;
}
#endif

inline Float4 all(float value) {
    return Float4{value, value, value, value};
}
inline Float4 rotated(Float4 v) {
    return Float4{v[1], v[2], v[3], v[0]};
}
inline Float4 square_roots(Float4 v) {
    return Float4{std::sqrt(v[0]), std::sqrt(v[1]), std::sqrt(v[2]), std::sqrt(v[3])};
}
inline Float4 lesser(Float4 a, Float4 b) {
    return where_less(a, b, a, b);
}
inline Float4 greater(Float4 a, Float4 b) {
    return where_less(b, a, a, b);
}
inline float least(Float4 v) {
    v = lesser(v, Float4{v[2], v[3], v[0], v[1]});
    return lesser(v, rotated(v))[0];
}
inline float most(Float4 v) {
    v = greater(v, Float4{v[2], v[3], v[0], v[1]});
    return greater(v, rotated(v))[0];
}

}  // namespace talus
