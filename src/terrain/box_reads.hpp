// Reading every block of a box.
#pragma once

#include <talus/block.hpp>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

/// Refuses a box of more than 2²⁷ blocks.
Result<std::vector<Block>> read_array(BlockReader& reader, const Box& box, ProgressFn advance);
Result<Region> copy_region(BlockReader& reader, const Box& box, ProgressFn advance);
Result<std::uint64_t> count_blocks(BlockReader& reader, const Box& box,
                                   std::span<const BlockId> ids, ProgressFn advance);
/// Depends on the box's size and the names in it, and not on where it is or on any id.
Result<std::uint64_t> hash_blocks(BlockReader& reader, const Box& box, const BlockRegistry& blocks,
                                  ProgressFn advance);
/// The y of the highest block that is not air.
Result<std::optional<int>> highest_block(BlockReader& reader, int x, int z);

}  // namespace talus
