// The calls of src/physics that take a World.
#include "core/error.hpp"
#include "physics/block_obstacles.hpp"
#include "physics/character_controller.hpp"
#include "physics/path_following.hpp"
#include "physics/pathfinding.hpp"
#include "physics/raycast.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// Changes a character only if the move was sound and every block could be read.
Status accept_move(Character& body, const Result<Character>& after, const BlockObstacles& blocks) {
    if (!after) return fail(after.error());
    if (blocks.status()) body = *after;
    return blocks.status();
}

}  // namespace

Result<std::optional<RayHit>> World::raycast(const Ray& ray) const {
    auto hit = cast_ray(state_->reader, state_->blocks, ray);
    if (hit && *hit) (*hit)->block = state_->lend(static_cast<BlockId>((*hit)->block));
    return hit;
}

Result<Sweep> World::sweep(const Bounds& box, Vec3d motion) const {
    return sweep_box(state_->reader, state_->blocks, box, motion);
}

Status Character::step(const World& world, const Intent& intent, double seconds) {
    WorldState& state = *WorldState::of(world);
    BlockObstacles blocks(state.reader, state.blocks);
    return accept_move(
        *this, state.bodies.step(blocks, *this, intent, seconds, BodyLayer::Meets::all), blocks);
}

Status Character::climb_out(const World& world) {
    WorldState& state = *WorldState::of(world);
    BlockObstacles blocks(state.reader, state.blocks);
    return accept_move(*this, state.bodies.climb_out(blocks, *this), blocks);
}

Result<Route> find_route(const World& world, const Character& walker, Vec3d goal,
                         const RouteDesc& desc) {
    WorldState& state = *WorldState::of(world);
    Result<Route> route = search_route(state.reader, state.blocks, walker, goal, desc);
    if (route) route->checked = state_of_blocks(state.changes, state.blocks);
    return route;
}

Result<Intent> Route::follow(const World& world, const Character& walker) {
    if (const Status sound = check_walker(walker); !sound) return fail(sound.error());
    WorldState& state = *WorldState::of(world);
    return follow_route(state.reader, state.blocks, state.changes, *this, walker);
}

}  // namespace talus
