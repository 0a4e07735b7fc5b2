#include "blocks/states.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "blocks/shapes.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

using Half = BlockState::Half;

std::vector<BlockState> list_states(const BlockType& block) {
    std::vector<BlockState> states;
    if (block.shape != BlockShape::stairs) states.emplace_back();
    if (block.liquid) {
        for (int level = 1; level <= BlockState::last_level; ++level)
            states.push_back({.level = level});
        states.push_back({.falling = true});
    } else if (block.shape == BlockShape::pillar) {
        for (const Facing along : {east, south}) states.push_back({along});
    } else if (block.shape == BlockShape::slab) {
        for (const Half half : {Half::top, Half::both}) states.push_back({.half = half});
    } else if (block.shape == BlockShape::stairs) {
        for (const Half half : {Half::bottom, Half::top}) {
            for (const Facing facing : compass) states.push_back({facing, half});
        }
    } else if (block.shape == BlockShape::torch) {
        for (const Facing facing : compass) states.push_back({facing});
    }
    return states;
}

/// Each as `key=value`, defaults included.
std::vector<std::string> properties_of(const BlockType& type) {
    constexpr std::array facings{"west", "east", "down", "up", "north", "south"};
    constexpr std::array halves{"bottom", "top", "both"};
    const BlockState& state = type.state;
    if (type.liquid)
        return {fmt::format("level={}", state.level), fmt::format("falling={}", state.falling)};
    const std::string facing = fmt::format("facing={}", facings[state.facing]);
    const std::string half = fmt::format("half={}", halves[static_cast<std::size_t>(state.half)]);
    switch (type.shape) {
        case BlockShape::pillar: return {fmt::format("axis={}", "xyz"[axis_of(state.facing)])};
        case BlockShape::slab: return {half};
        case BlockShape::stairs: return {facing, half};
        case BlockShape::torch: return {facing};
        default: return {};
    }
}

std::vector<std::string> unusual_properties(const BlockType& state, const BlockType& base) {
    std::vector<std::string> properties = properties_of(state);
    for (const std::string& usual : properties_of(base)) std::erase(properties, usual);
    return properties;
}

Form form_of(const BlockType& type) {
    const BlockState& state = type.state;
    if (type.liquid)
        return {Form::liquid, static_cast<std::uint8_t>(Form::full_depth - state.level)};
    if (type.shape == BlockShape::torch) return {Form::torch, state.facing};
    const std::uint8_t half = octants_towards(state.half == Half::top ? up : down);
    if (type.shape == BlockShape::stairs)
        return {Form::octants, static_cast<std::uint8_t>(half | octants_towards(state.facing))};
    if (type.shape == BlockShape::slab && state.half != Half::both) return {Form::octants, half};
    return {};
}

void lay_down(BlockType& pillar) {
    const int side = pillar.textures[west];
    const int end = pillar.textures[up];
    for (int facing = 0; facing < cube_facings; ++facing)
        pillar.textures[facing] = axis_of(facing) == axis_of(pillar.state.facing) ? end : side;
    pillar.turned_faces = axis_of(pillar.state.facing) == 0 ? 0b111100 : 0b000011;
}

}  // namespace

std::vector<BlockType> states_of(const BlockType& block) {
    std::vector<BlockType> types;
    for (const BlockState& state : list_states(block)) {
        BlockType& type = types.emplace_back(block);
        type.state = state;
        type.form = form_of(type);
        // A source stays a plain cube, so that the sea's faces merge.
        if (type.form.type != Form::cube && !type.is_source()) type.kind = BlockKind::shaped;
        if (types.size() == 1) continue;
        if (type.shape == BlockShape::pillar) lay_down(type);
        type.name += fmt::format("[{}]", fmt::join(unusual_properties(type, types[0]), ","));
    }
    return types;
}

BlockState turned(BlockShape shape, BlockState state) {
    constexpr std::array next{north, south, down, up, east, west};
    state.facing = next[state.facing];
    if (shape == BlockShape::pillar && !is_positive(state.facing))
        state.facing = opposite(state.facing);
    return state;
}

bool spells(std::string_view typed, const BlockType& state, const BlockType& base) {
    const auto all_among = [](const auto& some, const auto& others) {
        return std::ranges::all_of(some, [&](std::string_view property) {
            return std::ranges::find(others, property) != others.end();
        });
    };
    const std::vector<std::string_view> given = split(typed, ", ");
    return all_among(given, properties_of(state)) &&
           all_among(unusual_properties(state, base), given);
}

}  // namespace talus
