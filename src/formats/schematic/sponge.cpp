// Sponge schematics 1, 2 and 3, which WorldEdit writes as .schem.
#include "core/error.hpp"
#include "formats/schematic/schematic_builder.hpp"

namespace talus {
namespace {

/// By index, in which a palette may leave holes.
using SpongePalette = absl::flat_hash_map<std::int64_t, BlockId>;

Result<std::vector<BlockId>> read_varint_cells(ByteSpan bytes, const SpongePalette& palette,
                                               std::size_t count) {
    const auto wrong_length = [&] {
        return fail("its block data does not hold the {} cells of its size", count);
    };
    if (bytes.size() < count) return wrong_length();
    std::vector<BlockId> cells;
    cells.reserve(count);
    auto last = palette.end();
    std::int64_t index = 0;
    int shift = 0;
    for (const std::uint8_t byte : bytes) {
        index |= std::int64_t{byte & 127} << shift;
        shift += 7;
        if (byte >= 128 && shift < 35) continue;
        if (last == palette.end() || last->first != index) last = palette.find(index);
        if (last == palette.end()) return fail("its palette has no entry {}", index);
        if (cells.size() == count) return wrong_length();
        cells.push_back(last->second);
        index = shift = 0;
    }
    if (cells.size() != count) return wrong_length();
    return cells;
}

}  // namespace

Status read_sponge(Nbt root, SchematicBuilder& builder) {
    const std::int64_t version = root["Version"].integer(root["Blocks"] ? 3 : 1);
    if (version > 3) {
        return fail(ErrorCode::unsupported, "it is of Sponge version {}, and 1 to 3 can be read",
                    version);
    }
    if (Status begun = builder.begin(fmt::format("Sponge {}", version), size_in(root)); !begun)
        return begun;
    const auto count = builder.reserve(builder.box());
    if (!count) return fail(count.error());
    builder.leave_out_entities(root["Entities"]);
    // Version 3 nests its blocks, and may have none.
    const Nbt holder = root["Blocks"] ? root["Blocks"] : root;
    if (version == 3 && !root["Blocks"] && !root["BlockData"]) return {};

    SpongePalette palette;
    for (const Nbt entry : holder["Palette"]) {
        const auto id = builder.state(StateName::parse(entry.name()));
        if (!id) return fail(id.error());
        palette[entry.integer(-1)] = *id;
    }
    const auto cells =
        read_varint_cells(holder[root["Blocks"] ? "Data" : "BlockData"].bytes(), palette, *count);
    if (!cells) return fail(cells.error());
    builder.put(builder.box(), *cells);
    builder.add_block_entities(holder[holder["BlockEntities"] ? "BlockEntities" : "TileEntities"],
                               {});
    return {};
}

}  // namespace talus
