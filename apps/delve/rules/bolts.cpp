// Run: what shades and the guardian throw. A bolt is a body that has no weight.
#include "rules/run.hpp"

namespace delve {

void Run::throw_bolt(const Creature& creature, const Delver& quarry, double aside) const {
    const talus::Vec3d way = normalised(quarry.heart() - creature.heart());
    spawn_bolt(
        creature.heart(), normalised(way + cross(way, {0, 1, 0}) * aside) * 10,
        {species[shade].damage * (1 + 0.2 * creature.floor), creature.kind, entities().now() + 4});
}

void Run::spawn_bolt(talus::Vec3d middle, talus::Vec3d velocity, const Bolt& bolt) const {
    constexpr double size = 0.3;
    talus::Camera heading;
    heading.look_at(velocity);
    const talus::Entity id = must(entities().spawn(
        {.kind = std::string(bolt_kind),
         .transform = {middle - talus::Vec3d{0, size / 2, 0}},
         .model = bolt_model_,
         .tint = bolt.thrower == shade ? talus::Colour{110, 200, 255} : talus::Colour{255, 120, 30},
         .body = talus::Character{.velocity = velocity,
                                  .width = size,
                                  .height = size,
                                  .step_height = 0,
                                  .walking_speed = std::hypot(velocity.x, velocity.z),
                                  .gravity = 0,
                                  .drag = 0},
         .steering = {.intent = {.forward = 1, .yaw = heading.yaw}},
         .data = talus::encode(bolt)}));
    must(entities().play(id, "spin", {.fade = 0}));
}

void Run::follow_bolt(talus::Entity id) {
    const talus::EntityDesc desc = must(entities().get(id));
    const auto bolt = talus::decode<Bolt>(desc.data);
    if (!bolt || !desc.body) return must(entities().remove(id));
    const talus::Character& body = *desc.body;
    // Whatever it meets takes away some of its speed.
    bool is_spent = entities().now() >= bolt->ends || length(body.velocity) < 9.99;
    for (Delver* hero : living()) {
        if (is_spent || !overlap(body.bounds(), hero->body().bounds())) continue;
        is_spent = true;
        hurt(*hero, bolt->damage, species[bolt->thrower].name, body.position - body.velocity);
    }
    if (!is_spent) return;
    host().emit(Event{Event::hit, body.position});
    must(entities().remove(id));
}

}  // namespace delve
