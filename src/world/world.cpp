#include <thread>

#include "core/error.hpp"
#include "generate/presets.hpp"
#include "world/brushes.hpp"
#include "world/builtin_blocks.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

Block as_block(BlockId id) {
    return static_cast<Block>(id);
}

NodeKey node_at(BlockPos position) {
    return {0, position.x >> section_shift, position.z >> section_shift};
}

Status commit(WorldState& world, Result<std::vector<ColumnEdit>> edits) {
    if (!edits) return fail(edits.error());
    world.streamer.apply(world.edits.commit(std::move(*edits), world.blocks.kinds()));
    return {};
}

Status check_all(std::span<const Camera> viewers) {
    for (const Camera& viewer : viewers) {
        if (Status valid = viewer.check(); !valid) return valid;
    }
    return {};
}

}  // namespace

Result<World> World::open(const WorldDesc& desc) {
    constexpr int max_workers = 256;
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    const int workers = desc.workers.value_or(std::clamp(cores - 1, 1, max_workers));
    if (workers < 0 || workers > max_workers) {
        return fail("{} worker threads were asked for, and there can be 0 to {}", workers,
                    max_workers);
    }
    if (desc.memory_budget < 1 << 20) {
        return fail("a memory budget of {} bytes is too small: the least is 1 MiB",
                    desc.memory_budget);
    }
    BlockRegistry blocks = builtin_blocks();
    auto generator = desc.heightmap ? make_map_land(desc.heightmap->map.samples_, *desc.heightmap,
                                                    desc.seed, blocks)
                                    : make_preset(desc.preset, desc.seed, blocks);
    if (!generator) return fail(generator.error());
    return World(std::make_shared<WorldState>(std::move(blocks), std::move(*generator), workers,
                                              desc.memory_budget));
}

World::World(std::shared_ptr<WorldState> state) : state_(std::move(state)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Status World::add_texture(std::string_view name, Image image) {
    return state_->blocks.add_texture(name, std::move(image));
}

Result<Block> World::add_block(const BlockDesc& desc) {
    return state_->blocks.describe(desc)
        .and_then([&](BlockType type) { return state_->blocks.add(std::move(type)); })
        .map(as_block);
}

Result<Block> World::block(std::string_view name) {
    return state_->blocks.resolve(name).map(as_block);
}

std::string World::name(Block block) const {
    const auto id = static_cast<BlockId>(block);
    return id < state_->blocks.size() ? state_->blocks.type(id).name : "";
}

std::optional<Block> World::peek(BlockPos position) const {
    if (!world_box.contains(position)) return Block::air;
    const ColumnSlot* slot = state_->streamer.tree().columns().find(node_at(position));
    const int section = position.y >> section_shift;
    if (slot == nullptr || !slot->is_made({section, section + 1})) return std::nullopt;
    return as_block(slot->cells->get(position));
}

Block World::get(BlockPos position) const {
    if (const auto loaded = peek(position)) return *loaded;
    const NodeKey key = node_at(position);
    if (const auto edits = state_->edits.column(key);
        edits && edits->get(position) != untouched_id) {
        return as_block(edits->get(position));
    }
    const int section = position.y >> section_shift;
    auto& last = state_->last_read;
    if (!last || last->key != key ||
        (section < last->land.first_exposed && section != last->section)) {
        last = {key, section, state_->generator->generate(key, {section, section + 1})};
    }
    return as_block(last->land.cells.get(position));
}

Status World::set(BlockPos position, Block block) {
    if (!world_box.contains(position)) return outside_the_world();
    return fill(Box::spanning(position, position), block);
}

Status World::fill(const Box& box, Block block) {
    const auto id = static_cast<BlockId>(block);
    if (id >= state_->blocks.size()) return fail("block {} is not one of this world's", id);
    return commit(*state_, fill_box(state_->edits, box, id));
}

Status World::paste(const Model& model, BlockPos corner) {
    const Box bounds = model.bounds();
    if (bounds.empty()) return {};
    if (!world_box.contains(corner)) return outside_the_world();
    const BlockPos offset = corner - bounds.min;
    if (!contains(world_box, moved(bounds, offset))) return outside_the_world();
    return commit(*state_, paste_scene(state_->edits, *model.scene_, offset, state_->blocks));
}

Status World::update(std::span<const Camera> viewers) {
    return check_all(viewers).map([&] { state_->streamer.update(viewers); });
}

Status World::settle(std::span<const Camera> viewers) {
    return check_all(viewers).map([&] { state_->streamer.settle(viewers); });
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
            .mesh_bytes = tree.mesh_bytes(),
            .complete = state_->streamer.is_complete()};
}

}  // namespace talus
