#pragma once

#include "entities/entity_tree.hpp"
#include "entities/prop_index.hpp"

namespace talus {

/// Keeps entities in a quadtree, at a cost only for those that have changed. A world has two: the
/// models of those that are awake, where they are drawn, and for searches the bounds of all that
/// belong to no column, where they are.
class EntityIndex {
public:
    EntityIndex(EntityLayer& layer, EntityLooks& looks, EntityTable::Watcher use)
        : layer_(layer), looks_(looks), use_(use) {}

    /// An entity whose model has not been read is left for a later call.
    void catch_up(TickBlend time = {});
    /// At once, for one that has no parent, is awake and has been changed in place.
    void follow(const EntityState& root);
    /// Leaves it out with its descendants, whether or not it exists yet.
    void hide(Entity id, bool is_hidden);
    void refit() { index_.refit(); }
    [[nodiscard]] const PropIndex& index() const { return index_; }

private:
    [[nodiscard]] bool has_ancestor_in(const absl::flat_hash_set<Entity>& ids,
                                       const EntityState& entity) const;
    /// With its descendants. Without `outer`, its parent's place, they are taken out.
    void place(Entity id, const EntityState* entity, const Affine* outer, int depth);
    /// False if it does not belong in the index.
    bool place_for_drawing(const EntityState& entity, Affine place);
    bool place_for_searching(const EntityState& entity, const Affine& place);

    EntityLayer& layer_;
    EntityLooks& looks_;
    EntityTable::Watcher use_;
    PropIndex index_;
    absl::node_hash_map<Entity, PlacedProp> placed_;
    /// Those that are between two places, are on joints, or wait for their models.
    absl::flat_hash_set<Entity> unsettled_;
    absl::flat_hash_set<Entity> hidden_;
    std::vector<Entity> due_;
    TickBlend time_;
    std::uint64_t arrivals_ = 0;
};

}  // namespace talus
