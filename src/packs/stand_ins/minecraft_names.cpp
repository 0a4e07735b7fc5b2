#include "packs/stand_ins/minecraft_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "blocks/shorthand.hpp"
#include "core/text.hpp"
#include "packs/stand_ins/imported_name.hpp"
#include "packs/stand_ins/stand_in_rules.hpp"
#include "packs/stand_ins/stand_in_textures.hpp"

namespace talus {
namespace {

/// The "redmean" approximation of perceived difference, squared.
double colour_distance(Colour a, Colour b) {
    const double red_share = (a.r + b.r) / 510.0;
    const auto squared = [](int difference) {
        return static_cast<double>(difference * difference);
    };
    return (2 + red_share) * squared(a.r - b.r) + 4 * squared(a.g - b.g) +
           (3 - red_share) * squared(a.b - b.b);
}

Colour seen_colour(const BlockRegistry& blocks, const BlockType& type) {
    const int side = type.covered ? up : south;
    const int texture = type.textures[side];
    return tinted(
        texture == no_texture ? type.colour : mean_colour(blocks.textures()[texture].strip),
        type.tints[side]);
}

/// The list under `[nearest]` that suits a block which `[export]` does not name.
std::string_view nearest_list(const BlockType& type) {
    const BlockDesc& desc = *type.desc;
    if (type.liquid) return "liquid";
    if (desc.corners) return "stairs";
    if (desc.pair && !desc.toggles.empty()) return "door";
    if (desc.connects) return type.style == BlockStyle::opaque ? "fence" : "pane";
    if (const BlockProperty* half = type.space().find("half");
        half != nullptr && std::ranges::count(half->values, "both") > 0)
        return "slab";
    if (std::ranges::max(type.glow) > 0) return type.form.is_slight ? "small_lamp" : "lamp";
    if (type.style == BlockStyle::plant) return "plant";
    if (type.style == BlockStyle::translucent) return "glass";
    if (type.name.starts_with('#')) return "paint";
    if (type.form.is_slight) return "carpet";
    return type.style == BlockStyle::cutout && type.sways ? "leaves" : "cube";
}

std::string nearest_by_colour(const BlockRegistry& blocks, const BlockType& type) {
    using Candidates = std::vector<std::pair<std::string, Colour>>;
    static const auto lists = [] {
        const StandInRules& rules = StandInRules::get();
        std::map<std::string, Candidates, std::less<>> read;
        for (const TomlValue& list : rules.table("nearest").items) {
            for (const std::string_view entry : split(list.text, " \n")) {
                // `*` stands for each of the dyes.
                const bool is_dyed = entry.starts_with('*');
                for (const std::string_view dye :
                     split(is_dyed ? rules.table("dyes").text : std::string_view("-"), " ")) {
                    const std::string name =
                        fmt::format("{}{}", is_dyed ? dye : "", entry.substr(is_dyed ? 1 : 0));
                    const StandInRecipe recipe = rules.recipe(name);
                    const std::string& texture = recipe.desc.textures.all;
                    const auto own =
                        parse_colour(texture.substr(std::min(texture.rfind('#'), texture.size())));
                    read[list.key].emplace_back(name, own.value_or(recipe.tint));
                }
            }
        }
        return read;
    }();
    const Colour colour = seen_colour(blocks, type);
    return std::ranges::min(
               lists.find(nearest_list(type))->second, {},
               [&](const auto& candidate) { return colour_distance(candidate.second, colour); })
        .first;
}

/// Gives the game's block those of our properties that it has too, in its own words.
void carry_properties(const BlockType& type, ImportedName& name) {
    if (name.state.path() == "torch" && type.property("facing") != "up" &&
        !type.property("facing").empty())
        name.state.block = "minecraft:wall_torch";
    const StandInRecipe recipe = StandInRules::get().recipe(name.state.path());
    ImportedName ours{{name.state.block}};
    auto& given = ours.state.properties;
    for (const BlockProperty& property : type.desc->properties)
        given[property.name] = type.property(property.name);
    if (type.property("half") == "both") given["half"] = "double";
    if (type.liquid) given["level"] = std::to_string(type.falling ? 8 : type.level);
    if (recipe.form == "creeper" && given.contains("facing"))
        given[std::string(facing_names[opposite(facing_named(given["facing"]).value_or(north))])] =
            "true";

    const BlockDesc desc = expanded(recipe.desc, true);
    const StateSpace space(desc.properties);
    const int state = ours.state_in(desc);
    for (const BlockProperty& property : desc.properties) {
        if (given.contains(property.name) ||
            space.value(state, property.name) != property.values[0])
            name.state.properties.try_emplace(property.name, space.value(state, property.name));
    }
}

}  // namespace

BiomeTint biome_tint(std::string_view biome) {
    return StandInRules::get().tint_of_biome(biome);
}

BiomeTint legacy_biome_tint(int biome) {
    return StandInRules::get().tint_of_number(biome);
}

bool takes_biome_tint(std::string_view state) {
    const auto name = ImportedName::parse(state);
    return name && StandInRules::get().is_tinted(name->state.modernised().path());
}

std::string_view biome_tint_suffix(BiomeTint tint) {
    return StandInRules::get().tint_suffix(tint);
}

std::string minecraft_state(const BlockRegistry& blocks, BlockId id) {
    const BlockType& type = blocks.type(id);
    if (id == air_id || type.name.empty()) return "minecraft:air";
    // A resource pack's blocks have the game's names too, though a program's own have not.
    if (type.imported || blocks.is_from_resource_pack(id))
        return std::string(without_tint(type.name));
    const TomlValue* listed = StandInRules::get().table("export").find(bare_name(type.name));
    auto state =
        StateName::parse(listed != nullptr ? listed->text : nearest_by_colour(blocks, type));
    ImportedName name{std::move(state).value_or(StateName{"minecraft:stone"})};
    if (!type.desc->properties.empty()) carry_properties(type, name);
    // The game's leaves decay away from a trunk.
    if (name.state.block.ends_with("_leaves")) name.state.properties["persistent"] = "true";
    return name.text();
}

}  // namespace talus
