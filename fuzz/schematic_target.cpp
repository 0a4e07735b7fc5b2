#include "formats/schematic/schematic.hpp"
#include "fuzz.hpp"
#include "support/minecraft_writer.hpp"

namespace talus {
namespace {

std::vector<Bytes> schematic_seeds() {
    const StateAt state_at = [](BlockPos at) {
        return std::array{"minecraft:air", "minecraft:oak_sign[rotation=2]",
                          "mod:a"}[(at.x + at.y) % 3];
    };
    const auto sign = [](NbtWriter& out) {
        out.list("BlockEntities", NbtType::compound, 1)
            .array("Pos", NbtType::int32_array, {1, 0, 0});
        out.text("Id", "minecraft:sign").compound("Data").text("Text1", "\"a\"").end().end();
    };
    const BlockPos size{3, 2, 2};
    return {sponge_file(2, size, state_at, sign),
            sponge_file(3, size, state_at, sign),
            gzip(sponge_file(1, size, state_at)),
            mcedit_file({2, 2, 1}, {85 * 16, 53 * 16, 64 * 16 + 8, 3000 * 16}),
            litematic_file({{{}, size, state_at}, {{1, 1, 1}, size * -1, state_at}}),
            structure_file(size, state_at),
            structure_file(size, state_at, true),
            luanti_file(4, {1, 2, 1}, {"air", "default:tree"}, {{1, 127, 12}, {0, 0, 0}})};
}

void run_schematic(ByteSpan input) {
    const auto schematic = parse_schematic(input);
    if (!succeeded(schematic)) return;
    const Box box{{}, schematic->size};
    insist(contains(box, schematic->bounds), "its blocks are within its size");
    for (const auto& [name, count] : schematic->states)
        insist(count == 0 || must(StateName::parse(name)).text() == name,
               "a state has a sound name");
    for (const auto& [cell, json] : schematic->block_data)
        insist(schematic->bounds.contains(cell) && schematic->get(cell) != air_id,
               "data has a block");
}

}  // namespace

const FuzzTarget schematic_target{schematic_seeds, run_schematic};

}  // namespace talus
