#include "formats/gltf/rig.hpp"

#include <algorithm>
#include <span>

#include "core/error.hpp"
#include "formats/gltf/triangle_model.hpp"

namespace talus {
namespace {

bool are_rig_numbers(std::span<const float> numbers) {
    return std::ranges::all_of(numbers,
                               [](float n) { return std::abs(n) <= rig_limits::magnitude; });
}

bool is_unit_quaternion(const Rig::Value& q) {
    return std::abs(dot(as_vec3d(q), as_vec3d(q)) + q[3] * q[3] - 1) < 1e-3;
}

Status check_rig_sizes(const Rig& rig) {
    const std::size_t morphs = rig.rest.size() - std::min(rig.first_morph(), rig.rest.size());
    for (const auto& [count, limit, what] :
         {std::tuple{rig.joints.size(), rig_limits::joints, "joints"},
          {rig.bones.size(), rig_limits::bones, "bones"},
          {morphs, rig_limits::morphs, "morph targets"},
          {rig.clips.size(), rig_limits::clips, "clips"},
          {rig.vertices.size(), rig_limits::vertices, "vertices"},
          {rig.deltas.size(), rig_limits::deltas, "morphed vertices"},
          {std::max(rig.values.size(), rig.times.size()), rig_limits::keys, "keys"}}) {
        if (count > limit)
            return fail(ErrorCode::too_large, "an animated model may have up to {} {}", limit,
                        what);
    }
    return {};
}

Status check_rig_joints(const Rig& rig) {
    if (rig.rest.size() < rig.first_morph()) return fail("a joint has no rest pose");
    for (std::int32_t index = 0; index < std::ssize(rig.joints); ++index) {
        const auto& [parent, name] = rig.joints[index];
        if (parent < Rig::no_joint || parent >= index || name.size() > rig_limits::name_bytes)
            return fail("joint {} has no sound parent or name", index);
    }
    for (std::size_t channel = 0; channel < rig.rest.size(); ++channel) {
        const Rig::Value& value = rig.rest[channel];
        if (!are_rig_numbers(value) || (rig.is_rotation(channel) && !is_unit_quaternion(value)))
            return fail("its rest pose has a number that is out of range");
    }
    for (const auto& [joint, rows] : rig.bones) {
        if (joint < Rig::no_joint || joint >= std::ssize(rig.joints) ||
            !std::ranges::all_of(rows, are_rig_numbers))
            return fail("an inverse bind matrix has a number that is out of range");
    }
    return {};
}

Status check_rig_skin(const Rig& rig) {
    const auto morphs = static_cast<float>(rig.rest.size() - rig.first_morph());
    std::size_t next_delta = 0;
    for (const Rig::Vertex& vertex : rig.vertices) {
        const auto [a, b, c, d] = vertex.weights;
        if (!are_rig_numbers(vertex.position) || !are_rig_numbers(vertex.normal) ||
            std::ranges::max(vertex.bones) >= rig.bones.size() || std::min({a, b, c, d}) < 0 ||
            !(std::abs(a + b + c + d - 1) < 1e-4) || vertex.first_delta != next_delta ||
            vertex.deltas > rig_limits::morphs)
            return fail("a vertex or its weights are out of range");
        next_delta += vertex.deltas;
    }
    const auto is_sound = [&](const Rig::Delta& delta) {
        return are_rig_numbers(delta.position) && are_rig_numbers(delta.normal) &&
               delta.morph >= 0 && delta.morph < morphs;
    };
    if (next_delta != rig.deltas.size() || !std::ranges::all_of(rig.deltas, is_sound))
        return fail("a morph target has a number that is out of range");
    return {};
}

std::size_t values_a_key(const Rig::Track& track) {
    return track.interpolation == Rig::cubic ? 3 : 1;
}

/// Null if it is sound. Tracks take their values in turn, which bounds the work on hostile bytes.
const char* fault_in_track(const Rig& rig, const Rig::Track& track, std::size_t& next_value) {
    const std::size_t stride = values_a_key(track);
    const bool is_in_turn = track.first_value == next_value;
    next_value += stride * track.keys;
    if (track.channel >= rig.rest.size() || track.interpolation > Rig::cubic || track.keys == 0 ||
        !is_in_turn || next_value > rig.values.size() ||
        std::size_t{track.first_time} + track.keys > rig.times.size())
        return "keys that are missing";
    const auto times = std::span(rig.times).subspan(track.first_time, track.keys);
    if (!are_rig_numbers(times) || !std::ranges::is_sorted(times))
        return "key times that are not numbers in rising order";
    const auto values = std::span(rig.values).subspan(track.first_value, stride * track.keys);
    if (!std::ranges::all_of(values, are_rig_numbers)) return "a key that is not a number in range";
    for (std::size_t at = stride / 2; at < values.size() && rig.is_rotation(track.channel);
         at += stride) {
        if (!is_unit_quaternion(values[at])) return "a rotation that is all zeros";
    }
    return nullptr;
}

Status check_rig_clips(const Rig& rig) {
    std::size_t next_value = 0;
    for (const Rig::Clip& clip : rig.clips) {
        const auto index = &clip - rig.clips.data();
        for (const Rig::Track& track : clip.tracks) {
            if (const char* fault = fault_in_track(rig, track, next_value))
                return fail("animation {} has {}", index, fault);
        }
        if (!is_between(clip.duration, 0, rig_limits::magnitude) ||
            clip.name.size() > rig_limits::name_bytes)
            return fail("animation {} has no sound duration or name", index);
    }
    return {};
}

void widen_range(Bounds& range, Vec3d point, double radius = 0) {
    for (int axis = 0; axis < 3; ++axis) {
        range.min[axis] = std::min(range.min[axis], point[axis] - radius);
        range.max[axis] = std::max(range.max[axis], point[axis] + radius);
    }
}

Vec3d furthest_in(const Bounds& range) {
    Vec3d corner;
    for (int axis = 0; axis < 3; ++axis) corner[axis] = std::max(-range.min[axis], range.max[axis]);
    return corner;
}

/// The box that each channel's values stay in. A cubic lies within its Bézier control points.
std::vector<Bounds> channel_ranges(const Rig& rig) {
    std::vector<Bounds> ranges;
    ranges.reserve(rig.rest.size());
    for (const Rig::Value& value : rig.rest) ranges.push_back({as_vec3d(value), as_vec3d(value)});
    for (const Rig::Clip& clip : rig.clips) {
        for (const Rig::Track& track : clip.tracks) {
            const std::size_t stride = values_a_key(track);
            const float* times = &rig.times[track.first_time];
            Bounds& range = ranges[track.channel];
            for (std::size_t key = 0; key < track.keys; ++key) {
                const Rig::Value* value =
                    &rig.values[track.first_value + key * stride + stride / 2];
                widen_range(range, as_vec3d(*value));
                if (stride == 1 || key + 1 == track.keys) continue;
                const double third = (times[key + 1] - times[key]) / 3;
                widen_range(range, as_vec3d(value[0]) + as_vec3d(value[1]) * third);
                widen_range(range, as_vec3d(value[3]) - as_vec3d(value[2]) * third);
            }
        }
    }
    return ranges;
}

/// Each joint has a sphere that holds its vertices and its children's spheres however they turn.
/// A skinned vertex is a mean of points in those spheres, so their box holds it too.
void find_rig_bounds(Rig& rig) {
    const std::vector<Bounds> ranges = channel_ranges(rig);
    const auto travel = [&](std::size_t joint) { return ranges[joint * Rig::channels_a_joint]; };
    const auto growth = [&](std::size_t joint) {
        const Vec3d most = furthest_in(ranges[joint * Rig::channels_a_joint + Rig::scale]);
        return std::max({most.x, most.y, most.z});
    };
    constexpr double limit = model_limits::reach;
    Bounds bounds{{limit, limit, limit}, {-limit, -limit, -limit}};
    std::vector<double> radii(rig.joints.size(), -1);  // negative for one that moves nothing
    for (const Rig::Vertex& vertex : rig.vertices) {
        for (std::size_t i = 0; i < 4; ++i) {
            if (vertex.weights[i] == 0) continue;
            const Rig::Bone& bone = rig.bones[vertex.bones[i]];
            const Affine bind = as_affine(bone.inverse_bind);
            double morphed = 0;
            for (const Rig::Delta& delta :
                 std::span(rig.deltas).subspan(vertex.first_delta, vertex.deltas))
                morphed +=
                    length(bind.turn(as_vec3d(delta.position))) *
                    furthest_in(ranges[rig.first_morph() + static_cast<std::size_t>(delta.morph)])
                        .x;
            const Vec3d point = bind * as_vec3d(vertex.position);
            if (bone.joint == Rig::no_joint) {
                widen_range(bounds, point, morphed);
            } else {
                radii[bone.joint] = std::max(radii[bone.joint], length(point) + morphed);
            }
        }
    }
    for (std::size_t joint = rig.joints.size(); joint-- > 0;) {
        if (radii[joint] < 0) continue;
        const double radius = std::min(radii[joint] * growth(joint), 1e100);
        if (const std::int32_t parent = rig.joints[joint].parent; parent != Rig::no_joint) {
            radii[parent] = std::max(radii[parent], length(furthest_in(travel(joint))) + radius);
        } else {
            for (const Vec3d end : {travel(joint).min, travel(joint).max})
                widen_range(bounds, end, radius);
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        rig.bounds.min[axis] = std::clamp(bounds.min[axis], -limit, limit);
        rig.bounds.max[axis] = std::clamp(bounds.max[axis], rig.bounds.min[axis], limit);
    }
}

}  // namespace

Status Rig::finish() {
    for (const auto check : {check_rig_sizes, check_rig_joints, check_rig_skin, check_rig_clips}) {
        if (Status sound = check(*this); !sound) return sound;
    }
    find_rig_bounds(*this);
    return {};
}

Rig::Matrix as_rig_matrix(const Affine& affine) {
    const auto& [x, y, z] = affine.axes;
    Rig::Matrix rows;
    for (int row = 0; row < 3; ++row)
        rows[row] = as_rig_value({x[row], y[row], z[row]}, affine.origin[row]);
    return rows;
}

Affine as_affine(const Rig::Matrix& rows) {
    const auto column = [&](std::size_t c) { return Vec3d{rows[0][c], rows[1][c], rows[2][c]}; };
    return {{column(0), column(1), column(2)}, column(3)};
}

Rig::Value rotation_in(const Affine& affine) {
    const Vec3d x = normalised(affine.axes[0]) * (affine.determinant() < 0 ? -1 : 1);
    const Vec3d y = normalised(affine.axes[1]), z = normalised(affine.axes[2]);
    // Each row is the quaternion times one of its own components. The greatest is the most exact.
    const std::array<std::array<double, 4>, 4> rows{
        {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
         {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
         {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
         {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    std::size_t best = 3;
    for (std::size_t row = 0; row < 3; ++row) best = rows[row][row] > rows[best][best] ? row : best;
    const auto [a, b, c, w] = rows[best];
    const double size = std::sqrt(a * a + b * b + c * c + w * w);
    return as_rig_value(Vec3d{a, b, c} * (1 / size), w / size);
}

Vec3d turn_normal(const Affine& affine, Vec3d normal) {
    const auto& [x, y, z] = affine.axes;
    const Affine cofactors{{cross(y, z), cross(z, x), cross(x, y)}, {}};
    return cofactors.turn(normal) * (affine.determinant() < 0 ? -1 : 1);
}

}  // namespace talus
