#include "net/client/predictor.hpp"

#include <utility>

#include "net/wire/deck_frame.hpp"

namespace talus::net {
namespace {

/// A larger difference is a teleport, which is shown as one.
constexpr double longest_smoothed = 6;
constexpr double error_decay = 10;  ///< Per second.

/// Another machine's arithmetic may differ in the last digits, and a tick may hold several steps.
bool agrees_with(Avatar expected, const Avatar& truth) {
    constexpr double tolerance = 1e-3;
    Character& body = expected.body;
    const Vec3d velocity_error = direction_aboard(body.ride, body.velocity) -
                                 direction_aboard(truth.body.ride, truth.body.velocity);
    if (body.ride.on != truth.body.ride.on || length(velocity_error) > tolerance ||
        length(position_aboard(body) - position_aboard(truth.body)) > tolerance)
        return false;
    body.ride = truth.body.ride;
    body.position = truth.body.position;
    body.velocity = truth.body.velocity;
    body.last_move = truth.body.last_move;
    body.landing_speed = truth.body.landing_speed;
    body.eye_drop = truth.body.eye_drop;
    body.last_eye_drop = truth.body.last_eye_drop;
    expected.yaw = truth.yaw;
    expected.pitch = truth.pitch;
    return encode(expected) == encode(truth);
}

}  // namespace

void Predictor::reset(const Avatar& truth) {
    predicted_ = expected_ = truth;
    truth_.reset();
    steps_.clear();
    error_ = last_error_ = {};
}

void Predictor::confirm(const Avatar& truth, std::uint64_t acknowledged) {
    for (; !steps_.empty() && steps_.front().sequence <= acknowledged; steps_.pop_front())
        expected_ = std::move(steps_.front().outcome);
    truth_ = agrees_with(expected_, truth) ? std::nullopt : std::optional(truth);
}

void Predictor::replay(const World* world, const Avatar& truth) {
    const Character before = predicted_.body;
    predicted_ = expected_ = truth;
    for (Step& step : steps_) {
        // A step that fails here fails on the server too, which reports it.
        if (world != nullptr) std::ignore = predicted_.move(*world, step.intent, tick_seconds_);
        step.outcome = predicted_;
    }
    Character& after = predicted_.body;
    // The first of those steps carried it from where the server had the deck.
    after.ride.last_carry = before.ride.last_carry;
    after.ride.last_turn = before.ride.last_turn;
    const Vec3d jump = before.position - after.position;
    error_ = error_ + jump;
    last_error_ = last_error_ + jump - (before.last_move - after.last_move);
    // Nor may the eye be eased through a wall.
    const bool is_through_wall =
        world != nullptr && length(jump) > 1 &&
        world->raycast({after.eye(), jump, length(jump)}).value_or(std::nullopt);
    if (is_through_wall || length(error_) > longest_smoothed + length(after.velocity) / 2)
        error_ = last_error_ = {};
}

void Predictor::step(const World* world, std::uint64_t sequence, const Intent& intent) {
    if (world != nullptr) {
        std::ignore = predicted_.move(*world, intent, tick_seconds_);
    } else {
        predicted_.body.last_move = {};
    }
    steps_.push_back({sequence, intent, predicted_});
    last_error_ = error_;
    if (truth_) replay(world, *std::exchange(truth_, std::nullopt));
    error_ = length(error_) < 1e-4 ? Vec3d{} : error_ * std::exp(-error_decay * tick_seconds_);
}

Avatar Predictor::shown() const {
    Avatar avatar = predicted_;
    avatar.body.position = avatar.body.position + error_;
    avatar.body.last_move = avatar.body.last_move + (error_ - last_error_);
    return avatar;
}

}  // namespace talus::net
