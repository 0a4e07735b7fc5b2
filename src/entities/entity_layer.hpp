#pragma once

#include <chrono>

#include "edit/draft.hpp"
#include "entities/entity_loader.hpp"
#include "entities/entity_table.hpp"
#include "terrain/terrain.hpp"

namespace talus {

/// A world's entities, as a cache over its records. It holds the herds of resident columns, and
/// until the next `flush` those that a read or a write has asked for. Writes are made in place,
/// with an undo log that a commit turns into their change set.
class EntityLayer final : public UndoLog {
public:
    static constexpr std::size_t max_loose = 1 << 20;
    /// Ticks move thousands of entities at a time, so motion alone is saved only this often.
    static constexpr std::chrono::seconds motion_saving_interval{5};

    EntityLayer(const Archive* archive, RecordTable& records, EditLayer& edits, Terrain& terrain,
                EntityLooks& looks);

    [[nodiscard]] const EntityTable& table() const { return table_; }
    [[nodiscard]] EntityTable::Watch& watch(EntityTable::Watcher watcher) {
        return table_.watch(watcher);
    }
    [[nodiscard]] bool is_awake(NodeKey column) const;
    /// By its root, which must be in memory too.
    [[nodiscard]] bool is_awake(const EntityState& entity) const;

    /// Whether the table has the column's entities, in place of its record.
    [[nodiscard]] bool is_open(NodeKey column) const { return open_.contains(column); }
    /// For a replica: the table is then all that there is, and nothing is read or saved.
    void keep_only_table() { is_only_table_ = true; }

    // Reading the store.

    /// Null if there is no such entity.
    [[nodiscard]] Result<const EntityState*> find(Entity id);
    /// Visits the herds, asleep or not, that may have an entity in a box.
    [[nodiscard]] Status for_each_herd_near(
        const Bounds& box, absl::FunctionRef<void(const EntityTable::Herd&)> visit);
    /// Brings those of `Scope::world` into memory. Unless it `waits`, that takes several calls.
    void load_world_scope(bool waits = true);
    [[nodiscard]] bool is_loading() const { return loader_.is_loading(); }
    void stop_loading() { loader_.cancel(); }

    // Writing. An entity that exists must have been found first.

    [[nodiscard]] Result<Entity> new_id(Scope scope);
    /// It fails only for one that is new, or new to its column.
    [[nodiscard]] Status put(SharedEntity entity);
    /// These two write past the undo log, so not inside a transaction.
    [[nodiscard]] EntityState* unshared_local(Entity id) { return table_.unshared_local(id); }
    void touch(const EntityState& entity, EntityTable::Watcher watcher) {
        table_.touch(entity, watcher);
    }
    void erase(Entity id);
    /// Notes how far something lies from the root in whose column it is saved.
    void note_reach(int reach);

    [[nodiscard]] std::size_t mark() const override { return log_.size(); }
    void roll_back_to(std::size_t mark) override;
    /// Keeps what has been written. Null if that is nothing, or only local entities.
    [[nodiscard]] std::shared_ptr<const EntityChanges> commit(std::int64_t tick);

    // Following the world. None of these reads the store.

    /// Decodes the herds of columns that have been loaded.
    void wake();
    /// Writes what is due into the records, and drops the herds that are not resident. Every entity
    /// is then in exactly one record. Not inside a transaction.
    void flush();
    /// Makes all motion due at the next `flush`.
    void save_motion_soon() { motion_due_ = {}; }
    void mark_all_unsaved();
    /// Names entities that could not be read.
    [[nodiscard]] const Status& status() const { return status_; }

private:
    struct UnsavedHerd {
        bool is_urgent = false;
        /// The columns that it has traded entities with, which must be written along with it.
        std::set<NodeKey> partners;
        std::set<Entity> readdressed;
    };

    /// Brings a column's entities into memory, if it has any.
    Status open(NodeKey column);
    Status decode(NodeKey column, const NodeEdits& edits);
    /// It must have nothing unsaved.
    void close(NodeKey column);
    Result<std::vector<NodeKey>> columns_near(const Bounds& box);
    Status read_totals();
    Status recount_totals();
    void write(Entity id, SharedEntity entity);
    void coalesce_log();
    UnsavedHerd& unsaved_herd(NodeKey column);
    void mark_unsaved(const EntityWrite& write);
    /// With its partners, and theirs.
    void write_herd(NodeKey first);

    RecordTable& records_;
    EditLayer& edits_;
    Terrain& terrain_;
    EntityLooks& looks_;
    EntityLoader loader_;
    bool is_writable_;
    bool is_only_table_ = false;
    EntityTable table_;
    std::set<NodeKey> open_;  ///< The columns whose records the table stands in for.
    std::vector<EntityWrite> log_;
    Status status_;

    std::map<NodeKey, UnsavedHerd> unsaved_herds_;
    absl::flat_hash_set<Entity> changed_, moved_;  ///< Of `Scope::world`.
    std::chrono::steady_clock::time_point motion_due_;

    // Over every entity that the world has ever had, once they have been read.
    bool has_totals_ = false, are_totals_unsaved_ = false;
    std::uint64_t last_id_ = 0;
    int reach_ = 0;
};

}  // namespace talus
