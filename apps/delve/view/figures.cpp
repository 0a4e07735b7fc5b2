#include "view/figures.hpp"

namespace delve {
namespace {

using talus::Rotation;
using talus::Vec3d;

/// From 0 to 1 as a blow is readied, and back as it falls.
double raised(const Creature& creature) {
    const Species& own = species[creature.kind];
    if (creature.mood == Mood::winding_up)
        return std::min(1.6 * (1 - creature.mood_left / own.wind_up), 1.0);
    if (creature.mood == Mood::resting)
        return std::max(1 - 9 * (own.rest - creature.mood_left), 0.0);
    return 0;
}

Rotation turn_of(const Figures::Limb& limb, const Creature& creature, double walked) {
    const double pace = std::min(length(creature.body.velocity) / 2, 1.0);
    const double swing = limb.phase * pace * std::sin(walked * 5 / creature.body.height);
    const double reach = creature.kind == husk && creature.mood != Mood::calm ? 70 : 0;
    switch (limb.motion) {
        case Figures::Limb::leg: return Rotation::about({1, 0, 0}, 35 * swing);
        case Figures::Limb::arm:
            return Rotation::about({1, 0, 0}, std::lerp(reach + 15 * swing, 165, raised(creature)));
        case Figures::Limb::scuttle: return Rotation::about({0, 1, 0}, 25 * swing);
        case Figures::Limb::orbit: return Rotation::about({0, 1, 0}, 140 * creature.since_hurt);
        default: return {};
    }
}

}  // namespace

Figures::Figures(talus::World& world) : props_(world) {
    for (int kind = 0; kind < kind_count; ++kind) limbs_[kind] = limbs_of(static_cast<Kind>(kind));
}

Figures::Figure& Figures::figure_of(const Creature& creature) {
    const auto [found, is_new] = figures_.try_emplace(creature.id);
    Figure& figure = found->second;
    if (!is_new) return figure;
    figure.root = must(props_.add({.saved = false}));
    for (const Limb& limb : limbs_[creature.kind]) {
        figure.limbs.push_back(
            must(props_.add({.model = limb.model, .parent = figure.root, .saved = false})));
    }
    return figure;
}

void Figures::pose(const std::vector<Creature>& creatures, double blend) {
    std::erase_if(figures_, [&](const auto& entry) {
        if (std::ranges::count(creatures, entry.first, &Creature::id) > 0) return false;
        must(props_.remove(entry.second.root));
        return true;
    });
    for (const Creature& creature : creatures) {
        const Figure& figure = figure_of(creature);
        const Vec3d behind = creature.body.last_move * (1 - blend);
        const double flinch = std::max(1 - creature.since_hurt / 0.25, 0.0);
        const double rear = (creature.kind == skitter ? 35 : 8) * raised(creature) + 16 * flinch;
        const double hover = creature.kind == shade ? 0.07 * std::sin(3 * creature.since_hurt) : 0;
        must(props_.move(figure.root, {creature.body.position - behind + Vec3d{0, hover, 0},
                                       Rotation::about({0, 1, 0}, -creature.yaw) *
                                           Rotation::about({1, 0, 0}, rear)}));
        const auto paled = static_cast<std::uint8_t>(flinch > 0 ? 70 : 255);
        for (std::size_t i = 0; i < figure.limbs.size(); ++i) {
            const Limb& limb = limbs_[creature.kind][i];
            must(props_.move(figure.limbs[i],
                             {limb.joint * (1.0 / 16),
                              turn_of(limb, creature, creature.walked - length(behind))}));
            must(props_.tint(figure.limbs[i], {255, paled, paled}));
        }
    }
}

}  // namespace delve
