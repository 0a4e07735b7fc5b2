#include "bodies/body_layer.hpp"

#include "bodies/driving.hpp"
#include "bodies/riding.hpp"
#include "core/error.hpp"
#include "physics/block_obstacles.hpp"
#include "physics/bounds.hpp"
#include "physics/character_controller.hpp"

namespace talus {
namespace {

/// Collision boxes reach up to a block out of their cells.
Bounds solid_bounds(const EntityTable& table, const EntityState& entity) {
    return shrunk(world_affine(table, entity) * bounds_of_cells(entity.traits->grid_box), -2);
}

void take_grid(EntityState& entity, EntityTraits traits, const BlockGrid& grid) {
    traits.grid = grid.version();
    traits.grid_box = grid.box();
    entity.traits = std::make_shared<const EntityTraits>(std::move(traits));
}

/// Moves an entity so that it is drawn on its way until the next tick.
void glide_entity(EntityState& entity, const Transform& to, std::int64_t now) {
    if (entity.moved_in != now) entity.previous = entity.transform;
    entity.moved_in = now;
    entity.transform = to;
}

}  // namespace

BodyLayer::BodyLayer(BlockRegistry& blocks, const std::unique_ptr<Archive>& archive,
                     BlockReader& reader, RecordTable& records, WorldEntities& entities)
    : grids(blocks, archive, records, reader.draft()),
      meshes(blocks),
      blocks_(blocks),
      reader_(reader),
      world_entities_(entities),
      entities_(entities.layer),
      table_(entities.layer.table()) {
    entities.stepper.step_body = [this](Obstacles& land, const Character& body,
                                        const Intent& intent, double seconds) {
        return step(land, body, intent, seconds, Meets::awake);
    };
}

Result<PosedGrid> BodyLayer::posed(const EntityState& entity) {
    auto grid = grids.grid(entity.id, entity.traits->grid);
    if (!grid) return fail(grid.error());
    const Transform transform = world_transform(table_, entity);
    // A game drives after the tick, so during the next one its last move is a tick old.
    const std::int64_t tick = entity.moved_in == clock() - 1 ? entity.moved_in : clock();
    return PosedGrid{entity.id, std::move(*grid), transform, pose_of(transform),
                     pose_of(world_transform(table_, entity, {tick, 0}))};
}

Result<PosedGrid> BodyLayer::find(Entity id) {
    const auto entity = existing_entity(entities_, id);
    if (!entity) return fail(entity.error());
    if ((*entity)->traits->grid == 0) return fail("entity {} is not a block body", number_of(id));
    return posed(**entity);
}

Result<std::vector<PosedGrid>> BodyLayer::within(const Bounds& box) {
    std::vector<PosedGrid> found;
    if (table_.grids().empty() && !grids.may_have_any()) return found;
    std::vector<Entity> ids;
    const Status read =
        entities_.for_each_herd_near(shrunk(box, -2), [&](const EntityTable::Herd& herd) {
            for (const auto& [id, entity] : herd) {
                if ((*entity)->traits->grid != 0 && meet(solid_bounds(table_, **entity), box))
                    ids.push_back(id);
            }
        });
    if (!read) return fail(read.error());
    std::ranges::sort(ids);
    for (const Entity id : ids) {
        auto body = find(id);
        if (!body) return fail(body.error());
        found.push_back(std::move(*body));
    }
    return found;
}

Affine BodyLayer::drawn_pose(Entity id) const {
    return pose_of(world_transform(table_, *table_.peek(id), world_entities_.time()));
}

Result<std::vector<PosedGrid>> BodyLayer::drawn_within(const Bounds& box) {
    std::vector<PosedGrid> found;
    for (const Entity id : table_.grids()) {
        const EntityState& entity = *table_.peek(id);
        const Affine pose = drawn_pose(id);
        if (!meet(shrunk(pose * bounds_of_cells(entity.traits->grid_box), -2), box)) continue;
        auto body = posed(entity);
        if (!body) return fail(body.error());
        found.push_back(std::move(*body));
        found.back().pose = pose;
    }
    return found;
}

std::vector<Entity> BodyLayer::awake() const {
    std::vector<Entity> ids;
    for (const Entity id : table_.grids()) {
        if (entities_.is_awake(*table_.peek(id))) ids.push_back(id);
    }
    return ids;
}

Result<Entity> BodyLayer::lift(const TransferParts& parts, const LiftDesc& desc,
                               absl::FunctionRef<bool(BlockPos, BlockId)> takes) {
    if (const Status sound = check_entity_kind(desc.kind); !sound) return fail(sound.error());
    auto id = entities_.new_id(Scope::column);
    if (!id) return id;
    const auto lifted = lift_blocks(parts, *id, desc, takes);
    if (!lifted) return fail(lifted.error());
    EntityState entity{.id = *id, .transform = {.position = to_vec3d(lifted->origin)}};
    take_grid(entity, {.kind = desc.kind}, *lifted->grid);
    return write_entity(entities_, std::move(entity)).map([&] { return *id; });
}

Result<Box> BodyLayer::set_down(const TransferParts& parts, Entity id) {
    const auto body = find(id);
    if (!body) return fail(body.error());
    const auto berth = set_down_blocks(parts, *body);
    if (!berth) return fail(berth.error());
    const auto detach = [&](Entity which, const Transform& transform) {
        EntityState entity = *table_.peek(which);
        EntityTraits traits = *entity.traits;
        traits.parent = Entity::none;
        entity.traits = std::make_shared<const EntityTraits>(std::move(traits));
        entity.transform = transform;
        entity.moved_in = -1;
        return write_entity(entities_, std::move(entity));
    };
    Status done = detach(id, berth->transform);
    for (const Entity child : std::set(table_.children(id))) {
        if (done) done = detach(child, world_transform(table_, *table_.peek(child)));
    }
    if (done) done = grids.erase(id);
    if (!done) return fail(done.error());
    remove_entity(entities_, id);
    constexpr std::size_t berths_kept = 64;
    landed_.push_front({id, *berth, body->grid});
    if (landed_.size() > berths_kept) landed_.pop_back();
    return berth->box;
}

/// Riders would catch up in the next tick, but would be drawn a tick behind their deck.
Status BodyLayer::carry_entities(const PosedGrid& body, const Transform& to) {
    std::vector<Entity> riders;
    constexpr double highest_jump = 8;
    const auto note = [&](const EntityState& entity) {
        if (entity.has_free_body() && entity.body->ride.on == body.id &&
            is_still_aboard(*entity.body, body.grid->box()))
            riders.push_back(entity.id);
    };
    for (const Entity id : table_.loose_bodies()) note(*table_.peek(id));
    Status done = entities_.for_each_herd_near(
        shrunk(body.pose * bounds_of_cells(body.grid->box()), -highest_jump),
        [&](const EntityTable::Herd& herd) {
            for (const auto& [id, entity] : herd) note(**entity);
        });
    std::ranges::sort(riders);
    BlockObstacles land(reader_, blocks_);
    for (const Entity id : riders) {
        EntityState entity = *table_.peek(id);
        if (!done || !entity.body) break;
        Character& rider = *entity.body;
        rider.ride.last_carry = {};
        rider.ride.last_turn = 0;
        carry_rider(rider, to, land);
        const Rotation rotation = turned_with_ride(entity.transform.rotation, rider.ride);
        glide_entity(entity, {rider.position, rotation, entity.transform.scale}, clock());
        if (!land.status()) return land.status();
        done = write_entity(entities_, std::move(entity));
    }
    return done;
}

Result<DriveResult> BodyLayer::drive(Entity id, const Transform& target, bool pushes_off) {
    const auto body = find(id);
    if (!body) return fail(body.error());
    EntityState entity = *table_.peek(id);
    if (entity.traits->parent != Entity::none)
        return fail("a block body that is attached to something cannot be driven");
    EntityState arrived = entity;
    arrived.transform = target;
    if (const Status sound = check_entity(arrived); !sound) return fail(sound.error());
    if (target.scale != body->transform.scale) return fail("a block body cannot be scaled");
    if (length(target.position - body->transform.position) > BlockBodies::max_drive) {
        return fail(ErrorCode::too_large, "a block body may be driven up to {} blocks at once",
                    BlockBodies::max_drive);
    }
    auto driven = drive_grid(reader_, blocks_, *body->grid, body->transform, target, pushes_off);
    if (!driven || driven->transform == body->transform) return driven;
    glide_entity(entity, driven->transform, clock());
    Status done = write_entity(entities_, std::move(entity));
    if (done) done = carry_entities(*body, driven->transform);
    return done.map([&] { return *driven; });
}

Status BodyLayer::rewrite(Entity id, const BlockGrid& grid) {
    EntityState entity = *table_.peek(id);
    take_grid(entity, *entity.traits, grid);
    return write_entity(entities_, std::move(entity));
}

Status BodyLayer::build(Entity id, std::span<const GridEdit::Cell> cells) {
    const auto body = find(id);
    if (!body) return fail(body.error());
    GridEdit edit(blocks_, *body->grid);
    if (Status built = edit.build(cells); !built || edit.written().empty()) return built;
    return grids.write(id, edit).and_then(
        [&](const SharedGrid& grid) { return rewrite(id, *grid); });
}

Status BodyLayer::set_data(Entity id, BlockPos cell, std::optional<std::string> value) {
    const auto body = find(id);
    if (!body) return fail(body.error());
    if (body->grid->get(cell) == air_id) {
        if (!value) return {};
        return fail("there is no block aboard at {}, {}, {} to carry data", cell.x, cell.y, cell.z);
    }
    if (Status set = grids.set_data(id, cell, std::move(value)); !set) return set;
    return rewrite(id, *body->grid);
}

Status BodyLayer::erase_grids(Entity id) {
    Status done = table_.peek(id)->traits->grid != 0 ? grids.erase(id) : Status();
    for (const Entity child : table_.children(id)) {
        if (done) done = erase_grids(child);
    }
    return done;
}

Status BodyLayer::apply(std::string_view bytes) {
    return grids.apply(bytes, [&](Entity id) { return table_.grids().contains(id); });
}

Result<std::vector<PosedGrid>> BodyLayer::bodies_around(const Character& body, double seconds,
                                                        Meets meets) {
    const double own_speed =
        body.gait == Gait::walking ? body.walking_speed : 4 * body.flying_speed;
    const double speed = length(body.velocity) + 1.5 * own_speed + body.gravity * seconds +
                         std::sqrt(2 * body.gravity * body.jump_height) + body.climbing_speed;
    Bounds region = shrunk(body.bounds(), -(std::min(speed * seconds, 4000.0) + body.step_height));
    std::optional<PosedGrid> ridden;
    if (body.ride.on != Entity::none) {
        auto found = find(body.ride.on);
        if (!found) return fail(found.error());
        ridden = std::move(*found);
    }

    Result<std::vector<PosedGrid>> bodies;
    if (meets == Meets::all) {
        bodies = within(region);
    } else if (std::exchange(listed_tick_, clock()) != clock()) {
        in_tick_.clear();
        for (const Entity id : awake())
            in_tick_.emplace_back(id, solid_bounds(table_, *table_.peek(id)));
    }
    for (const auto& [id, bounds] : in_tick_) {
        if (meets == Meets::all || !meet(bounds, region) || !table_.grids().contains(id)) continue;
        auto found = find(id);
        if (!found) return fail(found.error());
        bodies->push_back(std::move(*found));
    }
    if (bodies && ridden && std::ranges::count(*bodies, ridden->id, &PosedGrid::id) == 0)
        bodies->push_back(std::move(*ridden));
    return bodies;
}

Status BodyLayer::disembark(Obstacles& land, Character& rider) {
    if (rider.ride.on == Entity::none) return {};
    const auto entity = entities_.find(rider.ride.on);
    if (!entity) return fail(entity.error());
    if (*entity != nullptr && (*entity)->traits->grid != 0) return {};
    const auto landed = std::ranges::find(landed_, rider.ride.on, &Landed::id);
    const Gait gait = rider.gait;
    if (landed != landed_.end() && is_still_aboard(rider, landed->berth.cells)) {
        // The deck is land by now, and must not stop it.
        rider.gait = Gait::ghost;
        carry_rider(rider, landed->berth.transform, land);
        rider.gait = gait;
    }
    rider.ride.on = Entity::none;
    if (gait == Gait::ghost) return {};
    return depenetrate(land, rider).map([&](const Character& freed) { rider = freed; });
}

Result<Character> BodyLayer::step(Obstacles& land, const Character& body, const Intent& intent,
                                  double seconds, Meets meets) {
    const bool has_no_ride =
        body.ride.on == Entity::none && body.ride.last_carry == Vec3d{} && body.ride.last_turn == 0;
    // The controller says what is wrong with anything that is not sound.
    const bool meets_none =
        table_.grids().empty() && (meets == Meets::awake || !grids.may_have_any());
    if ((has_no_ride && meets_none) || !is_between(seconds, 0, 1) || !check_character(body))
        return step_character(land, body, intent, seconds);
    Character rider = body;
    rider.ride.last_carry = {};
    rider.ride.last_turn = 0;
    if (const Status left = disembark(land, rider); !left) return fail(left.error());
    const auto bodies = bodies_around(rider, seconds, meets);
    if (!bodies) return fail(bodies.error());
    if (bodies->empty()) return step_character(land, rider, intent, seconds);
    return step_on_decks({land, blocks_, *bodies}, rider, intent, seconds);
}

Result<Character> BodyLayer::climb_out(Obstacles& land, const Character& body) {
    if (const Status sound = check_character(body); !sound) return fail(sound.error());
    Character rider = body;
    if (const Status left = disembark(land, rider); !left) return fail(left.error());
    const auto bodies = bodies_around(rider, 0, Meets::all);
    if (!bodies) return fail(bodies.error());
    if (bodies->empty()) return depenetrate(land, rider);
    return depenetrate_on_decks({land, blocks_, *bodies}, rider);
}

std::set<Entity> BodyLayer::in_sight_of(std::span<const Camera> viewers) {
    const std::vector<Entity> listed = awake();
    std::set<Entity> ids(listed.begin(), listed.end());
    constexpr double beside = 8;
    for (const Camera& viewer : viewers) {
        const Bounds around = shrunk({viewer.position, viewer.position}, -beside);
        for (const PosedGrid& body : within(around).value_or(std::vector<PosedGrid>()))
            ids.insert(body.id);
    }
    return ids;
}

void BodyLayer::update(std::span<const Camera> viewers, bool waits, bool is_land_meshed) {
    grids.update();
    std::vector<PosedGrid> bodies;
    for (auto& [id, berth, grid] : landed_) {
        // Its transaction may have been rolled back.
        if (viewers.empty() || table_.grids().contains(id) || is_land_meshed) grid = nullptr;
        if (grid) bodies.push_back({id, grid, berth.transform, pose_of(berth.transform), {}});
    }
    if (viewers.empty()) return meshes.update({}, 0);
    status_ = {};
    for (const Entity id : in_sight_of(viewers)) {
        if (!waits && !grids.request(id)) continue;
        auto body = find(id);
        if (!body) {
            status_ = fail(body.error());
            continue;
        }
        body->pose = drawn_pose(id);
        bodies.push_back(std::move(*body));
    }
    if (waits) grids.finish_reading();
    // One edit can change the light of four columns.
    meshes.update(bodies, waits ? INT_MAX : 4);
}

}  // namespace talus
