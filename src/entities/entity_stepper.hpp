#pragma once

#include <functional>

#include "entities/steering.hpp"
#include "physics/block_obstacles.hpp"
#include "physics/body_grid.hpp"
#include "physics/character_controller.hpp"

namespace talus {

/// The rotation of an entity once the body that it rides has turned it.
[[nodiscard]] Rotation turned_with_ride(const Rotation& rotation, const Ride& ride);

/// Moves the bodies of awake entities, a tick at a time, in the order of their columns and ids.
class EntityStepper {
public:
    static constexpr double tick_seconds = 1.0 / 20;
    /// In one column and tick. Those that have waited longest go first.
    static constexpr std::size_t max_searches = 4;

    EntityStepper(const BlockRegistry& blocks, BlockReader& reader, const ChangedBoxes& changes,
                  const ColumnCache& columns, EntityLayer& layer, std::uint64_t seed)
        : parts_{blocks, reader, changes, layer, seed}, columns_(columns), layer_(layer) {}

    /// Inside an open transaction, before it has written any block. A failure costs only the move
    /// of its own entity, and the first is returned.
    [[nodiscard]] Status step(std::int64_t tick);

    /// Takes one body through one step. Block bodies put in one that meets them too.
    std::function<Result<Character>(Obstacles&, const Character&, const Intent&, double)>
        step_body = step_character;

private:
    /// What the bodies in one column share in a tick.
    struct Surroundings {
        NodeKey column;
        std::array<const ColumnSlot*, 9> slots;
        BlockObstacles obstacles;
        /// Those that want a route, by the tick since which they have.
        std::vector<std::pair<std::int64_t, Entity>> waiting = {};

        [[nodiscard]] bool is_loaded_around(const Character& body) const;
    };

    /// The undo log keeps each version alive to the end of the tick.
    struct Mover {
        NodeKey column;
        Entity id;
        const EntityState* entity;
    };

    void list_movers();
    void index_solids();
    void prefetch_after(const Mover& mover) const;
    Status step(std::span<const Mover> movers, const Pilot& pilot);
    Status step(const EntityState& entity, Surroundings& around, const Pilot& pilot);
    Status write(const EntityState& entity, const Character& body);

    Pilot::Parts parts_;
    const ColumnCache& columns_;
    EntityLayer& layer_;
    absl::flat_hash_map<Entity, SteeringMemory> memories_;
    std::vector<Mover> movers_;
    BodyGrid solids_;
    bool has_indexed_solids_ = false;
    std::int64_t tick_ = 0;
};

}  // namespace talus
