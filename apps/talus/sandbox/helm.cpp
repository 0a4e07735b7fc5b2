#include "sandbox/helm.hpp"

#include <fmt/format.h>

namespace sandbox {

using talus::Entity;

Entity Helm::steered() const {
    const talus::Avatar& self = game_.client().self();
    return self.can_move ? Entity::none : self.body.ride.on;
}

std::optional<talus::BlockBodyHit> Helm::target() const {
    const talus::Camera& camera = game_.camera();
    return bodies_
        .raycast_drawn({camera.position, camera.forward(), reach_of(game_.client().self().body)})
        .value_or(std::nullopt);
}

WorkAboard Helm::work_on(const talus::BlockBodyHit& target) {
    return {target.body,
            {target.aboard.point - target.looking * target.aboard.distance, target.looking}};
}

void Helm::take_input(const std::optional<talus::Box>& selection) {
    const talus::Input& input = game_.input();
    if (input.pressed("helm")) game_.send(ToggleHelm{});
    if (!input.pressed("launch")) return;
    Entity vessel = game_.client().self().body.ride.on;
    if (vessel == Entity::none && selection) return game_.send(LaunchVessel{*selection});
    if (const auto aimed = vessel == Entity::none ? target() : std::nullopt) vessel = aimed->body;
    if (vessel != Entity::none) return game_.send(LandVessel{vessel});
    game_.shell().tell(
        fmt::format("First mark two corners of the vessel with {}", input.describe("mark")));
}

void Helm::on_event(const talus::Message& event) {
    if (const auto set = event.as<VesselSpeed>()) speed_ = set->speed;
    if (const auto moored = event.as<VesselMoored>()) {
        game_.shell().tell(moored->berth ? "Landed"
                                         : fmt::format("Launched. Aboard, {} takes the helm",
                                                       game_.input().describe("helm")));
    }
}

void Helm::draw_hints(talus::Ui& ui) const {
    if (game_.client().self().body.ride.on == Entity::none) return;
    const auto key = [&](const char* action) { return game_.input().describe(action); };
    std::string hints = fmt::format("{} take the helm    {} land", key("helm"), key("launch"));
    if (steered() != Entity::none) {
        hints = fmt::format(
            "{} {} speed ({})    {} {} turn    {} up    {} down    {} let go    {} land",
            key("forward"), key("back"), speed_, key("left"), key("right"), key("jump"),
            key("sneak"), key("helm"), key("launch"));
    }
    ui.text({ui.size().x / 2, ui.size().y - 134}, hints,
            {.align = 0.5, .backdrop = talus::hud_backdrop});
}

}  // namespace sandbox
