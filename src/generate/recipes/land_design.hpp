// A recipe as it is once compiled for one world: its names are resolved to fields and block ids.
#pragma once

#include <optional>
#include <string>
#include <talus/world.hpp>

#include "generate/fields/rivers.hpp"
#include "generate/stamps/stamp.hpp"

namespace talus {

/// docs/modding/recipes.md states these. Costs are in arithmetic operations.
namespace recipe_limits {
inline constexpr int height = 2000;           ///< Ground, water and volumes, above or below y = 0.
inline constexpr int column_cost = 8000;      ///< Of all that a column of cells needs.
inline constexpr int density_cost = 400;      ///< Of all volumes, for one cell.
inline constexpr int scatter_cost = 150'000;  ///< Of all scatters, for a column of cells.
inline constexpr int volume_layers = 512;
inline constexpr double model_work = 1 << 26;  ///< Cells visited to make every variant.
inline constexpr std::size_t volumes = 8, scatters = 16, rules = 64, models = 128;
}  // namespace recipe_limits

/// A block, the shades of a tint, or strata.
struct LandMaterial {
    static constexpr int bands = 256;

    std::vector<BlockId> ids;  ///< Strata have one for each of `bands` heights, and then repeat.
    FieldId shade = FieldGraph::zero;  ///< From 0 to 1, which picks among the ids of a tint.
    bool is_banded = false;

    [[nodiscard]] BlockId shaded(const FieldValues& values, int point) const {
        if (ids.size() == 1 || is_banded) return ids[0];
        const float share = limited(values[shade][point], 0, 0.9999F);
        return ids[static_cast<std::size_t>(share * static_cast<float>(ids.size()))];
    }
};

/// What the ground is made of. A surface leaves null whatever it takes from the biome.
struct GroundLayers {
    const LandMaterial *cover = nullptr, *soil = nullptr, *rock = nullptr;
    int depth = 3;         ///< Of the cover and the soil together.
    bool is_bare = false;  ///< The rock shows.
};

struct BiomeDesign {
    std::string name;
    GroundLayers layers;
};

/// A single block, or a stack of them, on the ground or on a cave's floor or ceiling.
struct PlantDesign {
    const LandMaterial* material = nullptr;
    FieldId chance = 0, height = 0;
    bool is_aquatic = false, hangs = false;
};

struct VolumeDesign {
    enum class Effect : std::uint8_t { carve, add, replace };

    Effect effect = Effect::carve;
    BlockId block = air_id;  ///< What replaces.
    FieldId from = 0, to = 0, density = 0;
    bool is_buried = false;
    BlockId liquid = air_id;
    FieldId liquid_level = 0;
    std::vector<PlantDesign> linings;
};

struct OreDesign {
    BlockId block;
    int veins, size;  ///< In a section, and in a vein.
    Range heights;
};

struct ModelDesign {
    std::vector<Stamp> variants;
    /// Wherever a variant holds this tint's first shade, it gets the shade at its foot.
    const LandMaterial* tint = nullptr;
};

struct ScatterDesign {
    struct Choice {
        const ModelDesign* model;
        FieldId chance;
    };

    int spacing = 8, jitter = 7, last_lod = 2;
    bool has_canopy = false;
    FieldId gate = 0, y = 0;
    std::optional<FieldId> turn;
    std::vector<Choice> choices;
};

struct LandDesign {
    FieldGraph graph;
    std::uint32_t seed = 0;
    FieldId height = 0, strata = 0, biome = 0, surface = 0;
    std::optional<FieldId> water, bottom;
    std::optional<RiverDesc> rivers;
    BlockId rock = air_id, liquid = air_id, falls = air_id;

    std::deque<LandMaterial> materials;
    std::deque<ModelDesign> models;
    std::vector<BiomeDesign> biomes;
    std::vector<GroundLayers> surfaces;  ///< The last changes nothing.
    std::vector<PlantDesign> plants;
    std::vector<VolumeDesign> volumes;
    std::vector<OreDesign> ores;
    std::vector<ScatterDesign> scatters;
    /// By id. A copy, so that no pack can change what is generated.
    std::vector<Firmness> firmness;

    /// The fields that the columns of a node need.
    [[nodiscard]] std::vector<FieldId> column_fields(int lod) const;
    /// Those that say what stands at a place, once it has passed the gate.
    [[nodiscard]] static std::vector<FieldId> site_fields(const ScatterDesign& scatter);
};

/// Adds the recipe's tints and colours to the registry. An error names the line.
Result<std::unique_ptr<LandDesign>> compile_recipe(const LandRecipe& recipe, std::uint64_t seed,
                                                   BlockRegistry& blocks);

}  // namespace talus
