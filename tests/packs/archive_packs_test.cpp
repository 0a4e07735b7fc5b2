// Zips and jars as packs, and what resource packs do for imported blocks.
#include <gmock/gmock.h>

#include <talus/block_catalog.hpp>
#include <talus/packs.hpp>

#include "core/text.hpp"
#include "formats/image/png.hpp"
#include "formats/zip/zip_archive.hpp"
#include "packs/pack_files.hpp"
#include "support/packs.hpp"
#include "support/zip_writer.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class ArchivePacks : public testing::Test {
protected:
    static constexpr Colour red{255, 0, 0}, blue{0, 0, 255};

    static std::string png_of(Colour colour) {
        return std::string(text_of_bytes(must(encode_png(strip_of(16, {colour})))));
    }
    /// Laid out as the game's own is, with art of ours.
    static std::vector<ZipEntry> game_files() {
        const std::string at = "assets/minecraft/";
        return {
            {"net/Main.class", "code"},
            {at + "blockstates/oak_fence.json",
             R"({"multipart": [{"apply": {"model": "block/post"}},
                     {"when": {"east": "true"}, "apply": {"model": "block/post", "x": 90}}]})"},
            {at + "models/block/post.json",
             R"({"textures": {"a": "block/oak_planks"}, "elements": [{"from": [7, 0, 7],
                     "to": [9, 16, 9], "faces": {"south": {"texture": "#a"}}}]})"},
            {at + "blockstates/grass_block.json", R"({"variants": {"": {"model": "block/turf"}}})"},
            {at + "models/block/turf.json",
             R"({"textures": {"a": "block/oak_planks", "b": "block/fringe"}, "elements": [
                     {"from": [0, 0, 0], "to": [16, 16, 16], "faces": {"up": {"texture": "#a"},
                      "down": {"texture": "#a"}, "north": {"texture": "#a"}, "east": {"texture": "#a"},
                      "south": {"texture": "#a"}, "west": {"texture": "#a"}}},
                     {"from": [0, 0, 0], "to": [16, 16, 16],
                      "faces": {"south": {"texture": "#b", "tintindex": 0}}}]})"},
            {at + "blockstates/chest.json", R"({"variants": {"": {"model": "block/none"}}})"},
            {at + "models/block/none.json", "{}"},
            {at + "blockstates/anvil.json", "broken"},
            {at + "textures/block/oak_planks.png", png_of(red)},
            {at + "textures/block/fringe.png", png_of({150, 150, 150})},
            {at + "textures/block/stone.png", png_of(red)}};
    }

    std::filesystem::path write(const std::string& name, const std::vector<ZipEntry>& entries) {
        return folder.write(name, zip_of(entries));
    }
    BlockRegistry& registry() { return WorldState::of(world)->blocks; }
    const BlockType& imported(std::string_view name) {
        return registry().type(must(registry().find_or_add_unknown(name)));
    }
    Colour south_of(std::string_view name) {
        const auto block = static_cast<Block>(must(registry().find_or_add_unknown(name)));
        return must(world.texture(block, {0, 0, 1})).pixels[0];
    }

    TempFolder folder;
    World world = must(World::open({.preset = "void", .workers = 0}));
};

TEST_F(ArchivePacks, AreTheSameAsTheirFolders) {
    const PackFolder plain("[block.ruby]");
    plain.add("ruby.png", png_of(red));
    const auto zip = write("gems.zip", {{"gems/"},
                                        {"gems/pack.toml", "[block.ruby]"},
                                        {"gems/Ruby.png", png_of(red)},
                                        {"__MACOSX/gems/._ruby.png"}});
    EXPECT_THAT(must(world.load_pack(zip)), testing::IsEmpty());
    EXPECT_EQ(south_of("ruby"), red);
    const PackInfo pack = WorldPacks(world).list().at(0);
    EXPECT_EQ(pack.hash, must(PackFiles::list(plain.path())).hash());
    EXPECT_FALSE(pack.is_private);
}

TEST_F(ArchivePacks, TakeARunOfSlashesForOne) {
    const auto zip = write(
        "gems.zip", {{"gems//pack.toml", "[block.ruby]"}, {R"(gems/\/ruby.png)", png_of(red)}});
    EXPECT_THAT(must(PackFiles::list(zip)).paths,
                testing::ElementsAre(testing::Key("pack.toml"), testing::Key("ruby.png")));
    EXPECT_THAT(must(world.load_pack(zip)), testing::IsEmpty());
    EXPECT_EQ(south_of("ruby"), red);
}

TEST_F(ArchivePacks, ReadNothingOutsideThemselves) {
    std::ignore = folder.write("secret.png", bytes_of_text(png_of(red)));
    const auto zip = write("a.zip", {{"pack.toml", "[texture.stone]\nfile = '../secret.png'"},
                                     {"../secret.png", png_of(red)},
                                     {"/etc/a.png"},
                                     {R"(a\..\..\b.png)"},
                                     {"C:/a.png"}});
    EXPECT_EQ(must(PackFiles::list(zip)).paths.size(), 1U);
    EXPECT_THAT(must(world.load_pack(zip)),
                testing::ElementsAre(testing::HasSubstr("there is no file")));
    EXPECT_NE(south_of("stone"), red);
}

TEST_F(ArchivePacks, AreRefusedPastTheirLimits) {
    const auto read_first = [](const ZipEntry& entry) {
        return must(ZipArchive::of_bytes(zip_of({entry}))).read(0, PackFiles::max_file_bytes);
    };
    EXPECT_TRUE(fails_with(read_first({"a", "abc", 33 << 20}), "the limit is"));
    EXPECT_TRUE(fails_with(read_first({"a", std::string(1 << 20, 'a'), 10}), "damaged"));
    EXPECT_TRUE(fails_with(read_first({"a", "abc", 10}), "damaged"));
    EXPECT_TRUE(fails_with(
        world.load_pack(write("a.zip", {{"a", "", 3U << 29}, {"b", "", 3U << 29}})), "2 GiB"));
    Bytes zip = zip_of({{"a.png", "abc"}});
    zip[zip.size() - 7] = 0x7f;  // the top byte of the directory's size
    EXPECT_TRUE(fails_with(world.load_pack(folder.write("b.zip", zip)), "32 MiB"));
    zip.resize(zip.size() - 30);
    EXPECT_TRUE(fails_with(world.load_pack(folder.write("c.zip", zip)), "its end is missing"));
}

TEST_F(ArchivePacks, OfAGameDressOnlyTheBlocksThatAreThere) {
    const std::string fence = "minecraft:oak_fence[east=true,waterlogged=true]";
    const Colour stand_in = south_of(fence);
    const std::size_t states = registry().size();
    const auto jar = write("renamed.zip", game_files());
    EXPECT_THAT(must(world.load_pack(jar)), testing::IsEmpty());
    EXPECT_TRUE(WorldPacks(world).list().at(0).is_private);
    EXPECT_EQ(registry().size(), states);
    EXPECT_FALSE(registry().textures().find("minecraft:block/fringe"));
    EXPECT_NE(south_of("stone"), red);

    EXPECT_EQ(south_of(fence), red);
    EXPECT_EQ(imported(fence).model->faces.size(), 2U);
    EXPECT_EQ(imported(fence).collision.at(0).max.y, 1.5);
    EXPECT_NE(imported(fence).holds, air_id);
    EXPECT_TRUE(registry().textures()[imported(fence).textures[south]].is_private);
    EXPECT_EQ(imported("minecraft:grass_block").kind, BlockKind::opaque);
    EXPECT_GT(south_of("minecraft:grass_block").g, south_of("minecraft:grass_block").b + 40);
    EXPECT_NE(south_of("minecraft:grass_block@dry"), south_of("minecraft:grass_block"));
    for (const char* name : {"minecraft:chest", "minecraft:anvil"})
        EXPECT_GT(imported(name).model->faces.size(), 6U) << name;

    must(world.load_pack(
        write("blue.zip", {{"pack.mcmeta", "{}"},
                           {"assets/minecraft/textures/block/oak_planks.png", png_of(blue)}})));
    EXPECT_EQ(south_of(fence), blue);
    must(WorldPacks(world).drop("renamed.zip"));
    EXPECT_EQ(south_of("minecraft:oak_stairs[facing=east]"), blue);
    must(WorldPacks(world).drop("blue.zip"));
    EXPECT_EQ(south_of(fence), stand_in);
}

TEST_F(ArchivePacks, OfAModGiveItsBlocksALookAndKeepTheirNames) {
    const std::vector<ZipEntry> files{
        {"assets/mod/blockstates/press.json",
         R"({"variants": {"facing=north": {"model": "mod:block/press"},
                          "facing=east": {"model": "mod:block/press", "y": 90}}})"},
        {"assets/mod/models/block/press.json",
         R"({"parent": "block/slab", "textures": {"side": "mod:block/press",
             "top": "block/spruce_planks", "bottom": "block/spruce_planks"}})"},
        {"assets/mod/textures/block/press.png", png_of(blue)}};
    const std::string name = "mod:press[facing=north,tier=2]";
    for (const char* file : {"mod.jar", "mod.zip"}) {
        world = must(World::open({.preset = "void", .workers = 0}));
        EXPECT_TRUE(imported(name).unknown);
        must(world.load_pack(write(file, files)));
        EXPECT_FALSE(imported(name).unknown);
        EXPECT_EQ(south_of(name), blue);
        EXPECT_EQ(imported(name).collision.at(0).max.y, 0.5);
        EXPECT_EQ(world.name(BlockCatalog(world).turned(must(world.block(name)), 1)),
                  "mod:press[facing=east,tier=2]");
    }
}

}  // namespace
}  // namespace talus
