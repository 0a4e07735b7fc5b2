// A model's joints, skin, morph targets and clips, as plain data.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/affine.hpp"

namespace talus {

namespace rig_limits {
inline constexpr std::size_t joints = 1'024, bones = 4'096, morphs = 1'024, clips = 1'024;
inline constexpr std::size_t vertices = 1'000'000;
inline constexpr std::size_t deltas = 2'000'000;
inline constexpr std::size_t keys = 2'000'000;  ///< Of all clips. A cubic one counts as three.
inline constexpr std::size_t name_bytes = 1'024;
inline constexpr float magnitude = 1e9F;  ///< Of any number.
}  // namespace rig_limits

struct Rig {
    /// A translation, a quaternion, a scale, or in its first number the weight of a morph target.
    using Value = std::array<float, 4>;
    /// The rows of an affine transform.
    using Matrix = std::array<Value, 3>;
    static constexpr Matrix identity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    static constexpr std::int32_t no_joint = -1;

    /// A pose is a list of channels: these three for each joint, then one for each morph target.
    enum Channel : std::uint8_t { translation, rotation, scale, channels_a_joint };
    enum Interpolation : std::uint8_t { step, linear, cubic };

    struct Joint {
        std::int32_t parent;
        std::string name;
    };
    /// An entry of the matrix palette: a joint's transform times an inverse bind matrix.
    struct Bone {
        std::int32_t joint;
        Matrix inverse_bind;
    };
    /// In bind space, with no morph applied.
    struct Vertex {
        std::array<float, 3> position, normal;
        std::array<std::uint16_t, 4> bones;
        std::array<float, 4> weights;  ///< They sum to 1.
        std::uint32_t first_delta, deltas;
    };
    /// What one morph target adds to one vertex. The shader reads it as two texels.
    struct Delta {
        std::array<float, 3> position;
        float morph;
        std::array<float, 3> normal;
        float reserved = 0;
    };
    /// The keys of one channel. A cubic key has three values: in-tangent, value and out-tangent.
    struct Track {
        std::uint32_t channel, interpolation;
        std::uint32_t first_time, keys, first_value;
    };
    struct Clip {
        std::string name;
        float duration;
        std::vector<Track> tracks;
    };

    std::vector<Joint> joints;  ///< Parents first.
    std::vector<Value> rest;    ///< By channel.
    std::vector<Bone> bones;
    std::vector<Vertex> vertices;  ///< One for each of the model's.
    std::vector<Delta> deltas;
    std::vector<float> times;  ///< Tracks may share them.
    std::vector<Value> values;
    std::vector<Clip> clips;

    /// From `finish`. It holds every pose: any blend of the clips, with any joint turned any way.
    Bounds bounds{};

    [[nodiscard]] std::size_t first_morph() const { return channels_a_joint * joints.size(); }
    [[nodiscard]] bool is_rotation(std::size_t channel) const {
        return channel < first_morph() && channel % channels_a_joint == rotation;
    }
    /// Checks every limit, index and number, and finds the bounds.
    [[nodiscard]] Status finish();
};

inline std::array<float, 3> as_floats(Vec3d v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
template <std::size_t Size>
Vec3d as_vec3d(const std::array<float, Size>& v) {
    return {v[0], v[1], v[2]};
}
inline Rig::Value as_rig_value(Vec3d v, double w = 0) {
    const auto [x, y, z] = as_floats(v);
    return {x, y, z, static_cast<float>(w)};
}

Rig::Matrix as_rig_matrix(const Affine& affine);
Affine as_affine(const Rig::Matrix& rows);
/// The unit quaternion of a transform's rotation. A mirror is taken to be in x.
Rig::Value rotation_in(const Affine& affine);
/// By the cofactor matrix, so that it stays square to its surface. It is not normalised.
Vec3d turn_normal(const Affine& affine, Vec3d normal);

}  // namespace talus
