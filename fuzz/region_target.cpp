#include "exchange/minecraft/tile_converter.hpp"
#include "fuzz.hpp"
#include "support/minecraft_writer.hpp"

namespace talus {
namespace {

/// An input is the first two entries of a region's table, and then its sectors from the third on.
constexpr std::size_t table_start = 8, first_sector = 8192;

std::vector<Bytes> region_seeds() {
    const StateAt named = [](BlockPos at) {
        return at.y < 3 ? "grass_block[snowy=false]" : "oak_sign";
    };
    const StateAt numeric = [](BlockPos at) { return std::to_string(at.y == 0 ? 85 * 16 : 0); };
    const StateAt biomes = [](BlockPos at) {
        return at.x == 0 ? "minecraft:swamp" : "minecraft:desert";
    };
    const auto sign = [](NbtWriter& out) {
        out.list("block_entities", NbtType::compound, 1).integer("y", 4).text("Text1", "a").end();
        out.array("Biomes", NbtType::int32_array, std::vector<std::int64_t>(16, 6));
    };
    const Bytes modern = chunk_nbt({.state_at = named, .biome_at = biomes, .more = sign});
    std::vector<Bytes> seeds{
        RegionWriter().add_packed(0, 0, 3, modern).add(1, 0).bytes,
        RegionWriter().add_packed(0, 0, 4, lz4_stream(modern)).bytes,
        RegionWriter().add_packed(0, 0, 1, gzip(modern)).bytes,
        RegionWriter()
            .add_packed(
                0, 0, 3,
                chunk_nbt({.data_version = 2230, .state_at = named, .least_bits = 5, .more = sign}))
            .bytes,
        RegionWriter()
            .add_packed(0, 0, 3, chunk_nbt({.data_version = 0, .state_at = numeric}))
            .bytes};
    for (Bytes& seed : seeds) seed.erase(seed.begin() + table_start, seed.begin() + first_sector);
    return seeds;
}

void run_region(ByteSpan input) {
    if (input.size() < table_start) return;
    Bytes region(input.begin(), input.end());
    region.insert(region.begin() + table_start, first_sector - table_start, 0);
    // A table is slow to make, so one serves until it holds many names.
    static std::optional<StateTable> states;
    static int runs = 0;
    if (runs++ % 1024 == 0) states.emplace();
    TileConverter converter(scratch_file("r.0.0.mca", region).parent_path(), *states, false);
    const ConvertedTile tile = converter.convert({{tile_lod, 0, 0}, 0b11});
    insist(tile.notices.size() >= tile.tally.damaged, "a damaged chunk is named");
    insist((tile.tally.blocks == 0) == tile.encoded.nodes.empty(), "blocks make nodes");
    insist(tile.tally.blocks == 0 || tile.node.top == tile.tally.bounds.max.y, "the top is known");
}

}  // namespace

const FuzzTarget region_target{region_seeds, run_region};

}  // namespace talus
