// The rules that give stand-ins, and the way back to Minecraft's names.
#include "packs/stand_ins/stand_in_rules.hpp"

#include <gmock/gmock.h>

#include "blocks/block_checks.hpp"
#include "blocks/shorthand.hpp"
#include "core/assets.hpp"
#include "core/text.hpp"
#include "formats/minecraft/legacy_ids.hpp"
#include "packs/builtin_blocks.hpp"
#include "packs/stand_ins/stand_in_textures.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

TEST(StandInRules, AreAllSound) {
    const BlockRegistry blocks = builtin_blocks();
    const std::vector<std::string_view> tiles = split(asset("stand_ins.txt"), " \r\n");
    for (const TomlValue& rule : StandInRules::get().table("rules").items) {
        const std::string_view name = split(rule.key, "|^$").front();
        SCOPED_TRACE(name);
        StandInRecipe recipe = StandInRules::get().recipe(name);
        EXPECT_THAT(recipe.mistakes, testing::IsEmpty());
        const Status sound = check_shorthand(recipe.desc).and_then([&] {
            return check_expanded(expanded(recipe.desc, true));
        });
        EXPECT_EQ(sound ? "" : sound.error().message, "");
        for_each_texture_name(recipe.desc, [&](const std::string& texture) {
            for (const std::string_view layer : split(texture, "+")) {
                const std::string source(layer.substr(0, layer.find('#')));
                EXPECT_NE(blocks.textures().has(source), std::ranges::count(tiles, source) > 0)
                    << layer;
                EXPECT_TRUE(source == layer || parse_colour(layer.substr(source.size()))) << layer;
            }
        });
    }
    EXPECT_LE(StandInRules::get().table("tints").items.size(), std::size_t{max_biome_tints});
}

TEST(StandInRules, CoverEveryNumericBlock) {
    BlockRegistry blocks = builtin_blocks();
    for (int cell = 16; cell < 256 * 16; ++cell) {
        const std::string name = legacy_state(static_cast<LegacyCell>(cell));
        EXPECT_EQ(blocks.type(must(blocks.find_or_add_unknown(name))).unknown,
                  name.starts_with("legacy:"))
            << name;
    }
}

TEST(StandInRules, GuessAModsBlockFromItsWords) {
    BlockRegistry blocks = builtin_blocks();
    const auto type_of = [&](const char* name) {
        return blocks.type(must(blocks.find_or_add_unknown(name)));
    };
    const BlockType stairs = type_of("mod:red_brick_stairs[facing=east]");
    EXPECT_TRUE(stairs.unknown);
    EXPECT_EQ(stairs.collision, type_of("minecraft:oak_stairs[facing=east]").collision);
    const Colour red = mean_colour(blocks.textures()[stairs.textures[up]].strip);
    EXPECT_GT(red.r, 2 * red.g);
    EXPECT_GT(type_of("mod:desk_lamp").glow[0], 0);
    const BlockType mystery = type_of("mod:zzyzx");
    EXPECT_NE(mystery.textures[up], blocks.textures().find("unknown"));
    EXPECT_EQ(mystery.kind, BlockKind::opaque);
}

TEST(MinecraftState, IsTheNearestOfTheGames) {
    BlockRegistry blocks = builtin_blocks();
    must(blocks.add({.name = "game:step", .textures = {"dark_planks"}, .shape = BlockShape::slab}));
    for (const auto& [ours, theirs] : std::vector<std::pair<std::string, std::string>>{
             {"air", "air"},
             {"log[axis=x]", "oak_log[axis=x]"},
             {"brick_stairs[facing=east]",
              "brick_stairs[facing=east,half=bottom,shape=straight,waterlogged=false]"},
             {"stone_slab[half=both]", "stone_slab[type=double,waterlogged=false]"},
             {"torch", "torch"},
             {"torch[facing=west]", "wall_torch[facing=west]"},
             {"wall[north=true]",
              "cobblestone_wall[east=none,north=low,south=none,up=true,waterlogged=false,west="
              "none]"},
             {"water[falling=true]", "water[level=8]"},
             {"vine[facing=east]", "vine[west=true]"},
             {"chest[facing=east,open=true]", "chest[facing=east]"},
             {"leaves", "oak_leaves[persistent=true]"},
             {"red_carpet", "red_carpet"},
             {"#101012", "black_concrete"},
             {"#c0202080", "red_stained_glass"},
             {"#ffd070[light=12]", "glowstone"},
             {"game:step[half=top]", "dark_oak_slab[type=top,waterlogged=false]"}})
        EXPECT_EQ(minecraft_state(blocks, must(blocks.resolve(ours))), "minecraft:" + theirs);
}

TEST(MinecraftState, OfEveryBuiltInStateComesBackWithAStandInOfTheSameBody) {
    BlockRegistry blocks = builtin_blocks();
    for (std::size_t id = 1, end = blocks.size(); id < end; ++id) {
        const BlockType ours = blocks.type(static_cast<BlockId>(id));
        const std::string name = minecraft_state(blocks, static_cast<BlockId>(id));
        const BlockType& theirs = blocks.type(must(blocks.find_or_add_unknown(name)));
        EXPECT_FALSE(theirs.unknown) << name;
        if (ours.name == "cactus") continue;
        EXPECT_THAT(theirs.collision, testing::UnorderedElementsAreArray(ours.collision)) << name;
    }
}

}  // namespace
}  // namespace talus
