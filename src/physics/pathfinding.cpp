#include "physics/pathfinding.hpp"

#include <absl/container/flat_hash_map.h>

#include <queue>

#include "core/error.hpp"
#include "physics/bounds.hpp"
#include "physics/footing.hpp"

namespace talus {
namespace {

/// Weighted A* overrates the distance left. It heads for the goal, and its route costs at most this
/// many times the least.
constexpr double heuristic_weight = 1.2;
constexpr double diagonal_length = std::numbers::sqrt2;
/// In blocks of walking.
constexpr double door_cost = 1, cost_of_height = 0.5;

class RouteSearch {
public:
    RouteSearch(Footing& footing, Vec3d start, Vec3d goal, const RouteDesc& desc)
        : footing_(footing), goal_(footing.place_under(goal)), desc_(desc) {
        nodes_.reserve(256);
        relax(footing.place_under(start), 0, 0);
    }

    Route run() {
        std::uint32_t nearest = 0;
        for (int work = desc_.work; !open_.empty() && footing_.status();) {
            const std::uint32_t number = open_.top().second;
            open_.pop();
            if (std::exchange(nodes_[number].is_closed, true)) continue;
            if (nodes_[number].heuristic < nodes_[nearest].heuristic) nearest = number;
            if (is_goal(nodes_[number].place)) return route_to(number, true);
            if (work-- == 0) break;
            expand(number);
        }
        return route_to(nearest, false);
    }

private:
    struct Node {
        Foothold place;
        double cost, heuristic;
        std::uint32_t parent;
        bool is_closed = false;
    };
    using Rank = std::pair<double, std::uint32_t>;

    [[nodiscard]] Vec3d to_goal(const Foothold& place) const {
        return {std::abs(1.0 * goal_.x - place.x), std::abs(goal_.y - place.y),
                std::abs(1.0 * goal_.z - place.z)};
    }
    [[nodiscard]] bool is_goal(const Foothold& place) const {
        const Vec3d way = to_goal(place);
        return dot(way, way) <= desc_.within * desc_.within + height_tolerance;
    }

    /// That of the place's node, or else the next that is free, which the place then has.
    std::uint32_t number_of(const Foothold& place) {
        const auto next = static_cast<std::uint32_t>(nodes_.size());
        const auto height = [](const Foothold& own) { return floor_to_int(32 * own.y + 0.5); };
        std::uint32_t& first = firsts_[(place.x & 31) | (place.z & 31) << 5];
        if (first == 0) first = next + 1;
        if (first > next) return next;
        const Foothold& known = nodes_[first - 1].place;
        if (known.x == place.x && known.z == place.z && height(known) == height(place))
            return first - 1;
        // A search is far smaller than the span of these bits.
        const auto bits = [](int v) { return static_cast<std::uint64_t>(v) & 0x1f'ffff; };
        return others_
            .try_emplace(bits(place.x) << 42 | bits(height(place)) << 21 | bits(place.z), next)
            .first->second;
    }

    void relax(const Foothold& place, std::uint32_t parent, double cost) {
        const std::uint32_t number = number_of(place);
        const bool is_new = number == nodes_.size();
        if (is_new) {
            const auto [x, y, z] = to_goal(place);
            const double octile = std::max(x, z) + (diagonal_length - 1) * std::min(x, z);
            nodes_.push_back({place, cost, octile + cost_of_height * y, parent});
        }
        Node& node = nodes_[number];
        if (!is_new && (node.is_closed || node.cost <= cost + height_tolerance)) return;
        node.parent = parent;
        node.cost = cost;
        open_.emplace(cost + heuristic_weight * node.heuristic, number);
    }

    void expand(std::uint32_t number) {
        const Foothold from = nodes_[number].place;
        const double cost = nodes_[number].cost;
        const double pace = from.support == SupportKind::liquid ? 2 : 1;
        const auto take = [&](const Footing::Move& move) {
            relax(move.to, number,
                  cost + pace * move.to.cost + cost_of_height * std::abs(move.to.y - from.y) +
                      (move.door ? door_cost : 0));
        };
        std::array<bool, 4> is_level{}, is_plain{};
        for (std::size_t i = 0; i < compass.size(); ++i) {
            const BlockPos way = normal_of(compass[i]);
            const auto move = footing_.walk(from, way.x, way.z);
            if (!move) continue;
            is_level[i] = is_same_height(move->to.y, from.y);
            is_plain[i] = move->to.is_plain;
            take(*move);
        }
        // Diagonals cross only level ground, so that no corner is cut.
        for (std::size_t i = 0; i < compass.size(); ++i) {
            const std::size_t next = (i + 1) % compass.size();
            if (!is_level[i] || !is_level[next]) continue;
            const BlockPos way = normal_of(compass[i]) + normal_of(compass[next]);
            if (const auto to = footing_.cross(from, way.x, way.z, is_plain[i] && is_plain[next]))
                relax(*to, number, cost + pace * diagonal_length * to->cost);
        }
        if (from.is_plain) return;
        for (const int dy : {1, -1}) {
            if (const auto move = footing_.climb(from, dy)) take(*move);
        }
    }

    [[nodiscard]] Route route_to(std::uint32_t number, bool arrives) const {
        Route route{.arrives = arrives,
                    .opens_doors = desc_.opens_doors,
                    .is_near_doors = footing_.has_seen_doors(),
                    .passed = footing_.feet_at(nodes_[0].place)};
        for (; number != 0; number = nodes_[number].parent)
            route.steps.push_back(footing_.feet_at(nodes_[number].place));
        return route;
    }

    Footing& footing_;
    Foothold goal_;
    const RouteDesc& desc_;
    std::vector<Node> nodes_;
    /// Most places are found in a direct-mapped table, as their number + 1. Those that collide
    /// there are hashed.
    std::array<std::uint32_t, 1024> firsts_{};
    absl::flat_hash_map<std::uint64_t, std::uint32_t> others_;
    std::priority_queue<Rank, std::vector<Rank>, std::greater<>> open_;
};

}  // namespace

Status check_walker(const Character& walker) {
    const bool is_in_world = world_box.contains(block_at(walker.position));
    if (is_between(walker.width, 0.01, 8) && is_between(walker.height, 0.01, 8) &&
        is_between(walker.step_height, 0, 64) && is_between(walker.jump_height, 0, 64) &&
        is_in_world)
        return {};
    return fail(
        is_in_world || !is_finite(walker.position) ? ErrorCode::invalid : ErrorCode::outside_world,
        "a walker must be in the world, from 0.01 to 8 blocks in size, and jump at most 64");
}

Result<Route> search_route(BlockReader& reader, const BlockRegistry& blocks,
                           const Character& walker, Vec3d goal, const RouteDesc& desc) {
    if (const Status sound = check_walker(walker); !sound) return fail(sound.error());
    if (!world_box.contains(block_at(goal))) {
        return fail(is_finite(goal) ? ErrorCode::outside_world : ErrorCode::invalid,
                    "a route's goal must be in the world");
    }
    if (!(desc.within >= 0) || !is_between(desc.drop, 0, 64) || desc.work < 0 ||
        desc.work > 1'000'000)
        return fail("a route's `within` must be from 0, `drop` up to 64, and `work` up to 1000000");
    Footing footing(reader, blocks, walker, desc);
    Route route = RouteSearch(footing, walker.position, goal, desc).run();
    if (!footing.status()) return fail(footing.status().error());
    return route;
}

}  // namespace talus
