#include <algorithm>
#include <talus/animation.hpp>

#include "animation/quaternions.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

double share_of_fade(double start, double seconds, double now) {
    return seconds > 0 ? std::clamp((now - start) / seconds, 0.0, 1.0) : 1;
}

/// Begins a new fade from the clip's present time and weight, so that nothing jumps.
void restart_fade(Playback& playback, double now, PlayOptions options) {
    options.offset = playback.time_at(now);
    playback = {playback.clip, now, options, playback.weight_at(now)};
}

void fade_playback_out(Playback& playback, double now, double fade) {
    PlayOptions options = playback.options;
    options.weight = 0;
    options.fade = fade;
    restart_fade(playback, now, options);
}

void drop_faded(std::vector<Playback>& playbacks, double now) {
    std::erase_if(playbacks, [&](const Playback& playback) {
        return playback.options.weight == 0 && playback.weight_at(now) == 0;
    });
}

bool is_animator_time(double seconds) {
    return std::abs(seconds) <= 1e15;
}

bool is_animator_rotation(const Rotation& q) {
    const double square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    return square >= 1e-12 && square <= 1e12;
}

}  // namespace

double Playback::weight_at(double now) const {
    return std::lerp(from_weight, options.weight, share_of_fade(start, options.fade, now));
}

Rotation JointTurn::rotation_at(double now) const {
    const double share = share_of_fade(start, seconds, now);
    if (share == 1) return to;
    return as_rotation(slerp(as_quaternion(from), as_quaternion(to), static_cast<float>(share)));
}

void Animator::blend(int clip, double now, const PlayOptions& options) {
    const auto found = std::ranges::find(playbacks, clip, &Playback::clip);
    const bool is_playing =
        found != playbacks.end() && (found->options.weight > 0 || found->weight_at(now) > 0);
    if (is_playing && options.end == found->options.end && options.end != ClipEnd::release) {
        const PlayOptions& old = found->options;
        if (old.weight == options.weight && old.speed == options.speed &&
            old.overlay == options.overlay)
            return;
        PlayOptions next = options;
        // A change of speed alone does not prolong a fade.
        if (old.weight == options.weight) next.fade = std::max(found->start + old.fade - now, 0.0);
        return restart_fade(*found, now, next);
    }
    if (found != playbacks.end()) playbacks.erase(found);
    drop_faded(playbacks, now);
    if (options.weight == 0) return;
    if (playbacks.size() >= max_playbacks) {
        playbacks.erase(std::ranges::min_element(playbacks, {}, [&](const Playback& playback) {
            // A clip that releases is likely to be over.
            const bool lasts = playback.options.end != ClipEnd::release;
            return lasts ? playback.options.weight + playback.weight_at(now) : 0;
        }));
    }
    playbacks.push_back({clip, now, options});
}

void Animator::play(int clip, double now, const PlayOptions& options) {
    const auto is_other = [&](const Playback& playback) {
        return playback.clip != clip && !playback.options.overlay && !options.overlay;
    };
    // Those that are already fading out take the new fade too, so the weights keep their sum.
    if (std::ranges::any_of(playbacks, [&](const Playback& playback) {
            return is_other(playback) && playback.options.weight > 0;
        })) {
        for (Playback& playback : playbacks) {
            if (is_other(playback)) fade_playback_out(playback, now, options.fade);
        }
    }
    blend(clip, now, options);
}

void Animator::stop(int clip, double now, double fade) {
    const auto found = std::ranges::find(playbacks, clip, &Playback::clip);
    if (found == playbacks.end() || found->options.weight == 0) return;
    fade_playback_out(*found, now, fade);
    drop_faded(playbacks, now);
}

void Animator::turn(int joint, const Rotation& rotation, double now, double seconds) {
    const auto found = std::ranges::find(turns, joint, &JointTurn::joint);
    if (found != turns.end()) {
        if (found->to != rotation)
            *found = {joint, now, seconds, found->rotation_at(now), rotation};
    } else if (rotation != Rotation{}) {
        std::erase_if(turns, [&](const JointTurn& old) {
            return old.to == Rotation{} && now >= old.start + old.seconds;
        });
        turns.push_back({joint, now, seconds, {}, rotation});
    }
}

Status Animator::check() const {
    if (playbacks.size() > max_playbacks || turns.size() > max_turns) {
        return fail(ErrorCode::too_large,
                    "a model may play up to {} clips, and have up to {} joints turned",
                    max_playbacks, max_turns);
    }
    for (const auto& [clip, start, options, from_weight] : playbacks) {
        if (clip < 0 || options.end > ClipEnd::release)
            return fail("there is no clip {}, or no such end to it", clip);
        if (!(std::abs(options.speed) <= 1000))
            return fail("a clip's speed is {}, and must be from -1000 to 1000", options.speed);
        for (const double weight : {options.weight, from_weight}) {
            if (!is_between(weight, 0, 1))
                return fail("a clip's weight is {}, and must be from 0 to 1", weight);
        }
        if (!is_animator_time(start) || !is_animator_time(options.offset) ||
            !is_animator_time(options.fade) || options.fade < 0)
            return fail(
                "a clip's start, offset and fade must be numbers, and its fade not negative");
    }
    for (const auto& [joint, start, seconds, from, to] : turns) {
        if (joint < 0) return fail("there is no joint {}", joint);
        if (!is_animator_rotation(from) || !is_animator_rotation(to))
            return fail("a joint's rotation must be numbers that are not all 0");
        if (!is_animator_time(start) || !is_animator_time(seconds) || seconds < 0)
            return fail("a turn's start and seconds must be numbers, and its seconds not negative");
    }
    return {};
}

}  // namespace talus
