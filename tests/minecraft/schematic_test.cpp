#include <gmock/gmock.h>

#include <talus/behaviour.hpp>
#include <talus/export.hpp>
#include <talus/schematic.hpp>

#include "minecraft/build_samples.hpp"

namespace talus {
namespace {

using testing::HasSubstr;

World empty_world() {
    return must(World::open({.preset = "void", .workers = 0}));
}

void expect_cells(const Schematic& schematic, const Box& box, const StateAt& state_at) {
    int wrong = 0;
    for_each_cell(
        box, [&](BlockPos cell) { wrong += schematic.at(cell) != as_imported(state_at(cell)); });
    EXPECT_EQ(wrong, 0);
}

Schematic through_a_world(const Schematic& schematic) {
    const TempFolder folder;
    World world = empty_world();
    const BlockPos corner{-17, -5, 30};
    must(schematic.paste(world, corner));
    must(export_blocks(world, folder / "out.schem", Box{corner, corner + schematic.size()}));
    return must(Schematic::read(folder / "out.schem"));
}

TEST(Schematics, SamplesGiveTheirAnswersAndSurviveAWorld) {
    const std::vector<Sample> samples = samples_of_kind("schematic");
    if (samples.empty()) GTEST_SKIP() << "no samples";
    for (const Sample& sample : samples) {
        SCOPED_TRACE(sample.file);
        const Schematic schematic = must(Schematic::read(sample.file));
        const BlockPos size = schematic.size();
        EXPECT_EQ(size, triple_of(sample, "/size"));
        EXPECT_EQ(schematic.blocks(), sample.numbers.at("/blocks"));
        const auto in_our_axes = [&](BlockPos at) {
            return sample.file.extension() == ".mts" ? BlockPos{at.x, at.y, size.z - 1 - at.z} : at;
        };
        EXPECT_EQ(schematic.bounds(), Box::spanning(in_our_axes(triple_of(sample, "/bounds/min")),
                                                    in_our_axes(triple_of(sample, "/bounds/max"))));
        const auto state_at = [&](BlockPos at) {
            return std::string(schematic.at(at).empty() ? "air" : schematic.at(at));
        };
        std::map<std::string, double> counts;
        for_each_cell({{}, size}, [&](BlockPos at) { ++counts[state_at(at)]; });
        counts.erase("air");
        expect_answers(sample, counts, [&](BlockPos at) { return state_at(in_our_axes(at)); });
        expect_cells(through_a_world(schematic), {{}, size}, state_at);
    }
}

TEST(Schematics, EverySpongeVersionIsReadPackedOrNot) {
    const BlockPos size{35, 3, 9};
    for (const int version : {1, 2, 3}) {
        const Bytes file = sponge_file(version, size, scattered_states(300));
        expect_cells(must(Schematic::decode(file)), {{}, size}, scattered_states(300));
        EXPECT_EQ(must(Schematic::decode(gzip(file))).format(), fmt::format("Sponge {}", version));
    }
    const Schematic wide = must(Schematic::decode(sponge_file(2, {40'000, 1, 1}, [](BlockPos at) {
        return at.x < 39'999 ? "air" : "furnace[lit=true,facing=east]";
    })));
    EXPECT_EQ(wide.at({39'999, 0, 0}), "minecraft:furnace[facing=east,lit=true]");
}

TEST(Schematics, BothOrdersOfAddBlocksAreRead) {
    const std::vector<int> cells{1000 * 16, 16, 1000 * 16 + 3, 1000 * 16, 16,
                                 16,        16, 1000 * 16,     16};
    for (const bool is_high_first : {false, true}) {
        const Schematic schematic =
            must(Schematic::decode(mcedit_file({9, 1, 1}, cells, is_high_first)));
        EXPECT_THAT(
            schematic.states(),
            testing::ElementsAre("legacy:1000[data=0]", "legacy:1000[data=3]", "minecraft:stone"));
    }
}

TEST(Schematics, NumericBlocksTakeTheRestOfTheirStateFromNeighbours) {
    const Schematic schematic = must(
        Schematic::decode(mcedit_file({3, 2, 1}, {85 * 16, 16, 64 * 16 + 4, 0, 0, 64 * 16 + 9})));
    EXPECT_EQ(
        schematic.at({0, 0, 0}),
        "minecraft:oak_fence[east=true,north=false,south=false,waterlogged=false,west=false]");
    EXPECT_EQ(schematic.at({2, 0, 0}),
              "minecraft:oak_door[facing=east,half=lower,hinge=right,open=true,powered=false]");
    EXPECT_EQ(schematic.at({2, 1, 0}),
              "minecraft:oak_door[facing=east,half=upper,hinge=right,open=true,powered=false]");
}

TEST(Schematics, LitematicRegionsOverlapAndMayHaveNegativeSizes) {
    const auto only_first = [](BlockPos at) { return at == BlockPos{} ? "glass" : "air"; };
    const Schematic schematic = must(Schematic::decode(litematic_file(
        {{{9, 4, 6}, {-10, -5, -7}, scattered_states(20)}, {{8, 0, 0}, {4, 1, 1}, only_first}})));
    EXPECT_EQ(schematic.size(), (BlockPos{12, 5, 7}));
    expect_cells(schematic, {{}, {10, 5, 7}}, [](BlockPos at) {
        return at == BlockPos{8, 0, 0} ? "minecraft:glass" : scattered_states(20)(at);
    });
    EXPECT_EQ(schematic.at({11, 0, 0}), "air");
    EXPECT_EQ(schematic.at({11, 1, 0}), "");
}

TEST(Schematics, AStructureClearsItsAirAndLeavesItsGaps) {
    const auto state_at = [](BlockPos at) {
        return std::array{"minecraft:structure_void", "minecraft:air", "minecraft:glass"}[at.x];
    };
    for (const bool has_air : {true, false}) {
        World world = empty_world();
        must(world.fill({{}, {3, 1, 1}}, must(world.block("bricks"))));
        must(set_block_data(world, {}, "kept"));
        must(must(Schematic::decode(structure_file({3, 1, 1}, state_at, has_air)))
                 .paste(world, {}, {.air = has_air}));
        const auto name = [&](int x) { return world.name(must(world.get({x, 0, 0}))); };
        EXPECT_EQ(name(0), "bricks");
        EXPECT_EQ(must(block_data(world, {})), "kept");
        EXPECT_EQ(name(1), has_air ? "air" : "bricks");
        EXPECT_EQ(name(2), "minecraft:glass");
        must(world.undo());
        EXPECT_EQ(name(2), "bricks");
    }
}

TEST(Schematics, LuantiIsFlippedAndKeepsWhatMayBePlaced) {
    for (const int version : {3, 4}) {
        const int never = version == 4 ? 128 : 1;
        const Schematic schematic = must(Schematic::decode(
            luanti_file(version, {1, 2, 2}, {"air", "default:tree", "ignore"},
                        {{1, 127, 12}, {1, never, 0}, {0, 255, 0}, {2, 127, 0}})));
        EXPECT_EQ(schematic.at({0, 0, 1}), "default:tree[param2=12]");
        EXPECT_EQ(schematic.at({0, 1, 1}), "");
        EXPECT_EQ(schematic.at({0, 0, 0}), "air");
        EXPECT_EQ(schematic.at({0, 1, 0}), "");
    }
}

TEST(Schematics, StatesAndDataTurnWithAPaste) {
    const auto sign = [](NbtWriter& out) {
        out.list("BlockEntities", NbtType::compound, 1)
            .array("Pos", NbtType::int32_array, {2, 0, 0});
        out.text("Id", "minecraft:sign").text("Text1", R"({"text":"Mine"})").end();
    };
    const Schematic schematic = must(Schematic::decode(sponge_file(
        2, {3, 1, 1},
        [](BlockPos at) {
            return std::array{"oak_stairs[facing=east,half=top]", "air",
                              "oak_sign[rotation=1]"}[at.x];
        },
        sign)));
    World world = empty_world();
    must(schematic.paste(world, {-1, 0, -1}, {.quarter_turns = 1}));
    EXPECT_EQ(world.name(must(world.get({-1, 0, -1}))),
              "minecraft:oak_stairs[facing=south,half=top]");
    EXPECT_EQ(world.name(must(world.get({-1, 0, 1}))), "minecraft:oak_sign[rotation=5]");
    EXPECT_THAT(*must(block_data(world, {-1, 0, 1})), HasSubstr(R"("text":"Mine")"));

    must(through_a_world(schematic).paste(world, {10, 0, 0}, {.mirrored = true}));
    EXPECT_EQ(world.name(must(world.get({12, 0, 0}))),
              "minecraft:oak_stairs[facing=west,half=top]");
    EXPECT_THAT(*must(block_data(world, {10, 0, 0})), HasSubstr(R"("text":"Mine")"));
}

TEST(Schematics, OurOwnLandGoesOutUnderMinecraftsNames) {
    const TempFolder folder;
    World world = must(World::open({.preset = "hills", .workers = 0}));
    const int ground = world.ground(0, 0);
    must(world.set({0, ground + 9, 0}, must(world.block("#ff0000"))));
    must(export_blocks(world, folder / "land.schem",
                       Box{{-8, ground - 20, -8}, {8, ground + 10, 8}}));
    const Schematic land = must(Schematic::read(folder / "land.schem"));
    EXPECT_THAT(land.states(), testing::Each(testing::StartsWith("minecraft:")));
    EXPECT_THAT(land.states(), testing::Contains("minecraft:dirt"));
    EXPECT_THAT(std::string(land.at({8, 29, 8})), HasSubstr("red"));
    EXPECT_TRUE(fails_with(export_blocks(world, folder / "big.schem", Box{{}, {1024, 256, 1024}}),
                           "smaller box"));
}

TEST(Schematics, DamageAndSizesPastTheLimitsAreRefused) {
    for (const Bytes& whole :
         {sponge_file(3, {2, 2, 2}, scattered_states(3)), mcedit_file({1, 1, 1}, {16}),
          gzip(structure_file({1, 2, 1}, scattered_states(2))),
          luanti_file(4, {1, 1, 1}, {"a:b"}, {{0, 127, 0}})}) {
        for (std::size_t size = 0; size < whole.size(); ++size)
            EXPECT_FALSE(Schematic::decode(ByteSpan(whole).first(size))) << size;
    }
    EXPECT_TRUE(fails_with(Schematic::decode(mcedit_file({1024, 256, 1024}, {})), "volume"));
    EXPECT_TRUE(fails_with(Schematic::decode(mcedit_file({65'535, 1, 2000}, {})), "sections"));
    EXPECT_TRUE(fails_with(Schematic::decode(luanti_file(4, {1024, 256, 1024}, {}, {})), "volume"));
    EXPECT_TRUE(fails_with(Schematic::decode(mcedit_file({2, 1, 1}, {16})), "2 cells"));
    EXPECT_TRUE(fails_with(Schematic::decode(luanti_file(4, {1, 1, 1}, {"a:b"}, {{1, 127, 0}})),
                           "no entry 1"));
    EXPECT_TRUE(fails_with(
        Schematic::decode(litematic_file({{{}, {1, 1, 1}, scattered_states(1)},
                                          {{INT32_MAX, 0, 0}, {1, 1, 1}, scattered_states(1)}})),
        "a side"));
    EXPECT_TRUE(fails_with(
        Schematic::decode(sponge_file(2, {1, 1, 1}, [](BlockPos /*at*/) { return "a\nb"; })),
        "'a?b' is not the name"));
    EXPECT_TRUE(fails_with(Schematic::decode(Bytes{10, 0, 0, 3, 14, 0, 'f', 'o', 'r'}), "Bedrock"));
}

}  // namespace
}  // namespace talus
