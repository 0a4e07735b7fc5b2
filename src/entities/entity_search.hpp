// Finding entities by box and by ray.
#pragma once

#include "entities/world_entities.hpp"

namespace talus {

struct EntityFilter {
    std::string_view kind = {};  ///< Empty for any.
    bool only_props = false;     ///< Those with a model. No column need be read for them.
};

/// Oldest first.
[[nodiscard]] std::vector<Entity> all_props(WorldEntities& entities);
/// See `Entities::within`.
[[nodiscard]] Result<std::vector<Entity>> entities_within(WorldEntities& entities,
                                                          const Bounds& box, EntityFilter filter);
/// Those whose positions are in a box of blocks.
[[nodiscard]] Result<std::size_t> count_entities(WorldEntities& entities, const Box& box,
                                                 std::string_view kind);
/// See `Entities::raycast`. Props are found at any distance.
[[nodiscard]] Result<std::optional<EntityHit>> cast_at_entities(
    WorldEntities& entities, const Ray& ray, EntityFilter filter,
    absl::FunctionRef<bool(Entity)> counts);

}  // namespace talus
