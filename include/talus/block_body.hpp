// Block bodies: ships, lifts and drawbridges, which are grids of blocks that move.
//
//     talus::BlockBodies bodies(world);
//     const talus::Entity ship = must(bodies.lift({.box = selection}));
//     // After each World::tick:
//     must(bodies.drive_by(ship, {0, climb, -speed}, turn));
//     // And when it has come home:
//     must(bodies.set_down(ship));
//
// A block body is an entity, so `Entities` names, moves, attaches and removes it, and it is saved,
// interpolated and put to sleep as any other is. `Character::step` and entities' bodies stand on it
// and ride with it. A `cell` is a block's position aboard, measured from the body's origin along
// its own axes. Use these on the world's thread.
//
// Each write is all or nothing, and part of an open transaction. A transaction that lifts, edits or
// sets down a body is no step of undo, and editors forget their steps as far as the last that
// touched the same blocks of the world. So undo can neither copy nor lose what a body carries.
#pragma once

#include <span>
#include <talus/entity.hpp>

namespace talus {

struct LiftDesc {
    Box box = {};                     ///< Up to `BlockBodies::max_side` along each axis.
    std::string kind = "block_body";  ///< As in EntityDesc.
    /// The block that becomes cell (0, 0, 0). The body turns about its lowest corner, which suits a
    /// hinge. Unset: the middle of what is lifted.
    std::optional<BlockPos> origin = {};
    /// Chooses among the blocks that are not air, and must not change the world. Unset: all but
    /// liquids. A door or a bed is always taken whole.
    std::function<bool(BlockPos, Block)> takes = {};
};

struct DriveResult {
    Transform transform = {};  ///< Where it has got to.
    bool stopped = false;      ///< The land was in the way of some of the move or the turn.
    Vec3d normal = {};         ///< Of the last surface that it moved into, or else zero.
};

struct BlockAboard {
    Entity body = Entity::none;
    BlockPos cell = {};

    friend bool operator==(const BlockAboard&, const BlockAboard&) = default;
};

struct BlockBodyHit {
    Entity body = Entity::none;
    RayHit aboard = {};  ///< Its position is a cell, and its normal and point are aboard too.
    Vec3d looking = {};  ///< The ray's direction aboard.
    Vec3d point = {}, normal = {};  ///< In the world.
};

/// A view of one world's block bodies, which costs nothing to make. It may outlive the world.
class BlockBodies {
public:
    /// A body may be this many blocks long, wide and high, and reach as far from its origin.
    static constexpr int max_side = 128;
    /// The longest move of one `drive`.
    static constexpr int max_drive = 256;

    explicit BlockBodies(World& world);
    // Moving copies, so that it is never left empty.
    BlockBodies(const BlockBodies&) = default;
    BlockBodies& operator=(const BlockBodies&) = default;

    // These fail, and change nothing, on an entity that has gone or is not a block body.

    /// Takes blocks out of the world with their data, and leaves air. They are moved, so no
    /// `on_broken` is called. Fails with `ErrorCode::empty` if there are none.
    [[nodiscard]] Result<Entity> lift(const LiftDesc& desc);
    /// Puts its blocks and their data into the world, at the nearest whole block and quarter turn,
    /// and returns the box around them. The entity ends, and what was attached to it is detached.
    /// Only liquids and wild plants give way: anything else fails it with
    /// `ErrorCode::already_exists`, and is named. It may lean by up to 10 degrees.
    [[nodiscard]] Result<Box> set_down(Entity body);
    /// The transform at which `set_down` would lay it now.
    [[nodiscard]] Result<Transform> berth(Entity body) const;

    /// Turns it and then moves it towards `target`, sliding along the land and never passing
    /// through any. It is drawn on its way until the next tick, so call this after each
    /// `World::tick`. `Entities::glide` moves it whatever is in the way.
    [[nodiscard]] Result<DriveResult> drive(Entity body, const Transform& target);
    /// The same, by a motion along its own axes and a turn in degrees, clockwise from above.
    /// Where the land is in the way of the turn, it pushes itself off.
    [[nodiscard]] Result<DriveResult> drive_by(Entity body, Vec3d motion, double turn = 0);

    /// The cells around its blocks.
    [[nodiscard]] Result<Box> box(Entity body) const;
    [[nodiscard]] Result<Block> get(Entity body, BlockPos cell) const;
    /// Doors stay whole, fences and stairs fit their neighbours, and what loses its support goes.
    /// Nothing flows, falls or grows aboard, and no block's handler is called.
    [[nodiscard]] Status set(Entity body, BlockPos cell, Block block);
    /// Many at once, which is far quicker.
    [[nodiscard]] Status set(Entity body, std::span<const Placement> cells);
    /// As `block_data` and `set_block_data`.
    [[nodiscard]] Result<std::optional<std::string>> data(Entity body, BlockPos cell) const;
    [[nodiscard]] Status set_data(Entity body, BlockPos cell, std::optional<std::string> data);
    /// As `use_block`. False also for a block with an `on_use`, which is left to the game.
    [[nodiscard]] Result<bool> use(Entity body, BlockPos cell);

    /// The nearest block aboard any body, unless the ray meets the world's own blocks first.
    [[nodiscard]] Result<std::optional<BlockBodyHit>> raycast(const Ray& ray) const;
    /// The same, with bodies where they are drawn between two ticks, as for a crosshair.
    [[nodiscard]] Result<std::optional<BlockBodyHit>> raycast_drawn(const Ray& ray) const;
    /// As `World::placement`. The position is a cell of `hit.body`.
    [[nodiscard]] std::optional<Placement> placement(Block held, const BlockBodyHit& hit) const;

    /// Where a point aboard is in the world, and the reverse.
    [[nodiscard]] Result<Vec3d> to_world(Entity body, Vec3d aboard) const;
    [[nodiscard]] Result<Vec3d> to_body(Entity body, Vec3d point) const;
    /// Those that are awake, oldest first.
    [[nodiscard]] std::vector<Entity> awake() const;

    /// The camera at `rider.eye(blend)`. Aboard, it is moved and turned to where the body is drawn,
    /// so the deck stays still under it at any rates of steps, ticks and frames. Draw from the
    /// result, but keep your own yaw, and add `rider.ride.last_turn` to that after each step.
    [[nodiscard]] Camera view(const Character& rider, Camera camera, double blend = 1) const;

private:
    std::shared_ptr<WorldState> world_;
};

}  // namespace talus
