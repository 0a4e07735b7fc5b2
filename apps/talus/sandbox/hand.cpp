#include "sandbox/hand.hpp"

#include <numbers>
#include <talus/block_catalog.hpp>

namespace sandbox {
namespace {

using talus::Rotation;
using talus::Vec3d;

/// The palm's middle is at the origin, and the arm runs back along +z.
talus::PropModel arm_model() {
    constexpr talus::Colour skin{226, 172, 132}, knuckles{212, 156, 118};
    const auto boxes = std::to_array<talus::PropBox>({
        {{{-0.07, -0.06, -0.07}, {0.07, 0.06, 0.08}}, skin},
        {{{-0.064, -0.052, -0.11}, {0.064, 0.044, -0.07}}, knuckles},
        {{{-0.105, 0, -0.06}, {-0.055, 0.075, 0.03}}, skin},
        {{{-0.058, -0.052, 0.08}, {0.058, 0.052, 0.16}}, knuckles},
        {{{-0.084, -0.076, 0.16}, {0.084, 0.076, 0.21}}, {226, 216, 190}},
        {{{-0.076, -0.068, 0.21}, {0.076, 0.068, 0.8}}, {52, 120, 150}},
    });
    return must(talus::PropModel::from_boxes(boxes));
}

/// The model with its origin at `place` within the hand.
talus::HeldItem held_at(const talus::PropModel& model, const talus::Transform& wrist,
                        const talus::Transform& place) {
    const auto [min, max] = model.bounds();
    const Vec3d middle = place.position + place.rotation * ((min + max) * (place.scale / 2));
    return {model,
            {wrist.position + wrist.rotation * middle, wrist.rotation * place.rotation,
             std::min(length(max - min) * place.scale, 4.0)}};
}

}  // namespace

Hand::Hand(talus::Game& game, talus::ItemView& items)
    : game_(game), items_(items), arm_(arm_model()) {}

void Hand::swing() {
    if (swing_ > 0.5) swing_ = 0;
}

void Hand::animate(double seconds) {
    const std::string held = items_.own().held().item;
    lowered_ = std::clamp(lowered_ + seconds * (held != shown_ ? 12 : -7), 0.0, 1.0);
    if (lowered_ == 1) shown_ = held;
    swing_ = std::min(swing_ + seconds / 0.25, 1.0);

    const talus::Character& body = game_.client().self().body;
    const bool walks = body.on_ground && !game_.client().snapshot().is_paused;
    const double speed = walks ? std::hypot(body.velocity.x, body.velocity.z) : 0;
    stride_ += speed * seconds * 1.7;
    bob_ = std::lerp(std::min(speed / 4, 1.0), bob_, std::exp(-8 * seconds));
}

talus::Transform Hand::wrist() const {
    const double blow = std::sin(std::numbers::pi * std::pow(swing_, 0.6));
    const Vec3d rest{0.62, -0.5, -0.92};
    const Vec3d sway{0.02 * std::sin(stride_), -0.022 * std::abs(std::cos(stride_)), 0};
    return {
        rest + sway * bob_ + Vec3d{-0.2, 0.07, -0.16} * blow + Vec3d{0, -0.5 * lowered_, 0},
        Rotation::about({0, 1, 0}, 14 + 16 * blow) * Rotation::about({1, 0, 0}, 22 - 26 * blow)};
}

void Hand::shine(talus::Block held) {
    const auto [red, green, blue] = talus::BlockCatalog(game_.world()).description(held)->light;
    if (red + green + blue == 0) return;
    const double strength = 0.9 * (1 - 0.5 * lowered_);
    std::ignore = effects_.show(talus::MovingLight{
        game_.camera().position, {red * strength, green * strength, blue * strength}});
}

void Hand::show(double seconds, bool is_seen) {
    animate(seconds);
    shine(items_.book().block(game_.world(), shown_));
    if (!is_seen) return;
    const talus::Transform pose = wrist();
    std::ignore = effects_.show(held_at(arm_, pose, {}));
    if (shown_.empty()) return;

    // A block rests on the hand, and something thin, such as a torch, is gripped by its foot.
    const talus::PropModel model = items_.model(shown_);
    const auto [min, max] = model.bounds();
    const Vec3d size = max - min;
    const bool is_thin = std::min(size.x, size.z) < 0.3;
    const double scale = (is_thin ? 0.38 : 0.23) / std::max({size.x, size.y, size.z, 0.6});
    const Rotation turn = Rotation::about({1, 0, 0}, -18) * Rotation::about({0, 1, 0}, 172);
    const Vec3d foot = Vec3d{(min.x + max.x) / 2, min.y, (min.z + max.z) / 2} * scale;
    std::ignore = effects_.show(held_at(
        model, pose, {Vec3d{-0.02, is_thin ? -0.02 : 0.05, -0.08} - turn * foot, turn, scale}));
}

}  // namespace sandbox
