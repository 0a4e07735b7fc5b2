#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

#include <set>

#include "entities/entity_state.hpp"

namespace talus {

/// The entities that are in memory, indexed by id, by parent and by column.
class EntityTable {
public:
    /// The entities that are saved with one column.
    using Herd = std::map<Entity, const SharedEntity*>;
    /// Dirty flags for something that follows the table at its own pace.
    struct Watch {
        absl::flat_hash_set<Entity> touched;
        bool is_overrun = true;  ///< Then any may have changed, and none is listed.
    };
    enum Watcher : std::uint8_t { drawing, searching };

    /// Null unless it is in memory. It is good until that entity is next set.
    [[nodiscard]] const EntityState* peek(Entity id) const {
        const auto found = entities_.find(id);
        return found == entities_.end() ? nullptr : found->second.get();
    }
    /// Null removes it. Returns what was there.
    SharedEntity set(Entity id, SharedEntity entity);
    /// A local entity, for a change in place that lists it as before. Null if anything else holds
    /// this version. `touch` it afterwards.
    [[nodiscard]] EntityState* unshared_local(Entity id);
    /// Tells the watchers to look at it again.
    void touch(const EntityState& entity);
    void touch(const EntityState& entity, Watcher watcher);

    [[nodiscard]] const absl::node_hash_map<Entity, SharedEntity>& all() const { return entities_; }
    /// The parent itself need not be in memory.
    [[nodiscard]] const std::set<Entity>& children(Entity parent) const;
    /// None of them is empty.
    [[nodiscard]] const std::map<NodeKey, Herd>& herds() const { return herds_; }
    [[nodiscard]] const Herd& herd(NodeKey column) const;
    /// Loose entities are those that belong to no column.
    [[nodiscard]] std::size_t loose_count() const { return loose_count_; }
    [[nodiscard]] const std::set<Entity>& loose_bodies() const { return loose_bodies_; }
    /// The block bodies.
    [[nodiscard]] const std::set<Entity>& grids() const { return grids_; }
    [[nodiscard]] Watch& watch(Watcher watcher) { return watches_[watcher]; }

private:
    void list(const SharedEntity& entity);
    void unlist(const EntityState& entity);

    absl::node_hash_map<Entity, SharedEntity> entities_;
    absl::node_hash_map<Entity, std::set<Entity>> children_;
    std::map<NodeKey, Herd> herds_;
    std::set<Entity> loose_bodies_, grids_;
    std::size_t loose_count_ = 0;
    std::array<Watch, 2> watches_;
    const std::set<Entity> no_children_ = {};
    const Herd no_herd_ = {};
};

}  // namespace talus
