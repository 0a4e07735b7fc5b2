// World: its reads and streaming.
#include "core/error.hpp"
#include "terrain/box_reads.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

Status check_all(const WorldState& world, std::span<const Camera> viewers) {
    for (const Camera& viewer : viewers) {
        if (Status valid = viewer.check(); !valid) return valid;
    }
    if (Status closed = world.transactions.check_closed("update"); !closed) return closed;
    return world.check_prepared();
}

}  // namespace

std::optional<Block> World::peek(BlockPos position) const {
    const auto id = state_->reader.peek(position);
    return id ? std::optional(state_->lend(*id)) : std::nullopt;
}

Result<Block> World::get(BlockPos position) const {
    const auto id = state_->reader.get(position);
    if (!id) return fail(id.error());
    return state_->lend(*id);
}

Result<Light> World::light(BlockPos position) const {
    return state_->light.get(position);
}

Result<std::optional<int>> World::height(int x, int z) const {
    return highest_block(state_->reader, x, z);
}

Status World::update(std::span<const Camera> viewers) {
    return check_all(*state_, viewers).and_then([&] {
        state_->hand_to_saver();
        const Status followed = state_->remote ? state_->remote->update() : Status();
        Status updated = state_->streamer.update(viewers);
        if (updated) updated = followed;
        state_->entities.update(!viewers.empty(), false);
        state_->bodies.update(viewers, false, state_->streamer.view().shows_every_edit());
        return updated;
    });
}

Status World::settle(std::span<const Camera> viewers) {
    return check_all(*state_, viewers).and_then([&] {
        state_->hand_to_saver();
        Status settled = state_->remote ? state_->remote->settle(viewers)
                                        : state_->streamer.settle(viewers, [&](double share) {
                                              return state_->report(share);
                                          });
        state_->entities.update(!viewers.empty(), true);
        state_->bodies.update(viewers, true, true);
        return settled;
    });
}

std::uint64_t World::seed() const {
    return state_->recipe.seed;
}

std::string World::generator_name() const {
    return state_->recipe.generator;
}

int World::ground(int x, int z) const {
    return state_->generator->ground_at(std::clamp(x, -max_horizontal, max_horizontal),
                                        std::clamp(z, -max_horizontal, max_horizontal));
}

std::string World::biome(int x, int z) const {
    return std::string(state_->generator->biome(std::clamp(x, -max_horizontal, max_horizontal),
                                                std::clamp(z, -max_horizontal, max_horizontal)));
}

Camera World::viewpoint() const {
    const Viewpoint view = state_->generator->viewpoint();
    Camera camera{.position = view.eye};
    camera.look_at(view.target);
    return camera;
}

WorldStats World::stats() const {
    const Quadtree& tree = state_->streamer.tree();
    return {.chunks = tree.columns().size(),
            .storage_bytes = tree.columns().bytes() + state_->edits.bytes(),
            .mesh_bytes = tree.mesh_bytes() + state_->bodies.meshes.bytes(),
            .complete = state_->streamer.is_complete() && !state_->entities.is_loading() &&
                        state_->bodies.is_complete() &&
                        (!state_->remote || state_->remote->is_complete())};
}

}  // namespace talus
