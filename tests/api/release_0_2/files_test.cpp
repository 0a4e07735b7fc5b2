#include <talus/encoding.hpp>
#include <talus/export.hpp>
#include <talus/generator.hpp>
#include <talus/lines.hpp>
#include <talus/minecraft.hpp>
#include <talus/packs.hpp>
#include <talus/schematic.hpp>

#include "release_0_2.hpp"

namespace release_0_2 {
namespace {

TEST_F(Release02, WorldsAndPacks) {
    std::filesystem::create_directory(folder / "gems");
    std::ofstream(folder / "gems/pack.toml")
        << "[mod]\nversion = \"1.2\"\n[block.ruby]\ncolour = \"#ff0000\"\n";
    const PackContents contents = must(PackContents::open(folder / "gems"));
    EXPECT_TRUE(contents.has("pack.toml") && !must(contents.read_text("pack.toml")).empty());
    EXPECT_EQ(display_name(must(contents.path_of("pack.toml")).filename()), "pack.toml");
    const ModManifest manifest = must(contents.manifest());
    EXPECT_TRUE(manifest.version == "1.2" && manifest.depends.empty() && manifest.game.empty());

    World saved = must(World::open({.file = folder / "a.talus", .preset = "flat", .workers = 0}));
    WorldPacks packs(saved, folder / "packs.toml");
    EXPECT_TRUE(must(packs.load({folder / "gems"})).empty());
    EXPECT_TRUE(must(packs.define(contents, "[block.opal]\ncolour = \"#ffffff\"")).empty());
    const PackInfo info = packs.list().at(0);
    EXPECT_TRUE(info.name == "gems" && info.hash.size() == 16 && !info.folder.empty() &&
                !info.is_private);
    must(packs.drop("gems"));
    must(saved.save());
    EXPECT_EQ(must(backup_world(folder / "a.talus", folder / "b.talus")), saved.file_notices());
    EXPECT_TRUE(is_database_address("postgresql://host/base#world") &&
                is_directory(program_folder()));
}

TEST_F(Release02, Minecraft) {
    must(world.fill({{0, 1, 0}, {2, 2, 1}}, block("bricks")));
    must(export_blocks(world, folder / "wall.schem", Box{{0, 1, 0}, {2, 3, 1}}));
    EXPECT_TRUE(Schematic::recognises(folder / "wall.schem"));
    const Schematic wall = must(Schematic::read(folder / "wall.schem"));
    EXPECT_TRUE(wall.format() == "Sponge 3" && wall.size() == (BlockPos{2, 2, 1}) &&
                wall.blocks() == 2);
    EXPECT_TRUE(wall.bounds().contains({1, 0, 0}) && wall.at({0, 1, 0}) == "air" &&
                wall.notices().empty());
    EXPECT_TRUE(must(add_imported_blocks(world, wall.states())).empty());
    must(wall.paste(world, {5, 1, 5}, {.quarter_turns = 1, .mirrored = true, .air = false}));
    EXPECT_NE(name_at({5, 1, 6}), "air");
    EXPECT_FALSE(Schematic::decode({}));

    const MinecraftSource source{.folder = folder,
                                 .dimension = "",
                                 .area = {},
                                 .workers = 0,
                                 .on_progress = [](double) { return true; },
                                 .on_notice = [](const std::string&) {}};
    EXPECT_FALSE(inspect_minecraft_world(source) ||
                 convert_minecraft_world(source, folder / "c.talus"));
    EXPECT_EQ(unfinished_conversion("c.talus"), "c.talus.partial");
    const MinecraftSummary summary{.name = "",
                                   .dimension = "",
                                   .dimensions = {},
                                   .chunks = 1,
                                   .unfinished_chunks = 0,
                                   .damaged_chunks = 0,
                                   .blocks = 0,
                                   .bounds = {},
                                   .spawn = {},
                                   .states = {}};
    EXPECT_EQ(summary.chunks, 1);
}

TEST_F(Release02, HeightmapsAndLines) {
    std::ofstream(folder / "map.raw", std::ios::binary) << "one\r\ntwo";
    const Heightmap map = must(Heightmap::read(
        folder / "map.raw",
        {.raw_size = Size{2, 2}, .raw_type = RawType::uint16, .byte_order = std::endian::big}));
    EXPECT_EQ((map.max)(), 'w' * 256 + 'o');
    EXPECT_FALSE(map.metres_per_unit() || map.latitude() || map.notices().size() > 9);
    EXPECT_EQ(map.spacing()
                  .value_or(SampleSpacing{.metres_per_column = 1, .metres_per_row = 2})
                  .metres_per_row,
              2);
    static_assert(RawType::uint8 != RawType::int16 && RawType::int32 != RawType::float32 &&
                  RawType::float64 != RawType::uint16);

    const std::unique_ptr<std::FILE, decltype(&std::fclose)> file(
        std::fopen(display_name(folder / "map.raw").c_str(), "rb"), std::fclose);
    LineReader lines(file.get());
    EXPECT_EQ(must(lines.next()), "one");
    static_assert(LineReader::max_line_bytes >= 65'536);

    std::ofstream(folder / "dot.vox", std::ios::binary) << std::string(
        "VOX "
        "\x96\0\0\0MAIN\0\0\0\0\x2c\0\0\0SIZE\x0c\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0XYZI\x08\0\0"
        "\0\0\0\0\0\1\0\0\0\0\0\0\1",
        64);
    must(Chunk::Structure::from(world, must(Model::read(folder / "dot.vox"))));
}

struct Purse {
    int coins = 0;
    std::vector<std::string> keys = {};
    std::optional<Box> vault = {};
    std::array<double, 1> weights = {};
    void fields(auto& f) {
        f(coins, keys, vault, weights);
        f.require(coins >= 0);
    }
};

TEST_F(Release02, EncodedBytesNeverChange) {
    const std::string bytes("\x15\x06\x01\x01k\x01\x06\0\0\0\x02\x04\x01\x01\0\0\0\0\0\0\xf0\x3f",
                            22);
    const Purse purse{3, {"k"}, Box{{}, {1, 2, -1}}, {1}};
    EXPECT_EQ(encode(purse), bytes);
    EXPECT_EQ(must(decode<Purse>(encode(purse))).keys, purse.keys);
    EXPECT_FALSE(decode<Purse>(encode(Purse{.coins = -1})));

    Encoder encoder;
    encoder(1, 2);
    Decoder decoder(encoder.bytes);
    int first = 0, second = 0;
    decoder(first);
    EXPECT_FALSE(decoder.is_at_end());
    must(decoder.read(second));
    must(decoder.finish());
    EXPECT_EQ(first + second, 3);
}

}  // namespace
}  // namespace release_0_2
