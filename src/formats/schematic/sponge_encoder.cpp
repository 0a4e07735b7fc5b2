#include "formats/schematic/sponge_encoder.hpp"

#include "core/error.hpp"
#include "formats/minecraft/block_entity.hpp"
#include "formats/nbt/gzip.hpp"

namespace talus {
namespace {

/// A reader brings a file up to date from the version that it states, and passes over names that
/// are newer. So this is the latest that has every old name among the contents.
int data_version_of(const SpongeContents& contents) {
    constexpr int release_1_13_2 = 1631, release_1_16_5 = 2586, release_1_20_1 = 3465,
                  release_1_21_1 = 3955;
    int version = release_1_21_1;
    for (const std::string& state : contents.palette) {
        const std::string_view name = std::string_view(state).substr(0, state.find('['));
        if (name == "minecraft:sign" || name == "minecraft:wall_sign") return release_1_13_2;
        if (name == "minecraft:grass_path") version = std::min(version, release_1_16_5);
        if (name == "minecraft:grass") version = std::min(version, release_1_20_1);
    }
    // An item's `Count` became `count` in 1.20.5.
    for (const auto& [cell, json] : contents.block_data) {
        if (json.find("\"Count\":") != std::string::npos)
            version = std::min(version, release_1_20_1);
    }
    return version;
}

Bytes varints_of(std::span<const std::uint16_t> cells) {
    Bytes bytes;
    bytes.reserve(cells.size());
    for (unsigned index : cells) {
        for (; index >= 128; index >>= 7) bytes.push_back(static_cast<std::uint8_t>(index | 128));
        bytes.push_back(static_cast<std::uint8_t>(index));
    }
    return bytes;
}

void write_block_entities(NbtWriter& out, const SpongeContents& contents) {
    const BlockPos size = contents.size;
    NbtWriter entities;
    std::size_t count = 0;
    for (const auto& [at, json] : contents.block_data) {
        const std::size_t i = at.x + size.x * (at.z + size.z * static_cast<std::size_t>(at.y));
        if (!write_block_entity(entities, json, contents.palette[contents.cells[i]])) continue;
        entities.array("Pos", NbtType::int32_array, {at.x, at.y, at.z}).end();
        ++count;
    }
    out.list("BlockEntities", NbtType::compound, count);
    out.bytes.insert(out.bytes.end(), entities.bytes.begin(), entities.bytes.end());
}

}  // namespace

Result<Bytes> encode_sponge(const SpongeContents& contents) {
    if (contents.palette.size() >= schematic_limits::states) {
        return fail(ErrorCode::too_large, "the box has over {} block states",
                    schematic_limits::states);
    }
    NbtWriter out;
    out.compound("").compound("Schematic").integer("Version", 3);
    out.integer("DataVersion", data_version_of(contents));
    out.integer("Width", contents.size.x, NbtType::int16);
    out.integer("Height", contents.size.y, NbtType::int16);
    out.integer("Length", contents.size.z, NbtType::int16);
    out.array("Offset", NbtType::int32_array, {0, 0, 0});
    out.compound("Blocks").compound("Palette");
    for (std::size_t index = 0; index < contents.palette.size(); ++index)
        out.integer(contents.palette[index], static_cast<std::int64_t>(index));
    out.end().byte_array("Data", varints_of(contents.cells));
    write_block_entities(out, contents);
    out.end().end().end();
    if (out.bytes.size() > nbt_limits::bytes) {
        return fail(ErrorCode::too_large, "it would unpack to over {} MiB: give a smaller box",
                    nbt_limits::bytes >> 20);
    }
    return gzip(out.bytes);
}

}  // namespace talus
