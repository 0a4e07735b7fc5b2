// Finding a way over the blocks for a Character, and walking it.
//
//     talus::Route route = must(talus::find_route(world, wolf, player.position));
//     const talus::Intent intent = must(route.follow(world, wolf));
//     must(wolf.step(world, intent, seconds));
//
// A Route is a plain value, used on the world's thread. Lengths are in blocks. It is found in the
// blocks as they are now, loaded or not, so the same world always gives the same route.
#pragma once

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
};

struct Route {
    /// Places for the feet, about a block apart, in reverse: `steps.back()` is the next.
    std::vector<Vec3d> steps = {};
    /// If not, there is no way or the work ran out, and it leads as near as was found.
    bool arrives = false;
    /// The state of the blocks in which it was last known to be open. 0 is always safe.
    std::uint64_t checked = 0;

    /// What the walker should do in its next step. Drops the steps that it has reached, and all of
    /// them if an edit has closed the way or the walker has strayed: find another when none is
    /// left.
    [[nodiscard]] Result<Intent> follow(const World& world, const Character& walker);
};

/// Takes the walker's place, its size, which may be up to 8 blocks, and how high it steps and
/// jumps. A route is at most a fifth longer than the shortest.
[[nodiscard]] Result<Route> find_route(const World& world, const Character& walker, Vec3d goal,
                                       const RouteDesc& desc = {});

}  // namespace talus
