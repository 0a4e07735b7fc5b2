// Entities as parents and children: where they are in the world, and writes that keep a family in
// one column, so that it is loaded and saved as a whole.
#pragma once

#include "core/affine.hpp"
#include "entities/entity_layer.hpp"

namespace talus {

/// A time between two ticks.
struct TickBlend {
    std::int64_t tick = 0;  ///< The last that has passed.
    double share = 1;
    std::optional<double> seconds =
        {};  ///< On the animators' clock. Without it, joints are at rest.

    friend bool operator==(const TickBlend&, const TickBlend&) = default;
};

/// Linear in position and scale, and normalised linear the short way round in rotation.
[[nodiscard]] Transform interpolated(const Transform& from, const Transform& to, double share);

// Where an entity is: now, or as it is drawn at some time. Its ancestors must be in memory.

/// Within its parent, if the joint that carries it were at rest.
[[nodiscard]] Affine local_affine(const EntityState& entity, TickBlend time = {});
[[nodiscard]] Affine world_affine(const EntityTable& table, const EntityState& entity,
                                  TickBlend time = {});
/// The same for its parent and the joint that carries it, or no transform at all for a root.
[[nodiscard]] Affine parent_affine(const EntityTable& table, const EntityState& entity,
                                   TickBlend time = {});
[[nodiscard]] Transform world_transform(const EntityTable& table, const EntityState& entity,
                                        TickBlend time = {});
/// `parent_affine` for a child, from the place of its parent in the world.
[[nodiscard]] Affine carrying(const Affine& place, const EntityState& parent,
                              const EntityState& child, TickBlend time);
/// Takes a transform from within a joint at rest to within its entity, which must have the joint.
[[nodiscard]] Transform from_joint(const EntityState& entity, int joint, const Transform& within);
/// The box of its model at rest, stretched.
[[nodiscard]] Bounds look_bounds_of(const EntityState& entity);
/// `Entities::bounds`, for an entity with that place in the world.
[[nodiscard]] Bounds bounds_at(const EntityState& entity, const Affine& place);
/// Whether a box lies where blocks can be counted.
[[nodiscard]] bool is_room_for_entity(const Bounds& box);

/// Reads it and its ancestors if need be. Fails with `ErrorCode::not_found` if there is none.
[[nodiscard]] Result<const EntityState*> existing_entity(EntityLayer& layer, Entity id);

// These must be rolled back if they fail.

/// Checks an entity and its place in its family, and takes its descendants to its column. It passes
/// over those that are `pending`, which the caller is about to write or remove.
[[nodiscard]] Status write_entity(EntityLayer& layer, EntityState entity,
                                  const absl::flat_hash_set<Entity>* pending = nullptr);
/// With its descendants. It must be in memory.
void remove_entity(EntityLayer& layer, Entity id);

}  // namespace talus
