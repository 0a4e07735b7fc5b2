#include "formats/json/json_text.hpp"
#include "formats/minecraft/block_entity.hpp"
#include "fuzz.hpp"

namespace talus {
namespace {

std::vector<Bytes> nbt_seeds() {
    NbtWriter out;
    out.compound("").text("id", "minecraft:sign").text("Text1", R"({"text":"a","extra":["b"]})");
    out.compound("front_text").list("messages", NbtType::string, 1).put_text("\"😀\"").end();
    out.list("lists", NbtType::list, 1)
        .put_type(NbtType::float32)
        .put_count(1)
        .put_real(NbtType::float32, 1.5);
    out.byte_array("bytes", Bytes{1, 2}).array("longs", NbtType::int64_array, {-1});
    return {out.integer("Slot", 3, NbtType::int8).end().bytes};
}

/// Any compound may be a block entity, and so goes through JSON and back.
void run_nbt(ByteSpan input) {
    NbtReader reader;
    const auto root = reader.parse(input);
    if (!succeeded(root)) return;
    const auto json = block_entity_json(*root, "minecraft:oak_sign");
    if (!json) return;
    const auto line = json_line(*json);
    insist(line || line.error().code == ErrorCode::too_large, "block data is JSON");
    NbtWriter out;
    if (write_block_entity(out.compound(""), *json, "minecraft:oak_sign"))
        insist(reader.parse(out.end().bytes).has_value(), "what is written can be read");
}

}  // namespace

const FuzzTarget nbt_target{nbt_seeds, run_nbt};

}  // namespace talus
