#include <gmock/gmock.h>

#include <fstream>
#include <talus/behaviour.hpp>
#include <talus/edits.hpp>
#include <talus/minecraft.hpp>

#include "minecraft/build_samples.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Anvil : public testing::Test {
protected:
    void write(const std::string& name, ByteSpan contents) const {
        fs::create_directories((source.folder / name).parent_path());
        std::ofstream(source.folder / name, std::ios::binary)
            .write(reinterpret_cast<const char*>(contents.data()), std::ssize(contents));
    }
    void write_level_dat(const MoreNbt& members) const {
        NbtWriter out;
        members(out.compound("").compound("Data"));
        write("level.dat", gzip(out.end().end().bytes));
    }
    World convert() {
        file = folder / fmt::format("{}.talus", ++conversions);
        summary = must(convert_minecraft_world(source, file));
        return must(World::open({.file = file, .workers = 0}));
    }
    static std::string name_at(const World& world, BlockPos at) {
        return world.name(must(world.get(at)));
    }

    TempFolder folder;
    std::vector<std::string> notices;
    MinecraftSource source{
        .folder = folder / "save", .workers = 2, .on_notice = [this](const std::string& notice) {
            notices.push_back(notice);
        }};
    fs::path file;
    int conversions = 0;
    MinecraftSummary summary;
};

std::map<std::string, double> count_states(const World& world, const Box& box) {
    std::vector<double> by_id(1 << 16);
    for (const Block block : must(read_box(world, box))) ++by_id[static_cast<BlockId>(block)];
    std::map<std::string, double> counts;
    for (std::size_t id = 1; id < by_id.size(); ++id) {
        if (by_id[id] > 0) counts[world.name(static_cast<Block>(id))] += by_id[id];
    }
    return counts;
}

TEST_F(Anvil, SamplesGiveTheirAnswers) {
    const std::vector<Sample> samples = samples_of_kind("region");
    if (samples.empty()) GTEST_SKIP() << "no samples";
    for (const Sample& sample : samples) {
        SCOPED_TRACE(sample.file);
        source.folder = sample.file;
        const World world = convert();
        EXPECT_EQ(summary.chunks, sample.numbers.at("/chunks"));
        EXPECT_EQ(summary.unfinished_chunks, sample.numbers.at("/unfinished_chunks"));
        EXPECT_EQ(summary.damaged_chunks, 0);
        EXPECT_EQ(summary.blocks, sample.numbers.at("/blocks"));
        if (summary.chunks == 0) continue;
        EXPECT_EQ(summary.bounds, bounds_of(sample));
        expect_answers(sample, count_states(world, grown(summary.bounds, 1)),
                       [&](BlockPos at) { return name_at(world, at); });
    }
}

TEST_F(Anvil, EveryLayoutAndCompressionMayShareARegion) {
    const std::vector<ChunkDesc> chunks{
        {1631, {0, 2}, scattered_states(40), "postprocessed"},
        {2230, {3, 4}, scattered_states(5), "full", 7},
        {2730, {-2, 1}, scattered_states(40), "full"},
        {2975, {-4, -3}, scattered_states(20), "full", 9},
        {3955, {19, 20}, scattered_states(300)},
        {3955, {-1, 1}},
    };
    RegionWriter region;
    region.add_packed(-1, -32, 1, gzip(chunk_nbt(chunks[0])));
    region.add_packed(-2, -32, 2, zlib_packed(chunk_nbt(chunks[1])), /*counts_method=*/false);
    region.add_packed(-3, -32, 3, chunk_nbt(chunks[2]));
    region.add_packed(-4, -32, 4, lz4_stream(chunk_nbt(chunks[3])));
    region.add_packed(-5, -32, 128 + 2, {}).add(-6, -32, chunks[5]);
    write("region/c.-5.-32.mcc", zlib_packed(chunk_nbt(chunks[4])));
    write("region/r.-1.-1.mca", region.bytes);
    write("entities/r.0.0.mca", RegionWriter().add(0, 0).bytes);

    const World world = convert();
    EXPECT_THAT(notices, testing::IsEmpty());
    EXPECT_EQ(summary.bounds, (Box{{-96, -64, -512}, {0, 320, -496}}));
    for (int i = 0; i < std::ssize(chunks); ++i) {
        int wrong = 0;
        const Range heights = chunks[i].sections;
        for_each_cell({{0, 16 * heights.begin, 0}, {16, 16 * heights.end, 16}}, [&](BlockPos at) {
            wrong += name_at(world, at + BlockPos{-16 * (i + 1), 0, -512}) !=
                     as_imported(chunks[i].state_at(at));
        });
        EXPECT_EQ(wrong, 0) << i;
    }
    EXPECT_EQ(must(inspect_minecraft_world(source)).blocks, summary.blocks);
}

TEST_F(Anvil, OldFencesJoinAcrossRegions) {
    const ChunkDesc rail{.data_version = 0, .state_at = [](BlockPos at) {
                             return std::to_string(
                                 at.z != 0 || at.y > 1 ? 0 : (at.y == 1 ? 85 * 16 : 3000 * 16 + 7));
                         }};
    write("region/r.0.0.mca", RegionWriter().add(0, 0, rail).bytes);
    write("region/r.-1.0.mca", RegionWriter().add(-1, 0, rail).bytes);
    const World world = convert();
    EXPECT_EQ(name_at(world, {0, 0, 0}), "legacy:3000[data=7]");
    EXPECT_THAT(name_at(world, {0, 1, 0}),
                HasSubstr("east=true,north=false,south=false,waterlogged=false,west=true"));
    EXPECT_THAT(name_at(world, {15, 1, 0}), HasSubstr("east=false"));
}

TEST_F(Anvil, UpgradedLandCountsAsFinished) {
    const auto upgraded_from = [](const char* status) {
        return ChunkDesc{
            .status = "minecraft:empty", .more = [status](NbtWriter& out) {
                out.compound("below_zero_retrogen").text("target_status", status).end();
            }};
    };
    write("region/r.0.0.mca", RegionWriter()
                                  .add(0, 0, upgraded_from("minecraft:spawn"))
                                  .add(1, 0, upgraded_from("heightmaps"))
                                  .add(2, 0, upgraded_from("minecraft:carvers"))
                                  .add(3, 0, {.status = "minecraft:features"})
                                  .bytes);
    summary = must(inspect_minecraft_world(source));
    EXPECT_EQ(summary.chunks, 2);
    EXPECT_EQ(summary.unfinished_chunks, 2);
    EXPECT_EQ(summary.bounds.max.x, 32);
}

TEST_F(Anvil, DamagedChunksAreNamedAndTheRestArrives) {
    const Bytes sound = zlib_packed(chunk_nbt());
    RegionWriter region;
    region.add_packed(1, 0, 2, ByteSpan(sound).first(sound.size() / 2)).add_packed(2, 0, 9, sound);
    region.add_packed(3, 0, 3, Bytes{1, 2, 3}).add_packed(4, 0, 130, {});
    region.add(5, 0, {.sections = {0, 2}, .state_at = scattered_states(3), .least_bits = 2});
    region.add_packed(6, 0, 2, zlib_packed(Bytes(33 << 20))).add(0, 0);
    region.bytes[4 * 7 + 1] = 1;
    write("region/r.0.0.mca", region.bytes);
    write("region/r.1.0.mca", Bytes(100, 1));
    write("region/r.99999999.0.mca", {});
    write("level.dat", Bytes{1});

    const World world = convert();
    EXPECT_EQ(summary.damaged_chunks, 7);
    EXPECT_EQ(summary.blocks, 4096);
    EXPECT_EQ(name_at(world, {15, 15, 15}), "minecraft:stone");
    for (const char* words :
         {"chunk 1,0 of r.0.0.mca", "unknown kind 9", "not NBT", "c.4.0.mcc", "wrong length",
          "over 32 MiB", "past the end", "r.1.0.mca", "outside the world", "level.dat"})
        EXPECT_THAT(notices, testing::Contains(HasSubstr(words)));
}

TEST_F(Anvil, DimensionsAreFoundAndOtherFoldersRefused) {
    EXPECT_TRUE(fails_with(inspect_minecraft_world(source), "no folder"));
    write("levelname.txt", {});
    EXPECT_TRUE(fails_with(inspect_minecraft_world(source), "not a Minecraft world"));
    write("db/CURRENT", {});
    EXPECT_TRUE(fails_with(convert_minecraft_world(source, folder / "a.talus"), "Bedrock Edition"));
    EXPECT_FALSE(fs::exists(unfinished_conversion(folder / "a.talus")));
    write("region/r.0.0.mcr", {});
    EXPECT_TRUE(fails_with(inspect_minecraft_world(source), "McRegion"));

    const std::vector<std::pair<std::string, std::string>> places{
        {"", ""},
        {"nether", "DIM-1/"},
        {"minecraft:the_end", "DIM1/"},
        {"mod:deep/caves", "dimensions/mod/deep/caves/"}};
    for (int x = 0; const auto& [dimension, path] : places) {
        write(path + "region/r.0.0.mca", RegionWriter().add(x, 0).bytes);
        source.dimension = dimension;
        EXPECT_EQ(must(inspect_minecraft_world(source)).bounds.min.x, 16 * x++) << dimension;
    }
    source.dimension = "moon";
    EXPECT_TRUE(
        fails_with(inspect_minecraft_world(source), "only minecraft:overworld, minecraft:the_end"));
}

TEST_F(Anvil, SpawnSignsAndTintsArrive) {
    const ChunkDesc meadow{
        .sections = {4, 5},
        .state_at =
            [](BlockPos at) {
                if (at == BlockPos{2, 70, 3}) return "oak_sign[rotation=4]";
                return at.y < 70 ? "grass_block[snowy=false]" : "air";
            },
        .biome_at = [](BlockPos at) { return at.x < 2 ? "minecraft:plains" : "minecraft:swamp"; },
        .more =
            [](NbtWriter& out) {
                out.list("block_entities", NbtType::compound, 1)
                    .integer("x", -14)
                    .integer("y", 70)
                    .integer("z", 3);
                out.text("id", "minecraft:sign").text("Text1", R"("Home")").end();
            }};
    write("region/r.-1.0.mca", RegionWriter().add(-1, 0, meadow).bytes);
    write_level_dat([](NbtWriter& out) {
        out.integer("SpawnX", -5).integer("SpawnY", 64).integer("SpawnZ", 9);
    });
    const World world = convert();
    EXPECT_EQ(block_at(world.player()->position), (BlockPos{-5, 71, 9}));
    EXPECT_GT(world.player()->forward().z, 0.99);
    EXPECT_THAT(*must(block_data(world, {-14, 70, 3})), HasSubstr(R"("text":"Home")"));
    const auto top_at = [&](int x) {
        return must(world.texture(must(world.get({x, 69, 0})), {0, 1, 0})).pixels;
    };
    EXPECT_NE(top_at(-9), top_at(-8));
    EXPECT_EQ(name_at(world, {-8, 69, 0}), "minecraft:grass_block[snowy=false]");

    write_level_dat([](NbtWriter& out) {
        out.compound("spawn")
            .array("pos", NbtType::int32_array, {-2, 70, 1})
            .text("dimension", "minecraft:overworld")
            .end();
    });
    EXPECT_EQ(block_at(convert().player()->position), (BlockPos{-2, 71, 1}));
}

/// Grass on soil, with a lamp, in chunks on every side of the origin and one far off.
class AnvilMeadows : public Anvil {
protected:
    AnvilMeadows() {
        const Bytes chunk = zlib_packed(
            chunk_nbt({.sections = {0, 1}, .state_at = [](BlockPos at) {
                           const int top = 6 + at.x / 4;
                           if (at == BlockPos{0, 7, 0}) return "glowstone";
                           return at.y > top ? "air" : (at.y == top ? "grass_block" : "dirt");
                       }}));
        RegionWriter region;
        for (const int place : {0, 1, 7, 8, 31}) region.add_packed(place, place / 2, 2, chunk);
        for (const char* name : {"r.0.0", "r.-1.0", "r.-1.-1", "r.3.1", "r.5000.-5000"})
            write(fmt::format("region/{}.mca", name), region.bytes);
    }

    /// Every node of every LOD, by the names in it.
    static std::map<NodeKey, std::string> pyramid_of(const World& world) {
        const WorldState& state = *WorldState::of(world);
        const std::string name = state.archive->name();
        const auto store = must(open_world_file(std::u8string(name.begin(), name.end()), false));
        std::map<NodeKey, std::string> nodes;
        for (int lod = -max_lod; lod <= max_lod; ++lod) {
            for (const NodeKey key : must(store->columns(lod)).keys) {
                const StoredColumn column = must(state.archive->read(key));
                std::string& text = nodes[key] = std::to_string(column.summary.top);
                for_each_cell({{}, {32, 12 >> std::min(std::abs(lod), 3), 32}}, [&](BlockPos at) {
                    const BlockId id = column.edits.get(at);
                    if (id != untouched_id)
                        text += state.blocks.type(id).name + std::to_string(cell_index(at));
                });
            }
        }
        return nodes;
    }
};

TEST_F(AnvilMeadows, DistantLandIsWhatIsSeenFromAbove) {
    const World world = convert();
    const auto nodes = pyramid_of(world);
    for (int lod = 1; lod <= max_lod; ++lod)
        EXPECT_THAT(nodes.at({lod, 0, 0}), testing::StartsWith("10"));
    EXPECT_THAT(nodes.at({4, 0, 0}), HasSubstr("grass_block"));
    EXPECT_THAT(nodes.at({4, 0, 0}), testing::Not(HasSubstr("dirt")));
    EXPECT_THAT(nodes.at(lamps_of({4, 0, 0})), HasSubstr("glowstone"));
}

TEST_F(AnvilMeadows, StoppingAnywhereAndGoingOnGivesTheSameWorld) {
    const auto whole = pyramid_of(convert());
    const fs::path resumed = folder / "resumed.talus";
    std::vector<double> shares;
    int calls = 0, stops = 0;
    source.workers = 0;
    source.on_progress = [&](double share) {
        shares.push_back(share);
        return ++calls % 3 != 0;
    };
    Result<MinecraftSummary> done;
    for (; !(done = convert_minecraft_world(source, resumed)); ++stops) {
        ASSERT_EQ(done.error().code, ErrorCode::cancelled) << done.error().message;
        EXPECT_FALSE(fs::exists(resumed));
        MinecraftSource other = source;
        other.area = Box{{}, {1, 1, 1}};
        EXPECT_TRUE(
            fails_with(convert_minecraft_world(other, resumed), "not a conversion of this"));
    }
    EXPECT_GT(stops, 5);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(done->chunks, 25);
    EXPECT_EQ(done->blocks, summary.blocks);
    EXPECT_FALSE(fs::exists(unfinished_conversion(resumed)));
    EXPECT_TRUE(pyramid_of(must(World::open({.file = resumed, .workers = 0}))) == whole);
    EXPECT_TRUE(fails_with(convert_minecraft_world(source, resumed), "already exists"));
}

TEST_F(AnvilMeadows, AnAreaCanBeChosenEditedAndSaved) {
    source.area = Box{{0, 500, 0}, {17, 501, 1}};
    World world = convert();
    EXPECT_EQ(summary.chunks, 2);
    must(world.fill({{0, 0, 0}, {16, 16, 16}}, Block::air));
    must(world.set({0, 0, 0}, must(world.block("bricks"))));
    reopen(world, {.file = file, .workers = 0});
    EXPECT_EQ(name_at(world, {0, 0, 0}), "bricks");
    EXPECT_EQ(name_at(world, {16, 7, 0}), "minecraft:glowstone");
}

}  // namespace
}  // namespace talus
