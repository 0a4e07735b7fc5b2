#include "blocks/registry.hpp"

#include "mesh/quad.hpp"
#include "packs/builtin_blocks.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

TEST(Registry, EachFaceFallsBackToSidesAndThenToAll) {
    BlockRegistry blocks = builtin_blocks();
    const auto texture_of = [&](const char* name) {
        return blocks.type(blocks.builtin(name)).textures[up];
    };
    const BlockType type = blocks.type(must(blocks.add(
        {.name = "oven",
         .textures = {.all = "stone", .top = "slate", .sides = "bricks", .south = "glass"}})));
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
    EXPECT_TRUE(fails_with(blocks.add({.name = "Two Words"}), "cannot name"));
    EXPECT_TRUE(fails_with(blocks.add({.name = "x", .textures = {"nothing"}}), "'nothing'"));
    EXPECT_TRUE(fails_with(blocks.add({.name = "stone"}), "already"));
    EXPECT_TRUE(fails_with(blocks.add_texture("flat", {{8, 0}, {}}), "8x0"));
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

    blocks.release_colour(5);
    blocks.release_colour(5);
    EXPECT_FALSE(blocks.look_up("#050000"));
    EXPECT_EQ(must(blocks.colour({0, 0, 1, 128})), 5);
    EXPECT_EQ(blocks.kinds()[5], BlockKind::translucent);
    EXPECT_FALSE(blocks.colour({0, 0, 2}));
}

TEST(Registry, LookingUpAddsNothing) {
    BlockRegistry blocks;
    const BlockId lit = must(blocks.resolve("#c03020[light=3]"));
    EXPECT_EQ(blocks.look_up("#c03020").error().code, ErrorCode::not_found);
    EXPECT_EQ(must(blocks.matching("#C03020")), std::vector{lit});
    EXPECT_TRUE(must(blocks.matching("#000001")).empty());
    EXPECT_EQ(blocks.size(), 2);
}

TEST(Registry, ADefaultGivesWayToAProgramsOrAFilesOwnBlock) {
    BlockRegistry blocks;
    BlockDesc newer{.name = "door", .properties = {BlockProperty::flag("open")}};
    must(blocks.put_default(newer));
    const BlockId own = must(blocks.add({.name = "door", .colour = {1, 2, 3}}));
    must(blocks.put_default(newer));
    EXPECT_EQ(blocks.type(own).colour.b, 3);
    EXPECT_TRUE(blocks.type(own).states.empty());
    EXPECT_TRUE(fails_with(blocks.add(newer), "already"));

    newer.name = "gate";
    must(blocks.put_default(newer));
    blocks.withdraw_default("gate");
    must(blocks.put_default(newer));
    EXPECT_TRUE(blocks.type(must(blocks.find_or_add_unknown("gate"))).unknown);
}

TEST(Registry, AFilesSpellingOfAStateMeansThatStateOnceItIsDefined) {
    BlockRegistry blocks;
    const BlockId early = must(blocks.find_or_add_unknown("vent[open=true,facing=north]"));
    const BlockId base =
        must(blocks.add({.name = "vent",
                         .properties = {BlockProperty::facing(), BlockProperty::flag("open")},
                         .full_names = true}));
    EXPECT_EQ(blocks.type(base).name, "vent[facing=north,open=false]");
    EXPECT_EQ(must(blocks.resolve("vent")), base);
    EXPECT_EQ(blocks.type(early).property("open"), "true");
    EXPECT_EQ(blocks.type(early).base, base);
    EXPECT_EQ(must(blocks.find_or_add_unknown("vent[open=false]")), base);
}

}  // namespace
}  // namespace talus
