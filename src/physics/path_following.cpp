#include "physics/path_following.hpp"

#include "core/error.hpp"
#include "physics/footing.hpp"

namespace talus {
namespace {

/// Allows every move that a search for this route could have made.
RouteDesc widest_desc(const Route& route) {
    return {.drop = 64, .opens_doors = route.opens_doors};
}

BlockPos direction_between(const Foothold& from, const Foothold& to) {
    return {std::clamp(to.x - from.x, -1, 1), to.y > from.y ? 1 : -1,
            std::clamp(to.z - from.z, -1, 1)};
}

/// The move along one axis from a place towards another.
std::optional<Footing::Move> straight_move(Footing& footing, const Foothold& from, BlockPos way) {
    return way.x == 0 && way.z == 0 ? footing.climb(from, way.y) : footing.walk(from, way.x, way.z);
}

bool is_leg_open(Footing& footing, const Foothold& from, const Foothold& to) {
    const BlockPos way = direction_between(from, to);
    const auto arrives = [&](BlockPos straight) {
        const auto move = straight_move(footing, from, straight);
        return move && is_same_height(move->to.y, to.y);
    };
    if (way.x == 0 || way.z == 0) return arrives(way);
    return arrives({way.x, 0, 0}) && arrives({0, 0, way.z}) &&
           footing.cross(from, way.x, way.z, false);
}

bool are_steps_open(Footing& footing, std::span<const Vec3d> steps) {
    std::optional<Foothold> after;
    for (const Vec3d feet : steps) {
        if (!world_box.contains(block_at(feet))) return false;
        const std::optional<Foothold> place = footing.stand(footing.place_at(feet));
        if (!place || (after && !is_leg_open(footing, *place, *after))) return false;
        after = place;
    }
    return true;
}

/// The block that must be toggled before the walker can go on to its next step.
Result<std::optional<BlockPos>> door_ahead(BlockReader& reader, const BlockRegistry& blocks,
                                           const Route& route, const Character& walker) {
    const Vec3d start = route.passed.value_or(walker.position);
    if (!world_box.contains(block_at(start)) || !world_box.contains(block_at(route.steps.back())))
        return std::nullopt;
    Footing footing(reader, blocks, walker, widest_desc(route));
    const Foothold unknown = footing.place_at(start);
    const Foothold from = footing.stand(unknown).value_or(unknown);
    const BlockPos way = direction_between(from, footing.place_at(route.steps.back()));
    const auto move = way.x != 0 && way.z != 0 ? std::nullopt : straight_move(footing, from, way);
    if (!footing.status()) return fail(footing.status().error());
    return move ? move->door : std::nullopt;
}

double length_in_plan(Vec3d v) {
    return std::sqrt(v.x * v.x + v.z * v.z);
}

bool has_reached(const Character& walker, Vec3d way) {
    // A body that is nearly as wide as its cells has to keep nearer to their middles.
    const double radius =
        std::clamp((std::ceil(walker.width) - walker.width) / 2 + 0.15, 0.25, 0.45);
    return length_in_plan(way) < radius && way.y < (walker.in_liquid ? 2 : 0.55) && way.y > -1.3;
}

bool has_strayed(const Character& walker, Vec3d way) {
    const double highest = std::max(walker.jump_height, walker.step_height) + 0.55;
    return !(length_in_plan(way) < 3) || (walker.on_ground && !walker.on_ladder && way.y > highest);
}

/// Heads along `way`, slowing down on arrival. On slippery ground it also cancels its own drift.
Intent seek(const Character& walker, Vec3d way) {
    const double distance = length_in_plan(way);
    double forward = std::min(3 * distance, 1.0);
    if (walker.friction < 0.5 && walker.walking_speed > 0 && distance > 0) {
        const Vec3d wanted = way * (0.4 * forward / distance);
        way = wanted + (wanted - walker.velocity * (1 / walker.walking_speed)) * 4;
        forward = std::min(length_in_plan(way), 1.0);
    }
    return {.forward = forward, .yaw = std::atan2(way.x, -way.z) / radians_per_degree};
}

/// A hanging walker climbs or slides to the next step, or keeps level with it to go across.
void steer_on_ladder(Intent& intent, const Character& walker, Vec3d from, Vec3d to) {
    if (length_in_plan(to - from) < 0.5 || length_in_plan(to - walker.position) < 0.2) {
        intent.jump = to.y > walker.position.y;
        return;
    }
    // Any higher, and a person's head would meet the top of an opening two blocks high.
    constexpr double leeway = 0.19;
    const double above = walker.position.y - std::max(from.y, to.y);
    intent.jump = above < 0;
    intent.sneak = is_between(above, 0, leeway);
    if (above > leeway) intent.forward = 0;
}

Intent intent_towards(const Character& walker, Vec3d from, Vec3d to) {
    const Vec3d way = to - walker.position;
    Intent intent = seek(walker, way);
    if (walker.in_liquid) {
        intent.jump = true;
    } else if (walker.on_ladder && (!walker.on_ground || length_in_plan(to - from) < 0.5)) {
        steer_on_ladder(intent, walker, from, to);
    } else {
        intent.jump = way.y > walker.step_height && length_in_plan(way) < 1.4;
    }
    return intent;
}

/// The blocks whose change could close a route.
Box blocks_around(const Route& route, const Character& walker) {
    Box around;
    for (const Vec3d feet : route.steps)
        around = enclosing(around, Box::spanning(block_at(feet), block_at(feet)));
    return grown(around, 3 + static_cast<int>(std::max(walker.width, walker.height)));
}

/// Clears a route that can no longer be walked.
Status revalidate(BlockReader& reader, const BlockRegistry& blocks, Route& route,
                  const Character& walker) {
    Footing footing(reader, blocks, walker, widest_desc(route));
    const bool is_open = are_steps_open(footing, route.steps);
    if (!footing.status()) return footing.status();
    route.is_near_doors = route.is_near_doors || footing.has_seen_doors();
    if (!is_open) route = {};
    return {};
}

/// Drops the steps that the walker has reached, and steers it towards the next.
Result<Intent> steer_along(BlockReader& reader, const BlockRegistry& blocks, Route& route,
                           const Character& walker) {
    for (; !route.steps.empty(); route.steps.pop_back()) {
        const Vec3d next = route.steps.back();
        const bool is_there = has_reached(walker, next - walker.position);
        if (!is_there && has_strayed(walker, next - walker.position)) break;
        Result<std::optional<BlockPos>> door = std::nullopt;
        if (route.is_near_doors) door = door_ahead(reader, blocks, route, walker);
        if (!door) return fail(door.error());
        if (!is_there || *door) {
            Intent intent = intent_towards(walker, route.passed.value_or(walker.position), next);
            intent.use = *door;
            return intent;
        }
        route.passed = next;
    }
    if (!route.steps.empty()) route = {};
    return Intent{.jump = walker.in_liquid,
                  .sneak = walker.on_ladder && !walker.on_ground && !walker.in_liquid};
}

}  // namespace

/// A redefined block counts as more changes than are remembered.
std::uint64_t state_of_blocks(const ChangedBoxes& changes, const BlockRegistry& blocks) {
    return changes.count() + (static_cast<std::uint64_t>(blocks.redefinitions() + 1) << 32);
}

Result<Intent> follow_route(BlockReader& reader, const BlockRegistry& blocks,
                            const ChangedBoxes& changes, Route& route, const Character& walker) {
    const std::uint64_t now = state_of_blocks(changes, blocks);
    if (const std::uint64_t missed = now - route.checked;
        missed != 0 &&
        changes.may_have_changed(blocks_around(route, walker), changes.count() - missed)) {
        if (const Status read = revalidate(reader, blocks, route, walker); !read)
            return fail(read.error());
    }
    route.checked = now;
    return steer_along(reader, blocks, route, walker);
}

}  // namespace talus
