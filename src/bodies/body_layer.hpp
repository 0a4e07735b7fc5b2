#pragma once

#include <deque>

#include "bodies/body_meshes.hpp"
#include "bodies/transfer.hpp"
#include "entities/world_entities.hpp"
#include "physics/obstacles.hpp"

namespace talus {

/// All that a world holds for its block bodies. It joins each to its entity, which has the
/// transform, the box and the version of the grid.
class BodyLayer {
public:
    /// From now on the entities' bodies step among block bodies.
    BodyLayer(BlockRegistry& blocks, const std::unique_ptr<Archive>& archive, BlockReader& reader,
              RecordTable& records, WorldEntities& entities);
    BodyLayer(const BodyLayer&) = delete;
    BodyLayer& operator=(const BodyLayer&) = delete;

    /// Fails unless there is such an entity, and it is a body.
    [[nodiscard]] Result<PosedGrid> find(Entity id);
    /// Those that reach into a box, awake or not, oldest first.
    [[nodiscard]] Result<std::vector<PosedGrid>> within(const Bounds& box);
    [[nodiscard]] std::vector<Entity> awake() const;
    /// Those that are in memory and reach into a box, as they are drawn at this blend.
    [[nodiscard]] Result<std::vector<PosedGrid>> drawn_within(const Bounds& box);

    // Writing, inside a transaction that is rolled back if they fail.

    [[nodiscard]] Result<Entity> lift(const TransferParts& parts, const LiftDesc& desc,
                                      absl::FunctionRef<bool(BlockPos, BlockId)> takes);
    [[nodiscard]] Result<Box> set_down(const TransferParts& parts, Entity id);
    [[nodiscard]] Result<DriveResult> drive(Entity id, const Transform& target, bool pushes_off);
    [[nodiscard]] Status build(Entity id, std::span<const GridEdit::Cell> cells);
    [[nodiscard]] Status set_data(Entity id, BlockPos cell, std::optional<std::string> value);

    /// Removes the grids of an entity and its descendants, which are about to be removed.
    [[nodiscard]] Status erase_grids(Entity id);
    /// The grids of an encoded change set, after its entities.
    [[nodiscard]] Status apply(std::string_view bytes);

    /// Which bodies a character may meet. It always meets the one that it rides.
    enum class Meets : std::uint8_t { all, awake };
    /// As `step_character` and `depenetrate`, among bodies too.
    [[nodiscard]] Result<Character> step(Obstacles& land, const Character& body,
                                         const Intent& intent, double seconds, Meets meets);
    [[nodiscard]] Result<Character> climb_out(Obstacles& land, const Character& body);

    /// Places and meshes the awake bodies for any viewers. Unless it `waits`, it meshes only a
    /// little. `is_land_meshed` says whether the land's meshes show every edit.
    void update(std::span<const Camera> viewers, bool waits, bool is_land_meshed);
    [[nodiscard]] bool is_complete() const { return meshes.is_complete() && !grids.is_reading(); }
    /// Names an awake body whose blocks could not be read.
    [[nodiscard]] const Status& status() const { return status_; }

    GridStore grids;
    BodyMeshes meshes;

private:
    struct Landed {
        Entity id;
        Berth berth;
        SharedGrid grid;  ///< It is drawn there until the land's own meshes have it, and then null.
    };

    [[nodiscard]] std::int64_t clock() const { return world_entities_.time().tick; }
    Result<PosedGrid> posed(const EntityState& entity);
    [[nodiscard]] Affine drawn_pose(Entity id) const;
    /// Those that are awake, and any that is beside a viewer while its origin is too far off for
    /// that.
    std::set<Entity> in_sight_of(std::span<const Camera> viewers);
    /// Writes a new version of the entity, so that the change set names it.
    Status rewrite(Entity id, const BlockGrid& grid);
    Status carry_entities(const PosedGrid& body, const Transform& to);
    Result<std::vector<PosedGrid>> bodies_around(const Character& body, double seconds,
                                                 Meets meets);
    /// If its body has gone, takes a rider to where that was set down, and out of the blocks there.
    Status disembark(Obstacles& land, Character& rider);

    const BlockRegistry& blocks_;
    BlockReader& reader_;
    const WorldEntities& world_entities_;
    EntityLayer& entities_;
    const EntityTable& table_;
    std::deque<Landed> landed_;  ///< The last few that were set down.
    /// The awake bodies, as they were when the first entity stepped in this tick.
    std::vector<std::pair<Entity, Bounds>> in_tick_;
    std::optional<std::int64_t> listed_tick_;
    Status status_;
};

}  // namespace talus
