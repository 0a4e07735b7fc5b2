// The .nbt files of Minecraft's structure blocks, which list their cells one by one.
#include "core/error.hpp"
#include "formats/schematic/schematic_builder.hpp"

namespace talus {

Status read_structure(Nbt root, SchematicBuilder& builder) {
    if (Status begun = builder.begin("structure", position_in(root["size"])); !begun) return begun;
    if (const auto count = builder.reserve(builder.box()); !count) return fail(count.error());
    // The game picks one of several palettes at random, as for a shipwreck's wood.
    const Nbt choices = root["palettes"];
    const auto palette =
        builder.palette(choices.begin() != choices.end() ? *choices.begin() : root["palette"]);
    if (!palette) return fail(palette.error());
    for (const Nbt block : root["blocks"]) {
        const BlockPos cell = position_in(block["pos"]);
        const std::int64_t index = block["state"].integer(-1);
        if (!builder.box().contains(cell))
            return fail("its block at {},{},{} lies outside its size", cell.x, cell.y, cell.z);
        if (index < 0 || index >= std::ssize(*palette))
            return fail("its palette has no entry {}", index);
        builder.set(cell, (*palette)[index]);
        builder.add_block_entity(cell, block["nbt"]);
    }
    builder.leave_out_entities(root["entities"]);
    return {};
}

}  // namespace talus
