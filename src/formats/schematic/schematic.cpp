#include "formats/schematic/schematic.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/nbt/gzip.hpp"
#include "formats/schematic/schematic_builder.hpp"

namespace talus {
namespace {

bool is_luanti(ByteSpan start) {
    return text_of_bytes(start).starts_with("MTSM");
}

/// Bedrock Edition's NBT is little-endian, which shows in the length of its first member's name.
bool is_bedrock_nbt(ByteSpan bytes) {
    return bytes.size() > 6 && bytes[0] == 10 && bytes[1] == 0 && bytes[2] == 0 && bytes[4] != 0 &&
           bytes[5] == 0;
}

tl::unexpected<Error> not_a_schematic() {
    return fail(ErrorCode::unknown_format,
                "it is not a .schem, .schematic, .litematic, structure .nbt or .mts schematic");
}

Status read_nbt_schematic(ByteSpan file, SchematicBuilder& builder) {
    Result<Bytes> unpacked;
    if (is_gzip(file)) {
        unpacked = gunzip(file, nbt_limits::bytes);
        if (!unpacked) return fail(unpacked.error());
        file = *unpacked;
    }
    if (is_bedrock_nbt(file)) {
        return fail(ErrorCode::unsupported,
                    "it is from Bedrock Edition, and only Java Edition's files can be read");
    }
    NbtReader reader;
    const auto parsed = reader.parse(file);
    if (!parsed && parsed.error().code == ErrorCode::unknown_format) return not_a_schematic();
    if (!parsed) return fail(parsed.error());
    const Nbt root = (*parsed)["Schematic"] ? (*parsed)["Schematic"] : *parsed;
    if (root["Regions"]) return read_litematic(root, builder);
    if (root["size"]) return read_structure(root, builder);
    if (root["Blocks"].type() == NbtType::int8_array) return read_mcedit(root, builder);
    if (root["Width"]) return read_sponge(root, builder);
    return not_a_schematic();
}

}  // namespace

BlockId SchematicData::get(BlockPos cell) const {
    const auto column = columns.find(node_at(cell));
    if (column == columns.end()) return untouched_id;
    return column->second.get({cell.x & section_mask, cell.y, cell.z & section_mask});
}

bool may_be_schematic(ByteSpan start) {
    // NBT that is not packed starts with a compound, whose name is empty or `Schematic`.
    const bool is_nbt =
        start.size() >= 4 && start[0] == 10 && start[1] == 0 &&
        (start[2] == 0 ? start[3] >= 1 && start[3] <= 12 : start[2] == 9 && start[3] == 'S');
    return is_luanti(start) || is_gzip(start) || is_nbt;
}

Result<SchematicData> parse_schematic(ByteSpan file) {
    SchematicBuilder builder;
    const Status read =
        is_luanti(file) ? read_luanti(file, builder) : read_nbt_schematic(file, builder);
    if (!read) return fail(read.error());
    return builder.finish();
}

Result<SchematicData> read_schematic(const std::filesystem::path& file) {
    const auto bytes = read_file(file, schematic_limits::file_bytes);
    if (!bytes) return fail(bytes.error());
    auto schematic = parse_schematic(*bytes);
    if (!schematic) return fail(about_file(file, schematic.error()));
    return schematic;
}

}  // namespace talus
