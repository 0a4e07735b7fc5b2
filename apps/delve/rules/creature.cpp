#include "rules/creature.hpp"

#include <algorithm>

namespace delve {

std::optional<Creature> as_creature(const talus::Entities& entities, talus::Entity id) {
    const talus::EntityDesc desc = must(entities.get(id));
    const auto own = std::ranges::find(species, desc.kind, &Species::entity_kind);
    if (own == species.end() || !desc.body) return std::nullopt;
    const auto mind = talus::decode<Mind>(desc.data);
    if (!mind) return std::nullopt;
    return Creature{*mind, id, static_cast<Kind>(own - species.begin()), *desc.body,
                    desc.transform.rotation * talus::Vec3d{0, 0, 1}};
}

std::vector<Creature> creatures_of(const talus::Entities& entities) {
    std::vector<Creature> creatures;
    for (const talus::Entity id : entities.awake()) {
        const auto creature = as_creature(entities, id);
        if (creature && creature->mood != Mood::dying) creatures.push_back(*creature);
    }
    return creatures;
}

}  // namespace delve
