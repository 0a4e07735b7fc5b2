#include <set>

#include "core/hash.hpp"
#include "generate/hills.hpp"
#include "packs/builtin_blocks.hpp"
#include "support/maps.hpp"

namespace talus {
namespace {

TEST(Presets, HillsFollowTheirFormula) {
    const BlockRegistry blocks = builtin_blocks();
    const Hills hills(1, blocks);
    std::map<int, std::set<BlockId>> covers;
    for (int n = 0; n < 400; ++n) {
        const NodeKey key{0, n % 20 - 10, n / 20 - 10};
        NoiseTile noise;
        perlin_2d({derive_seed(1, 0), 0.01, 4}, key.min_x(), key.min_z(), 1, noise);
        const Column column = hills.generate(key, {}).cells;
        for (int i = 0; i < section_area; i += 3) {
            const float value = std::clamp(noise[i] / 2 + 0.5F, 0.0F, 1.0F);
            const BlockPos top{i % 32, static_cast<int>(std::floor(70 * (value * value * value))),
                               i / 32};
            ASSERT_EQ(column.get(top + BlockPos{0, 1, 0}), air_id);
            ASSERT_EQ(column.get(top - BlockPos{0, 1, 0}), blocks.builtin("dirt"));
            ASSERT_EQ(column.get(top - BlockPos{0, 500, 0}), blocks.builtin("dirt"));
            covers[std::clamp(top.y, 20, 28)].insert(column.get(top));
        }
    }
    const BlockId grass = blocks.builtin("grass");
    const BlockId snow = blocks.builtin("snow");
    EXPECT_EQ(covers[20], std::set{grass});
    for (int y = 21; y < 28; ++y) EXPECT_EQ(covers[y], (std::set{grass, snow})) << y;
    EXPECT_EQ(covers[28], std::set{snow});
}

TEST(Presets, FlatIsSolidUpToZeroAndVoidIsEmpty) {
    const World flat = must(World::open({.preset = "flat"}));
    EXPECT_EQ(flat.name(must(flat.get({-77, 0, 900}))), "grass");
    EXPECT_EQ(flat.name(must(flat.get({5, -9000, 5}))), "stone");
    EXPECT_EQ(must(flat.get({-77, 1, 900})), Block::air);
    EXPECT_EQ(must(World::open({.preset = "void"})).get({0, -5, 0}), Block::air);
    EXPECT_TRUE(fails_with(World::open({.preset = "moon"}), "wilds, frontier, hills"));
}

int top_block(const World& world, int x, int z) {
    return must(world.height(x, z)).value();
}

TEST(MapLand, ASixteenBitRampGivesEveryHeight) {
    WorldDesc desc = bare_world(make_heightmap(1024, [](int x, int) { return x * 64; }));
    desc.heightmap->vertical_scale = 1.0 / 64;
    const World world = must(World::open(desc));
    for (int x = 0; x < 1024; ++x) ASSERT_EQ(top_block(world, x, 500), x);
    EXPECT_EQ(top_block(world, 90'000, -400), 1023) << "beyond the map, its edge continues";
}

TEST(MapLand, TheTopBlockIsTheFloorOfValueTimesScale) {
    const auto value = [](int x, int z) { return (x * 7919 + z * 104'729) % 65'536; };
    WorldDesc desc = bare_world(make_heightmap(40, value));
    desc.heightmap->vertical_scale = 0.001;
    const World world = must(World::open(desc));
    for (int i = 0; i < 1600; ++i) {
        ASSERT_EQ(top_block(world, i % 40, i / 40), std::floor(value(i % 40, i / 40) * 0.001));
    }
}

TEST(MapLand, EnlargesSmoothly) {
    WorldDesc desc = bare_world(make_heightmap(16, [](int x, int) { return x * 16; }));
    desc.heightmap->horizontal_scale = 16;
    const World world = must(World::open(desc));
    for (int x = 32; x < 200; ++x)
        ASSERT_EQ(top_block(world, x + 1, 99) - top_block(world, x, 99), 1);
}

TEST(MapLand, OnlyABareMapHasNothingGrowing) {
    const auto names_on = [](bool bare) {
        WorldDesc desc = bare_world(make_heightmap(8, [](int, int) { return 20; }));
        desc.heightmap->horizontal_scale = 256;
        desc.heightmap->bare = bare;
        const World world = must(World::open(desc));
        std::set<std::string> names;
        for (int x = 0; x < 2000; ++x)
            names.insert(
                {world.name(must(world.get({x, 21, x}))), world.name(must(world.get({x, 26, x})))});
        return names;
    };
    EXPECT_EQ(names_on(true), std::set<std::string>{"air"});
    EXPECT_TRUE(names_on(false).contains("tall_grass"));
    EXPECT_TRUE(std::ranges::any_of(
        names_on(false), [](const std::string& name) { return name.ends_with("leaves"); }));
}

TEST(MapLand, RefusesScalesThatDoNotFit) {
    WorldDesc desc = bare_world(make_heightmap(2, [](int, int) { return 60'000; }));
    EXPECT_TRUE(fails_with(World::open(desc), "at most 0.26"));
    desc.heightmap->vertical_scale = std::nan("");
    EXPECT_TRUE(fails_with(World::open(desc), "vertical scale"));
    desc.heightmap->horizontal_scale = 0;
    EXPECT_TRUE(fails_with(World::open(desc), "horizontal scale"));
}

}  // namespace
}  // namespace talus
