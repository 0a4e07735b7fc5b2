#include "packs/stand_ins/resource_looks.hpp"

#include <algorithm>
#include <array>

#include "blocks/block_checks.hpp"
#include "blocks/states.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

std::string hex_of(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

/// A model's texture as `StandInTextures` takes it. The game tints in code, and only textures that
/// are grey. What a pack lacks is taken from the stand-in of the block that it is named after.
std::string resource_layer(const ModelFace& face, const StandInRecipe& recipe,
                           const TextureSet& textures) {
    if (face.texture.empty()) return recipe.desc.textures.all;
    if (!textures.has(face.texture)) {
        const StandInRecipe like = StandInRules::get().recipe(texture_name(face.texture));
        return (like.is_known ? like : recipe).desc.textures.all;
    }
    const bool is_tinted =
        face.tint != no_tint && is_grey(textures[*textures.find(face.texture)].strip);
    return is_tinted ? face.texture + hex_of(recipe.tint) : face.texture;
}

/// An element that only paints over the one before it, as a fringe of grass does, is merged into
/// that one's textures. Then a cube stays a cube.
bool merge_overlay(ModelElement& under, const ModelElement& over) {
    if (under.box != over.box || under.rotation.degrees != over.rotation.degrees) return false;
    for (int side = 0; side < cube_facings; ++side) {
        const auto& [lower, upper] = std::pair(under.faces[side], over.faces[side]);
        if (upper && (!lower || lower->uv != upper->uv || lower->uv_rotation != upper->uv_rotation))
            return false;
    }
    for (int side = 0; side < cube_facings; ++side) {
        if (over.faces[side]) under.faces[side]->texture.insert(0, over.faces[side]->texture + "+");
    }
    return true;
}

void choose_layers(BlockModel& model, const StandInRecipe& recipe, const TextureSet& textures) {
    std::vector<ModelElement> kept;
    for (ModelElement& element : model.elements) {
        for (std::optional<ModelFace>& face : element.faces) {
            if (!face) continue;
            face->texture = resource_layer(*face, recipe, textures);
            face->tint = no_tint;
        }
        if (kept.empty() || !merge_overlay(kept.back(), element)) kept.push_back(element);
    }
    model.elements = std::move(kept);
}

/// The names that a block's texture may have, the likeliest first.
std::vector<std::string> texture_stems(std::string_view block) {
    using Ending = std::pair<std::string_view, std::string_view>;
    constexpr auto endings = std::to_array<Ending>({{"_stairs", ""},
                                                    {"_slab", ""},
                                                    {"_wall", ""},
                                                    {"_fence", ""},
                                                    {"_fence_gate", ""},
                                                    {"_button", ""},
                                                    {"_pressure_plate", ""},
                                                    {"_pane", ""},
                                                    {"_block", ""},
                                                    {"_carpet", "_wool"},
                                                    {"_wood", "_log"},
                                                    {"_hyphae", "_stem"}});
    std::vector<std::string> stems{std::string(block), fmt::format("{}_still", block)};
    for (const auto& [ending, instead] : endings) {
        if (!block.ends_with(ending)) continue;
        for (const char* more : {"", "s", "_planks", "_block"}) {
            stems.push_back(fmt::format("{}{}{}", block.substr(0, block.size() - ending.size()),
                                        instead, more));
        }
    }
    return stems;
}

}  // namespace

/// What cannot be read gives way to a stand-in, so its warnings go nowhere.
struct ResourceLooks::Reader {
    Reader(const PackFiles& files, TextureSet& set)
        : target(&set), textures(files, text, set, Texture::Origin::pack, warnings) {}

    TextureSet* target;
    PackWarnings warnings{"", ""};
    PackValues values{warnings};
    PackText text{TomlValue{}, values};
    PackTextures textures;
};

ResourceLooks::ResourceLooks() {
    files_.is_jar = true;
    files_.open = [this](const std::filesystem::path& file) {
        const std::u8string path = file.u8string();
        const std::size_t end = path.find(':');
        const auto layer = parse_integer(
            std::string(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(end)));
        return layers_[static_cast<std::size_t>(layer.value_or(0))](path.substr(end + 1));
    };
}

ResourceLooks::~ResourceLooks() = default;

void ResourceLooks::add(const PackFiles& files) {
    for (const auto& [key, path] : files.paths) {
        if (key.starts_with("assets/"))
            files_.paths[key] = std::filesystem::path(fmt::format("{}:", layers_.size())) += path;
    }
    layers_.push_back(files.open);
    reader_.reset();
    models_.clear();
    blockstates_.clear();
}

void ResourceLooks::clear() {
    files_.paths.clear();
    layers_.clear();
    reader_.reset();
    models_.clear();
    blockstates_.clear();
}

bool ResourceLooks::has_blockstates(std::string_view block) const {
    return !layers_.empty() && files_.paths.contains(resource_file(block, "blockstates", ".json"));
}

ResourceLooks::Reader& ResourceLooks::reader_for(TextureSet& textures) {
    if (!reader_ || reader_->target != &textures)
        reader_ = std::make_unique<Reader>(files_, textures);
    return *reader_;
}

const BlockDesc* ResourceLooks::blockstates(const std::string& block, const StandInRecipe& recipe,
                                            TextureSet& textures, StandInTextures& painter) {
    const auto [entry, is_new] = blockstates_.try_emplace(block + hex_of(recipe.tint));
    std::optional<BlockDesc>& desc = entry->second;
    if (!is_new) return desc ? &*desc : nullptr;
    Reader& reader = reader_for(textures);
    PackModels::Use use;
    auto read = PackModels(files_, reader.textures, reader.warnings)
                    .blockstates(resource_file(block, "blockstates", ".json"), use);
    if (!read || !check_expanded(*read)) return nullptr;
    bool draws = false;
    for (BlockPart& part : read->parts) {
        for (BlockModel& model : part.models) {
            choose_layers(model, recipe, textures);
            draws = draws || !model.elements.empty();
        }
    }
    if (!draws) return nullptr;
    for_each_texture_name(*read, [&](std::string& texture) {
        texture = painter.paint(texture, textures);
        if (!texture.empty())
            read->style = std::max(read->style, reader.textures.style_of(texture));
    });
    if (recipe.desc.style == BlockStyle::plant || recipe.desc.style == BlockStyle::translucent)
        read->style = recipe.desc.style;
    desc = std::move(*read);
    return &*desc;
}

std::optional<BlockType> ResourceLooks::model_of(const ImportedName& name,
                                                 const StandInRecipe& recipe, BlockId holds,
                                                 TextureSet& textures, StandInTextures& painter) {
    if (layers_.empty() || recipe.desc.liquid) return std::nullopt;
    std::string block = name.state.modernised().block;
    if (!has_blockstates(block)) block = name.state.block;
    const BlockDesc* all =
        has_blockstates(block) ? blockstates(block, recipe, textures, painter) : nullptr;
    if (all == nullptr) return std::nullopt;

    const auto state = static_cast<std::size_t>(name.state_in(*all));
    std::vector<bool> applies;
    for (const BlockPart& part : all->parts) {
        const auto meeting = StateSpace(all->properties).meeting(part.when);
        applies.push_back(meeting && (*meeting)[state]);
    }
    const std::tuple key(all, applies, holds);
    if (const auto known = models_.find(key); known != models_.end()) return known->second;
    BlockDesc one{.style = all->style,
                  .properties = {BlockProperty::flag("waterlogged", holds != air_id)}};
    for (std::size_t part = 0; part < applies.size(); ++part) {
        if (applies[part]) one.parts.push_back({all->parts[part].models});
    }
    if (one.parts.empty()) return std::nullopt;
    auto type = one_state_of(std::make_shared<const BlockDesc>(std::move(one)), 0, textures, holds);
    if (!type) return std::nullopt;
    return models_[key] = std::move(*type);
}

void ResourceLooks::retexture(const StateName& name, StandInRecipe& recipe, TextureSet& textures) {
    // Other forms lay their textures out in ways of their own.
    constexpr auto forms = std::to_array<std::string_view>(
        {"", "cube", "pillar", "bark", "slab", "stairs", "fence", "fence_gate", "masonry_wall",
         "button", "plate", "carpet", "pane", "plant", "foliage", "turf", "liquid", "front"});
    if (layers_.empty() || std::ranges::count(forms, recipe.form) == 0) return;
    // Water stays ours, so that it matches that in waterlogged blocks.
    if (recipe.desc.liquid && recipe.is_tinted) return;
    const std::string folder = name.block.substr(0, name.block.find(':')) + ":block/";
    const auto picture = [&](const std::string& stem) -> std::string {
        if (!files_.paths.contains(resource_file(folder + stem, "textures", ".png"))) return "";
        const ModelFace face{reader_for(textures).textures.require_resource(folder + stem, 0),
                             {},
                             0,
                             {},
                             recipe.is_tinted || recipe.desc.sways ? recipe.tint : no_tint};
        return textures.has(face.texture) ? resource_layer(face, recipe, textures) : "";
    };
    for (const std::string& stem : texture_stems(name.path())) {
        FaceTextures faces{picture(stem + "_side")};
        if (faces.all.empty()) faces.all = picture(stem);
        if (faces.all.empty()) continue;
        if (recipe.form != "bark") faces.top = picture(stem + "_top");
        faces.bottom = recipe.form == "turf" ? "dirt" : picture(stem + "_bottom");
        if (faces.bottom.empty()) faces.bottom = faces.top;
        if (recipe.form == "front") faces.north = picture(stem + "_front");
        recipe.desc.textures = faces;
        recipe.is_known = true;
        return;
    }
}

}  // namespace talus
