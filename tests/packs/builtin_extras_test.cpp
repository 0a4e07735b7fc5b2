// The built-in blocks that are newer than 0.1.
#include <gmock/gmock.h>

#include <talus/block_catalog.hpp>
#include <talus/console.hpp>

#include "exchange/salvage.hpp"
#include "support/packs.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class BuiltinExtras : public testing::Test {
protected:
    static constexpr Colour red{255, 0, 0};

    std::string say(const std::string& line) { return must(run_command(world, line)); }
    BlockInfo info(const std::string& name) { return world.info(must(world.block(name))); }
    Colour top_of(const char* name) {
        return must(world.texture(must(world.block(name)), {0, 1, 0})).at(0, 0);
    }
    bool is_unknown(BlockPos at) {
        return WorldState::of(world)
            ->blocks.type(static_cast<BlockId>(must(world.get(at))))
            .unknown;
    }

    World world = must(World::open({.preset = "flat", .workers = 0}));
};

TEST_F(BuiltinExtras, ComeAfterThoseOfTheFirstReleaseAndAllShow) {
    const std::vector<Block> all = world.blocks();
    const auto first = std::ranges::find(all, must(world.block("door")));
    EXPECT_EQ(world.name(*(first - 1)), "cornflower");
    for (const Block block : std::span(first, all.end())) {
        const Image icon = must(world.icon(block, 24));
        EXPECT_GT(std::ranges::count_if(icon.pixels, [](Colour pixel) { return pixel.a > 20; }), 0)
            << world.name(block);
        for (const Block state : BlockCatalog(world).states(block))
            EXPECT_FALSE(world.info(state).shape.empty()) << world.name(state);
    }
}

TEST_F(BuiltinExtras, ACropThatIsCarriedLooksRipe) {
    const auto icon = [&](const char* name) {
        return must(world.icon(must(world.block(name)), 16)).pixels;
    };
    EXPECT_EQ(icon("wheat"), icon("wheat[age=7]"));
    EXPECT_NE(icon("wheat[age=1]"), icon("wheat[age=7]"));
}

TEST_F(BuiltinExtras, SwingAboutTheirHinges) {
    const auto box = [&](const char* name) { return info(name).collision.at(0); };
    EXPECT_EQ(box("door").min.z, 13.0 / 16);
    EXPECT_EQ(box("door[open=true]").max.x, 3.0 / 16);
    EXPECT_EQ(box("door[open=true,hinge=right,half=upper]").min.x, 13.0 / 16);
    EXPECT_EQ(box("door[facing=east,half=lower,open=false]").max.x, 3.0 / 16);
    EXPECT_EQ(box("trapdoor[open=true]").min.z, 13.0 / 16);
    EXPECT_EQ(box("trapdoor[open=true,half=top]").min.z, 13.0 / 16);
    EXPECT_EQ(box("gate").max.y, 1.5);
    EXPECT_FALSE(info("gate[open=true]").solid);
}

TEST_F(BuiltinExtras, HaveTheBodiesThatPlayersExpect) {
    for (const char* name : {"fence[east=true]", "wall[north=true,south=true,up=false]"}) {
        for (const Bounds& box : info(name).collision) EXPECT_EQ(box.max.y, 1.5) << name;
    }
    EXPECT_TRUE(info("ladder").climbable && info("vine").climbable && !info("vine").solid);
    EXPECT_EQ(info("red_carpet").collision.at(0).max.y, 1.0 / 16);
    EXPECT_TRUE(!info("sign").solid && !info("wheat[age=7]").solid && !info("reeds").solid);
    EXPECT_TRUE(info("lava").liquid && std::isinf(info("lava").route_cost));
}

TEST_F(BuiltinExtras, ActByTheirRules) {
    for (const char* line : {"set 0 1 0 door", "fill 2 1 0 3 1 0 fence", "set 4 1 0 gate",
                             "fill 6 1 0 6 1 2 wall", "set 6 1 3 pane", "set 9 1 0 furnace",
                             "set 12 1 0 plank_stairs", "set 12 1 -1 plank_stairs[facing=east]",
                             "set 20 1 0 lava", "use 0 1 0", "use 9 1 0", "tick 120"})
        say(line);
    EXPECT_EQ(say("get 0 2 0"), "door[half=upper,open=true]");
    EXPECT_EQ(say("get 3 1 0"), "fence[east=true,west=true]");
    EXPECT_EQ(say("get 6 1 1"), "wall[north=true,south=true,up=false]");
    EXPECT_EQ(say("get 6 1 3"), "pane[north=true]");
    EXPECT_EQ(say("get 12 1 0"), "plank_stairs[shape=outer_right]");
    EXPECT_EQ(must(world.light({9, 1, -1})).red, 12);
    EXPECT_EQ(say("count 20 1 0 30 1 0 lava"), "4");
}

TEST_F(BuiltinExtras, GiveWayWhollyToAProgramsOwn) {
    must(world.add_texture("lava", strip_of(16, {red})));
    must(world.add_texture("furnace_fire", strip_of(16, {red})));
    must(world.add_block({.name = "lava", .textures = {"lava"}}));
    must(world.add_block({.name = "door", .colour = red}));
    for (int round = 0; round < 2; ++round) {
        EXPECT_TRUE(top_of("lava") == red && info("lava").solid && !info("lava").liquid);
        EXPECT_EQ(BlockCatalog(world).states(must(world.block("door"))).size(), 1);
        EXPECT_EQ(BlockCatalog(world).states(must(world.block("dark_door"))).size(), 32);
        EXPECT_FALSE(WorldState::of(world)->blocks.textures().has("furnace_fire_emissive"));
        EXPECT_TRUE(world.reload_packs().empty());
    }
    EXPECT_FALSE(world.add_texture("lava", strip_of(16, {red})));
    EXPECT_FALSE(world.add_block({.name = "door"}) || world.add_block({.name = "stone"}));
}

TEST_F(BuiltinExtras, GiveWayWhollyToAPacksOwn) {
    const PackFolder pack("[block.lava]\ncolour = '#ff0000'\n[block.trapdoor]\nlight = 2");
    pack.add("trapdoor.png", strip_of(16, {red}));
    EXPECT_TRUE(must(world.load_pack(pack.path())).empty());
    for (int round = 0; round < 2; ++round) {
        EXPECT_TRUE(top_of("lava") == red && info("lava").solid);
        EXPECT_TRUE(top_of("trapdoor") == red && info("trapdoor").collision.at(0).max.y == 1);
        EXPECT_TRUE(world.reload_packs().empty());
    }
    pack.add("pack.toml", "");
    EXPECT_TRUE(world.reload_packs().empty() && info("lava").liquid);
}

TEST_F(BuiltinExtras, KeepAProgramsOwnStatesApartInItsFile) {
    const TempFolder folder;
    for (const bool is_new : {true, false}) {
        reopen(world, {.file = folder / "w.talus", .preset = "void", .workers = 0});
        must(world.add_block({.name = "ladder", .shape = BlockShape::torch, .support = {{}}}));
        for (const char* line : {"set 0 0 0 ladder", "set 1 0 0 ladder[facing=north]"}) {
            if (is_new) say(line);
        }
        EXPECT_EQ(say("get 0 0 0"), "ladder");
        EXPECT_EQ(say("get 1 0 0"), "ladder[facing=north]");
    }
}

// Release 0.1 wrote this fixture, with a pack that had its own door, lava and ladder.
TEST_F(BuiltinExtras, NeverStandForTheNamesOfAFormat1World) {
    const PackFolder folder("[block.door]\ncolour = '#ff0000'");
    std::filesystem::copy_file(TALUS_FIXTURES "/format-1-own-names.talus", folder / "w.talus");
    must(check_world(folder / "w.talus", folder / "salvaged.talus"));
    for (const auto& [file, mode] : {std::pair{"w.talus", FileMode::read},
                                     {"w.talus", FileMode::open},
                                     {"w.talus", FileMode::open},
                                     {"salvaged.talus", FileMode::open}}) {
        reopen(world, {.file = folder / file, .mode = mode, .workers = 0});
        for (int x = 0; x < 4; ++x) EXPECT_TRUE(is_unknown({x, 0, 0})) << file << x;
        EXPECT_EQ(say("get 1 0 0"), "lava");
        EXPECT_EQ(say("get 3 0 0"), "ladder[facing=north]");
        EXPECT_EQ(info("fence").collision.at(0).max.y, 1.5);
    }
    must(world.load_pack(folder.path()));
    EXPECT_TRUE(world.reload_packs().empty() && top_of("door") == red && is_unknown({1, 0, 0}));
}

}  // namespace
}  // namespace talus
