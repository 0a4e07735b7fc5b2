#include <gmock/gmock.h>

#include "blocks/texture_set.hpp"
#include "support/packs.hpp"
#include "support/samples.hpp"

namespace talus {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Packs : public testing::Test {
protected:
    static constexpr Colour red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};

    std::vector<std::string> load(const PackFolder& pack) {
        return must(world.load_pack(pack.path()));
    }
    Image icon(std::string_view name) { return must(world.icon(must(world.block(name)), 32)); }
    Colour top_of(std::string_view name) { return icon(name).at(16, 8); }

    World world = must(World::open({.preset = "void", .workers = 0}));
};

TEST_F(Packs, AddBlocksFromPicturesOfAnySize) {
    const PackFolder pack(R"(
        [block.ruby]
        light = [15, 2, 3]
        [[blocks]]
        name = "mod:step.v2"
        textures = { top = "Big Green.PNG", all = "ruby" }
        shape = "stairs"
        [block.paint]
        colour = "#0000ff")");
    pack.add("ruby.png", strip_of(48, {red}));
    std::filesystem::create_directory(pack / "art");
    pack.add("art/Big Green.PNG", strip_of(256, {green}));
    pack.add("screenshot.png", Image{{3, 1}, {red, red, red}});
    EXPECT_THAT(load(pack), IsEmpty());
    EXPECT_EQ(top_of("ruby"), red);
    EXPECT_EQ(top_of("paint"), blue);
    EXPECT_GT(std::ranges::count(icon("mod:step.v2[half=top]").pixels, green), 100);
    must(world.set({0, 0, 0}, must(world.block("ruby"))));
    EXPECT_EQ(must(world.light({1, 0, 0})).red, 14);
}

TEST_F(Packs, OverrideOnlyWhatTheySayAndReloadUnderTheSameIds) {
    const Block log = must(world.block("log[axis=x]"));
    const Image dirt = icon("dirt");
    const Colour lamp = top_of("lamp");
    must(world.set({0, 0, 0}, must(world.block("lamp"))));
    const PackFolder pack("[block.lamp]\nlight = 5\n[block.log]\nshape = 'slab'");
    pack.add("dirt.png", strip_of(16, {blue}));
    EXPECT_THAT(load(pack), IsEmpty());
    EXPECT_EQ(top_of("dirt"), blue);
    EXPECT_EQ(top_of("lamp"), lamp);
    EXPECT_EQ(must(world.light({1, 0, 0})).green, 4);
    EXPECT_EQ(world.info(log).shape.at(0).max.y, 0.5);

    std::filesystem::remove(pack / "dirt.png");
    pack.add("pack.toml", "");
    EXPECT_THAT(world.reload_packs(), IsEmpty());
    EXPECT_EQ(icon("dirt").pixels, dirt.pixels);
    EXPECT_EQ(must(world.light({1, 0, 0})).green, 13);
    EXPECT_EQ(must(world.block("log[axis=x]")), log);
    EXPECT_EQ(world.info(log).shape.at(0).max.y, 1);
}

TEST_F(Packs, LaterOnesWinAndPicturesAloneAreAPack) {
    const PackFolder first;
    const PackFolder second;
    first.add("stone.png", strip_of(16, {red}));
    second.add("STONE.PNG", strip_of(32, {green}));
    second.add("dirtt.png", strip_of(16, {green}));
    EXPECT_THAT(load(first), IsEmpty());
    EXPECT_THAT(load(second), ElementsAre(AllOf(HasSubstr("dirtt.png"), HasSubstr("'dirt'"))));
    std::ignore = world.reload_packs();
    EXPECT_EQ(top_of("stone"), green);
}

TEST_F(Packs, MakeAFilesUnknownBlocksKnown) {
    const PackFolder pack("[block.ruby]\ncolour = '#ff0000'\nshape = 'slab'");
    reopen(world, {.file = pack / "w.talus", .preset = "void"});
    load(pack);
    must(world.set({0, 0, 0}, must(world.block("ruby[half=top]"))));
    reopen(world, {.file = pack / "w.talus"});
    const Block kept = must(world.get({0, 0, 0}));
    EXPECT_EQ(world.info(kept).shape.at(0).min.y, 0);
    load(pack);
    EXPECT_EQ(world.info(kept).shape.at(0).min.y, 0.5);
}

TEST_F(Packs, NameMissingAndBadTexturesAndDrawPlaceholders) {
    const PackFolder pack("[block.a]\n[block.b]\n[block.c]\n[block.d]\ntextures = 'unknown'");
    pack.add("b.png", "not a picture");
    pack.add("c.png", "\x89PNG");
    const auto named = ElementsAre(AllOf(HasSubstr("line 1"), HasSubstr("a.png")),
                                   HasSubstr("b.png"), HasSubstr("c.png"));
    EXPECT_THAT(load(pack), named);
    for (const char* name : {"a", "b", "c"}) EXPECT_EQ(icon(name).pixels, icon("d").pixels);
    pack.add("b.png", strip_of(16, {green}));
    EXPECT_THAT(world.reload_packs(), UnorderedElementsAre(HasSubstr("a.png"), HasSubstr("c.png")));
    EXPECT_EQ(top_of("b"), green);
}

TEST_F(Packs, NameBadValuesAndKeepTheRest) {
    const PackFolder pack(
        "[block.stone]\nligth = 3\nfalls = 2\nshape = 'ball'\nlight = 16\ntop = 'dirt'\n"
        "[blok.x]\n[block.air]\ncolour = '#ffffff'\n[block.poppy]\nshape = 'slab'");
    EXPECT_THAT(load(pack), UnorderedElementsAre(AllOf(HasSubstr("line 2"), HasSubstr("'light'")),
                                                 HasSubstr("line 3"), HasSubstr("line 4"),
                                                 HasSubstr("line 5"), HasSubstr("line 7"),
                                                 HasSubstr("line 8"), HasSubstr("line 10")));
    EXPECT_EQ(top_of("stone"), top_of("dirt"));
}

TEST_F(Packs, CutAtlasesAndKeyOutAColour) {
    const PackFolder pack(
        "[atlas]\ntile_size = 32\nkey = '#ff00ff'\n[tiles]\nleaves = [0, 0]\n"
        "stone = [0, 1]\ndirt = [1, 0]\n[texture.sand]\nover = 'stone'");
    pack.add("atlas.png", strip_of(32, {{255, 0, 255}, blue}));
    pack.add("sand.png", strip_of(16, {{255, 0, 0, 51}}));
    EXPECT_THAT(load(pack), ElementsAre(AllOf(HasSubstr("line 7"), HasSubstr("outside"))));
    EXPECT_EQ(top_of("leaves").a, 0);
    EXPECT_EQ(top_of("stone"), blue);
    EXPECT_EQ(top_of("sand"), (Colour{51, 0, 204}));
}

TEST_F(Packs, ReadTextAsPeopleSaveIt) {
    const std::string loose =
        "[Block.Ruby]  # mine\r\n\tColor='#FF0000'\r\nSHAPE = 'Slab'\r\nlight = [9,\r\n0, 0,]";
    std::string wide = "\xff\xfe";
    for (const char c : loose) wide.append({c, '\0'});
    for (const std::string& text : {loose, "\xef\xbb\xbf" + loose, wide}) {
        reopen(world, {.preset = "void", .workers = 0});
        const PackFolder pack;
        pack.add("Pack.TOML", text);
        EXPECT_THAT(load(pack), IsEmpty());
        must(world.set({0, 0, 0}, must(world.block("ruby[half=both]"))));
        EXPECT_EQ(must(world.light({0, 1, 0})).red, 8);
        EXPECT_EQ(top_of("ruby[half=both]"), red);
    }
}

TEST_F(Packs, ReadOnlyInsideTheirFolder) {
    const PackFolder outer;
    outer.add("outside.png", strip_of(16, {red}));
    std::filesystem::create_directory(outer / "pack");
#ifndef _WIN32  // MinGW makes no symbolic links
    std::filesystem::create_symlink(outer / "outside.png", outer / "pack/link.png");
#endif
    outer.add("pack/pack.toml",
              "[texture.stone]\nfile = '../outside.png'\n[texture.dirt]\nfile = 'link.png'");
    EXPECT_THAT(must(world.load_pack(outer / "pack")),
                ElementsAre(HasSubstr("inside"), HasSubstr("inside")));
    EXPECT_NE(top_of("stone"), red);
    EXPECT_NE(top_of("dirt"), red);
}

TEST_F(Packs, AreRefusedPastTheirLimits) {
    const std::size_t before = world.blocks().size();
    const PackFolder pack;
    EXPECT_TRUE(fails_with(world.load_pack(pack / "nowhere"), "nowhere"));
    EXPECT_TRUE(fails_with(world.load_pack(pack.path()), "not a pack"));
    pack.add("pack.toml", std::string(2 << 20, '#'));
    EXPECT_TRUE(fails_with(world.load_pack(pack.path()), "1 MiB"));
    std::string many;
    for (int i = 0; i < 4097; ++i) many += "[block.b" + std::to_string(i) + "]\n";
    pack.add("pack.toml", many);
    EXPECT_TRUE(fails_with(world.load_pack(pack.path()), "4096"));
    EXPECT_EQ(world.blocks().size(), before);

    for (int i = 0; i < 1024; ++i) must(world.add_texture(std::to_string(i), strip_of(16, {red})));
    EXPECT_TRUE(fails_with(world.add_texture("large", strip_of(256, {red})), "256 MiB"));
}

TEST_F(Packs, AreRefusedWholeIfTheyAreNotToml) {
    const PackFolder pack("[block.ruby]\ncolour = '#ff0000'\n[block.opal]\ncolour = #ffffff");
    pack.add("stone.png", strip_of(16, {red}));
    EXPECT_TRUE(fails_with(world.load_pack(pack.path()), "pack.toml, line 4"));
    EXPECT_FALSE(world.block("ruby"));
    EXPECT_NE(top_of("stone"), red);
}

TEST_F(Packs, KeepCurlyQuotesInFileNamesAndDotsInBlockNames) {
    const PackFolder pack(
        "[texture.stone]\nfile = \"Bob\u2019s \u201cbest\u201d.png\"\n"
        "[block.mod.one]\ntextures.all = 'stone'\n[block.mod.two.textures]\nall = 'stone'\n"
        "[block.\"mod.three\"]\ntextures = 'stone'\n[block.dirt]\n[block.dirt.red]\ntextures = "
        "'stone'");
    must(write_png(pack.path() / u8"Bob\u2019s \u201cbest\u201d.png", strip_of(16, {red})));
    EXPECT_THAT(load(pack), IsEmpty());
    for (const char* name : {"stone", "mod.one", "mod.two", "mod.three", "dirt.red"})
        EXPECT_EQ(top_of(name), red) << name;
    EXPECT_FALSE(world.block("mod"));
}

TEST_F(Packs, TakeTheShallowerOfTwoFilesWithOneNameAndNameBoth) {
    const PackFolder pack;
    for (const char* folder : {"old", "zoo"}) std::filesystem::create_directory(pack / folder);
    for (const char* file : {"stone.png", "dirt.png"}) pack.add(file, strip_of(16, {green}));
    for (const char* file : {"old/stone.png", "zoo/dirt.png"}) pack.add(file, strip_of(16, {red}));
    EXPECT_THAT(load(pack), UnorderedElementsAre(
                                AllOf(HasSubstr((pack / "stone.png").string()), HasSubstr("old")),
                                AllOf(HasSubstr((pack / "dirt.png").string()), HasSubstr("zoo"))));
    EXPECT_EQ(top_of("stone"), green);
    EXPECT_EQ(top_of("dirt"), green);

    const PackFolder cased;
    cased.add("SAND.png", strip_of(16, {red}));
    if (std::filesystem::exists(cased / "sand.png")) return;
    cased.add("sand.png", strip_of(16, {green}));
    EXPECT_THAT(load(cased), ElementsAre(AllOf(HasSubstr("SAND.png"), HasSubstr("sand.png"))));
    EXPECT_EQ(top_of("sand"), green);
}

TEST_F(Packs, ScaleTexturesOfAnySize) {
    const PackFolder pack("[atlas]\ntile_size = 4\n[tiles]\nsnow = [0, 1]");
    pack.add("atlas.png", strip_of(4, {red, blue}));
    const auto halves = [&](Size size) {
        Image image{size, {}};
        for (int i = 0; i < size.width * size.height; ++i)
            image.pixels.push_back(2 * (i % size.width) < size.width ? red : green);
        return image;
    };
    const auto sizes = {std::tuple{"stone", Size{8, 8}, 16},
                        {"dirt", {512, 512}, 256},
                        {"sand", {6, 12}, 18},
                        {"ice", {100, 60}, 100},
                        {"slate", {2, 400}, 16}};
    for (const auto& [name, size, side] : sizes) pack.add(name + std::string(".png"), halves(size));
    EXPECT_THAT(load(pack), IsEmpty());
    for (const auto& [name, size, side] : sizes) {
        EXPECT_EQ(must(world.texture(must(world.block(name)), {0, 1, 0})).pixels,
                  halves({side, side}).pixels)
            << name;
    }
    EXPECT_EQ(top_of("snow"), blue);
}

TEST(Textures, ShrinkWithoutDarkeningAndKeepAStripsDuration) {
    Image leaves{{512, 512}, {}};
    for (int i = 0; i < 512 * 512; ++i)
        leaves.pixels.push_back(i % 2 == 0 ? Colour{0, 200, 0, 255} : Colour{0, 0, 0, 0});
    EXPECT_EQ(fitted({leaves}).strip.at(9, 9), (Colour{0, 200, 0, 128}));
    const Texture strip = fitted({{{1, 128}, std::vector<Colour>(128)}, 10});
    EXPECT_EQ(strip.frames() / strip.frames_per_second, 12.8);
    EXPECT_TRUE(fails_with(TextureSet().check_room("vast", {9000, 9000}), "8192x8192"));
}

TEST_F(Packs, ReadTheSampleArt) {
    const std::vector<Sample> atlases = samples_of_kind("atlas");
    if (atlases.empty()) GTEST_SKIP() << "no samples";
    const PackFolder pack(R"(
        [atlas]
        file = "craft_atlas.png"
        key = "magenta"
        [tiles]
        poppy = [2, 12]
        [texture.water]
        file = "default_water_source_animated.png"
        [texture.grass_side]
        file = "default_grass_side.png"
        over = "default_dirt"
        [block.leaves]
        textures = "default_leaves")");
    for (const char* kind : {"atlas", "pack-texture"}) {
        for (const Sample& sample : samples_of_kind(kind))
            std::filesystem::copy_file(sample.file, pack.path() / sample.file.filename());
    }
    const Image grass = icon("grass");
    EXPECT_THAT(load(pack), IsEmpty());
    EXPECT_NE(icon("grass").pixels, grass.pixels);
    EXPECT_EQ(icon("poppy").at(1, 1).a, 0);
    EXPECT_EQ(std::ranges::max(icon("poppy").pixels, {}, &Colour::a).a, 255);
}

}  // namespace
}  // namespace talus
