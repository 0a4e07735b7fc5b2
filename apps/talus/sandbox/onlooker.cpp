#include "sandbox/onlooker.hpp"

#include "sandbox/rules/messages.hpp"

namespace sandbox {

void Onlooker::take_input() {
    if (game_.input().pressed("view")) is_third_person_ = !is_third_person_;
}

void Onlooker::on_event(const talus::Message& event) {
    if (const auto swing = event.as<Swing>()) crowd_.swing(swing->player);
}

void Onlooker::prepare(talus::Camera& camera, talus::Entity steered) {
    const talus::Client& client = game_.client();
    const double seconds = std::min(game_.frame_seconds(), 1.0);
    const talus::Vec3d eye = camera.position;
    if (is_third_person_) {
        const ChaseCamera::Shot shot = chase_.follow(camera, steered, seconds);
        game_.shift_camera(shot.shoulder - eye);
        camera.position = shot.position;
    }

    std::vector<Crowd::Member> members;
    for (const talus::PlayerState& other : client.snapshot().others)
        members.push_back(
            {other.avatar, other.state, other.avatar.body.gait == talus::Gait::ghost ? 0.4 : 1});
    // A figure that the camera has been pushed into would fill the screen.
    if (const double opacity = std::min(2 * (length(camera.position - eye) - 0.75), 1.0);
        opacity > 0) {
        talus::Avatar self = client.self();
        self.yaw = game_.camera().yaw;
        self.pitch = game_.camera().pitch;
        members.push_back({self, client.snapshot().self.state, opacity, false});
    }
    game_.shell().check(crowd_.update(members, client.blend(), seconds));
    for (const talus::NameTag& tag : crowd_.name_tags()) std::ignore = effects_.show(tag);
}

}  // namespace sandbox
