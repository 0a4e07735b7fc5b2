#include "blocks/registry.hpp"

#include <algorithm>

#include "blocks/paint.hpp"
#include "blocks/states.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

bool is_valid_name(std::string_view name) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_:.";
    return !name.empty() && name.size() <= 64 &&
           name.find_first_not_of(allowed) == std::string_view::npos;
}

std::optional<BlockKind> kind_for(BlockStyle style) {
    switch (style) {
        case BlockStyle::opaque: return BlockKind::opaque;
        case BlockStyle::cutout: return BlockKind::cutout;
        case BlockStyle::translucent: return BlockKind::translucent;
        case BlockStyle::plant: return BlockKind::plant;
    }
    return std::nullopt;
}

Status check_traits(const BlockDesc& desc) {
    if (desc.shape > BlockShape::torch) return fail("block '{}' has no valid shape", desc.name);
    const bool is_cube = desc.shape == BlockShape::cube || desc.shape == BlockShape::pillar;
    if (!is_cube && desc.style != BlockStyle::opaque)
        return fail("block '{}' is a slab, stairs or a torch, so it must be opaque", desc.name);
    if (desc.style == BlockStyle::plant && desc.shape != BlockShape::cube)
        return fail("block '{}' is a plant, so it cannot have another shape", desc.name);
    if (desc.liquid && (desc.style != BlockStyle::translucent || desc.shape != BlockShape::cube))
        return fail("block '{}' is a liquid, so it must be a translucent cube", desc.name);
    if (desc.falls &&
        (desc.liquid || desc.style == BlockStyle::plant || desc.shape == BlockShape::torch))
        return fail("block '{}' falls, so it must be solid", desc.name);
    return {};
}

BlockKind seen_from_afar(const BlockKinds& near, BlockId id) {
    if (near.is_slight(id)) return BlockKind::empty;
    if (near.forms[id].type == Form::liquid) return BlockKind::translucent;
    return near[id] == BlockKind::cutout || near[id] == BlockKind::shaped ? BlockKind::opaque
                                                                          : near[id];
}

Optics optics_of(const BlockType& type, bool from_afar) {
    Optics optics{.glow = type.glow};
    const bool is_partial = type.form.type == Form::octants;
    if (type.kind == BlockKind::opaque ||
        (from_afar && (type.kind == BlockKind::cutout || is_partial))) {
        optics.flags = Optics::opaque;
    } else if (is_partial) {
        optics.flags = Optics::dims | Optics::absorbs;
    } else if (type.kind == BlockKind::cutout || (type.liquid && !from_afar)) {
        optics.flags = Optics::dims;
    }
    if (type.kind == BlockKind::translucent || type.liquid) {
        const std::array tint{type.colour.r, type.colour.g, type.colour.b};
        for (int colour = 0; colour < colour_channels; ++colour) {
            if (2 * tint[colour] < std::ranges::max(tint))
                optics.flags |= static_cast<std::uint8_t>(Optics::stops_red << colour);
        }
    }
    if (optics.brightness() > 0) optics.flags |= Optics::glows;
    return optics;
}

}  // namespace

BlockRegistry::BlockRegistry()
    : kinds_(std::make_unique<std::array<BlockKinds, 2>>()),
      optics_(std::make_unique<std::array<BlockOptics, 2>>()) {
    types_.emplace_back().name = "air";
    ids_.emplace("air", air_id);
}

Status BlockRegistry::add_texture(std::string_view name, Image image) {
    if (textures_.has(std::string(name)))
        return fail("there is already a texture named '{}'", name);
    return textures_.put(std::string(name), {std::move(image)});
}

Result<BlockType> BlockRegistry::describe(const BlockDesc& desc) const {
    if (!is_valid_name(desc.name)) {
        return fail("'{}' cannot name a block: use 1 to 64 of a-z, 0-9, '_', ':' and '.'",
                    desc.name);
    }
    const auto kind = kind_for(desc.style);
    if (!kind) return fail("block '{}' has no valid style", desc.name);
    if (std::ranges::max(desc.light) > full_light) {
        return fail("block '{}' gives too much light: red, green and blue go up to {}", desc.name,
                    full_light);
    }
    if (const Status sound = check_traits(desc); !sound) return fail(sound.error());
    BlockType type{.name = desc.name,
                   .kind = *kind,
                   .colour = desc.colour,
                   .glow = desc.light,
                   .shape = desc.shape,
                   .falls = desc.falls,
                   .liquid = desc.liquid,
                   .sways = desc.sways,
                   .covered = desc.covered};

    const FaceTextures& given = desc.textures;
    const std::array<const std::string*, 6> own{&given.west, &given.east,  &given.bottom,
                                                &given.top,  &given.north, &given.south};
    for (std::size_t face = 0; face < own.size(); ++face) {
        const std::string* name = own[face];
        if (name->empty() && name != &given.top && name != &given.bottom) name = &given.sides;
        if (name->empty()) name = &given.all;
        if (name->empty()) continue;
        const auto found = textures_.find(*name);
        if (!found) {
            return fail("block '{}' uses texture '{}', which has not been added", desc.name, *name);
        }
        type.textures[face] = *found;
    }
    if (type.covered && type.textures[up] == no_texture)
        return fail("block '{}' is covered, so it needs a top texture", desc.name);
    return type;
}

BlockId BlockRegistry::define(BlockType type) {
    const auto [entry, is_new] = ids_.try_emplace(type.name, static_cast<BlockId>(types_.size()));
    const BlockId id = entry->second;
    if (is_new) {
        types_.emplace_back();
    } else {
        ++redefinitions_;
    }
    auto& [near, far] = *kinds_;
    near[id] = type.kind;
    near.forms[id] = type.form;
    far[id] = seen_from_afar(near, id);
    (*optics_)[0][id] = optics_of(type, false);
    (*optics_)[1][id] = optics_of(type, true);
    types_[id] = std::move(type);
    return id;
}

Result<BlockId> BlockRegistry::add(const BlockType& block) {
    std::vector<BlockType> states = states_of(block);
    for (const BlockType& state : states) {
        const auto old = find(state.name);
        if (old && !types_[*old].unknown)
            return fail("there is already a block named '{}'", block.name);
    }
    return define_states(std::move(states));
}

Status BlockRegistry::put(const BlockDesc& desc) {
    const std::optional<BlockId> old = find(desc.name);
    if (old == air_id) return fail("air cannot be redefined");
    const std::vector<BlockId> old_states = old ? types_[*old].states : std::vector<BlockId>{};
    return describe(desc)
        .and_then([&](const BlockType& type) { return define_states(states_of(type)); })
        .map([&](BlockId base) {
            descriptions_[desc.name] = desc;
            // States of its old shape may stand in the world, so they become copies of the default.
            for (const BlockId id : old_states) {
                const std::vector<BlockId>& states = types_[base].states;
                if (id == base || std::ranges::find(states, id) != states.end()) continue;
                BlockType copy = types_[base];
                copy.name = types_[id].name;
                copy.states.clear();
                define(std::move(copy));
            }
        });
}

const BlockDesc* BlockRegistry::description(const std::string& name) const {
    const auto found = descriptions_.find(name);
    return found == descriptions_.end() ? nullptr : &found->second;
}

void BlockRegistry::forget_packs() {
    descriptions_.clear();
    textures_.forget_packs();
}

Result<BlockId> BlockRegistry::define_states(std::vector<BlockType> states) {
    std::size_t needed = types_.size();
    for (const BlockType& state : states) needed += find(state.name) ? 0 : 1;
    if (needed > max_blocks) {
        return fail("no room for block '{}': a world holds at most {} kinds of block",
                    states[0].name, max_blocks);
    }
    std::vector<BlockId> ids;
    ids.reserve(states.size());
    for (BlockType& state : states) ids.push_back(define(std::move(state)));
    if (ids.size() > 1) types_[ids[0]].states = ids;
    for (const BlockId id : ids) {
        BlockType& type = types_[id];
        type.base = ids[0];
        const BlockId next = in_state(id, turned(type.shape, type.state));
        if (next != id) type.turned = next;
    }
    return ids[0];
}

bool BlockRegistry::would_redefine(const BlockType& block) const {
    return std::ranges::any_of(states_of(block), [&](const BlockType& state) {
        const auto old = find(state.name);
        return old && types_[*old].unknown;
    });
}

BlockId BlockRegistry::in_state(BlockId id, const BlockState& state) const {
    const BlockId base = types_[id].base;
    for (const BlockId other : types_[base].states) {
        if (types_[other].state == state) return other;
    }
    return base;
}

Result<BlockId> BlockRegistry::find_or_add_unknown(std::string_view name) {
    if (const auto known = find(name)) return *known;
    if (const auto plain = parse_paint(name)) return colour(plain->colour, plain->light);
    BlockType type{.name = std::string(name),
                   .kind = BlockKind::opaque,
                   .colour = {255, 0, 255},
                   .unknown = true};
    if (const auto texture = textures_.find("unknown")) type.textures.fill(*texture);
    return add(type);
}

Result<std::vector<BlockId>> BlockRegistry::matching(std::string_view typed) {
    const auto id = resolve(typed);
    std::vector<BlockId> ids;
    if (id) ids.push_back(*id);
    // Of an unknown block, a file may name some states and not the default one.
    const std::string prefix = (id ? types_[*id].name : lower_case(trimmed(typed))) + "[";
    for (std::size_t other = 0; other < types_.size() && typed.find('[') == std::string_view::npos;
         ++other) {
        if (types_[other].name.starts_with(prefix)) ids.push_back(static_cast<BlockId>(other));
    }
    if (ids.empty()) return fail(id.error());
    return ids;
}

Result<BlockId> BlockRegistry::colour(Colour colour, int light) {
    const BlockType type = block_of({colour, light});
    if (const auto known = find(type.name)) return *known;
    return add(type);
}

Result<BlockId> BlockRegistry::resolve_state(BlockId base, std::string_view properties) const {
    const BlockType& block = types_[base];
    if (block.states.empty()) return fail("'{}' has no states", block.name);
    std::string choices;
    for (const BlockId id : block.states) {
        if (spells(properties, types_[id], block)) return id;
        if (id != base) choices += fmt::format(" {}", types_[id].name.substr(block.name.size()));
    }
    return fail("'{}' has no state [{}]; it has{}", block.name, properties, choices);
}

Result<BlockId> BlockRegistry::resolve(std::string_view typed) {
    const std::string name = lower_case(trimmed(typed));
    if (const auto known = find(name)) return *known;
    if (name.starts_with('#')) {
        if (const auto parsed = parse_paint(name)) return colour(parsed->colour, parsed->light);
        return fail(
            "'{}' is not a colour: write #rrggbb, such as #c03020, or #ffc060[light=12] for one "
            "that glows",
            typed);
    }
    if (const std::size_t open = name.find('['); open != std::string::npos && name.ends_with(']')) {
        if (const auto base = find(name.substr(0, open)))
            return resolve_state(*base, name.substr(open + 1, name.size() - open - 2));
    }
    std::vector<std::string_view> names;
    for (const BlockType& type : types_) {
        if (!type.name.starts_with('#')) names.emplace_back(type.name);
    }
    if (const auto nearest = nearest_name(name, names)) {
        return fail("there is no block named '{}'; did you mean '{}'?", typed, *nearest);
    }
    return fail("there is no block named '{}'", typed);
}

std::optional<BlockId> BlockRegistry::find(std::string_view name) const {
    const auto found = ids_.find(absl::string_view(name.data(), name.size()));
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace talus
