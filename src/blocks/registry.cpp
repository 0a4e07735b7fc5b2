#include "blocks/registry.hpp"

#include <algorithm>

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

BlockKind seen_from_afar(BlockKind kind) {
    if (kind == BlockKind::cutout) return BlockKind::opaque;
    return kind == BlockKind::plant ? BlockKind::empty : kind;
}

Optics optics_of(const BlockType& type, bool from_afar) {
    Optics optics{.glow = type.glow};
    if (type.kind == BlockKind::opaque || (from_afar && type.kind == BlockKind::cutout)) {
        optics.flags = Optics::opaque;
    } else if (type.kind == BlockKind::cutout || (type.liquid && !from_afar)) {
        optics.flags = Optics::dims;
    }
    if (type.kind == BlockKind::translucent) {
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
    if (name.empty()) return fail("a texture needs a name");
    if (texture_ids_.contains(std::string(name))) {
        return fail("there is already a texture named '{}'", name);
    }
    if (image.size != Size{texture_size, texture_size} ||
        image.pixels.size() != std::size_t{texture_size} * texture_size) {
        return fail("texture '{}' is {}x{} with {} pixels, but textures are {}x{}", name,
                    image.size.width, image.size.height, image.pixels.size(), texture_size,
                    texture_size);
    }
    if (textures_.size() == max_textures) {
        return fail("no room for texture '{}': a world holds at most {}", name, max_textures);
    }
    texture_ids_.emplace(name, static_cast<int>(textures_.size()));
    textures_.push_back(std::move(image));
    return {};
}

Status BlockRegistry::add_atlas(const Image& atlas, std::span<const std::string_view> names) {
    const int across = atlas.size.width / texture_size;
    const int count = static_cast<int>(names.size());
    if (count > across * (atlas.size.height / texture_size)) {
        return fail("a {}x{} atlas cannot hold {} tiles", atlas.size.width, atlas.size.height,
                    count);
    }
    for (int index = 0; index < count; ++index) {
        Image tile{{texture_size, texture_size}, {}};
        for (int y = 0; y < texture_size; ++y) {
            for (int x = 0; x < texture_size; ++x) {
                tile.pixels.push_back(
                    atlas.at(index % across * texture_size + x, index / across * texture_size + y));
            }
        }
        if (Status added = add_texture(names[index], std::move(tile)); !added) return added;
    }
    return {};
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
    BlockType type{.name = desc.name, .kind = *kind, .colour = desc.colour, .glow = desc.light};

    const FaceTextures& given = desc.textures;
    const std::array<const std::string*, 6> own{&given.west, &given.east,  &given.bottom,
                                                &given.top,  &given.north, &given.south};
    for (std::size_t face = 0; face < own.size(); ++face) {
        const std::string* name = own[face];
        if (name->empty() && name != &given.top && name != &given.bottom) name = &given.sides;
        if (name->empty()) name = &given.all;
        if (name->empty()) continue;
        const auto found = texture_ids_.find(*name);
        if (found == texture_ids_.end()) {
            return fail("block '{}' uses texture '{}', which has not been added", desc.name, *name);
        }
        type.textures[face] = found->second;
    }
    return type;
}

Result<BlockId> BlockRegistry::add(BlockType type) {
    std::optional<BlockId> id = find(type.name);
    if (id) {
        if (!types_[*id].unknown) return fail("there is already a block named '{}'", type.name);
        ++redefinitions_;
    } else {
        if (types_.size() == max_blocks) {
            return fail("no room for block '{}': a world holds at most {} kinds of block",
                        type.name, max_blocks);
        }
        id = static_cast<BlockId>(types_.size());
        ids_.emplace(type.name, *id);
        types_.emplace_back();
    }
    (*kinds_)[0][*id] = type.kind;
    (*kinds_)[1][*id] = seen_from_afar(type.kind);
    (*optics_)[0][*id] = optics_of(type, false);
    (*optics_)[1][*id] = optics_of(type, true);
    types_[*id] = std::move(type);
    return *id;
}

void BlockRegistry::add_axis_states(BlockId upright) {
    const BlockType base = types_[upright];
    const int side = base.textures[0];
    const int end = base.textures[3];
    BlockType along_x = base;
    along_x.name += "[axis=x]";
    along_x.textures = {end, end, side, side, side, side};
    along_x.turned_faces = 0b111100;
    BlockType along_z = base;
    along_z.name += "[axis=z]";
    along_z.textures = {side, side, side, side, end, end};
    along_z.turned_faces = 0b000011;
    const BlockId x = add(std::move(along_x)).value();
    const BlockId z = add(std::move(along_z)).value();
    types_[x].turned = z;
    types_[z].turned = x;
    ids_.emplace(base.name + "[axis=y]", upright);
}

Result<BlockId> BlockRegistry::find_or_add_unknown(std::string_view name) {
    if (const auto known = find(name)) return *known;
    if (const auto plain = parse_colour(name)) return colour(*plain);
    BlockType type{.name = std::string(name),
                   .kind = BlockKind::opaque,
                   .colour = {255, 0, 255},
                   .unknown = true};
    if (const auto texture = texture_ids_.find("unknown"); texture != texture_ids_.end())
        type.textures.fill(texture->second);
    return add(std::move(type));
}

Result<std::vector<BlockId>> BlockRegistry::matching(std::string_view typed) {
    return resolve(typed).map([&](BlockId id) {
        std::vector ids{id};
        if (typed.find('[') != std::string_view::npos) return ids;
        const std::string prefix = types_[id].name + "[";
        for (std::size_t other = 0; other < types_.size(); ++other) {
            if (types_[other].name.starts_with(prefix)) ids.push_back(static_cast<BlockId>(other));
        }
        return ids;
    });
}

Result<BlockId> BlockRegistry::colour(Colour colour) {
    const bool opaque = colour.a == 255;
    std::string name = fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
    if (!opaque) name += fmt::format("{:02x}", colour.a);
    if (const auto known = find(name)) return *known;
    return add({.name = std::move(name),
                .kind = opaque ? BlockKind::opaque : BlockKind::translucent,
                .colour = colour});
}

Result<BlockId> BlockRegistry::resolve(std::string_view typed) {
    const std::string name = lower_case(trimmed(typed));
    if (const auto known = find(name)) return *known;
    if (name.starts_with('#')) {
        if (const auto parsed = parse_colour(name)) {
            return colour(*parsed);
        }
        return fail("'{}' is not a colour: write #rrggbb, such as #c03020", typed);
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
