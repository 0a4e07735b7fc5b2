#pragma once

#include "entities/entity_index.hpp"
#include "entities/entity_stepper.hpp"

namespace talus {

/// All that a world holds for its entities.
struct WorldEntities {
    WorldEntities(const std::unique_ptr<Archive>& archive, RecordTable& records, EditLayer& edits,
                  Terrain& terrain, BlockReader& reader, const BlockRegistry& blocks,
                  const ChangedBoxes& changes, std::uint64_t seed);

    /// Inside the tick's transaction, before it has written any block.
    [[nodiscard]] Status tick(std::int64_t number);
    /// After the terrain has been updated. It reads in the background, unless it `waits`.
    void update(bool has_viewers, bool waits);
    /// From now on `drawn` is kept up to date. A server never pays for it.
    void start_drawing();
    void place_for_drawing();
    /// Moves a local entity that has no family or body without copying it, since thousands may move
    /// in a frame. False, with nothing done, for any other or a transform that will not do. Not
    /// inside a transaction.
    [[nodiscard]] bool move_in_place(Entity id, const Transform& transform);
    /// Reads all of `Scope::world`, with the models.
    void load_world_scope();
    /// Before the archive is closed. Views that outlive the world can still read that scope.
    void close(bool has_views);
    [[nodiscard]] bool is_loading() const { return layer.is_loading() || looks.is_loading(); }

    /// When entities are drawn.
    [[nodiscard]] TickBlend time() const;
    /// On the animators' clock, at the end of the last tick.
    [[nodiscard]] double now() const;
    void set_clock(std::int64_t ticks) { tick_ = ticks; }
    void set_blend(double blend);
    /// A replica does not tick, so it keeps time by the change sets that it is given.
    void follow_tick(std::int64_t tick);
    /// For a replica that has a clock of its own, in ticks. From now on `set_blend` does nothing.
    void set_time(double ticks);

    EntityLooks looks;
    EntityLayer layer;
    EntityIndex drawn{layer, looks, EntityTable::drawing};
    EntityIndex searched{layer, looks, EntityTable::searching};
    EntityStepper stepper;
    std::map<std::string, EntityDesc, std::less<>> patterns;  ///< By kind.

private:
    bool is_drawn_ = false;
    std::int64_t tick_ = 0;
    double blend_ = 1;
    // On a replica. A tick in which nothing changed is never heard of.
    bool is_replica_ = false, is_tick_fresh_ = false, is_stalled_ = false, has_own_clock_ = false;
    double replica_ticks_ = 0;  ///< Animation goes on by the blend, and drifts to the owner's time.
};

}  // namespace talus
