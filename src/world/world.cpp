// World: its blocks, reads and streaming.
#include "blocks/icon.hpp"
#include "blocks/shapes.hpp"
#include "core/error.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

Block as_block(BlockId id) {
    return static_cast<Block>(id);
}

Status check_all(const WorldState& world, std::span<const Camera> viewers) {
    for (const Camera& viewer : viewers) {
        if (Status valid = viewer.check(); !valid) return valid;
    }
    return world.check_prepared();
}

}  // namespace

Status World::add_texture(std::string_view name, Image image) {
    return state_->blocks.add_texture(name, std::move(image));
}

Result<Block> World::add_block(const BlockDesc& desc) {
    BlockRegistry& blocks = state_->blocks;
    auto type = blocks.describe(desc);
    if (!type) return fail(type.error());
    if (blocks.would_redefine(*type)) {
        state_->streamer.pause();
        state_->streamer.remesh_everything();
        state_->light.forget_around(world_box);
    }
    return blocks.add(*type).map(as_block);
}

Result<Block> World::block(std::string_view name) {
    return state_->blocks.resolve(name).map(as_block);
}

std::string World::name(Block block) const {
    const auto id = static_cast<BlockId>(block);
    return id < state_->blocks.size() ? state_->blocks.type(id).name : "";
}

BlockInfo World::info(Block block) const {
    const auto id = static_cast<BlockId>(block);
    if (id >= state_->blocks.size()) return {};
    const BlockType& type = state_->blocks.type(id);
    const Outline outline(type);
    return {as_block(type.base),
            type.is_solid(),
            type.liquid,
            type.is_replaceable(),
            {outline.boxes().begin(), outline.boxes().end()}};
}

std::vector<Block> World::blocks() const {
    std::vector<Block> named;
    for (std::size_t id = air_id + 1; id < state_->blocks.size(); ++id) {
        const BlockType& type = state_->blocks.type(static_cast<BlockId>(id));
        if (type.base == id && !type.unknown && !type.name.starts_with('#'))
            named.push_back(as_block(type.base));
    }
    return named;
}

Result<Image> World::icon(Block block, int size) const {
    constexpr int largest = 1024;
    const auto id = state_->id_of(block);
    if (!id) return fail(id.error());
    if (size < 1 || size > largest)
        return fail("an icon's size is {}, and must be from 1 to {}", size, largest);
    return draw_icon(state_->blocks.type(*id), state_->blocks.textures().all(), size);
}

Result<Image> World::texture(Block block, BlockPos normal) const {
    const auto id = state_->id_of(block);
    if (!id) return fail(id.error());
    const Facing facing = facing_of(normal).value_or(south);
    const BlockType& type = state_->blocks.type(*id);
    if (type.textures[facing] == no_texture) return Image{{1, 1}, {type.colour}};
    const Texture& texture = state_->blocks.textures()[type.textures[facing]];
    return square_of(texture.strip, 0, 0, texture.side(), texture.side());
}

std::optional<Block> World::peek(BlockPos position) const {
    const auto id = state_->reader.peek(position);
    return id ? std::optional(as_block(*id)) : std::nullopt;
}

Result<Block> World::get(BlockPos position) const {
    return state_->reader.get(position).map(as_block);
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
        return state_->streamer.update(viewers);
    });
}

Status World::settle(std::span<const Camera> viewers) {
    return check_all(*state_, viewers).and_then([&] {
        state_->hand_to_saver();
        return state_->streamer.settle(viewers,
                                       [&](double share) { return state_->report(share); });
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
