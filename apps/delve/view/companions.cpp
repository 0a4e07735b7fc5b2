#include "view/companions.hpp"

#include "rules/figures.hpp"

namespace delve {

void Companions::notice(const Event& event) {
    const auto figure = figures_.find(event.who);
    if (figure == figures_.end() || (event.type != Event::swung && event.type != Event::hurt))
        return;
    const bool swings = event.type == Event::swung;
    must(entities_.play(figure->second.body, swings ? "strike" : "flinch",
                        {.speed = swings ? 2.2 : 1,
                         .fade = 0.05,
                         .end = talus::ClipEnd::release,
                         .overlay = true}));
}

void Companions::hold(Figure& figure, const std::string& item, talus::ItemView& items) {
    if (std::exchange(figure.held, item) == item) return;
    if (figure.in_hand != talus::Entity::none)
        must(entities_.remove(std::exchange(figure.in_hand, talus::Entity::none)));
    if (item.empty()) return;
    figure.in_hand = must(entities_.spawn(
        {.kind = "delve:held", .scope = talus::Scope::local, .model = items.model(item)}));
    // A tool's sprite has its grip at the bottom left.
    const talus::Transform tool{{0, -0.2, 0.2}, talus::Rotation::about({0, 1, 0}, -90), 0.7};
    const talus::Transform other{{0, -0.1, 0.1}, {}, item == "torch" ? 0.7 : 0.28};
    must(entities_.attach_to_joint(figure.in_hand, figure.body, "hand",
                                   item_named(item).is_gear ? tool : other));
}

void Companions::show(const Sight& sight, talus::ItemView& items, double blend) {
    std::erase_if(figures_, [&](const auto& entry) {
        const auto is_theirs = [&](const Companion& other) {
            return other.avatar.id == entry.first;
        };
        if (std::ranges::any_of(sight.companions, is_theirs)) return false;
        must(entities_.remove(entry.second.body));
        return true;
    });
    for (const Companion& other : sight.companions) {
        Figure& figure = figures_[other.avatar.id];
        if (figure.body == talus::Entity::none)
            figure.body = must(entities_.spawn({.kind = "delve:hero",
                                                .scope = talus::Scope::local,
                                                .model = hero_model(other.colour())}));
        const talus::Character& body = other.avatar.body;
        talus::Transform place{body.position - body.last_move * (1 - blend),
                               facing(other.avatar.yaw)};
        // The fallen may look around, but their figures lie still.
        if (!other.is_alive) place.rotation = must(entities_.drawn_at(figure.body)).rotation;
        if (!entities_.move(figure.body, place)) continue;
        const double speed = std::min(std::hypot(body.velocity.x, body.velocity.z), 9.0);
        if (!other.is_alive) {
            must(entities_.play(figure.body, "die", {.end = talus::ClipEnd::hold}));
        } else {
            const bool is_walking = speed > 0.5;
            must(entities_.play(figure.body, is_walking ? "walk" : "idle",
                                {.speed = is_walking ? std::round(speed) / 4 : 1}));
        }
        const double nod = other.is_alive ? std::clamp(-other.avatar.pitch, -50.0, 50.0) : 0;
        must(entities_.turn_joint(figure.body, "head", talus::Rotation::about({1, 0, 0}, nod), 0));
        hold(figure, other.held, items);
    }
}

}  // namespace delve
