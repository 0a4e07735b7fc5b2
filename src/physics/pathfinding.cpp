#include "physics/pathfinding.hpp"

#include <absl/container/flat_hash_map.h>

#include <queue>

#include "core/error.hpp"
#include "physics/footing.hpp"

namespace talus {
namespace {

/// Overrating what is left makes A* head for the goal, and bounds how much longer its route can be.
constexpr double greed = 1.2;
constexpr double diagonal_length = std::numbers::sqrt2;

class Search {
public:
    Search(Footing& footing, Vec3d start, Vec3d goal, const RouteDesc& desc)
        : footing_(footing), goal_(footing.place_under(goal)), desc_(desc) {
        places_.reserve(256);
        numbers_.reserve(256);
        reach(footing.place_under(start), 0, 0);
    }

    Route run() {
        std::uint32_t nearest = 0;
        for (int work = desc_.work; !open_.empty() && footing_.status();) {
            const std::uint32_t number = open_.top().second;
            open_.pop();
            if (std::exchange(places_[number].is_done, true)) continue;
            if (places_[number].left < places_[nearest].left) nearest = number;
            if (is_goal(places_[number].at)) return route_to(number, true);
            if (work-- == 0) break;
            spread_from(number);
        }
        return route_to(nearest, false);
    }

private:
    struct Place {
        BlockPos at;
        std::uint32_t before;
        double cost, left;
        bool is_done = false;
    };
    using Rank = std::pair<double, std::uint32_t>;

    [[nodiscard]] Vec3d to_goal(BlockPos at) const {
        const Vec3d way = to_vec3d(goal_) - to_vec3d(at);
        return {std::abs(way.x), std::abs(way.y) / 2, std::abs(way.z)};
    }
    [[nodiscard]] bool is_goal(BlockPos at) const {
        return dot(to_goal(at), to_goal(at)) <= desc_.within * desc_.within;
    }

    void reach(BlockPos at, std::uint32_t before, double cost) {
        // A search is far smaller than the span of these bits.
        const auto bits = [](int v) { return static_cast<std::uint64_t>(v) & 0x1f'ffff; };
        const auto [entry, is_new] =
            numbers_.try_emplace(bits(at.x) << 42 | bits(at.y) << 21 | bits(at.z), places_.size());
        if (is_new) {
            const auto [x, y, z] = to_goal(at);
            const double left = std::max(x, z) + (diagonal_length - 1) * std::min(x, z) + y / 2;
            places_.push_back({at, before, cost, left});
        }
        Place& place = places_[entry->second];
        if (!is_new && (place.is_done || place.cost <= cost)) return;
        place.before = before;
        place.cost = cost;
        open_.emplace(cost + greed * place.left, entry->second);
    }

    void spread_from(std::uint32_t number) {
        const BlockPos from = places_[number].at;
        const double cost = places_[number].cost;
        const double pace = footing_.is_afloat(from) ? 2 : 1;
        std::array<bool, 4> is_level{};
        for (std::size_t i = 0; i < compass.size(); ++i) {
            const BlockPos way = normal_of(compass[i]);
            const auto y = footing_.step(from, way.x, way.z);
            if (!y) continue;
            is_level[i] = *y == from.y;
            reach({from.x + way.x, *y, from.z + way.z}, number,
                  cost + pace + std::abs(*y - from.y) / 4.0);
        }
        // Only across level ground, so that no corner is cut.
        for (std::size_t i = 0; i < compass.size(); ++i) {
            const std::size_t next = (i + 1) % compass.size();
            const BlockPos to = from + normal_of(compass[i]) + normal_of(compass[next]);
            if (is_level[i] && is_level[next] && footing_.holds(to))
                reach(to, number, cost + pace * diagonal_length);
        }
    }

    [[nodiscard]] Route route_to(std::uint32_t number, bool arrives) const {
        Route route{.arrives = arrives};
        for (; number != 0; number = places_[number].before)
            route.steps.push_back(footing_.feet_at(places_[number].at));
        return route;
    }

    Footing& footing_;
    BlockPos goal_;
    const RouteDesc& desc_;
    std::vector<Place> places_;
    absl::flat_hash_map<std::uint64_t, std::uint32_t> numbers_;
    std::priority_queue<Rank, std::vector<Rank>, std::greater<>> open_;
};

bool is_open(Footing& footing, std::span<const Vec3d> steps) {
    std::optional<BlockPos> after;
    for (const Vec3d feet : steps) {
        if (!world_box.contains(block_at(feet))) return false;
        const BlockPos place = footing.place_at(feet);
        if (!footing.holds(place)) return false;
        if (after) {
            const int dx = std::clamp(after->x - place.x, -1, 1);
            const int dz = std::clamp(after->z - place.z, -1, 1);
            if ((dx != 0 && footing.step(place, dx, 0) != after->y) ||
                (dz != 0 && footing.step(place, 0, dz) != after->y))
                return false;
        }
        after = place;
    }
    return true;
}

}  // namespace

Status check_walker(const Character& walker) {
    if (is_between(walker.width, 0.01, 8) && is_between(walker.height, 0.01, 8) &&
        is_between(walker.step_height, 0, 64) && is_between(walker.jump_height, 0, 64) &&
        world_box.contains(block_at(walker.position)))
        return {};
    return fail(
        "a walker must be in the world, from 0.01 to 8 blocks in size, and jump at most 64");
}

Result<Route> search_route(BlockReader& reader, const BlockRegistry& blocks,
                           const Character& walker, Vec3d goal, const RouteDesc& desc) {
    if (const Status sound = check_walker(walker); !sound) return fail(sound.error());
    if (!world_box.contains(block_at(goal))) return fail("a route's goal must be in the world");
    if (!(desc.within >= 0) || !(desc.drop >= 0) || desc.drop > 64 || desc.work < 0 ||
        desc.work > 1'000'000)
        return fail("a route's `within` must be from 0, `drop` up to 64, and `work` up to 1000000");
    Footing footing(reader, blocks, walker, desc);
    Route route = Search(footing, walker.position, goal, desc).run();
    if (!footing.status()) return fail(footing.status().error());
    return route;
}

Box blocks_around(const Route& route, const Character& walker) {
    Box around;
    for (const Vec3d feet : route.steps)
        around = enclosing(around, Box::spanning(block_at(feet), block_at(feet)));
    return grown(around, 2 + static_cast<int>(std::max(walker.width, walker.height)));
}

Status revalidate(BlockReader& reader, const BlockRegistry& blocks, Route& route,
                  const Character& walker) {
    Footing footing(reader, blocks, walker, {.drop = 64});
    if (!is_open(footing, route.steps) && footing.status()) route = {};
    return footing.status();
}

Intent steer_along(Route& route, const Character& walker) {
    std::vector<Vec3d>& steps = route.steps;
    // A body that is nearly as wide as its cells has to keep nearer to their middles.
    const double near = std::clamp((std::ceil(walker.width) - walker.width) / 2 + 0.15, 0.25, 0.45);
    for (; !steps.empty(); steps.pop_back()) {
        const Vec3d way = steps.back() - walker.position;
        const double horizontal = std::sqrt(way.x * way.x + way.z * way.z);
        if (horizontal < near && way.y < (walker.in_liquid ? 2 : 0.55) && way.y > -1.3) continue;
        const bool is_out_of_reach =
            walker.on_ground && way.y > std::max(walker.jump_height, walker.step_height) + 0.55;
        if (!(horizontal < 3) || is_out_of_reach) break;
        return Intent{.forward = std::min(3 * horizontal, 1.0),
                      .yaw = std::atan2(way.x, -way.z) / radians_per_degree,
                      .jump = walker.in_liquid || (way.y > walker.step_height && horizontal < 1.4)};
    }
    if (!steps.empty()) route = {};
    return Intent{.jump = walker.in_liquid};
}

}  // namespace talus
