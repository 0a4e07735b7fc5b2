#include "blocks/registry.hpp"

#include <algorithm>

#include "blocks/block_checks.hpp"
#include "blocks/paint.hpp"
#include "blocks/shorthand.hpp"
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

BlockKind seen_from_afar(const BlockType& type) {
    if (type.form.is_slight || type.kind == BlockKind::empty) return BlockKind::empty;
    return type.style == BlockStyle::translucent ? BlockKind::translucent : BlockKind::opaque;
}

Optics optics_of(const BlockType& type, bool from_afar) {
    constexpr std::array<std::uint8_t, 4> by_opacity{
        0, Optics::dims, Optics::dims | Optics::absorbs, Optics::opaque};
    Optics optics{by_opacity[static_cast<std::size_t>(type.opacity)], type.glow};
    if (from_afar) {
        const bool is_solid = optics.flags != 0 && seen_from_afar(type) == BlockKind::opaque;
        optics.flags = is_solid ? Optics::opaque : 0;
    } else if (type.holds != air_id) {
        optics.flags |= Optics::dims;
    }
    if (type.style == BlockStyle::translucent) {
        const std::array tint{type.colour.r, type.colour.g, type.colour.b};
        for (int colour = 0; colour < colour_channels; ++colour) {
            if (2 * tint[colour] < std::ranges::max(tint))
                optics.flags |= static_cast<std::uint8_t>(Optics::stops_red << colour);
        }
    }
    if (optics.brightness() > 0) optics.flags |= Optics::glows;
    return optics;
}

tl::unexpected<Error> no_room_for(std::string_view name) {
    return fail(ErrorCode::too_large,
                "no room for block '{}': a world holds at most {} kinds of block", name,
                BlockRegistry::max_blocks);
}

}  // namespace

BlockRegistry::BlockRegistry()
    : kinds_(std::make_unique<std::array<BlockKinds, 2>>()),
      optics_(std::make_unique<std::array<BlockOptics, 2>>()) {
    (*kinds_)[0].models = models_;
    types_.emplace_back().name = "air";
    ids_.emplace("air", air_id);
}

Status BlockRegistry::add_texture(std::string_view name, Image image) {
    if (textures_.has(std::string(name)) && !textures_.is_default(std::string(name)))
        return fail(ErrorCode::already_exists, "there is already a texture named '{}'", name);
    return textures_.put(std::string(name), {std::move(image)});
}

Result<std::vector<BlockType>> BlockRegistry::describe(const BlockDesc& desc) const {
    if (const Status sound = check_shorthand(desc); !sound) return fail(sound.error());
    const auto liquid_named = [&](std::string_view name) {
        const BlockId id = find(name).value_or(air_id);
        return types_[id].liquid ? types_[id].base : air_id;
    };
    const auto full =
        std::make_shared<const BlockDesc>(expanded(desc, liquid_named("water") != air_id));
    if (const Status sound = check_expanded(*full); !sound) return fail(sound.error());
    const BlockId liquid = liquid_named(full->holds);
    if (liquid == air_id && !full->holds.empty()) {
        return fail(ErrorCode::not_found, "holds '{}', which is not a liquid that has been added",
                    full->holds);
    }
    return states_of(full, textures_, liquid);
}

void BlockRegistry::define(BlockId id, BlockType type) {
    if (id == types_.size()) {
        types_.emplace_back();
    } else {
        ++redefinitions_;
    }
    if (!type.name.empty()) ids_[type.name] = id;
    type.form.liquid = type.liquid ? type.base : type.holds;
    type.form.is_dense = type.opacity >= BlockOpacity::partial;
    models_[id] = type.model.get();
    auto& [near, far] = *kinds_;
    near[id] = type.kind;
    near.forms[id] = type.form;
    far[id] = seen_from_afar(type);
    far.forms[id].liquid = type.liquid ? type.base : air_id;
    (*optics_)[0][id] = optics_of(type, false);
    (*optics_)[1][id] = optics_of(type, true);
    for (const Bounds& box : type.collision) {
        for (int axis = 0; axis < 3; ++axis) {
            collision_extent_.min[axis] = std::min(collision_extent_.min[axis], box.min[axis]);
            collision_extent_.max[axis] = std::max(collision_extent_.max[axis], box.max[axis]);
        }
    }
    types_[id] = std::move(type);
}

Result<BlockId> BlockRegistry::define_block(const BlockDesc& desc) {
    if (!is_valid_name(desc.name)) {
        return fail("'{}' cannot name a block: use 1 to 64 of a-z, 0-9, '_', ':' and '.'",
                    desc.name);
    }
    auto states = describe(desc);
    if (!states)
        return fail(states.error().code, "block '{}' {}", desc.name, states.error().message);

    std::vector<BlockId> ids;
    ids.reserve(states->size());
    std::size_t next = types_.size();
    std::size_t released = released_.size();
    const auto new_id = [&] {
        return released > 0 ? released_[--released] : static_cast<BlockId>(next++);
    };
    for (const BlockType& state : *states) {
        const std::optional<BlockId> old = find(state.name);
        // A bare name may only stand for a default state that is spelt in full.
        const bool has_id = old && types_[*old].name == state.name;
        ids.push_back(has_id ? *old : new_id());
    }
    if (next > max_blocks) return no_room_for(desc.name);
    released_.resize(released);
    link_states(*states, ids);

    std::vector<BlockId>& family = families_[desc.name];
    const std::vector<BlockId> old_family = family;
    for (std::size_t state = 0; state < ids.size(); ++state) {
        if (ids[state] == types_.size() || types_[ids[state]].name.empty())
            family.push_back(ids[state]);
        define(ids[state], std::move((*states)[state]));
    }
    // States that it has lost, or that a file spelt another way, may stand in the world. Each
    // becomes a copy of the state that its name means now, or else of the default.
    const BlockType& base = types_[ids[0]];
    std::vector<BlockId> still_imported;
    for (const BlockId id : old_family) {
        if (types_[id].desc == base.desc) continue;
        if (types_[id].imported && types_[id].name != desc.name &&
            stand_ins_->has_blockstates(desc.name)) {
            still_imported.push_back(id);
            continue;
        }
        BlockType copy =
            types_[ids[base.space().parse(properties_in(types_[id].name)).value_or(0)]];
        copy.name = types_[id].name;
        copy.states.clear();
        define(id, std::move(copy));
    }
    ids_[desc.name] = ids[0];
    defaults_.erase(desc.name);
    for (const BlockId id : still_imported) redefine_imported(id);
    return ids[0];
}

Result<BlockId> BlockRegistry::add(const BlockDesc& desc) {
    if (definition_of(desc.name) && !defaults_.contains(desc.name))
        return fail(ErrorCode::already_exists, "there is already a block named '{}'", desc.name);
    auto base = define_block(desc);
    if (base) own_names_.insert(desc.name);
    return base;
}

bool BlockRegistry::would_redefine(const std::string& name) const {
    return definition_of(name) ? defaults_.contains(name) : families_.contains(name);
}

Status BlockRegistry::put(const BlockDesc& desc) {
    if (find(desc.name) == air_id) return fail("air cannot be redefined");
    return define_block(desc).map([&](BlockId /*base*/) { descriptions_[desc.name] = desc; });
}

Status BlockRegistry::put_default(const BlockDesc& desc) {
    if (own_names_.contains(desc.name)) return {};
    return define_block(desc).map([&](BlockId /*base*/) { defaults_.insert(desc.name); });
}

void BlockRegistry::withdraw_default(const std::string& name) {
    if (defaults_.erase(name) == 0) return;
    own_names_.insert(name);
    ids_.erase(name);
    for (const BlockId id : families_[name]) {
        ids_.erase(types_[id].name);
        define(id, {.name = {}, .base = id});
    }
    families_.erase(name);
}

const BlockDesc* BlockRegistry::description(const std::string& name) const {
    const auto found = descriptions_.find(name);
    return found == descriptions_.end() ? nullptr : &found->second;
}

void BlockRegistry::forget_packs() {
    descriptions_.clear();
    textures_.forget_packs();
    if (stand_ins_) stand_ins_->forget_packs();
}

std::optional<BlockId> BlockRegistry::with(BlockId id, std::string_view property,
                                           std::string_view value) const {
    const auto state = types_[id].space().with(types_[id].state, property, value);
    return state ? std::optional(in_state(id, *state)) : std::nullopt;
}

std::optional<BlockId> BlockRegistry::flow_of(BlockId liquid, int level) const {
    const BlockType& source = types_[types_[liquid].base];
    if (level > source.desc->flow.reach) return std::nullopt;
    const auto found = std::ranges::find_if(source.states, [&](BlockId id) {
        return types_[id].level == level && !types_[id].falling;
    });
    return found == source.states.end() ? std::nullopt : std::optional(*found);
}

BlockId BlockRegistry::fall_of(BlockId liquid) const {
    const BlockType& source = types_[types_[liquid].base];
    const auto found =
        std::ranges::find_if(source.states, [&](BlockId id) { return types_[id].falling; });
    return found == source.states.end() ? air_id : *found;
}

Result<BlockId> BlockRegistry::add_plain(BlockType type) {
    const bool reuses = !released_.empty();
    if (!reuses && types_.size() >= max_blocks) return no_room_for(type.name);
    const BlockId id = reuses ? released_.back() : static_cast<BlockId>(types_.size());
    if (reuses) released_.pop_back();
    if (type.unknown || type.imported) families_[std::string(bare_name(type.name))].push_back(id);
    if (!type.imported) type.base = id;
    define(id, std::move(type));
    return id;
}

Result<BlockId> BlockRegistry::find_or_add_unknown(std::string_view name) {
    if (const auto known = find(name)) return *known;
    if (const auto plain = parse_paint(name)) return colour(plain->colour, plain->light);
    if (would_import(name)) return add_imported(name);
    // A name that a default would spell otherwise belongs to a block that has yet to replace it.
    if (const auto base = find(bare_name(name));
        base && name.ends_with(']') && !defaults_.contains(std::string(bare_name(name)))) {
        if (const auto state = resolve_state(*base, properties_in(name))) return *state;
    }
    BlockType type = plain_cube(std::string(name), {255, 0, 255});
    type.unknown = true;
    if (const auto texture = textures_.find("unknown")) type.textures.fill(*texture);
    return add_plain(std::move(type));
}

Result<std::vector<BlockId>> BlockRegistry::matching(std::string_view typed) const {
    const std::string name = lower_case(trimmed(typed));
    const std::string bare(bare_name(name));
    // Of an unknown block, a file may name some states and not the default one.
    if (const auto family = families_.find(name); family != families_.end()) return family->second;
    if (would_import(name) && (families_.contains(bare) || stand_ins_->check_typed(name))) {
        const std::string spelling = stand_ins_->spelling(name).value_or(name);
        std::vector<BlockId> ids =
            families_.contains(bare) ? families_.at(bare) : std::vector<BlockId>();
        std::erase_if(ids, [&](BlockId id) {
            return types_[id].name != name && without_tint(types_[id].name) != spelling;
        });
        if (!ids.empty() || !definition_of(bare)) return ids;
    }
    const std::optional<Paint> paint = parse_paint(name);
    if (!paint) return look_up(typed).map([](BlockId id) { return std::vector{id}; });
    const bool is_bare = bare_name(name) == name;
    std::vector<BlockId> ids;
    for (int light = paint->light; light <= (is_bare ? full_light : paint->light); ++light) {
        if (const auto id = find(name_of({paint->colour, light}))) ids.push_back(*id);
    }
    return ids;
}

Result<BlockId> BlockRegistry::colour(Colour colour, int light) {
    if (const auto known = find(name_of({colour, light}))) return *known;
    return add_plain(block_of({colour, light}));
}

void BlockRegistry::release_colour(BlockId id) {
    if (id >= types_.size() || types_[id].unknown || !types_[id].name.starts_with('#')) return;
    ids_.erase(std::exchange(types_[id].name, {}));
    released_.push_back(id);
}

Result<BlockId> BlockRegistry::resolve_state(BlockId base, std::string_view properties) const {
    const BlockType& block = types_[base];
    if (block.desc->properties.empty())
        return fail(ErrorCode::not_found, "'{}' has no states", block.name);
    const Result<int> state = block.space().parse(properties);
    if (state) return in_state(base, *state);
    return fail(ErrorCode::not_found, "'{}' has no state [{}]; {}", block.desc->name, properties,
                state.error().message);
}

Result<BlockId> BlockRegistry::resolve(std::string_view typed) {
    const std::string name = lower_case(trimmed(typed));
    if (const auto paint = parse_paint(name)) return colour(paint->colour, paint->light);
    if (find(name) || definition_of(bare_name(name)) || !would_import(name)) return look_up(typed);
    const std::string spelling = stand_ins_->spelling(name).value_or(name);
    if (const auto known = find(spelling)) return *known;
    const Status sound = stand_ins_->check_typed(name);
    if (sound) return add_imported(spelling);
    return sound.error().code == ErrorCode::not_found
               ? look_up(typed)
               : fail(ErrorCode::not_found, "{}", sound.error().message);
}

Result<BlockId> BlockRegistry::look_up(std::string_view typed) const {
    const std::string name = lower_case(trimmed(typed));
    if (const auto known = find(name)) return *known;
    if (const auto paint = parse_paint(name)) {
        if (const auto known = find(name_of(*paint))) return *known;
        return fail(ErrorCode::not_found, "this world has no block of the colour {}", name);
    }
    if (name.starts_with('#')) {
        return fail(
            "'{}' is not a colour: write #rrggbb, such as #c03020, or #ffc060[light=12] for one "
            "that glows",
            typed);
    }
    if (const auto base = find(bare_name(name));
        base && !types_[*base].imported && name.ends_with(']'))
        return resolve_state(*base, properties_in(name));
    std::vector<std::string_view> names{"air"};
    for (std::size_t id = air_id + 1; id < types_.size(); ++id) {
        const BlockType& type = types_[id];
        if (type.base == id && !type.name.empty() && !type.name.starts_with('#'))
            names.push_back(type.unknown && !type.imported ? type.name : bare_name(type.name));
    }
    if (const auto nearest = nearest_name(bare_name(name), names)) {
        return fail(ErrorCode::not_found, "there is no block named '{}'; did you mean '{}'?", typed,
                    *nearest);
    }
    return fail(ErrorCode::not_found, "there is no block named '{}'", typed);
}

std::optional<BlockId> BlockRegistry::find(std::string_view name) const {
    const auto found = ids_.find(absl::string_view(name.data(), name.size()));
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace talus
