#include "generate/recipe.hpp"

#include "core/assets.hpp"
#include "core/error.hpp"
#include "generate/designed/designed_land.hpp"
#include "generate/hills.hpp"
#include "generate/landscape.hpp"
#include "generate/level_ground.hpp"
#include "generate/smooth_landscape.hpp"
#include "generate/wilds_relief.hpp"

namespace talus {
namespace {

class Void final : public LandMaker {
public:
    [[nodiscard]] Land generate(NodeKey /*key*/, Range /*buried*/) const override { return Land(); }
    [[nodiscard]] int ground_at(int /*x*/, int /*z*/) const override { return -max_vertical - 1; }
    [[nodiscard]] std::optional<Box> extent() const override { return Box{}; }
    [[nodiscard]] Viewpoint viewpoint() const override { return {{0.5, 3, 8}, {0.5, 0.5, 0.5}}; }
};

class Flat final : public LandMaker {
public:
    explicit Flat(const BlockRegistry& blocks)
        : grass_(blocks.builtin("grass")),
          dirt_(blocks.builtin("dirt")),
          stone_(blocks.builtin("stone")) {}

    [[nodiscard]] Land generate(NodeKey key, Range /*buried*/) const override {
        const auto top = static_cast<std::int16_t>(top_cell(0, key.lod));
        Ground ground;
        ground.top.fill(top);
        ground.soil_top.fill(static_cast<std::int16_t>(top - 1));
        ground.rock_top.fill(static_cast<std::int16_t>(top - 4));
        ground.cover.fill(grass_);
        ground.soil.fill(dirt_);
        ground.rock = stone_;
        return {.cells = ground.to_column(), .lift = lift_for(0, key.lod)};
    }
    [[nodiscard]] int ground_at(int /*x*/, int /*z*/) const override { return 0; }
    [[nodiscard]] Viewpoint viewpoint() const override {
        return {{0.5, 2.6, 0.5}, {0.5, -8, -100}};
    }

private:
    BlockId grass_, dirt_, stone_;
};

}  // namespace

Result<std::unique_ptr<LandMaker>> make_preset(const Recipe& recipe, BlockRegistry& blocks) {
    if (recipe.version != generator_version) {
        return fail(
            "its land comes from generator version {}, and this Talus has version {}: update Talus",
            recipe.version, generator_version);
    }
    const std::uint64_t seed = recipe.seed;
    if (recipe.map) {
        auto land = std::make_unique<Landscape>(
            std::make_unique<MapRelief>(recipe.map, recipe.scale, recipe.bare, seed, recipe.arid),
            seed, recipe.bare, blocks);
        if (!recipe.smooth) return land;
        return std::make_unique<SmoothLandscape>(std::move(land), seed, recipe.bare, blocks);
    }
    if (recipe.land || recipe.preset == "frontier") {
        static const LandRecipe frontier{.text = std::string(asset("frontier.toml")),
                                         .name = "frontier"};
        auto design = compile_recipe(recipe.land ? *recipe.land : frontier, seed, blocks);
        if (!design) return fail(design.error());
        return std::make_unique<DesignedLand>(std::move(*design));
    }
    if (recipe.preset == "wilds")
        return std::make_unique<Landscape>(std::make_unique<WildsRelief>(seed), seed, false,
                                           blocks);
    if (recipe.preset == "hills") return std::make_unique<Hills>(seed, blocks);
    if (recipe.preset == "flat") return std::make_unique<Flat>(blocks);
    if (recipe.preset == "void") return std::make_unique<Void>();
    return fail(
        "there is no preset named '{}': this Talus has wilds, frontier, hills, flat and void",
        recipe.preset);
}

}  // namespace talus
