// World and BlockCatalog: the kinds of block.
#include <talus/block_catalog.hpp>

#include "blocks/face_look.hpp"
#include "blocks/icon.hpp"
#include "core/error.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

Block public_block(BlockId id) {
    return static_cast<Block>(id);
}

/// Air's, if the block is not one of the world's.
BlockId id_or_air(const BlockRegistry& blocks, Block block) {
    const auto id = static_cast<BlockId>(block);
    return id < blocks.size() && !blocks.type(id).name.empty() ? id : air_id;
}

const BlockType& type_or_air(const BlockRegistry& blocks, Block block) {
    return blocks.type(id_or_air(blocks, block));
}

}  // namespace

Status World::add_texture(std::string_view name, Image image) {
    return state_->blocks.add_texture(name, std::move(image));
}

Result<Block> World::add_block(const BlockDesc& desc) {
    BlockRegistry& blocks = state_->blocks;
    if (blocks.would_redefine(desc.name)) {
        state_->streamer.pause();
        state_->streamer.view().remesh_everything();
        state_->light.forget_around(world_box);
    }
    auto added = blocks.add(desc);
    if (!added && added.error().code == ErrorCode::too_large) {
        make_room_for_colours(*state_, blocks.room() + 1);
        added = blocks.add(desc);
    }
    return added.map(public_block);
}

Result<Block> World::block(std::string_view name) {
    return resolve_block(*state_, name).map([&](BlockId id) { return state_->lend(id); });
}

std::string World::name(Block block) const {
    const auto id = static_cast<BlockId>(block);
    return id < state_->blocks.size() ? std::string(without_tint(state_->blocks.type(id).name))
                                      : "";
}

BlockInfo World::info(Block block) const {
    const BlockType& type = type_or_air(state_->blocks, block);
    return {.base = public_block(type.base),
            .solid = type.is_solid(),
            .liquid = type.liquid,
            .replaceable = type.replaceable,
            .shape = type.selection,
            .collision = type.collision,
            .climbable = type.climbable,
            .friction = type.friction,
            .route_cost = type.route_cost,
            .holds = public_block(type.holds)};
}

std::vector<Block> World::blocks() const {
    std::vector<Block> named;
    for (std::size_t id = air_id + 1; id < state_->blocks.size(); ++id) {
        const BlockType& type = state_->blocks.type(static_cast<BlockId>(id));
        if (type.base == id && !type.desc->name.empty()) named.push_back(public_block(type.base));
    }
    return named;
}

Result<Image> World::icon(Block block, int size) const {
    constexpr int largest = 1024;
    const auto id = state_->id_of(block);
    if (!id) return fail(id.error());
    if (size < 1 || size > largest)
        return fail("an icon's size is {}, and must be from 1 to {}", size, largest);
    return draw_icon(state_->blocks, *id, size);
}

Result<Image> World::texture(Block block, BlockPos normal) const {
    const auto id = state_->id_of(block);
    if (!id) return fail(id.error());
    const Facing facing = facing_of(normal).value_or(south);
    const BlockType& type = state_->blocks.type(*id);
    if (type.textures[facing] == no_texture)
        return Image{{1, 1}, {tinted(type.colour, type.tints[facing])}};
    const Texture& texture = state_->blocks.textures()[type.textures[facing]];
    return tinted_frame(texture, 0, type.tints[facing], texture.side());
}

BlockCatalog::BlockCatalog(const World& world) : state_(WorldState::of(world)) {}

Result<Block> BlockCatalog::find(std::string_view name) const {
    return state_->blocks.look_up(name).map([&](BlockId id) { return state_->lend(id); });
}

std::shared_ptr<const BlockDesc> BlockCatalog::description(Block block) const {
    return type_or_air(state_->blocks, block).desc;
}

std::vector<Block> BlockCatalog::states(Block block) const {
    const BlockId id = id_or_air(state_->blocks, block);
    std::vector<Block> all(state_->blocks.type(id).space().size());
    for (int state = 0; state < std::ssize(all); ++state)
        all[state] = public_block(state_->blocks.add_state(id, state).value_or(id));
    return all;
}

std::optional<std::string> BlockCatalog::property(Block block, std::string_view name) const {
    const std::string_view value = type_or_air(state_->blocks, block).property(name);
    return value.empty() ? std::nullopt : std::optional<std::string>(value);
}

Result<Block> BlockCatalog::with(Block block, std::string_view name, std::string_view value) const {
    const BlockId id = id_or_air(state_->blocks, block);
    const BlockType& type = state_->blocks.type(id);
    if (const auto state = type.space().with(type.state, name, value))
        return state_->blocks.add_state(id, *state).map(public_block);
    return fail(ErrorCode::not_found, "'{}' has no state [{}={}]",
                bare_name(state_->blocks.type(id).name), name, value);
}

Block BlockCatalog::turned(Block block, int quarter_turns) const {
    BlockId id = id_or_air(state_->blocks, block);
    std::ignore = state_->blocks.add_symmetries(id);
    for (int turn = 0; turn < (quarter_turns & 3); ++turn)
        id = state_->blocks.type(id).turned.value_or(id);
    return public_block(id);
}

Block BlockCatalog::mirrored(Block block) const {
    const BlockId id = id_or_air(state_->blocks, block);
    std::ignore = state_->blocks.add_symmetries(id);
    return public_block(state_->blocks.type(id).mirrored.value_or(id));
}

bool BlockCatalog::has_tag(Block block, std::string_view tag) const {
    return type_or_air(state_->blocks, block).has_tag(tag);
}

std::optional<std::string> BlockCatalog::key(Block block, std::string_view name) const {
    const auto& keys = type_or_air(state_->blocks, block).desc->keys;
    const auto found = keys.find(name);
    return found == keys.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Placement> BlockCatalog::other_half(const Placement& half) const {
    const auto& other = type_or_air(state_->blocks, half.block).other_half;
    if (!other || !world_box.contains(half.position)) return std::nullopt;
    return Placement{half.position + normal_of(other->side), public_block(other->id)};
}

}  // namespace talus
