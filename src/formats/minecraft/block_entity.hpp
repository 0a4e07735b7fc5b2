// A block entity (what a sign or a chest carries) as the JSON that a world keeps as block data.
//
//     {"id":"minecraft:chest","Items":[{"Slot":0,"id":"minecraft:apple","@types":{"Slot":"byte"}}]}
//
// `@types` names the members that are not of NBT's `int`, `double`, string, list or compound types,
// so that the NBT can be written again as it was. All of this is safe on any thread.
#pragma once

#include "formats/nbt/nbt_writer.hpp"

namespace talus {

/// From a chunk's or a schematic's compound, less its position.
std::string block_entity_json(Nbt entity);

/// Writes the members `Id` and `Data` of a Sponge 3 block entity. Returns false, having written
/// nothing, unless the data is a JSON object with an `id`.
bool write_block_entity(NbtWriter& out, std::string_view json);

}  // namespace talus
