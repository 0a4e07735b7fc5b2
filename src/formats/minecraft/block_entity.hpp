// A block entity (what a sign or a chest carries) as the JSON that a world keeps as block data.
//
//     {"id":"minecraft:chest","Items":[{"Slot":0,"id":"minecraft:apple","@types":{"Slot":"byte"}}]}
//
// `@types` names the members that are not of NBT's `int`, `double`, string, list or compound types,
// so that the NBT can be written again as it was. A sign also has `text`, the plain lines of its
// front, as the built-in sign has. All of this is safe on any thread.
#pragma once

#include "formats/nbt/nbt_writer.hpp"

namespace talus {

/// From a chunk's or a schematic's compound, less its position. `state` is its block's. Empty if it
/// is over 1 MiB.
std::optional<std::string> block_entity_json(Nbt entity, std::string_view state);

/// Writes the members `Id` and `Data` of a Sponge 3 block entity. Returns false, having written
/// nothing, unless the data is a JSON object that has an `id` or is a sign's.
bool write_block_entity(NbtWriter& out, std::string_view json, std::string_view state);

}  // namespace talus
