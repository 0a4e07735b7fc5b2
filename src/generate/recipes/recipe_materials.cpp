#include "generate/recipes/recipe_materials.hpp"

#include "core/hash.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

constexpr int most_shades = 512;

/// Keeps each pixel's brightness relative to the mean, and gives the mean a new colour.
Texture recoloured(Texture texture, Colour colour) {
    const auto brightness = [](Colour c) { return 3 * c.r + 6 * c.g + c.b; };
    std::int64_t total = 1, weight = 0;
    for (const Colour pixel : texture.strip.pixels) {
        total += std::int64_t{brightness(pixel)} * pixel.a;
        weight += pixel.a;
    }
    for (Colour& pixel : texture.strip.pixels) {
        const auto channel = [&](std::int64_t value) {
            return static_cast<std::uint8_t>(
                std::min<std::int64_t>(value * brightness(pixel) * weight / total, 255));
        };
        pixel = {channel(colour.r), channel(colour.g), channel(colour.b), pixel.a};
    }
    texture.origin = Texture::Origin::by_default;
    return texture;
}

Colour along_gradient(std::span<const Colour> stops, int shade, int shades) {
    const int span = std::max(shades - 1, 1);
    const int place = shade * (static_cast<int>(stops.size()) - 1);
    const Colour from = stops[place / span], to = stops[(place + span - 1) / span];
    const auto channel = [&](int a, int b) {
        return static_cast<std::uint8_t>(a + (b - a) * (place % span) / span);
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

std::vector<Colour> colours_of(const TomlValue& list) {
    std::vector<Colour> colours;
    for (const TomlValue& item : list_of(&list, 32)) {
        const auto colour = parse_colour(text_of(item));
        if (!colour) throw LocatedMistake(item, fmt::format("'{}' is not #rrggbb", item.text));
        colours.push_back(*colour);
    }
    if (colours.empty()) throw LocatedMistake(list, "a tint needs at least one colour");
    return colours;
}

/// The look and the behaviour that a tint takes from another block.
BlockDesc plain_likeness(const BlockType& type, const std::string& name) {
    BlockDesc desc{.name = name, .style = type.style, .covered = type.covered, .sways = type.sways};
    desc.falls = type.falls;
    desc.tags = type.desc->tags;
    desc.tags.push_back(type.desc->name);
    desc.keys = type.desc->keys;
    return desc;
}

}  // namespace

void RecipeMaterials::declare(const TomlValue& name) {
    value_or_blame(blocks_.find_or_add_unknown(text_of(name)), name);
}

void RecipeMaterials::define_tint(const TomlValue& value) {
    const RecipeTable table(value, "like colours shades shade light aquatic");
    const std::string& name = value.key;
    if (blocks_.find(name) || blocks_.textures().find(name + "_0"))
        throw LocatedMistake(value, fmt::format("there is already a block named '{}'", name));
    const BlockType like = blocks_.type(block(table.required("like")));
    if (like.textures[up] == no_texture)
        throw LocatedMistake(table.required("like"), "a tint must be like a block with a texture");
    const std::vector<Colour> colours = colours_of(table.required("colours"));
    const int shades = table.integer("shades", 1, 64, static_cast<int>(colours.size()));
    shades_ += shades;
    if (shades_ > most_shades)
        throw LocatedMistake(value, fmt::format("tints may have {} shades in all", most_shades));

    BlockDesc desc = plain_likeness(like, name);
    if (table.flag("aquatic")) {
        desc.holds = "water";
        desc.properties.push_back(BlockProperty::flag("waterlogged", true));
    }
    if (shades > 1) desc.properties.push_back(BlockProperty::range("shade", 0, shades - 1));
    const int light = table.integer("light", 0, 15, 0);
    for (int shade = 0; shade < shades; ++shade) {
        const Colour colour = along_gradient(colours, shade, shades);
        const std::string texture = fmt::format("{}_{}", name, shade);
        value_or_blame(blocks_.textures().put(
                           texture, recoloured(blocks_.textures()[like.textures[up]], colour)),
                       value);
        const auto glow = [&](int channel) {
            return static_cast<std::uint8_t>(light * channel /
                                             std::max<int>({colour.r, colour.g, colour.b, 1}));
        };
        const std::array own_light{glow(colour.r), glow(colour.g), glow(colour.b)};
        if (shade > 0) {
            desc.cases.push_back({fmt::format("shade={}", shade), {texture}, own_light});
        } else {
            desc.textures = {texture};
            desc.light = own_light;
        }
    }
    value_or_blame(blocks_.put_default(desc), value);

    LandMaterial& material = design_.materials.emplace_back();
    const BlockId first = block(name, value);
    for (int shade = 0; shade < shades; ++shade)
        material.ids.push_back(blocks_.with(first, "shade", std::to_string(shade)).value_or(first));
    material.shade = fields_.parse(table, "shade", name, 0);
    by_name_[name] = &material;
}

void RecipeMaterials::define_strata(const TomlValue& value) {
    const RecipeTable table(value, "blocks thickness");
    if (blocks_.find(value.key))
        throw LocatedMistake(value, fmt::format("there is already a block named '{}'", value.key));
    const std::span<const TomlValue> names = list_of(&table.required("blocks"), 32);
    if (names.empty()) throw LocatedMistake(value, "strata need at least one block");
    std::vector<BlockId> choices;
    for (const TomlValue& name : names) choices.push_back(block(name));
    const auto thickness = static_cast<std::uint32_t>(table.integer("thickness", 1, 64, 3));
    LandMaterial& material = design_.materials.emplace_back();
    material.is_banded = true;
    for (std::uint32_t hash = seed_for(design_.seed, value.key);
         material.ids.size() < LandMaterial::bands; hash = mix(hash + 1)) {
        material.ids.insert(material.ids.end(), 1 + (hash >> 16) % (2 * thickness - 1),
                            choices[(hash & 0xffff) % choices.size()]);
    }
    material.ids.resize(LandMaterial::bands);
    by_name_[value.key] = &material;
}

BlockId RecipeMaterials::block(std::string_view name, const TomlValue& blamed) {
    return value_or_blame(blocks_.resolve(name), blamed);
}

const LandMaterial* RecipeMaterials::material(const TomlValue& name) {
    if (const auto found = by_name_.find(text_of(name)); found != by_name_.end())
        return found->second;
    const BlockId id = block(name);
    return by_name_[name.text] = &design_.materials.emplace_back(LandMaterial{{id}});
}

const LandMaterial* RecipeMaterials::tint(std::string_view name) const {
    const auto found = by_name_.find(name);
    const bool is_shaded = found != by_name_.end() && found->second->shade != FieldGraph::zero;
    return is_shaded ? found->second : nullptr;
}

}  // namespace talus
