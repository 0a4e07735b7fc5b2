#include "blocks/registry.hpp"

#include "mesh/quad.hpp"
#include "packs/builtin_blocks.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

TEST(Registry, EachFaceFallsBackToSidesAndThenToAll) {
    const BlockRegistry blocks = builtin_blocks();
    const auto texture_of = [&](const char* name) {
        return blocks.type(blocks.builtin(name)).textures[up];
    };
    const BlockType type = must(blocks.describe(
        {.name = "oven",
         .textures = {.all = "stone", .top = "slate", .sides = "bricks", .south = "glass"}}));
    EXPECT_EQ(type.textures[up], texture_of("slate"));
    EXPECT_EQ(type.textures[down], texture_of("stone"));
    EXPECT_EQ(type.textures[south], texture_of("glass"));
    for (const Facing side : {west, east, north})
        EXPECT_EQ(type.textures[side], texture_of("bricks"));
}

TEST(Registry, ReadsNamesAndColoursAsTyped) {
    BlockRegistry blocks = builtin_blocks();
    EXPECT_EQ(must(blocks.resolve(" Stone\r")), blocks.builtin("stone"));
    const BlockId red = must(blocks.resolve("#C03020"));
    EXPECT_EQ(must(blocks.colour({0xc0, 0x30, 0x20})), red);
    EXPECT_EQ(blocks.type(red).name, "#c03020");
    EXPECT_EQ(blocks.kinds()[must(blocks.resolve("#c0302080"))], BlockKind::translucent);
    EXPECT_TRUE(fails_with(blocks.resolve("stnoe"), "did you mean 'stone'"));
    EXPECT_TRUE(fails_with(blocks.resolve("#12345g"), "#rrggbb"));
}

TEST(Registry, RefusesBadBlocksAndTextures) {
    BlockRegistry blocks = builtin_blocks();
    EXPECT_TRUE(fails_with(blocks.describe({.name = "Two Words"}), "cannot name"));
    EXPECT_TRUE(fails_with(blocks.describe({.name = "x", .textures = {"nothing"}}), "'nothing'"));
    EXPECT_TRUE(fails_with(blocks.add({.name = "stone"}), "already"));
    EXPECT_TRUE(
        fails_with(blocks.add_texture("small", {{8, 8}, std::vector<Colour>(64)}), "16x16"));
    EXPECT_TRUE(fails_with(blocks.add_texture("short", {{16, 16}, {}}), "0 pixels"));
}

TEST(Registry, HoldsSixtyFiveThousandBlocksAndRefusesOneMore) {
    BlockRegistry blocks;
    for (int i = 1; i < 65'535; ++i) {
        ASSERT_EQ(must(blocks.colour(
                      {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8), 0})),
                  i);
    }
    EXPECT_TRUE(fails_with(blocks.colour({0, 0, 1}), "at most 65535"));
    EXPECT_EQ(must(blocks.colour({5, 0, 0})), 5);
}

}  // namespace
}  // namespace talus
