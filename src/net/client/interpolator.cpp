#include "net/client/interpolator.hpp"

namespace talus::net {
namespace {

/// Nobody runs or falls this far between two snapshots.
constexpr double longest_stride = 64;

std::optional<PlayerState> placed(const ReceivedSnapshot::Other* other,
                                  const Interpolator::Decks& decks) {
    if (other == nullptr) return std::nullopt;
    PlayerState state = *other->state;
    other->pose.apply_to(state.avatar);
    Character& body = state.avatar.body;
    if (body.ride.on == Entity::none) return state;
    const auto deck = decks.find(body.ride.on);
    if (deck == decks.end()) return std::nullopt;
    body.ride.seen_at = deck->second;
    body.position = deck->second.position + deck->second.rotation * body.position;
    return state;
}

}  // namespace

const ReceivedSnapshot::Other* Interpolator::Frame::find(PlayerId id) const {
    const auto id_of = [](const ReceivedSnapshot::Other& other) { return other.state->avatar.id; };
    const auto found = std::ranges::lower_bound(others, id, {}, id_of);
    return found != others.end() && id_of(*found) == id ? &*found : nullptr;
}

void Interpolator::add(std::int64_t tick, std::vector<ReceivedSnapshot::Other> others) {
    constexpr std::size_t most_frames = 128;
    const auto time = static_cast<double>(tick);
    if (frames_.empty()) now_ = before_ = time - delay_ * tick_rate_;
    if (!frames_.empty() && frames_.back().tick >= time) frames_.pop_back();
    if (frames_.size() == most_frames) frames_.pop_front();
    frames_.push_back({time, std::move(others)});
}

void Interpolator::step() {
    if (frames_.empty()) return;
    const double newest = frames_.back().tick;
    const double surplus = (newest - now_) / tick_rate_ - delay_;
    // After a long stall it skips ahead. Otherwise it plays a little faster or slower.
    if (surplus > 1.5) now_ = newest - delay_ * tick_rate_;
    before_ = now_;
    now_ += std::clamp(1 + surplus, 0.9, 1.5);
    constexpr double shrinking = 0.005;  // seconds a second
    const bool has_run_out = now_ > newest && !frames_.back().others.empty();
    delay_ =
        std::clamp(delay_ + (has_run_out ? 1 : -shrinking) / tick_rate_, least_delay, most_delay);
    now_ = std::min(now_, newest);
    frames_.erase(frames_.begin(),
                  frames_.begin() + static_cast<std::ptrdiff_t>(frame_at(before_)));
}

std::size_t Interpolator::frame_at(double tick) const {
    const auto later = std::ranges::upper_bound(frames_, tick, {}, &Frame::tick);
    return later == frames_.begin() ? 0 : static_cast<std::size_t>(later - frames_.begin() - 1);
}

std::optional<PlayerState> Interpolator::state_at(PlayerId id, double tick,
                                                  const Decks& decks) const {
    const std::size_t index = frame_at(tick);
    const Frame& first = frames_[index];
    const Frame& second = frames_[std::min(index + 1, frames_.size() - 1)];
    std::optional<PlayerState> state = placed(first.find(id), decks);
    const std::optional<PlayerState> later = placed(second.find(id), decks);
    if (!state || !later || tick <= first.tick || second.tick == first.tick) return state;

    Avatar& avatar = state->avatar;
    const Avatar& next = later->avatar;
    const Vec3d stride = next.body.position - avatar.body.position;
    if (length(stride) > longest_stride) return state;
    const double share = (tick - first.tick) / (second.tick - first.tick);
    avatar.body.position = avatar.body.position + stride * share;
    avatar.yaw += std::remainder(next.yaw - avatar.yaw, 360) * share;
    avatar.pitch = std::lerp(avatar.pitch, next.pitch, share);
    avatar.body.eye_drop = std::lerp(avatar.body.eye_drop, next.body.eye_drop, share);
    return state;
}

std::vector<PlayerState> Interpolator::shown(const Decks& decks) const {
    std::vector<PlayerState> states;
    if (frames_.empty()) return states;
    for (const ReceivedSnapshot::Other& other : frames_[frame_at(now_)].others) {
        const PlayerId id = other.state->avatar.id;
        std::optional<PlayerState> state = state_at(id, now_, decks);
        if (!state) continue;
        Character& body = states.emplace_back(std::move(*state)).avatar.body;
        const std::optional<PlayerState> earlier = state_at(id, before_, decks);
        if (!earlier || length(body.position - earlier->avatar.body.position) > longest_stride)
            continue;
        body.last_move = body.position - earlier->avatar.body.position;
        body.velocity = body.last_move * tick_rate_;
        body.last_eye_drop = earlier->avatar.body.eye_drop;
    }
    return states;
}

}  // namespace talus::net
