// What importers and exporters need to know of the names of Minecraft's blocks.
//
//     std::string name = state.text();  // minecraft:oak_leaves[distance=2,persistent=false]
//     if (takes_biome_tint(name)) name += biome_tint_suffix(biome_tint("minecraft:swamp"));
//     const Result<BlockId> id = blocks.find_or_add_unknown(name);
//
// A name with a namespace is a state of its own, spelt as it was given, and its name alone gives it
// a stand-in. `BlockType::unknown` is set where that is only a guess. A biome's tint is part of the
// name that a world stores, and `World::name` leaves it out. All but `minecraft_state` are safe on
// any thread.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "blocks/registry.hpp"

namespace talus {

/// A set of colours for grass, leaves and water, which similar biomes share. 0 is the usual one.
using BiomeTint = std::uint8_t;
inline constexpr int max_biome_tints = 16;

/// By the words of any biome's name, a mod's too. This and the next two search lists, so keep their
/// answers for each palette entry.
BiomeTint biome_tint(std::string_view biome);
/// By a biome's number, from before 1.18.
BiomeTint legacy_biome_tint(int biome);
/// Whether a state's stand-in has a colour that depends on the biome.
bool takes_biome_tint(std::string_view state);
/// Such as `@swamp`, to follow a state's name. Empty for 0.
std::string_view biome_tint_suffix(BiomeTint tint);

/// What to call a block in one of Minecraft's files: an imported state's own name, and for any
/// other the nearest of the game's, with its properties.
std::string minecraft_state(const BlockRegistry& blocks, BlockId id);

}  // namespace talus
