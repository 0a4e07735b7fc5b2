#include "sandbox/mod_view.hpp"

namespace sandbox {

void ModView::on_event(const talus::Message& event) {
    using talus::ParticleDesc;
    if (auto keys = event.as<talus::ModKeys>()) keys_ = std::move(*keys);
    if (const auto camera = event.as<talus::ModCamera>()) camera_ = *camera;
    const auto burst = event.as<talus::ModBurst>();
    if (!burst) return;
    ParticleDesc look = burst->look == "smoke" ? ParticleDesc::smoke() : ParticleDesc::sparks();
    if (burst->look == "splash") look = ParticleDesc::splash();
    if (const auto block = game_.world().block(burst->look)) look = ParticleDesc::debris(*block);
    look.count = std::clamp(burst->count, 1, 1'000);
    std::ignore = talus::ViewEffects(game_.renderer()).burst(look, burst->position);
}

void ModView::take_input() const {
    const auto control = game_.input().pressed_control();
    for (const auto& key : keys_.keys) {
        if (control == key.control) game_.send(talus::ModKeyPress{key.action});
    }
}

void ModView::prepare(talus::Camera& camera) const {
    talus::Camera held = camera;
    held.position = camera_.position.value_or(camera.position);
    if (!holds_camera() || !held.check()) return;
    held.look_at(camera_.target);
    if (held.check()) camera = held;
}

}  // namespace sandbox
