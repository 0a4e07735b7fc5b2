// Reading recipes, and making models ready for generators.
#include <talus/generator.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/toml/toml_document.hpp"
#include "generate/recipe.hpp"
#include "generate/stamps/stamp.hpp"
#include "packs/pack_files.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;
using FileReader = absl::FunctionRef<Result<Bytes>(const std::string& name)>;

Status add_model_files(LandRecipe& recipe, FileReader read) {
    const auto document = TomlDocument::parse(recipe.text, recipe.name);
    if (!document) return fail(document.error());
    const TomlValue* models = document->root().find("model");
    if (models == nullptr) return {};
    std::size_t total = 0;
    for (const TomlValue& model : models->items) {
        const TomlValue* names = model.is_table() ? model.find("file") : nullptr;
        if (names == nullptr) continue;
        for (const TomlValue& name :
             names->is_array() ? std::span(names->items) : std::span(names, 1)) {
            if (recipe.files.contains(name.text)) continue;
            const Result<Bytes> bytes = read(name.text);
            if (!bytes)
                return fail("{}, line {}: {}", recipe.name, name.line, bytes.error().message);
            total += bytes->size();
            if (total > most_recipe_file_bytes)
                return fail(ErrorCode::too_large, "{}: its files may take 32 MiB in all",
                            recipe.name);
            recipe.files[name.text] = text_of_bytes(*bytes);
        }
    }
    return {};
}

Result<LandRecipe> recipe_of(const Result<Bytes>& text, std::string name, FileReader read) {
    if (!text) return fail(text.error());
    LandRecipe recipe{.text = std::string(text_of_bytes(*text)), .name = std::move(name)};
    return add_model_files(recipe, read).map([&] { return std::move(recipe); });
}

}  // namespace

Result<LandRecipe> LandRecipe::read(const fs::path& file_or_pack) {
    if (lower_case(display_name(file_or_pack.extension())) == ".toml") {
        return recipe_of(
            read_file(file_or_pack, TomlDocument::max_bytes), display_name(file_or_pack),
            [&](const std::string& name) -> Result<Bytes> {
                // What it names is sent to players.
                const fs::path within =
                    fs::path(std::u8string(name.begin(), name.end())).lexically_normal();
                if (within.empty() || within.has_root_path() || *within.begin() == "..")
                    return fail("'{:.80}' is outside the recipe's folder", name);
                return read_file(file_or_pack.parent_path() / within, most_recipe_file_bytes);
            });
    }
    constexpr const char* land_file = "land.toml";
    return PackFiles::list(file_or_pack).and_then([&](const PackFiles& pack) -> Result<LandRecipe> {
        if (pack.is_jar || !pack.paths.contains(land_file))
            return fail(ErrorCode::not_found, "{} has no {}", display_name(file_or_pack),
                        land_file);
        return recipe_of(pack.read(land_file), pack.path_of(land_file),
                         [&](const std::string& name) { return pack.read(name); });
    });
}

Result<Chunk::Structure> Chunk::Structure::from(World& world, const Model& model) {
    WorldState& state = *WorldState::of(world);
    return sketch_of(*model.scene_, state.blocks).map([&](const Sketch& sketch) {
        Structure structure;
        structure.stamp_ = std::make_shared<const Stamp>(sketch, state.blocks, Stamp::Options{});
        for (const Stamp::Cell& cell : structure.stamp_->cells(0, structure.stamp_->layers(0)))
            state.lent[cell.ids[0]] = true;
        return structure;
    });
}

}  // namespace talus
