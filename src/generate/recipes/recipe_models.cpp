#include "generate/recipes/recipe_models.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "formats/schematic/schematic.hpp"
#include "formats/vox/vox.hpp"
#include "generate/stamps/blueprint.hpp"
#include "generate/stamps/growth.hpp"

namespace talus {
namespace {

constexpr std::size_t most_model_cells = 1 << 22;

Result<Sketch> sketch_of_file(std::string_view file, BlockRegistry& blocks) {
    const ByteSpan bytes{reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
    if (may_be_schematic(bytes))
        return parse_schematic(bytes).and_then(
            [&](const SchematicData& build) { return sketch_of(build, blocks); });
    return parse_vox(bytes).and_then(
        [&](const VoxScene& scene) { return sketch_of(scene, blocks); });
}

/// One number, or those of the youngest and the oldest.
float size_at_age(const RecipeTable& table, std::string_view key, double most, float age) {
    const std::span<const TomlValue> sizes = list_of(&table.required(key), 2);
    if (sizes.empty()) throw LocatedMistake(table.required(key), "a size is needed here");
    return blend(static_cast<float>(number_in(sizes.front(), 1, most)),
                 static_cast<float>(number_in(sizes.back(), 1, most)), age);
}

}  // namespace

void RecipeModels::define(const TomlValue& value) {
    ModelDesign& model = design_.models.emplace_back();
    if (value.is_table() && value.find("file") != nullptr) {
        read_file({value, "file roots replaces"}, model);
    } else if (value.is_table() && value.find("build") != nullptr) {
        build({value, "build decay variants roots replaces"}, model);
    } else {
        grow_variants({value,
                       "shape wood leaves topping height radius branches bare flatten lean droop "
                       "variants roots replaces"},
                      model);
    }
    by_name_[value.key] = &model;
}

const ModelDesign* RecipeModels::named_by(const TomlValue& entry) const {
    if (const auto found = by_name_.find(entry.key); found != by_name_.end()) return found->second;
    std::vector<std::string_view> known;
    known.reserve(by_name_.size());
    for (const auto& [name, model] : by_name_) known.push_back(name);
    throw LocatedMistake(entry, no_such("model", entry.key, known));
}

void RecipeModels::charge(double work, const TomlValue& blamed) {
    work_ += work;
    if (work_ <= recipe_limits::model_work && cells_ <= most_model_cells) return;
    throw LocatedMistake(
        blamed, fmt::format("the models are too large: all their variants may hold {} blocks, and "
                            "span {}",
                            most_model_cells, recipe_limits::model_work));
}

void RecipeModels::add_variant(const RecipeTable& table, const Sketch& sketch, ModelDesign& model) {
    const Stamp::Options options{table.flag("replaces"), table.integer("roots", 0, 32, 2)};
    const Stamp& stamp = model.variants.emplace_back(sketch, materials_.blocks(), options);
    cells_ += stamp.cells(0, stamp.layers(0)).size();
    const BlockPos size = sketch.box().max - sketch.box().min;
    charge(size.x * size.y * size.z, table.whole());
}

BlockId RecipeModels::block_for(ModelDesign& model, std::string_view name,
                                const TomlValue& blamed) {
    if (model.tint == nullptr) model.tint = materials_.tint(name);
    return materials_.block(name, blamed);
}

void RecipeModels::read_file(const RecipeTable& table, ModelDesign& model) {
    for (const TomlValue& name : list_of(table.find("file"), 32)) {
        const auto found = recipe_.files.find(text_of(name));
        if (found == recipe_.files.end())
            throw LocatedMistake(name, fmt::format("the recipe has no file '{}'", name.text));
        const Result<Sketch> sketch = sketch_of_file(found->second, materials_.blocks());
        if (!sketch)
            throw LocatedMistake(name, fmt::format("{}: {}", name.text, sketch.error().message));
        add_variant(table, *sketch, model);
    }
    if (model.variants.empty()) throw LocatedMistake(table.whole(), "'file' names no file");
}

void RecipeModels::build(const RecipeTable& table, ModelDesign& model) {
    const TomlValue& text = table.required("build");
    const Blueprint blueprint = value_or_blame(
        Blueprint::parse(text_of(text), materials_.blocks(),
                         [&](std::string_view name) { return block_for(model, name, text); }),
        text);
    const std::uint32_t seed = seed_for(design_.seed, table.whole().key);
    for (int variant = 0; variant < table.integer("variants", 1, 32, 1); ++variant) {
        charge(blueprint.work(), text);
        add_variant(table,
                    blueprint.build(table.number("decay", 0, 1, 0),
                                    derive_seed(seed, static_cast<std::uint32_t>(variant))),
                    model);
    }
}

void RecipeModels::grow_variants(const RecipeTable& table, ModelDesign& model) {
    GrowthDesc desc;
    desc.shape = static_cast<GrowthShape>(
        table.choice("shape", "broadleaf conifer palm cactus boulder log"));
    desc.branches = table.integer("branches", 0, 16, desc.branches);
    desc.bare = table.number("bare", 0, 0.9, desc.bare);
    desc.flatten = table.number("flatten", 0.1, 3, desc.flatten);
    desc.lean = table.number("lean", 0, 0.5, desc.lean);
    desc.droop = table.integer("droop", 0, 16, 0);
    if (const TomlValue* leaves = table.find("leaves"))
        desc.leaves = block_for(model, text_of(*leaves), *leaves);
    const TomlValue& wood_name = table.required("wood");
    const BlockId wood = block_for(model, text_of(wood_name), wood_name);
    const BlockRegistry& blocks = materials_.blocks();
    desc.wood = {blocks.with(wood, "axis", "x").value_or(wood), wood,
                 blocks.with(wood, "axis", "z").value_or(wood)};
    if (const TomlValue* topping = table.find("topping"))
        desc.topping = block_for(model, text_of(*topping), *topping);

    const std::uint32_t seed = seed_for(design_.seed, table.whole().key);
    const int variants = table.integer("variants", 1, 32, 6);
    for (int variant = 0; variant < variants; ++variant) {
        // The young are commoner than the old.
        const float rank =
            static_cast<float>(variant) / static_cast<float>(std::max(variants - 1, 1));
        const float age = rank * (0.5F + 0.5F * rank);
        desc.height = size_at_age(table, "height", 64, age);
        desc.radius = size_at_age(table, "radius", 24, age);
        add_variant(table, grow(desc, derive_seed(seed, static_cast<std::uint32_t>(variant))),
                    model);
    }
}

}  // namespace talus
