// BlockRegistry: the states of other games.
#include <algorithm>

#include "blocks/registry.hpp"
#include "blocks/states.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

/// The properties that `placed_state` may set.
std::vector<std::string_view> placed_properties(const BlockDesc& desc) {
    std::vector<std::string_view> names;
    for (const BlockProperty& property : desc.properties) {
        const std::string& name = property.name;
        if (property.placing != Placing::as_held || name == "waterlogged" ||
            (desc.connects && facing_named(name)) || (desc.corners && name == "shape") ||
            (desc.pair && name == desc.pair->property))
            names.emplace_back(name);
    }
    return names;
}

}  // namespace

std::optional<BlockId> BlockRegistry::definition_of(std::string_view name) const {
    const std::optional<BlockId> id = find(name);
    return id && !types_[*id].unknown && !types_[*id].imported ? id : std::nullopt;
}

bool BlockRegistry::would_import(std::string_view name) const {
    const std::string_view block = bare_name(name);
    return stand_ins_ && stand_ins_->spelling(name) &&
           (!definition_of(block) || stand_ins_->has_blockstates(block));
}

BlockType BlockRegistry::imported_type(std::string name, BlockId id) {
    BlockType type;
    if (const auto defined = definition_of(bare_name(name))) {
        type = types_[in_state(*defined, stand_ins_->state_of(name, *types_[*defined].desc))];
        type.states.clear();
        type.turned = type.mirrored = type.toggled = type.grown = type.wet = type.dry = {};
        type.other_half.reset();
    } else {
        type = stand_ins_->type_of(name, *this);
    }
    // Water and lava already have ours as their base, so that they join it.
    if (type.base == air_id) {
        const auto family = families_.find(std::string(bare_name(name)));
        type.base = family == families_.end() ? id : family->second.front();
    }
    type.name = std::move(name);
    type.imported = true;
    return type;
}

Result<BlockId> BlockRegistry::add_imported(std::string_view name) {
    const auto next = released_.empty() ? static_cast<BlockId>(size()) : released_.back();
    auto id = add_plain(room() > 0 ? imported_type(std::string(name), next)
                                   : BlockType{.name = std::string(name)});
    if (id) link_imported(*id);
    return id;
}

void BlockRegistry::link_imported(BlockId id) {
    const std::shared_ptr<const BlockDesc> desc = types_[id].desc;
    const auto next_in = [&](std::string_view property) {
        return add_state(id, types_[id].space().cycled(types_[id].state, property));
    };
    if (const auto used = next_in(desc->toggles); used && *used != id) types_[id].toggled = *used;
    if (!desc->pair) return;
    if (const auto other = next_in(desc->pair->property))
        types_[id].other_half = other_half_of(types_[id], *other);
}

void BlockRegistry::redefine_imported(BlockId id) {
    define(id, imported_type(types_[id].name, id));
    link_imported(id);
}

void BlockRegistry::refresh_imported() {
    if (!stand_ins_ || !stand_ins_->take_change()) return;
    for (std::size_t id = 0, end = size(); id < end; ++id) {
        if (types_[id].imported) redefine_imported(static_cast<BlockId>(id));
    }
}

Result<BlockId> BlockRegistry::add_state(BlockId id, int state) {
    if (!types_[id].imported) return in_state(id, state);
    return find_or_add_unknown(stand_ins_->in_state(types_[id], state));
}

Status BlockRegistry::add_symmetries(BlockId id) {
    for (std::vector<BlockId> waiting{id}, met{id}; !waiting.empty();) {
        const BlockId from = waiting.back();
        waiting.pop_back();
        if (!types_[from].imported) continue;
        if (!types_[from].turned) {
            const auto turned = find_or_add_unknown(stand_ins_->turned(types_[from]));
            const auto mirrored = find_or_add_unknown(stand_ins_->mirrored(types_[from]));
            if (!turned || !mirrored) return fail(turned ? mirrored.error() : turned.error());
            types_[from].turned = *turned;
            types_[from].mirrored = *mirrored;
        }
        for (const BlockId next : {*types_[from].turned, *types_[from].mirrored}) {
            if (std::ranges::find(met, next) != met.end()) continue;
            met.push_back(next);
            waiting.push_back(next);
        }
    }
    return {};
}

Result<BlockId> BlockRegistry::add_placements(BlockId held) {
    if (!types_[held].imported || types_[held].liquid) return held;
    const BlockType type = types_[held];
    const StateSpace space = type.space();
    const std::vector<std::string_view> placed = placed_properties(*type.desc);
    std::vector<int> states{type.state};
    for (const std::string_view name : placed) {
        for (std::size_t i = 0, end = states.size(); i < end; ++i) {
            for (int next = space.cycled(states[i], name); next != states[i];
                 next = space.cycled(next, name))
                states.push_back(next);
        }
    }
    std::vector<BlockId> ids;
    for (const int state : states) {
        const auto id = find_or_add_unknown(stand_ins_->in_state(type, state, placed));
        if (!id) return id;
        ids.push_back(*id);
    }
    for (const BlockId id : ids) {
        BlockType& one = types_[id];
        const bool is_wet = one.holds != air_id;
        if (one.imported && !one.desc->holds.empty())
            (is_wet ? one.dry : one.wet) = with(id, "waterlogged", is_wet ? "false" : "true");
    }
    return ids.front();
}

}  // namespace talus
