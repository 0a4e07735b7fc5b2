#include "entities/steering.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "entities/entity_tree.hpp"
#include "physics/path_following.hpp"
#include "physics/pathfinding.hpp"

namespace talus {
namespace {

/// The furthest that one route is planned. A longer way is walked in legs.
constexpr double longest_leg = 16;
constexpr int ticks_between_searches = 10;
/// A route that is not finished by then is given up, as when another body stands in the way.
constexpr int ticks_of_patience = 400;

Vec3d horizontal_part(Vec3d v) {
    return {v.x, 0, v.z};
}

Vec3d no_longer_than(Vec3d v, double most) {
    const double size = length(v);
    return size > most ? v * (most / size) : v;
}

/// Whether a body that follows or flees has no cause to move.
bool is_content(const Steering& steering, Vec3d position, std::optional<Vec3d> mark) {
    if (steering.mode == Steering::wander) return false;
    if (!mark) return true;
    const double distance = length(*mark - position);
    return steering.mode == Steering::follow ? distance <= std::max(steering.range, 0.75)
                                             : distance >= steering.range;
}

}  // namespace

Pilot::Pilot(const Parts& parts, std::int64_t tick)
    : parts_(parts), tick_(tick), state_of_blocks_(state_of_blocks(parts.changes, parts.blocks)) {}

double Pilot::random(Entity id, int stream) const {
    const auto moment = static_cast<std::uint64_t>(tick_) * 4 + static_cast<std::uint64_t>(stream);
    return unit_float(
        static_cast<std::uint32_t>(mix64(mix64(parts_.seed + mix64(number_of(id))) + moment)));
}

std::optional<Vec3d> Pilot::mark_of(const Steering& steering) const {
    const EntityState* target =
        steering.target == Entity::none ? nullptr : parts_.layer.table().peek(steering.target);
    if (target == nullptr || !parts_.layer.is_awake(*target)) return steering.place;
    return world_affine(parts_.layer.table(), *target).origin;
}

Result<Pilot::Decision> Pilot::decide(const EntityState& entity, SteeringMemory& memory) const {
    const Steering& steering = entity.traits->steering;
    const Character& body = *entity.body;
    if (memory.last_tick != tick_ - 1 || memory.mode != steering.mode)
        memory = {.route = {}, .next_search = tick_, .mode = steering.mode};
    memory.last_tick = tick_;
    if (!is_between(body.position.y, -max_vertical, max_vertical)) return Decision{};

    const bool wanders = steering.mode == Steering::wander;
    const std::optional<Vec3d> mark = wanders ? std::nullopt : mark_of(steering);
    const bool is_still = is_content(steering, body.position, mark);
    if (is_still || tick_ > memory.next_search + ticks_of_patience) memory.route.steps.clear();
    auto intent = follow_route(parts_.reader, parts_.blocks, parts_.changes, memory.route, body);
    if (!intent) return fail(intent.error());
    intent->sprint = steering.mode == Steering::flee && !body.in_liquid;

    const bool is_walking = !memory.route.steps.empty();
    if (std::exchange(memory.is_walking, is_walking) && !is_walking && wanders)
        memory.next_search = tick_ + std::llround(2 * random(entity.id, 0) * steering.pause * 20);
    const bool is_stale = !is_walking || (mark && length(*mark - memory.mark) > 2);
    return Decision{*intent, !is_still && is_stale && tick_ >= memory.next_search};
}

std::optional<Vec3d> Pilot::ground_near(Vec3d point) const {
    constexpr int furthest = 6;
    BlockPos cell = block_at(point) + BlockPos{0, furthest, 0};
    bool is_open_above = false;
    std::optional<Vec3d> nearest;
    for (int i = 0; i <= 2 * furthest + 1; ++i, --cell.y) {
        const auto block = parts_.reader.peek(cell);
        if (!block || !world_box.contains(cell + BlockPos{0, 1, 0})) break;
        const BlockType& type = parts_.blocks.type(*block);
        const bool is_open = type.collision.empty() && !type.liquid;
        const Vec3d top = to_vec3d(cell) + Vec3d{0.5, 1, 0.5};
        if (is_open_above && !is_open &&
            (!nearest || std::abs(top.y - point.y) < std::abs(nearest->y - point.y)))
            nearest = top;
        if (nearest && top.y <= point.y) break;
        is_open_above = is_open;
    }
    return nearest;
}

std::optional<Vec3d> Pilot::goal_of(const EntityState& entity, std::optional<Vec3d> mark) const {
    const Steering& steering = entity.traits->steering;
    const Vec3d position = entity.transform.position;
    const Vec3d scatter =
        no_longer_than({2 * random(entity.id, 1) - 1, 0, 2 * random(entity.id, 2) - 1}, 1);
    Vec3d way = mark.value_or(position) - position;
    if (steering.mode == Steering::wander) {
        way = horizontal_part(way) + scatter * steering.range;
    } else if (steering.mode == Steering::flee) {
        // The scatter lets a cornered body try other ways out.
        way = normalised(scatter * 0.6 - normalised(horizontal_part(way))) *
              (steering.range - length(way) + 3);
    }
    const Vec3d goal = position + no_longer_than(way, longest_leg);
    if (!world_box.contains(block_at(goal)) || !parts_.reader.peek(block_at(goal)))
        return std::nullopt;
    if (steering.mode == Steering::follow && length(way) <= longest_leg) return goal;
    const std::optional<Vec3d> ground = ground_near(goal);
    return ground || steering.mode == Steering::wander ? ground : goal;
}

Status Pilot::search(const EntityState& entity, SteeringMemory& memory) const {
    const Steering& steering = entity.traits->steering;
    const bool wanders = steering.mode == Steering::wander;
    const std::optional<Vec3d> mark = mark_of(steering);
    memory.next_search = tick_ + ticks_between_searches;
    const std::optional<Vec3d> goal = goal_of(entity, mark);
    if (!goal || !check_walker(*entity.body)) return {};
    // A wanderer can do without a goal that is hard to reach, and keeps dry unless it is wet.
    const RouteDesc desc{.within = steering.mode == Steering::follow ? 0.0 : 1.0,
                         .swims = !wanders || entity.body->in_liquid,
                         .work = wanders ? 32 : 512,
                         .opens_doors = false};
    auto route = search_route(parts_.reader, parts_.blocks, *entity.body, *goal, desc);
    if (!route) return fail(route.error());
    memory.route = std::move(*route);
    memory.route.checked = state_of_blocks_;
    memory.mark = mark.value_or(Vec3d{});
    return {};
}

}  // namespace talus
