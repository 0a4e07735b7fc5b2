// BlockBodies: a program's view of src/bodies.
#include <talus/block_body.hpp>

#include "blocks/placement.hpp"
#include "core/error.hpp"
#include "physics/bounds.hpp"
#include "physics/raycast.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

static_assert(BlockBodies::max_side == BlockGrid::max_side &&
              BlockGrid::max_side == EntityState::max_grid_side);

/// Runs `write(TransferParts)` as a transaction, and gives its result.
template <class Write>
auto write_bodies(WorldState& world, Write write) {
    using Written = std::invoke_result_t<Write, const TransferParts&>;
    Written written;
    const auto has_behaviour = [&](BlockId id) {
        return world.simulation.behaviours().of(id) != nullptr;
    };
    const Status committed = world.edit(
        [&](Draft& /*draft*/, ProgressFn advance) -> Status {
            written = write(TransferParts{world.blocks, world.reader, world.bodies.grids,
                                          has_behaviour, advance});
            if (!written) return fail(written.error());
            return {};
        },
        {.editor = world.transactions.editor(), .role = History::passes});
    return committed ? written : Written(fail(committed.error()));
}

Status build_aboard(WorldState& world, Entity body, std::span<const GridEdit::Cell> cells) {
    return write_bodies(
        world, [&](const TransferParts& /*parts*/) { return world.bodies.build(body, cells); });
}

std::optional<BlockBodyHit> cast_ray_aboard(const PosedGrid& body, const BlockRegistry& blocks,
                                            const Ray& ray) {
    const Vec3d looking = unturned(body.pose).turn(direction_of(ray.direction));
    const auto hit =
        cast_ray([&](BlockPos cell) { return body.grid->get(cell); }, blocks,
                 {local_point(body.pose, ray.origin), looking, ray.reach, ray.targets});
    if (!hit) return std::nullopt;
    return BlockBodyHit{body.id, *hit, looking, body.pose * hit->point,
                        body.pose.turn(to_vec3d(hit->normal))};
}

Result<std::optional<BlockBodyHit>> cast_at_bodies(WorldState& world, const Ray& ray,
                                                   bool as_drawn) {
    if (const Status sound = check_ray(ray); !sound) return fail(sound.error());
    const Vec3d way = direction_of(ray.direction);
    std::optional<BlockBodyHit> nearest;
    Ray rest = ray;
    std::vector<Entity> tried;
    // A stretch at a time, so that a near hit reads nothing that is far off.
    for (int from = 0; from <= rest.reach && way != Vec3d{}; from += section_size) {
        const Vec3d start = ray.origin + way * from;
        const Vec3d end = ray.origin + way * std::min<double>(from + section_size, rest.reach);
        const Bounds stretch = merged({start, start}, {end, end});
        const auto bodies =
            as_drawn ? world.bodies.drawn_within(stretch) : world.bodies.within(stretch);
        if (!bodies) return fail(bodies.error());
        for (const PosedGrid& body : *bodies) {
            if (std::ranges::count(tried, body.id) > 0) continue;
            tried.push_back(body.id);
            if (const auto hit = cast_ray_aboard(body, world.blocks, rest)) {
                nearest = hit;
                rest.reach = hit->aboard.distance;
            }
        }
    }
    if (!nearest) return nearest;
    const auto land = cast_ray(world.reader, world.blocks, rest);
    if (!land) return fail(land.error());
    if (*land && (*land)->distance < rest.reach - contact_skin) return std::nullopt;
    nearest->aboard.block = world.lend(static_cast<BlockId>(nearest->aboard.block));
    return nearest;
}

}  // namespace

BlockBodies::BlockBodies(World& world) : world_(WorldState::of(world)) {}

Result<Entity> BlockBodies::lift(const LiftDesc& desc) {
    const auto takes = [&](BlockPos position, BlockId id) {
        return desc.takes ? desc.takes(position, world_->lend(id))
                          : !world_->blocks.type(id).liquid;
    };
    return write_bodies(*world_, [&](const TransferParts& parts) {
        return world_->bodies.lift(parts, desc, takes);
    });
}

Result<Box> BlockBodies::set_down(Entity body) {
    return write_bodies(
        *world_, [&](const TransferParts& parts) { return world_->bodies.set_down(parts, body); });
}

Result<Transform> BlockBodies::berth(Entity body) const {
    return world_->bodies.find(body).map(snapped_transform);
}

Result<DriveResult> BlockBodies::drive(Entity body, const Transform& target) {
    return write_bodies(*world_, [&](const TransferParts& /*parts*/) {
        return world_->bodies.drive(body, target, false);
    });
}

Result<DriveResult> BlockBodies::drive_by(Entity body, Vec3d motion, double turn) {
    if (!is_finite(motion) || !std::isfinite(turn))
        return fail("a motion and a turn must be numbers");
    return world_->bodies.find(body).and_then([&](const PosedGrid& now) {
        Transform target = now.transform;
        target.position = target.position + now.pose.turn(motion);
        if (turn != 0) target.rotation = Rotation::about({0, 1, 0}, -turn) * target.rotation;
        return write_bodies(*world_, [&](const TransferParts& /*parts*/) {
            return world_->bodies.drive(body, target, true);
        });
    });
}

Result<Box> BlockBodies::box(Entity body) const {
    return world_->bodies.find(body).map([](const PosedGrid& found) { return found.grid->box(); });
}

Result<Block> BlockBodies::get(Entity body, BlockPos cell) const {
    return world_->bodies.find(body).map(
        [&](const PosedGrid& found) { return world_->lend(found.grid->get(cell)); });
}

Status BlockBodies::set(Entity body, BlockPos cell, Block block) {
    return set(body, std::array{Placement{cell, block}});
}

Status BlockBodies::set(Entity body, std::span<const Placement> cells) {
    std::vector<GridEdit::Cell> ids;
    ids.reserve(cells.size());
    for (const auto& [cell, block] : cells) {
        const auto id = world_->id_of(block);
        if (!id) return fail(id.error());
        ids.emplace_back(cell, *id);
    }
    return build_aboard(*world_, body, ids);
}

Result<std::optional<std::string>> BlockBodies::data(Entity body, BlockPos cell) const {
    return world_->bodies.find(body).and_then(
        [&](const PosedGrid& /*found*/) { return world_->bodies.grids.data(body, cell); });
}

Status BlockBodies::set_data(Entity body, BlockPos cell, std::optional<std::string> data) {
    return write_bodies(*world_, [&](const TransferParts& /*parts*/) {
        return world_->bodies.set_data(body, cell, std::move(data));
    });
}

Result<bool> BlockBodies::use(Entity body, BlockPos cell) {
    const auto found = world_->bodies.find(body);
    if (!found) return fail(found.error());
    const BlockId id = found->grid->get(cell);
    const std::optional<BlockId> toggled = world_->blocks.type(id).toggled;
    if (!toggled || world_->simulation.behaviours().has(id, &BlockBehaviour::on_use)) return false;
    return build_aboard(*world_, body, std::array{GridEdit::Cell{cell, *toggled}}).map([] {
        return true;
    });
}

Result<std::optional<BlockBodyHit>> BlockBodies::raycast(const Ray& ray) const {
    return cast_at_bodies(*world_, ray, false);
}

Result<std::optional<BlockBodyHit>> BlockBodies::raycast_drawn(const Ray& ray) const {
    return cast_at_bodies(*world_, ray, true);
}

std::optional<Placement> BlockBodies::placement(Block held, const BlockBodyHit& hit) const {
    const auto body = world_->bodies.find(hit.body);
    if (!body) return std::nullopt;
    const auto block_aboard = [&](BlockPos cell) -> std::optional<BlockId> {
        if (!BlockGrid::limits.contains(cell)) return std::nullopt;
        return body->grid->get(cell);
    };
    return placement_among(block_aboard, world_->blocks, held, hit.aboard, hit.looking);
}

Result<Vec3d> BlockBodies::to_world(Entity body, Vec3d aboard) const {
    return world_->bodies.find(body).map(
        [&](const PosedGrid& found) { return found.pose * aboard; });
}

Result<Vec3d> BlockBodies::to_body(Entity body, Vec3d point) const {
    return world_->bodies.find(body).map(
        [&](const PosedGrid& found) { return local_point(found.pose, point); });
}

std::vector<Entity> BlockBodies::awake() const {
    return world_->bodies.awake();
}

Camera BlockBodies::view(const Character& rider, Camera camera, double blend) const {
    camera.position = rider.eye(blend);
    const EntityState* body = rider.ride.on != Entity::none
                                  ? world_->entities.layer.table().peek(rider.ride.on)
                                  : nullptr;
    if (body == nullptr) return camera;
    const Affine seen = pose_of(rider.ride.seen_at);
    const Affine drawn =
        pose_of(world_transform(world_->entities.layer.table(), *body, world_->entities.time()));
    // Its feet go with the deck, and it stays upright.
    const Vec3d feet = rider.position - rider.last_move * (1 - blend);
    const double height = camera.position.y + rider.ride.last_carry.y * (1 - blend) - feet.y;
    const Vec3d eye = drawn * local_point(seen, feet) + Vec3d{0, height, 0};
    if (!is_finite(eye)) return camera;
    camera.position = eye;
    camera.yaw += bearing_of(yaw_of(drawn * unturned(seen)));
    return camera;
}

}  // namespace talus
