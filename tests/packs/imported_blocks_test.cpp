// Other games' states: their names, their turns, and what they do in a world.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <talus/behaviour.hpp>
#include <talus/block_catalog.hpp>
#include <talus/mesh.hpp>

#include "packs/stand_ins/minecraft_names.hpp"
#include "support/testing.hpp"
#include "world/inspection.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class ImportedBlocks : public testing::Test {
protected:
    static constexpr Box site{{0, 0, 0}, {8, 8, 8}};

    BlockRegistry& registry() { return WorldState::of(world)->blocks; }
    Block imported(std::string_view name) {
        return static_cast<Block>(must(registry().find_or_add_unknown(name)));
    }
    /// In one edit, as a file's cells arrive.
    void import_cells(const std::vector<std::pair<BlockPos, std::string>>& cells) {
        must(WorldState::of(world)->edit([&](Draft& draft, ProgressFn /*advance*/) {
            for (const auto& [cell, name] : cells)
                must(draft.set(cell, static_cast<BlockId>(imported(name))));
            return Status();
        }));
    }
    std::string name_at(BlockPos cell) { return world.name(must(world.get(cell))); }
    std::string pasted(const std::string& name, int turns, bool mirrors = false) {
        import_cells({{{0, 0, 0}, name}});
        const Clipboard copy = must(world.copy({{0, 0, 0}, {1, 1, 1}}));
        must(world.paste(mirrors ? copy.mirrored() : copy, {4, 0, 0}, turns));
        return name_at({4, 0, 0});
    }
    void run_ticks(int count) {
        must(world.settle(Camera{.position = {4, 4, 4}, .distance = 64}));
        for (int tick = 0; tick < count; ++tick) must(world.tick());
    }

    TempFolder folder;
    WorldDesc desc{.file = folder / "w.talus", .preset = "void", .workers = 0};
    World world = must(World::open(desc));
};

TEST_F(ImportedBlocks, KeepEverySpellingThroughASaveAndAClipboard) {
    const std::vector<std::string> names{
        "minecraft:oak_stairs",
        "minecraft:oak_stairs[facing=north]",
        "minecraft:oak_stairs[facing=north,half=bottom,shape=straight,waterlogged=false]",
        "minecraft:note_block[instrument=harp,note=24,powered=true]",
        "minecraft:stone_slab[variant=nether_brick]",
        "mod:machine/press[facing=up,tier=mk-2]",
        "default:tree[param2=12]",
        "legacy:1973[data=3]"};
    for (int x = 0; x < std::ssize(names); ++x) import_cells({{{x, 0, 0}, names[x]}});
    const std::string bytes = must(must(world.copy(site)).encode());
    must(world.save());
    reopen(world, desc);
    World other = must(World::open({.preset = "void", .workers = 0}));
    must(other.paste(must(Clipboard::decode(other, bytes)), {0, 0, 0}));
    for (int x = 0; x < std::ssize(names); ++x) {
        EXPECT_EQ(name_at({x, 0, 0}), names[x]);
        EXPECT_EQ(other.name(must(other.get({x, 0, 0}))), names[x]);
    }
    EXPECT_EQ(other.info(must(other.get({0, 0, 0}))).collision.size(), 2U);
    EXPECT_EQ(BlockCatalog(world).property(must(world.get({3, 0, 0})), "note"), "24");
    EXPECT_THAT(describe(world).unknown_blocks,
                testing::UnorderedElementsAre("mod:machine/press", "default:tree", "legacy:1973"));
}

TEST_F(ImportedBlocks, TakeOneIdEachAndSayWhenThereAreNoMore) {
    const std::size_t before = registry().size();
    imported("minecraft:redstone_wire[east=side,north=up,power=7,south=none,west=none]");
    EXPECT_EQ(registry().size(), before + 1);
    for (std::uint32_t colour = 0; registry().room() > 1; ++colour)
        must(registry().colour(
            {static_cast<std::uint8_t>(colour), static_cast<std::uint8_t>(colour >> 8), 0}));
    const BlockId last = must(registry().find_or_add_unknown("minecraft:oak_door[facing=east]"));
    EXPECT_TRUE(fails_with(registry().find_or_add_unknown("minecraft:stone"), "no room"));
    EXPECT_TRUE(fails_with(registry().add_symmetries(last), "no room"));
}

TEST_F(ImportedBlocks, TurnAndMirrorWithAPaste) {
    struct Case {
        std::string name, given, turned, mirrored;
    };
    for (const auto& [name, given, turned, mirrored] : std::vector<Case>{
             {"minecraft:oak_stairs", "[facing=east,shape=inner_left]",
              "[facing=south,shape=inner_left]", "[facing=west,shape=inner_right]"},
             {"minecraft:oak_stairs", "[half=top]", "[facing=east,half=top]", "[half=top]"},
             {"minecraft:oak_log", "[axis=x]", "[axis=z]", "[axis=x]"},
             {"minecraft:oak_sign", "[rotation=13]", "[rotation=1]", "[rotation=3]"},
             {"minecraft:iron_door", "[facing=west,hinge=left,powered=true]",
              "[facing=north,hinge=left,powered=true]", "[facing=east,hinge=right,powered=true]"},
             {"minecraft:tuff_wall", "[east=tall,north=low,south=none,west=none]",
              "[east=low,north=none,south=tall,west=none]",
              "[east=none,north=low,south=none,west=tall]"},
             {"minecraft:rail", "[shape=north_east]", "[shape=south_east]", "[shape=north_west]"},
             {"minecraft:rail", "[shape=north_south]", "[shape=east_west]", "[shape=north_south]"},
             {"minecraft:rail", "[shape=ascending_west]", "[shape=ascending_north]",
              "[shape=ascending_east]"},
             {"mod:gizmo", "[facing=east,mode=2]", "[facing=south,mode=2]", "[facing=west,mode=2]"},
             {"stairs:stair_wood", "[param2=3]", "", "[param2=1]"},
             {"default:tree", "[param2=12]", "[param2=9]", "[param2=16]"},
             {"default:torch_wall", "[param2=4]", "[param2=2]", "[param2=4]"},
             {"default:leaves", "[param2=1]", "[param2=1]", "[param2=1]"}}) {
        EXPECT_EQ(pasted(name + given, 1), name + turned);
        EXPECT_EQ(pasted(name + given, 0, true), name + mirrored);
    }
}

TEST_F(ImportedBlocks, HaveBodiesThatTurnAsTheirNamesDo) {
    const BlockCatalog catalog(world);
    std::vector<std::string> names{"minecraft:ladder", "minecraft:oak_trapdoor[open=true]",
                                   "minecraft:oak_door[hinge=right,open=true]"};
    for (const int param2 : {0, 1, 2, 3, 20, 21, 22, 23})
        names.push_back(fmt::format("stairs:stair_cobble[param2={}]", param2));
    for (const std::string& name : names) {
        Block block = imported(name);
        for (int turn = 0; turn < 4; ++turn) {
            std::vector<Bounds> expected = world.info(block).collision;
            for (Bounds& box : expected)
                box = {{1 - box.max.z, box.min.y, box.min.x},
                       {1 - box.min.z, box.max.y, box.max.x}};
            block = catalog.turned(block, 1);
            EXPECT_THAT(world.info(block).collision, testing::UnorderedElementsAreArray(expected))
                << name;
        }
    }
}

TEST_F(ImportedBlocks, StayAsTheyWereWritten) {
    const std::vector<std::pair<BlockPos, std::string>> cells{
        {{0, 4, 0}, "minecraft:sand"},
        {{2, 4, 0}, "minecraft:water[level=0]"},
        {{3, 4, 0}, "minecraft:lava[level=3]"},
        {{5, 4, 0}, "minecraft:wall_torch[facing=east]"},
        {{7, 4, 0}, "minecraft:oak_door[half=upper]"},
        {{0, 4, 3}, "minecraft:oak_fence[east=false]"},
        {{1, 4, 3}, "minecraft:oak_fence[west=false]"},
        {{3, 4, 3}, "minecraft:oak_stairs[facing=north,shape=straight,waterlogged=true]"},
        {{3, 4, 2}, "minecraft:oak_stairs[facing=east,shape=straight]"},
        {{6, 4, 6}, "minecraft:oak_door[half=lower,powered=true]"},
        {{6, 5, 6}, "minecraft:oak_door[half=upper,powered=false]"}};
    import_cells(cells);
    must(world.paste(must(world.copy(site)), {0, 8, 0}));
    run_ticks(40);
    int count = 0;
    for_each_cell(grown(site, 9),
                  [&](BlockPos cell) { count += int{must(world.get(cell)) != Block::air}; });
    EXPECT_EQ(count, 2 * std::ssize(cells));
    for (const auto& [cell, name] : cells) {
        EXPECT_EQ(name_at(cell), name);
        EXPECT_EQ(name_at(cell + BlockPos{0, 8, 0}), name);
    }
}

TEST_F(ImportedBlocks, AnswerToLaterEdits) {
    must(world.fill({{0, 0, 0}, {8, 2, 8}}, must(world.block("stone"))));
    import_cells({{{1, 1, 1}, "minecraft:water[level=0]"},
                  {{4, 2, 4}, "minecraft:oak_fence[east=false,waterlogged=false]"},
                  {{6, 2, 6}, "minecraft:oak_door[half=lower,open=false,powered=true]"},
                  {{6, 3, 6}, "minecraft:oak_door[half=upper,open=false,powered=false]"}});
    EXPECT_TRUE(must(use_block(world, {6, 3, 6})));
    EXPECT_EQ(name_at({6, 2, 6}), "minecraft:oak_door[half=lower,open=true,powered=true]");
    EXPECT_EQ(name_at({6, 3, 6}), "minecraft:oak_door[half=upper,open=true,powered=false]");
    must(world.set({6, 2, 6}, Block::air));
    EXPECT_EQ(name_at({6, 3, 6}), "air");

    must(world.set({5, 2, 4}, must(world.block("stone"))));
    EXPECT_EQ(name_at({4, 2, 4}), "minecraft:oak_fence[east=true,waterlogged=false]");

    must(world.set({2, 1, 1}, Block::air));
    run_ticks(10);
    EXPECT_EQ(name_at({2, 1, 1}), "water[level=1]");
}

TEST_F(ImportedBlocks, ArePlacedByAClick) {
    must(world.set({0, 0, 0}, must(world.block("stone"))));
    const RayHit hit{.position = {0, 0, 0}, .normal = {0, -1, 0}, .point = {0.5, 0, 0.5}};
    const auto placed =
        world.placement(imported("minecraft:oak_stairs[facing=west]"), hit, {0, 0.3, 1});
    ASSERT_TRUE(placed);
    EXPECT_EQ(world.name(placed->block),
              "minecraft:oak_stairs[facing=south,half=top,shape=straight]");
}

TEST_F(ImportedBlocks, AreSolidClimbableWetAndBrightAsTheGamesAre) {
    const Block water = must(world.block("water"));
    EXPECT_EQ(world.info(imported("minecraft:spruce_fence")).collision.at(0).max.y, 1.5);
    EXPECT_EQ(world.info(imported("minecraft:oak_slab[type=top]")).collision.at(0).min.y, 0.5);
    EXPECT_FALSE(world.info(imported("minecraft:red_tulip")).solid);
    EXPECT_FALSE(world.info(imported("minecraft:oak_fence_gate[open=true]")).solid);
    EXPECT_TRUE(world.info(imported("minecraft:ladder[facing=east]")).climbable);
    EXPECT_EQ(world.info(imported("minecraft:iron_bars[waterlogged=true]")).holds, water);
    EXPECT_EQ(world.info(imported("minecraft:kelp[age=3]")).holds, water);
    EXPECT_EQ(world.info(imported("minecraft:flowing_water[level=2]")).base, water);
    import_cells({{{0, 0, 0}, "minecraft:redstone_lamp[lit=true]"},
                  {{40, 0, 0}, "minecraft:redstone_lamp[lit=false]"}});
    EXPECT_EQ(must(world.light({1, 0, 0})).red, 14);
    EXPECT_EQ(must(world.light({41, 0, 0})).red, 0);
}

TEST_F(ImportedBlocks, HaveTintsThatShowOnlyInTheirColour) {
    const std::string grass = "minecraft:grass_block[snowy=false]";
    const std::string suffix(biome_tint_suffix(biome_tint("minecraft:savanna_plateau")));
    EXPECT_EQ(suffix, biome_tint_suffix(legacy_biome_tint(36)));
    EXPECT_EQ(biome_tint_suffix(biome_tint("minecraft:plains")), "");
    EXPECT_TRUE(takes_biome_tint(grass));
    EXPECT_FALSE(takes_biome_tint("minecraft:spruce_leaves[distance=1]"));
    import_cells({{{0, 0, 0}, grass}, {{1, 0, 0}, grass + suffix}});
    must(world.save());
    reopen(world, desc);
    const auto red_at = [&](int x) {
        return must(world.texture(must(world.get({x, 0, 0})), {0, 1, 0})).pixels[0].r;
    };
    EXPECT_GT(red_at(1), red_at(0) + 20);
    EXPECT_EQ(name_at({1, 0, 0}), grass);
    EXPECT_EQ(must(registry().matching(grass)).size(), 2U);
    must(world.replace(site, must(world.block(grass)), Block::air));
    EXPECT_EQ(name_at({1, 0, 0}), "air");
}

TEST_F(ImportedBlocks, OfWaterHaveNoFacesBetweenThem) {
    import_cells({{{0, 0, 0}, "minecraft:water[level=0]"},
                  {{1, 0, 0}, "minecraft:water[level=0]@swamp"},
                  {{2, 0, 0}, "water"}});
    const ExactMesh mesh = must(exact_mesh_box(world, site));
    EXPECT_EQ(
        std::ranges::count_if(mesh.faces, [](const ExactFace& face) { return face.normal.x != 0; }),
        2);
}

TEST_F(ImportedBlocks, CanBeTypedOnlyIfTheyAreKnown) {
    EXPECT_EQ(world.name(must(world.block("minecraft:oak_stairs[half=top, facing=east]"))),
              "minecraft:oak_stairs[facing=east,half=top]");
    EXPECT_TRUE(fails_with(world.block("minecraft:oak_stairs[facing=eats]"), "north, east"));
    EXPECT_TRUE(fails_with(world.block("minecraft:ston"), "no block named"));
    EXPECT_TRUE(fails_with(world.block("mod:stone"), "no block named"));
}

TEST_F(ImportedBlocks, GiveWayToAProgramsOwn) {
    const Block guessed = imported("game:oak_stairs");
    EXPECT_EQ(must(world.add_block({.name = "game:oak_stairs", .falls = true})), guessed);
    EXPECT_EQ(world.info(guessed).collision.size(), 1U);
    EXPECT_FALSE(registry().type(static_cast<BlockId>(guessed)).imported);
}

}  // namespace
}  // namespace talus
