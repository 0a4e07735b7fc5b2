#include "entities/entity_stepper.hpp"

#include <hwy/cache_control.h>

#include "core/error.hpp"
#include "entities/entity_tree.hpp"
#include "physics/body_obstacles.hpp"
#include "physics/bounds.hpp"
#include "physics/character_controller.hpp"

namespace talus {
namespace {

NodeKey column_under(Vec3d point) {
    return node_at({floor_to_int(point.x), 0, floor_to_int(point.z)});
}

void prefetch_bytes(const void* first, std::size_t size) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t i = 0; i < size; i += cache_line)
        hwy::Prefetch(static_cast<const char*>(first) + i);
}

bool is_solid_body(const EntityState& entity) {
    return entity.traits->solid && entity.body->gait != Gait::ghost;
}

/// A body at rest is not written, so it is in no change set and is not saved again.
bool has_stirred(const Character& before, const Character& after) {
    return before.position != after.position || before.velocity != after.velocity ||
           before.on_ground != after.on_ground || before.in_liquid != after.in_liquid ||
           before.on_ladder != after.on_ladder || before.last_move != after.last_move ||
           before.landing_speed != after.landing_speed || before.ride != after.ride;
}

/// Around all that a body can touch in a tick.
Bounds swept_region(const Character& body) {
    const double own_speed =
        body.gait == Gait::walking ? 1.5 * body.walking_speed : 5 * body.flying_speed;
    const double side =
        std::min(length(body.velocity) + own_speed, 4000.0) * EntityStepper::tick_seconds + 1;
    const Vec3d margin{side, side + body.step_height + body.jump_height + body.gravity / 400, side};
    const Bounds box = body.bounds();
    return {box.min - margin, box.max + margin};
}

/// Part of the way towards facing along a move with its +z.
Rotation turned_towards(const Rotation& rotation, Vec3d move) {
    const double distance = std::sqrt(move.x * move.x + move.z * move.z);
    if (distance < 0.01) return rotation;
    // The half-way quaternion, which has no length for an about-turn.
    const double w = distance + move.z;
    const Rotation facing = w > 1e-9 ? Rotation{0, move.x, 0, w} : Rotation{0, 1, 0, 0};
    return interpolated({.rotation = rotation}, {.rotation = facing}, 0.35).rotation;
}

}  // namespace

Rotation turned_with_ride(const Rotation& rotation, const Ride& ride) {
    return ride.last_turn == 0 ? rotation : Rotation::about({0, 1, 0}, -ride.last_turn) * rotation;
}

/// A body at the edge of what is loaded waits, so that a tick need not make land.
bool EntityStepper::Surroundings::is_loaded_around(const Character& body) const {
    const double margin = std::min(body.width / 2 + 1.5, section_size - 1.0);
    const auto span = [](double low, double high) {
        return Range{floor_to_int(low) >> section_shift, (floor_to_int(high) >> section_shift) + 1};
    };
    const auto [x, y, z] = body.position;
    const Range xs = span(x - margin, x + margin);
    const Range ys = span(y - 2, y + body.height + 1);
    const Range zs = span(z - margin, z + margin);
    for (int at_z = zs.begin; at_z < zs.end; ++at_z) {
        for (int at_x = xs.begin; at_x < xs.end; ++at_x) {
            const ColumnSlot* slot = slots[at_x - column.x + 1 + 3 * (at_z - column.z + 1)];
            if (slot == nullptr || !slot->is_true(ys)) return false;
        }
    }
    return true;
}

void EntityStepper::index_solids() {
    if (std::exchange(has_indexed_solids_, true)) return;
    solids_.clear();
    for (const auto& [column, id, entity] : movers_) {
        if (is_solid_body(*entity)) solids_.put(number_of(id), entity->body->bounds());
    }
}

/// Thousands of bodies do not fit in the cache. Each link of a later mover's chains of pointers is
/// asked for a step before it is followed.
void EntityStepper::prefetch_after(const Mover& mover) const {
    const std::span later(&mover + 1, movers_.data() + movers_.size());
    if (later.size() < 2) return;
    prefetch_bytes(later[1].entity, sizeof(EntityState));
    memories_.prefetch(later[1].id);
    layer_.table().all().prefetch(later[1].id);
    prefetch_bytes(later[0].entity->traits.get(), sizeof(EntityTraits));
    if (const auto memory = memories_.find(later[0].id); memory != memories_.end()) {
        const std::vector<Vec3d>& steps = memory->second.route.steps;
        prefetch_bytes(steps.data(), steps.size() * sizeof(Vec3d));
    }
}

Status EntityStepper::write(const EntityState& entity, const Character& body) {
    auto moved = std::make_shared<EntityState>(entity);
    moved->body = body;
    moved->previous = entity.transform;
    moved->moved_in = tick_;
    moved->transform.position = body.position;
    moved->transform.rotation = turned_with_ride(entity.transform.rotation, body.ride);
    if (entity.traits->steering.mode != Steering::manual)
        moved->transform.rotation = turned_towards(moved->transform.rotation, body.last_move);
    if (entity.scope() != Scope::column || column_under(body.position) == entity.column)
        return layer_.put(std::move(moved));
    const std::size_t mark = layer_.mark();
    Status written = write_entity(layer_, std::move(*moved));
    if (!written) layer_.roll_back_to(mark);
    return written;
}

Status EntityStepper::step(const EntityState& entity, Surroundings& around, const Pilot& pilot) {
    const Character& body = *entity.body;
    Intent intent = entity.traits->steering.intent;
    if (entity.traits->steering.mode != Steering::manual) {
        SteeringMemory& memory = memories_[entity.id];
        const auto decision = pilot.decide(entity, memory);
        if (!decision) return fail(decision.error());
        intent = decision->intent;
        if (decision->wants_route) around.waiting.emplace_back(memory.next_search, entity.id);
    }
    const bool is_solid = is_solid_body(entity);
    if (is_solid) index_solids();
    BodyObstacles with_bodies(around.obstacles,
                              is_solid ? solids_.others_in(swept_region(body), number_of(entity.id))
                                       : std::span<const Bounds>());
    const auto after = step_body(with_bodies.or_only_blocks(), body, intent, tick_seconds);
    if (!after) return fail(after.error());
    if (!around.obstacles.status() || !has_stirred(body, *after)) return around.obstacles.status();
    if (is_solid) solids_.put(number_of(entity.id), after->bounds());
    return write(entity, *after);
}

Status EntityStepper::step(std::span<const Mover> movers, const Pilot& pilot) {
    const NodeKey column = movers.front().column;
    Surroundings around{column, {}, BlockObstacles(parts_.reader, parts_.blocks)};
    for (int i = 0; i < 9; ++i)
        around.slots[i] = columns_.find(column.beside(i % 3 - 1, i / 3 - 1));
    Status first_failure;
    const auto note = [&](Status status) {
        if (!status && first_failure) first_failure = std::move(status);
    };
    for (const Mover& mover : movers) {
        prefetch_after(mover);
        if (around.is_loaded_around(*mover.entity->body)) note(step(*mover.entity, around, pilot));
    }
    std::ranges::sort(around.waiting);
    around.waiting.resize(std::min(around.waiting.size(), max_searches));
    for (const auto& [since, id] : around.waiting)
        note(pilot.search(*layer_.table().peek(id), memories_.at(id)));
    return first_failure;
}

void EntityStepper::list_movers() {
    movers_.clear();
    const EntityTable& table = layer_.table();
    for (const Entity id : table.loose_bodies()) {
        if (const EntityState* entity = table.peek(id); entity->has_free_body())
            movers_.push_back({column_under(entity->transform.position), id, entity});
    }
    std::ranges::sort(movers_, {}, [](Mover mover) { return std::pair(mover.column, mover.id); });
    for (const auto& [column, herd] : table.herds()) {
        if (!layer_.is_awake(column)) continue;
        for (const auto& [id, entity] : herd) movers_.push_back({column, id, entity->get()});
    }
    std::erase_if(movers_, [](Mover mover) { return !mover.entity->has_free_body(); });
}

Status EntityStepper::step(std::int64_t tick) {
    tick_ = tick;
    has_indexed_solids_ = false;
    const Pilot pilot(parts_, tick);
    Status first_failure;
    list_movers();
    for (auto first = movers_.begin(), last = first; first != movers_.end(); first = last) {
        while (last != movers_.end() && last->column == first->column) ++last;
        Status stepped = step({first, last}, pilot);
        if (first_failure) first_failure = std::move(stepped);
    }
    constexpr int ticks_between_sweeps = 64;
    if (tick % ticks_between_sweeps == 0)
        absl::erase_if(memories_,
                       [&](const auto& entry) { return entry.second.last_tick != tick; });
    return first_failure;
}

}  // namespace talus
