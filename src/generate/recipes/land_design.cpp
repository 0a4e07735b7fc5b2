#include "generate/recipes/land_design.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "generate/fields/density_program.hpp"
#include "generate/recipes/recipe_models.hpp"

namespace talus {
namespace {

class RecipeCompiler {
public:
    RecipeCompiler(const LandRecipe& recipe, const TomlValue& root, LandDesign& design,
                   BlockRegistry& blocks)
        : root_(root,
                "version blocks rock liquid falls fields rivers tint strata biome surface plant "
                "volume ore model scatter"),
          design_(design),
          fields_(root, design.graph, design.seed),
          materials_(design, fields_, blocks),
          models_(recipe, design, materials_) {}

    void compile() {
        read_ground();
        for (const TomlValue& name : rules("blocks", 1024)) materials_.declare(name);
        for (const TomlValue& tint : entries("tint")) materials_.define_tint(tint);
        for (const TomlValue& strata : entries("strata")) materials_.define_strata(strata);
        read_blocks();
        read_biomes();
        for (const TomlValue& rule : rules("plant")) {
            design_.plants.push_back(read_plant({rule, "block chance height aquatic"},
                                                label("plant", design_.plants.size())));
        }
        for (const TomlValue& rule : rules("volume", recipe_limits::volumes)) read_volume(rule);
        for (const TomlValue& rule : rules("ore")) read_ore(rule);
        for (const TomlValue& model : entries("model", recipe_limits::models))
            models_.define(model);
        for (const TomlValue& rule : rules("scatter", recipe_limits::scatters)) read_scatter(rule);
        check_costs();
    }

private:
    static constexpr int only_place = FieldNode::depth | FieldNode::slope;

    [[nodiscard]] std::span<const TomlValue> rules(std::string_view key,
                                                   std::size_t most = recipe_limits::rules) const {
        return list_of(root_.find(key), most);
    }
    [[nodiscard]] std::span<const TomlValue> entries(
        std::string_view key, std::size_t most = recipe_limits::rules) const {
        return entries_of(root_.find(key), most);
    }
    static std::string label(std::string_view kind, std::size_t index) {
        return fmt::format("{} {}", kind, index);
    }

    void read_ground() {
        if (root_.integer("version", 1, 1'000'000, 1) != 1)
            throw LocatedMistake(root_.required("version"), "the recipe is too new: update Talus");
        if (!fields_.has("height")) throw RecipeMistake("[fields] must have a 'height'");
        design_.height = *fields_.special("height", only_place);
        design_.water = fields_.special("water", only_place);
        design_.bottom = fields_.special("bottom", only_place);
        design_.strata = fields_.special("strata", FieldNode::depth).value_or(FieldGraph::zero);
        fields_.check_all();
        if (const TomlValue* rivers = root_.find("rivers"))
            read_rivers({*rivers, "spacing step narrowest widest ceiling sea climb rain lakes"});
    }

    void read_rivers(const RecipeTable& table) {
        constexpr int forbidden = only_place | FieldNode::rivers;
        RiverDesc desc;
        desc.spacing = table.integer("spacing", 128, 4096, desc.spacing);
        desc.step = table.integer("step", 1, 64, desc.step);
        desc.narrowest = table.number("narrowest", 1, desc.spacing / 8.0, desc.narrowest);
        desc.widest = table.number("widest", 1, desc.spacing / 8.0, desc.spacing / 20.0);
        desc.ceiling = table.number("ceiling", 1, recipe_limits::height, desc.ceiling);
        desc.sea = fields_.parse(table.required("sea"), "rivers.sea", forbidden);
        desc.climb = fields_.parse(table, "climb", "rivers", 0.01F, forbidden);
        desc.rain = fields_.parse(table, "rain", "rivers", 0.4F, forbidden);
        desc.lakes = fields_.parse(table, "lakes", "rivers", 0, forbidden);
        design_.rivers = desc;
    }

    void read_blocks() {
        const BlockRegistry& blocks = materials_.blocks();
        const auto block_or = [&](std::string_view key, BlockId by_default) {
            const TomlValue* name = root_.find(key);
            return name != nullptr ? materials_.block(*name) : by_default;
        };
        design_.rock = block_or("rock", blocks.builtin("stone"));
        design_.liquid = block_or("liquid", blocks.builtin("water"));
        const BlockId fall = blocks.fall_of(design_.liquid);
        design_.falls = block_or("falls", fall == air_id ? design_.liquid : fall);
    }

    GroundLayers read_layers(const RecipeTable& table) {
        const auto material = [&](std::string_view key) {
            const TomlValue* name = table.find(key);
            return name != nullptr ? materials_.material(*name) : nullptr;
        };
        return {material("cover"), material("soil"), material("rock"),
                table.integer("depth", 1, 32, 3), table.flag("bare")};
    }

    void read_biomes() {
        const LandMaterial* rock = &design_.materials.emplace_back(LandMaterial{{design_.rock}});
        design_.biome = fields_.biome_index();
        for (const TomlValue& rule : rules("biome")) {
            const RecipeTable table(rule, "name where cover soil rock depth water");
            BiomeDesign& biome = design_.biomes.emplace_back(
                BiomeDesign{table.required("name").text, read_layers(table)});
            GroundLayers& layers = biome.layers;
            if (layers.rock == nullptr) layers.rock = rock;
            if (layers.cover == nullptr) layers.cover = layers.rock;
            if (layers.soil == nullptr) layers.soil = layers.cover;
            if (const TomlValue* water = table.find("water")) read_biome_water(*water, biome.name);
        }
        if (design_.biomes.empty()) design_.biomes.push_back({{}, {rock, rock, rock}});
        for (const TomlValue& rule : rules("surface"))
            design_.surfaces.push_back(read_layers({rule, "where cover soil rock depth bare"}));
        design_.surface = fields_.first_match(rules("surface"), "surface", design_.surfaces.size());
        design_.surfaces.emplace_back();
    }

    void read_biome_water(const TomlValue& level, std::string name) {
        if ((design_.graph[design_.biome].uses & FieldNode::slope) != 0)
            throw LocatedMistake(level, "biomes that depend on slope cannot have their own water");
        const FieldId own = fields_.parse(level, name + ".water", only_place);
        const FieldId elsewhere =
            design_.water.value_or(design_.graph.constant(-recipe_limits::height));
        std::ranges::replace(name, ' ', '_');
        design_.water = design_.graph.apply(FieldOp::select, fields_.named(name), own, elsewhere);
    }

    PlantDesign read_plant(const RecipeTable& table, const std::string& name) {
        return {materials_.material(table.required("block")),
                fields_.parse(table.required("chance"), name),
                fields_.parse(table, "height", name, 1), table.flag("aquatic"),
                table.flag("hangs")};
    }

    void read_volume(const TomlValue& rule) {
        const RecipeTable table(rule, "block from to density buried liquid liquid_level lining");
        const std::string name = label("volume", design_.volumes.size());
        VolumeDesign volume;
        if (const TomlValue& block = table.required("block"); text_of(block) == "ground") {
            volume.effect = VolumeDesign::Effect::add;
        } else {
            volume.block = materials_.block(block);
            if (volume.block != air_id) volume.effect = VolumeDesign::Effect::replace;
        }
        volume.from = fields_.parse(table.required("from"), name + ".from");
        volume.to = fields_.parse(table.required("to"), name + ".to");
        volume.density = fields_.parse(table, "density", name, 1, 0);
        volume.is_buried = table.flag("buried");
        if (volume.is_buried && volume.effect == VolumeDesign::Effect::add)
            throw LocatedMistake(rule, "a volume that adds ground cannot be buried");
        if (const TomlValue* liquid = table.find("liquid")) {
            volume.liquid = materials_.block(*liquid);
            volume.liquid_level = fields_.parse(table.required("liquid_level"), name + ".level");
        }
        for (const TomlValue& lining : list_of(table.find("lining"), 8)) {
            volume.linings.push_back(read_plant({lining, "block chance hangs"},
                                                label(name + ".lining", volume.linings.size())));
        }
        design_.volumes.push_back(std::move(volume));
    }

    void read_ore(const TomlValue& rule) {
        const RecipeTable table(rule, "block veins size from to");
        design_.ores.push_back({materials_.block(table.required("block")),
                                table.integer("veins", 1, 32, 4),
                                table.integer("size", 1, 32, 8),
                                {table.integer("from", -max_vertical, max_vertical, -max_vertical),
                                 table.integer("to", -max_vertical, max_vertical, max_vertical)}});
    }

    void read_scatter(const TomlValue& rule) {
        const RecipeTable table(rule, "spacing jitter lod canopy where y turn chances");
        const std::string name = label("scatter", design_.scatters.size());
        ScatterDesign scatter;
        scatter.spacing = table.integer("spacing", 3, 16'384, 8);
        scatter.jitter = table.integer("jitter", 1, scatter.spacing, scatter.spacing - 1);
        scatter.last_lod = table.integer("lod", 0, Stamp::last_lod, 2);
        scatter.has_canopy = table.flag("canopy");
        scatter.gate = fields_.parse(table, "where", name, 1, only_place);
        scatter.y =
            table.find("y") != nullptr ? fields_.parse(table, "y", name, 0) : design_.height;
        if (table.find("turn") != nullptr) scatter.turn = fields_.parse(table, "turn", name, 0);
        for (const TomlValue& chance : entries_of(&table.required("chances"), 32)) {
            scatter.choices.push_back(
                {models_.named_by(chance), fields_.parse(chance, name + "." + chance.key)});
        }
        design_.scatters.push_back(std::move(scatter));
    }

    /// At the LOD where it is dearest, were every place to pass the gate.
    [[nodiscard]] double cost_of(const ScatterDesign& scatter) const {
        int reach = 0;
        std::size_t cells = 0;
        for (const ScatterDesign::Choice& choice : scatter.choices) {
            for (const Stamp& stamp : choice.model->variants) {
                reach = std::max(reach, stamp.reach());
                cells = std::max(cells, stamp.cells(0, stamp.layers(0)).size());
            }
        }
        const auto places = [&](int lod) {
            const double across = ((section_size << lod) + 2.0 * reach) / scatter.spacing + 1;
            return across * across / section_area;
        };
        const int survey = design_.graph.cost_of(LandDesign::site_fields(scatter)) +
                           2 * design_.graph.cost_of({design_.height}) +
                           design_.graph.cost_of({scatter.gate}) + 20;
        return places(scatter.last_lod) * survey + places(0) * 10 * static_cast<double>(cells);
    }

    void check_costs() const {
        const auto check = [](std::string_view what, double cost, int limit) {
            if (cost <= limit) return;
            throw RecipeMistake(
                fmt::format("{} {:.0f} operations, and the limit is {}", what, cost, limit));
        };
        for (int lod = 0; lod <= max_lod; ++lod) {
            check("a column's fields cost", design_.graph.cost_of(design_.column_fields(lod)),
                  recipe_limits::column_cost);
        }
        if (const auto& rivers = design_.rivers) {
            check("the fields of [rivers] cost",
                  design_.graph.cost_of({rivers->sea, rivers->climb, rivers->rain, rivers->lakes}),
                  recipe_limits::column_cost);
        }
        double densities = 0, scatters = 0;
        for (const VolumeDesign& volume : design_.volumes)
            densities += DensityProgram(design_.graph, volume.density).cost();
        check("a cell's densities cost", densities, recipe_limits::density_cost);
        for (const ScatterDesign& scatter : design_.scatters) scatters += cost_of(scatter);
        check("with their spacings and LODs, the scatters cost each column", scatters,
              recipe_limits::scatter_cost);
    }

    RecipeTable root_;
    LandDesign& design_;
    RecipeFields fields_;
    RecipeMaterials materials_;
    RecipeModels models_;
};

}  // namespace

std::vector<FieldId> LandDesign::site_fields(const ScatterDesign& scatter) {
    std::vector<FieldId> fields{scatter.y, scatter.turn.value_or(0)};
    for (const ScatterDesign::Choice& choice : scatter.choices) {
        fields.push_back(choice.chance);
        if (choice.model->tint != nullptr) fields.push_back(choice.model->tint->shade);
    }
    return fields;
}

std::vector<FieldId> LandDesign::column_fields(int lod) const {
    std::vector<FieldId> fields{
        height, strata, biome, surface, water.value_or(0), bottom.value_or(0)};
    const auto add_layers = [&](const GroundLayers& layers) {
        for (const LandMaterial* material : {layers.cover, layers.soil, layers.rock})
            fields.push_back(material != nullptr ? material->shade : 0);
    };
    const auto add_plants = [&](const std::vector<PlantDesign>& list) {
        for (const PlantDesign& plant : std::span(list).first(lod == 0 ? list.size() : 0))
            fields.insert(fields.end(), {plant.chance, plant.height, plant.material->shade});
    };
    const auto add_all = [&](const std::vector<FieldId>& more) {
        fields.insert(fields.end(), more.begin(), more.end());
    };
    for (const BiomeDesign& each : biomes) add_layers(each.layers);
    std::ranges::for_each(surfaces, add_layers);
    add_plants(plants);
    for (const VolumeDesign& volume : volumes) {
        if (volume.is_buried && lod > 0) continue;
        add_all({volume.from, volume.to, volume.liquid_level});
        add_all(DensityProgram(graph, volume.density).inputs());
        add_plants(volume.linings);
    }
    for (const ScatterDesign& scatter : scatters) {
        if (!scatter.has_canopy || lod <= scatter.last_lod) continue;
        add_all(site_fields(scatter));
        fields.push_back(scatter.gate);
    }
    return fields;
}

Result<std::unique_ptr<LandDesign>> compile_recipe(const LandRecipe& recipe, std::uint64_t seed,
                                                   BlockRegistry& blocks) {
    const auto document = TomlDocument::parse(recipe.text, recipe.name);
    if (!document) return fail(document.error());
    auto design = std::make_unique<LandDesign>();
    design->seed = derive_seed(seed, 80);
    try {
        RecipeCompiler(recipe, document->root(), *design, blocks).compile();
    } catch (const LocatedMistake& mistake) {
        return fail("{}, {}", recipe.name, mistake.what());
    } catch (const RecipeMistake& mistake) {
        return fail("{}: {}", recipe.name, mistake.what());
    }
    for (std::size_t id = 0; id < blocks.size(); ++id)
        design->firmness.push_back(firmness_of(blocks.type(static_cast<BlockId>(id))));
    return design;
}

}  // namespace talus
