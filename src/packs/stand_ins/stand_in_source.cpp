#include "packs/stand_ins/stand_in_source.hpp"

#include <fmt/ranges.h>

#include "blocks/block_checks.hpp"
#include "blocks/shorthand.hpp"
#include "blocks/states.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

ImportedName parsed_import(std::string_view name) {
    return ImportedName::parse(name).value_or(ImportedName{{"minecraft:unknown"}});
}

/// Air if the world has no liquid of that name.
BlockId own_liquid(const BlockRegistry& blocks, std::string_view name) {
    const BlockId id = blocks.find(name).value_or(air_id);
    return blocks.type(id).liquid ? blocks.type(id).base : air_id;
}

/// A model says nothing of light or behaviour, and a fence is higher than it looks. So a state
/// takes only its looks from one, and its body too if the rules had nothing better than a cube.
void wear_model(BlockType& type, const BlockType& model, bool takes_body) {
    type.kind = model.kind;
    type.style = model.style;
    type.textures = model.textures;
    type.tints = model.tints;
    type.orientations = model.orientations;
    type.model = model.model;
    type.form = model.form;
    type.holds = model.holds;
    type.opacity = type.desc->opacity.value_or(model.opacity);
    if (!model.selection.empty()) type.selection = model.selection;
    type.unknown = false;
    if (!takes_body) return;
    type.collision = model.collision;
    type.full_faces = model.full_faces;
}

}  // namespace

void StandInSource::add_pack(const PackFiles& files) {
    if (files.is_jar || files.is_resource_pack()) resources_.add(files);
    forget_looks();
}

void StandInSource::forget_packs() {
    resources_.clear();
    forget_looks();
}

void StandInSource::forget_looks() {
    looks_.clear();
    painter_.forget();
    has_changed_ = true;
}

std::optional<std::string> StandInSource::spelling(std::string_view name) const {
    const auto parsed = ImportedName::parse(name);
    return parsed ? std::optional(parsed->text()) : std::nullopt;
}

Status StandInSource::check_typed(std::string_view name) const {
    const ImportedName typed = parsed_import(name);
    const StandInRecipe recipe = StandInRules::get().recipe(typed.state.modernised().path());
    if (!(typed.state.is_vanilla() && recipe.is_known) && !has_blockstates(typed.state.block))
        return fail(ErrorCode::not_found, "there is no block named '{}'", name);
    const BlockDesc desc = expanded(recipe.desc, false);
    const BlockProperty* misfit = typed.state.is_vanilla() ? typed.misfit_in(desc) : nullptr;
    if (misfit == nullptr) return {};
    return fail("'{}' has no state [{}={}]; that may be {}", typed.state.block, misfit->name,
                typed.state.value(misfit->name), fmt::join(misfit->values, ", "));
}

StandInSource::Look& StandInSource::look_of(const ImportedName& name, BlockRegistry& blocks) {
    const StateName now = name.state.modernised();
    const bool may_be_wet = name.state.properties.contains("waterlogged");
    const auto [entry, is_new] = looks_.try_emplace(
        fmt::format("{} {} {} {}", name.state.block, now.block, name.tint, may_be_wet));
    Look& look = entry->second;
    if (!is_new) return look;

    const StandInRules& rules = StandInRules::get();
    look.recipe = rules.recipe(now.path(), rules.tint_named(name.tint));
    look.recipe.is_known = look.recipe.is_known && now.is_vanilla();
    resources_.retexture(now, look.recipe, blocks.textures());
    BlockDesc desc = look.recipe.desc;
    desc.name = name.state.block;
    if (may_be_wet && !desc.liquid) desc.holds = "water";
    desc.support.emplace();
    desc.growth.reset();
    for_each_texture_name(
        desc, [&](std::string& texture) { texture = painter_.paint(texture, blocks.textures()); });
    desc = expanded(std::move(desc), false);
    look.holds = own_liquid(blocks, desc.holds);
    // A mod's words may bring together rules that do not fit each other.
    if (!check_shorthand(desc) || !check_expanded(desc))
        desc = {.name = desc.name, .textures = desc.textures};
    look.desc = std::make_shared<const BlockDesc>(std::move(desc));
    return look;
}

BlockType StandInSource::type_of(std::string_view name, BlockRegistry& blocks) {
    const ImportedName parsed = parsed_import(name);
    Look& look = look_of(parsed, blocks);
    const auto [entry, is_new] = look.states.try_emplace(parsed.state_in(*look.desc));
    if (is_new) {
        const auto built = one_state_of(look.desc, entry->first, blocks.textures(), look.holds);
        entry->second = built ? *built : plain_cube({}, look.recipe.tint);
        entry->second.unknown = !built || !look.recipe.is_known;
    }
    BlockType type = entry->second;
    if (type.liquid) type.base = own_liquid(blocks, type.desc->tags.front());
    if (const auto model =
            resources_.model_of(parsed, look.recipe, type.holds, blocks.textures(), painter_))
        wear_model(type, *model, type.kind != BlockKind::shaped && type.is_solid());
    return type;
}

int StandInSource::state_of(std::string_view name, const BlockDesc& desc) const {
    return parsed_import(name).state_in(desc);
}

std::string StandInSource::in_state(const BlockType& type, int state,
                                    std::span<const std::string_view> spelt) const {
    return parsed_import(type.name).as_state(*type.desc, state, spelt).text();
}

std::string StandInSource::turned(const BlockType& type) const {
    return parsed_import(type.name).turned(*type.desc).text();
}

std::string StandInSource::mirrored(const BlockType& type) const {
    return parsed_import(type.name).mirrored(*type.desc).text();
}

}  // namespace talus
