#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/designed_land.hpp"
#include "support/vox_writer.hpp"

namespace talus {
namespace {

Result<World> open_recipe(std::string text) {
    return World::open({.workers = 0, .recipe = LandRecipe{.text = std::move(text)}});
}

std::string with_height(std::string_view expression) {
    return fmt::format("[fields]\nheight = \"{}\"\n", expression);
}

std::string name_at(const World& world, BlockPos at) {
    return world.name(must(world.get(at)));
}

TEST(Recipes, ExpressionsMeanWhatTheManualSays) {
    const std::vector<std::pair<const char*, int>> at_x_6_z_8{
        {"1 + 2 * x - z / 2", 9},
        {"-(x - 10) * -2", -8},
        {"length(x, z)", 10},
        {"x / 0", 0},
        {"(x < z and not z < 0) + 2 * (x > z or 0)", 1},
        {"if(x - 6, 1, 2)", 2},
        {"mix(10, 20, z / 16)", 15},
        {"100 * ramp(4, 8, x)", 50},
        {"clamp(x, 7, 9) + min(x, z, 3) + max(x, z)", 18},
        {"curve(x, 0, 0, 4, 40, 8, 0)", 20},
        {"terrace(x + z, 10, 0.1)", 10},
        {"warp(x * z, 1, 2)", 70},
        {"floor(-x / 4) + abs(-3) + sqrt(16)", 5},
        {"1000 * x", 2000}};
    for (const auto& [expression, height] : at_x_6_z_8) {
        const World world = must(open_recipe(with_height(expression)));
        EXPECT_EQ(world.ground(6, 8), height) << expression;
        EXPECT_EQ(must(world.height(6, 8)), height) << expression;
    }
}

TEST(Recipes, BiomesWaterAndVolumesAreLaidAsDescribed) {
    const World world = must(open_recipe(R"toml(
        [fields]
        height = "if(x < 0, 2, 10)"
        water = 6
        [[biome]]
        name = "deep end"
        where = "height < 5"
        cover = "sand"
        [[biome]]
        name = "side"
        cover = "grass"
        soil = "dirt"
        [[volume]]
        block = "ground"
        from = 20
        to = 30
        density = "side * (25.9 - y)")toml"));
    EXPECT_EQ(world.biome(-5, 0), "deep end");
    const std::vector<std::pair<BlockPos, const char*>> expected{
        {{-5, 2, 0}, "sand"},  {{-5, 5, 0}, "water"}, {{-5, 6, 0}, "air"},  {{-5, 22, 0}, "air"},
        {{5, 10, 0}, "grass"}, {{5, 8, 0}, "dirt"},   {{5, 7, 0}, "stone"}, {{5, 19, 0}, "air"},
        {{5, 20, 0}, "stone"}, {{5, 25, 0}, "grass"}, {{5, 26, 0}, "air"}};
    for (const auto& [at, name] : expected) EXPECT_EQ(name_at(world, at), name) << at;
}

TEST(Recipes, AModelFromAFileIsWholeAcrossChunksAndIsSavedInTheWorld) {
    const TempFolder folder;
    std::vector<VoxVoxel> beam;
    beam.reserve(41);
    for (std::uint8_t x = 0; x < 41; ++x) beam.push_back({x, 0, 0, 1});
    const auto model = folder.write("beam.vox", VoxWriter().model({41, 1, 1}, beam).bytes());
    const std::string text = with_height("0") + R"(
        [model.beam]
        file = "beam.vox"
        [[scatter]]
        spacing = 100
        turn = 0
        chances = { beam = 1 })";
    const auto file = folder.write("land.toml", Bytes(text.begin(), text.end()));
    const WorldDesc saved{.file = folder / "w.talus", .workers = 0};
    WorldDesc desc = saved;
    desc.recipe = must(LandRecipe::read(folder.path()));
    World world = must(World::open(desc));
    std::filesystem::remove(model);
    EXPECT_TRUE(fails_with(LandRecipe::read(file), "beam.vox"));
    std::filesystem::remove(file);
    reopen(world, saved);

    int beams = 0;
    const auto is_beam = [&](int x, int z) { return must(world.get({x, 1, z})) != Block::air; };
    must(world.settle({.position = {0, 9, 0}, .distance = 200}));
    for (int i = 0; i < 200 * 200; ++i) {
        const int x = i % 200 - 100, z = i / 200 - 100;
        if (!is_beam(x, z) || is_beam(x - 1, z)) continue;
        int length = 0;
        while (is_beam(x + length, z)) ++length;
        EXPECT_EQ(length, 41) << x << ", " << z;
        ++beams;
    }
    EXPECT_GE(beams, 2);
}

TEST(Recipes, MistakesAreNamedWithTheirLines) {
    const std::string flat = with_height("0");
    const std::vector<std::pair<std::string, const char*>> mistakes{
        {"", "must have a 'height'"},
        {"[fields\n", "line 1"},
        {with_height("1 +"), "line 2"},
        {with_height("nose(100)"), "did you mean 'noise'"},
        {with_height("noise(1)"), "a wavelength must be a number from 4"},
        {with_height("noise(x)"), "a wavelength must be a number"},
        {with_height("mix(1, 2)"), "write mix(a, b, share)"},
        {with_height("hils") + "hills = 3", "'hills'"},
        {with_height("a") + "a = \"height\"", "depends on itself"},
        {with_height("slope"), "depends on itself"},
        {with_height("noise3(50)"), "only a volume's density can"},
        {with_height("river_level"), "needs a [rivers] table"},
        {with_height(std::string(5000, '(')), "line 2"},
        {"version = 2\n" + flat, "too new"},
        {flat + "[[biome]]\nname = \"a\"\ncover = \"gras\"", "gras"},
        {flat + "[[biome]]\nname = \"a\"\ncovr = \"grass\"", "line 5"},
        {flat + "[[scatter]]\nchances = { oak = 1 }", "model"},
        {flat + "[model.a]\nbuild = \"fill 0 0 0 stone\"", "needs 6 numbers"},
        {flat + "[model.a]\nfile = \"a.vox\"", "no file 'a.vox'"}};
    for (const auto& [text, words] : mistakes)
        EXPECT_TRUE(fails_with(open_recipe(text), words)) << text.substr(0, 200);
}

TEST(Recipes, ThoseThatCostTooMuchAreRefusedWithTheirCost) {
    std::string sum = "0";
    for (int i = 0; i < 100; ++i) sum += " + noise(20000, 12)";
    EXPECT_TRUE(fails_with(open_recipe(with_height(sum)), "and the limit is 8000"));
    EXPECT_TRUE(fails_with(open_recipe(with_height("0") + R"(
        [model.block]
        build = "fill -30 0 -30 30 30 30 stone"
        [[scatter]]
        spacing = 3
        chances = { block = 1 })"),
                           "and the limit is 150000"));
    EXPECT_TRUE(fails_with(open_recipe(with_height("0") + std::string(1 << 20, '\n')), "1 MiB"));
}

TEST(Recipes, TheExampleOfIslandsFloatsAtEveryLevel) {
    const auto land = std::make_shared<const LandRecipe>(
        must(LandRecipe::read(TALUS_FIXTURES "/../../examples/islands")));
    EXPECT_LT(std::ranges::count(land->text, '\n'), 60);
    LandProbe probe({.preset = recipe_preset, .land = land});
    for (const int lod : {0, 2, 4}) {
        int islands = 0;
        for (int i = 0; i < 200; ++i) {
            const int x = i % 20 * 160, z = i / 20 * 160, y = probe.land().ground_at(x, z);
            EXPECT_EQ(probe.cell(lod, BlockPos{x, -600, z} >> lod), air_id);
            islands += y > -600 && probe.cell(lod, BlockPos{x, y - 20, z} >> lod) != air_id;
        }
        EXPECT_THAT(islands, testing::AllOf(testing::Gt(15), testing::Lt(100))) << lod;
    }
}

}  // namespace
}  // namespace talus
