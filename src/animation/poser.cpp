#include "animation/poser.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "animation/quaternions.hpp"

namespace talus {
namespace {

constexpr double release_seconds = 0.15;

/// When a clip that does not loop has played through.
double end_of_playback(const Playback& playback, const Rig::Clip& clip) {
    const PlayOptions& options = playback.options;
    if (options.speed == 0) return std::numeric_limits<double>::infinity();
    return playback.start +
           ((options.speed > 0 ? clip.duration : 0) - options.offset) / options.speed;
}

float playback_weight(const Rig& rig, const Playback& playback, double now) {
    if (playback.clip >= std::ssize(rig.clips)) return 0;
    double weight = playback.weight_at(now);
    if (playback.options.end == ClipEnd::release) {
        const double since = now - end_of_playback(playback, rig.clips[playback.clip]);
        weight *= std::clamp(1 - since / release_seconds, 0.0, 1.0);
    }
    return static_cast<float>(weight);
}

float time_in_clip(const Playback& playback, const Rig::Clip& clip, double now) {
    double time = playback.time_at(now);
    if (playback.options.end == ClipEnd::loop && clip.duration > 0)
        time -= std::floor(time / clip.duration) * clip.duration;
    return static_cast<float>(std::clamp<double>(time, 0, clip.duration));
}

/// Where a time falls among a track's keys. A share of 0 is at the key, or outside them all.
struct KeyInterval {
    std::size_t key = 0;
    float share = 0, seconds = 0;

    static KeyInterval at(std::span<const float> times, float time) {
        const auto next =
            static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
        if (next == 0) return {};
        if (next == times.size()) return {next - 1};
        const float seconds = times[next] - times[next - 1];
        return {next - 1, (time - times[next - 1]) / seconds, seconds};
    }
};

Rig::Value mix_values(bool is_rotation, const Rig::Value& a, const Rig::Value& b, float share) {
    return is_rotation ? slerp(a, b, share) : weighted_sum(a, 1 - share, b, share);
}

/// A cubic Hermite spline from the key whose value is at `value` to the next.
Rig::Value hermite_value(const Rig::Value* value, KeyInterval at) {
    const float t = at.share, u = 1 - t, eased = t * t * (3 - 2 * t);
    return weighted_sum(weighted_sum(value[0], 1 - eased, value[3], eased), 1,
                        weighted_sum(value[1], t * u * u, value[2], -t * t * u), at.seconds);
}

/// Moves the channels that a clip has keys for towards its pose, by `weight`.
void sample_clip(const Rig& rig, const Playback& playback, double now, float weight,
                 std::vector<Rig::Value>& channels) {
    const Rig::Clip& clip = rig.clips[playback.clip];
    const float time = time_in_clip(playback, clip, now);
    const Rig::Track* searched = nullptr;
    KeyInterval at;
    for (const Rig::Track& track : clip.tracks) {
        if (searched == nullptr || searched->first_time != track.first_time ||
            searched->keys != track.keys) {
            at = KeyInterval::at({&rig.times[track.first_time], track.keys}, time);
            searched = &track;
        }
        const bool is_rotation = rig.is_rotation(track.channel),
                   is_cubic = track.interpolation == Rig::cubic;
        const Rig::Value* key =
            &rig.values[track.first_value + (is_cubic ? 3 * at.key + 1 : at.key)];
        Rig::Value value = *key;
        if (at.share > 0 && track.interpolation == Rig::linear) {
            value = mix_values(is_rotation, key[0], key[1], at.share);
        } else if (at.share > 0 && is_cubic) {
            value = hermite_value(key, at);
            if (is_rotation) value = unit_quaternion(value);
        }
        Rig::Value& channel = channels[track.channel];
        channel = weight < 1 ? mix_values(is_rotation, channel, value, weight) : value;
    }
}

inline Rig::Matrix matrix_of_channels(const Rig::Value* channels) {
    const Rig::Value &t = channels[Rig::translation], &s = channels[Rig::scale];
    const auto [x, y, z, w] = channels[Rig::rotation];
    const float twice = 2 / quaternion_dot(channels[Rig::rotation], channels[Rig::rotation]);
    const float x2 = x * twice, y2 = y * twice, z2 = z * twice;
    const float xx = x * x2, yy = y * y2, zz = z * z2, xy = x * y2, xz = x * z2, yz = y * z2;
    const float wx = w * x2, wy = w * y2, wz = w * z2;
    return {{{(1 - yy - zz) * s[0], (xy - wz) * s[1], (xz + wy) * s[2], t[0]},
             {(xy + wz) * s[0], (1 - xx - zz) * s[1], (yz - wx) * s[2], t[1]},
             {(xz - wy) * s[0], (yz + wx) * s[1], (1 - xx - yy) * s[2], t[2]}}};
}

inline Rig::Matrix matrix_product(const Rig::Matrix& outer, const Rig::Matrix& inner) {
    constexpr Rig::Value last_row{0, 0, 0, 1};
    const auto row = [&](const Rig::Value& own) {
        return weighted_sum(weighted_sum(inner[0], own[0], inner[1], own[1]), 1,
                            weighted_sum(inner[2], own[2], last_row, own[3]), 1);
    };
    return {row(outer[0]), row(outer[1]), row(outer[2])};
}

}  // namespace

void Poser::blend_clips(const Animator& animator, double now) {
    float total = 0;
    for (const Playback& playback : animator.playbacks)
        total += playback.options.overlay ? 0 : playback_weight(*rig_, playback, now);
    // A running mean, which begins with the rest pose's share.
    float so_far = std::max(1 - total, 0.0F);
    for (const Playback& playback : animator.playbacks) {
        const float weight = playback.options.overlay ? 0 : playback_weight(*rig_, playback, now);
        if (weight <= 0) continue;
        const bool is_first = so_far < 1e-6F && weight >= 1e-6F;
        so_far += weight;
        if (!is_first) other_ = rig_->rest;
        sample_clip(*rig_, playback, now, 1, is_first ? channels_ : other_);
        for (std::size_t channel = 0; !is_first && channel < channels_.size(); ++channel)
            channels_[channel] = mix_values(rig_->is_rotation(channel), channels_[channel],
                                            other_[channel], weight / so_far);
    }
    for (const Playback& playback : animator.playbacks) {
        const float weight = playback.options.overlay ? playback_weight(*rig_, playback, now) : 0;
        if (weight > 0) sample_clip(*rig_, playback, now, weight, channels_);
    }
}

void Poser::turn_joint(const JointTurn& turn, double now) {
    const auto channel_of = [](int joint) {
        return static_cast<std::size_t>(joint) * Rig::channels_a_joint + Rig::rotation;
    };
    Rotation parent;  // at rest, in the model's space
    for (int above = rig_->joints[turn.joint].parent; above != Rig::no_joint;
         above = rig_->joints[above].parent)
        parent = as_rotation(rig_->rest[channel_of(above)]) * parent;
    Rig::Value& own = channels_[channel_of(turn.joint)];
    own = as_quaternion(Rotation{-parent.x, -parent.y, -parent.z, parent.w} *
                        turn.rotation_at(now) * parent * as_rotation(own));
}

void Poser::pose(const Rig& rig, const Animator& animator, double now) {
    rig_ = &rig;
    channels_ = rig.rest;
    blend_clips(animator, now);
    for (const JointTurn& turn : animator.turns) {
        if (turn.joint < std::ssize(rig.joints)) turn_joint(turn, now);
    }
    const std::size_t joints = rig.joints.size();
    globals_.resize(joints + 1, Rig::identity);
    // In two passes, so that only the products wait for each other.
    for (std::size_t joint = 0; joint < joints; ++joint)
        globals_[joint + 1] = matrix_of_channels(&channels_[joint * Rig::channels_a_joint]);
    for (std::size_t joint = 0; joint < joints; ++joint)
        globals_[joint + 1] =
            matrix_product(globals_[rig.joints[joint].parent + 1], globals_[joint + 1]);
}

Transform Poser::joint(int joint) const {
    const Affine global = as_affine(globals_[joint + 1]);
    return {global.origin, as_rotation(rotation_in(global))};
}

void Poser::append_palette(std::vector<Rig::Value>& texels) const {
    const auto morphs = std::span(channels_).subspan(rig_->first_morph());
    const std::size_t first = texels.size();
    texels.resize(first + 3 * rig_->bones.size() + morphs.size());
    Rig::Value* next = texels.data() + first;
    for (const Rig::Bone& bone : rig_->bones) {
        for (const Rig::Value& row : matrix_product(globals_[bone.joint + 1], bone.inverse_bind))
            *next++ = row;
    }
    std::ranges::copy(morphs, next);
}

TriangleModel Poser::skinned(const TriangleModel& model) const {
    std::vector<Rig::Value> palette;
    append_palette(palette);
    TriangleModel posed = model;
    posed.rig = nullptr;
    posed.nodes.clear();
    for (std::size_t index = 0; index < posed.vertices.size(); ++index) {
        const Rig::Vertex& bound = rig_->vertices[index];
        Vec3d position = as_vec3d(bound.position), normal = as_vec3d(bound.normal);
        for (const Rig::Delta& delta :
             std::span(rig_->deltas).subspan(bound.first_delta, bound.deltas)) {
            const double weight =
                channels_[rig_->first_morph() + static_cast<std::size_t>(delta.morph)][0];
            position = position + as_vec3d(delta.position) * weight;
            normal = normal + as_vec3d(delta.normal) * weight;
        }
        Rig::Matrix mean{};
        for (std::size_t i = 0; i < 4; ++i) {
            for (std::size_t row = 0; row < 3; ++row)
                mean[row] = weighted_sum(
                    mean[row], 1, palette[std::size_t{3} * bound.bones[i] + row], bound.weights[i]);
        }
        const Affine transform = as_affine(mean);
        posed.vertices[index].position = as_floats(transform * position);
        posed.vertices[index].normal = as_floats(normalised(turn_normal(transform, normal)));
    }
    return posed;
}

double time_of_rest(const Rig& rig, const Animator& animator) {
    double last = -std::numeric_limits<double>::max();
    for (const JointTurn& turn : animator.turns) last = std::max(last, turn.start + turn.seconds);
    for (const Playback& playback : animator.playbacks) {
        if (playback.clip >= std::ssize(rig.clips)) continue;
        const PlayOptions& options = playback.options;
        last = std::max(last, playback.start + options.fade);
        if (options.weight == 0 || options.speed == 0) continue;
        if (options.end == ClipEnd::loop) return std::numeric_limits<double>::infinity();
        last =
            std::max(last, end_of_playback(playback, rig.clips[playback.clip]) + release_seconds);
    }
    return last;
}

}  // namespace talus
