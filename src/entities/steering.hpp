// Wandering, following and fleeing, over pathfinding.
#pragma once

#include <talus/route.hpp>

#include "edit/changed_boxes.hpp"
#include "entities/entity_layer.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

/// What a steered body remembers from tick to tick. It is not saved: a body that wakes plans anew.
struct SteeringMemory {
    Route route;
    Vec3d mark = {};  ///< Where its mark was when the route was found.
    std::int64_t next_search = 0;
    std::int64_t last_tick = -1;
    Steering::Mode mode = Steering::manual;
    bool is_walking = false;
};

/// Steers bodies through one tick. Its choices depend only on the world's seed, the tick and the
/// entity's id.
class Pilot {
public:
    struct Parts {
        const BlockRegistry& blocks;
        BlockReader& reader;
        const ChangedBoxes& changes;
        const EntityLayer& layer;
        std::uint64_t seed;
    };
    struct Decision {
        Intent intent;
        bool wants_route = false;
    };

    Pilot(const Parts& parts, std::int64_t tick);

    /// Never searches.
    [[nodiscard]] Result<Decision> decide(const EntityState& entity, SteeringMemory& memory) const;
    /// For a body that wants a route. Its work is bounded.
    [[nodiscard]] Status search(const EntityState& entity, SteeringMemory& memory) const;

private:
    [[nodiscard]] std::optional<Vec3d> mark_of(const Steering& steering) const;
    /// From 0 to 1.
    [[nodiscard]] double random(Entity id, int stream) const;
    [[nodiscard]] std::optional<Vec3d> goal_of(const EntityState& entity,
                                               std::optional<Vec3d> mark) const;
    /// The ground near a point. Empty if there is none, or it is not loaded.
    [[nodiscard]] std::optional<Vec3d> ground_near(Vec3d point) const;

    const Parts& parts_;
    std::int64_t tick_;
    std::uint64_t state_of_blocks_;
};

}  // namespace talus
