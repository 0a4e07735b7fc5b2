// Pathfinding: finding a way over the blocks for a Character, and walking it.
//
//     talus::Route route = must(talus::find_route(world, wolf, player.position));
//     const talus::Intent intent = must(route.follow(world, wolf));
//     must(wolf.step(world, intent, seconds));
//
// A Route is a plain value, used on the world's thread. Lengths are in blocks. It is found in the
// blocks as they are now, loaded or not, so the same world always gives the same route.
#pragma once

#include <optional>
#include <talus/character.hpp>
#include <vector>

namespace talus {

struct RouteDesc {
    double within = 0;  ///< Any place this near the goal will do.
    double drop = 3;    ///< The furthest that it will fall, up to 64.
    bool swims = true;  ///< Across the top of a liquid.
    /// The most places to search from, up to 1,000,000. Each takes under a microsecond on land
    /// that is loaded.
    int work = 1'000;
    /// Through a door, gate or hatch that `BlockDesc::toggles` would take out of the way. The game
    /// must then act on `Intent::use`.
    bool opens_doors = true;
    bool climbs = true;  ///< Up and down ladders and vines.
};

struct Route {
    /// Places for the feet, about a block apart, in reverse: `steps.back()` is the next.
    std::vector<Vec3d> steps = {};
    /// If not, there is no way or the work ran out, and it leads as near as was found.
    bool arrives = false;
    /// The state of the blocks in which it was last known to be open. 0 is always safe.
    std::uint64_t checked = 0;
    bool opens_doors = true;  ///< As in RouteDesc.

    // What `follow` remembers. A route that is saved without these and `checked` finds them again.
    bool is_near_doors = false;
    std::optional<Vec3d> passed = {};  ///< The last place that the walker reached.

    /// What the walker should do in its next step. Drops the steps that it has reached, and all of
    /// them if an edit has closed the way or the walker has strayed: find another when none is
    /// left. A step from a closed door, `Intent::use` names that door until it has been opened.
    [[nodiscard]] Result<Intent> follow(const World& world, const Character& walker);
};

/// Takes the walker's place, its size, which may be up to 8 blocks, and how high it steps and
/// jumps. A route costs at most a fifth more than the cheapest: its length, with each step
/// multiplied by the highest `BlockDesc::route_cost` that it is on or in.
[[nodiscard]] Result<Route> find_route(const World& world, const Character& walker, Vec3d goal,
                                       const RouteDesc& desc = {});

}  // namespace talus
