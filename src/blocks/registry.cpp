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

std::optional<BlockKind> kind_of(BlockStyle style) {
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

}  // namespace

BlockRegistry::BlockRegistry() : kinds_(std::make_unique<std::array<BlockKinds, 2>>()) {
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
    const auto kind = kind_of(desc.style);
    if (!kind) return fail("block '{}' has no valid style", desc.name);
    BlockType type{.name = desc.name, .kind = *kind, .colour = desc.colour};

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
    if (ids_.contains(type.name)) return fail("there is already a block named '{}'", type.name);
    if (types_.size() == max_blocks) {
        return fail("no room for block '{}': a world holds at most {} kinds of block", type.name,
                    max_blocks);
    }
    const auto id = static_cast<BlockId>(types_.size());
    (*kinds_)[0][id] = type.kind;
    (*kinds_)[1][id] = seen_from_afar(type.kind);
    ids_.emplace(type.name, id);
    types_.push_back(std::move(type));
    return id;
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
