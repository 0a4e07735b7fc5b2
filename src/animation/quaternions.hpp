// Arithmetic on a rig's values, in single precision and in a form that compilers vectorise.
#pragma once

#include <talus/transform.hpp>

#include "formats/gltf/rig.hpp"

namespace talus {

inline Rig::Value weighted_sum(const Rig::Value& a, float of_a, const Rig::Value& b, float of_b) {
    return {a[0] * of_a + b[0] * of_b, a[1] * of_a + b[1] * of_b, a[2] * of_a + b[2] * of_b,
            a[3] * of_a + b[3] * of_b};
}

inline float quaternion_dot(const Rig::Value& a, const Rig::Value& b) {
    return (a[0] * b[0] + a[2] * b[2]) + (a[1] * b[1] + a[3] * b[3]);
}

/// No turn at all, if it has no length.
inline Rig::Value unit_quaternion(const Rig::Value& q) {
    const float size = std::sqrt(quaternion_dot(q, q));
    return size > 1e-15F ? weighted_sum(q, 1 / size, q, 0) : Rig::Value{0, 0, 0, 1};
}

/// Spherical linear interpolation of unit quaternions, the short way round.
inline Rig::Value slerp(const Rig::Value& a, const Rig::Value& b, float share) {
    const float signed_cosine = quaternion_dot(a, b), cosine = std::abs(signed_cosine);
    const float rest = 1 - share;
    if (cosine > 0.98F) {
        // The first two terms of the series of sin(t × angle) / sin(angle), good to 0.00002.
        const float bend = (1 - cosine) * (1.0F / 3);
        return weighted_sum(a, rest * (1 + (1 - rest * rest) * bend), b,
                            std::copysign(share * (1 + (1 - share * share) * bend), signed_cosine));
    }
    const float angle = std::acos(cosine), inverse = 1 / std::sqrt(1 - cosine * cosine);
    return weighted_sum(a, std::sin(rest * angle) * inverse, b,
                        std::copysign(std::sin(share * angle) * inverse, signed_cosine));
}

inline Rig::Value as_quaternion(const Rotation& q) {
    return unit_quaternion(as_rig_value({q.x, q.y, q.z}, q.w));
}

inline Rotation as_rotation(const Rig::Value& q) {
    return {q[0], q[1], q[2], q[3]};
}

}  // namespace talus
