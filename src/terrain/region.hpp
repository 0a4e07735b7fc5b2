// Working through a box of the world, a column at a time.
#pragma once

#include <absl/functional/function_ref.h>

#include <functional>
#include <span>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

/// For edits, copies, counts and hashes alike.
inline constexpr double max_sections_at_once = 65'536;

/// Is told the share of the work that is done, and stops it by failing.
using ProgressFn = absl::FunctionRef<Status(double)>;

tl::unexpected<Error> outside_the_world();

/// A box's share of one node.
struct ColumnPart {
    NodeKey key;
    Box cells;  ///< x and z from 0 to 32.

    [[nodiscard]] Range sections() const {
        return coarsened(Range{cells.min.y, cells.max.y}, section_shift);
    }
    /// In that section's own cells.
    [[nodiscard]] Box in_section(int y) const {
        return intersection(moved(cells, {0, -y * section_size, 0}), section_box);
    }
    [[nodiscard]] BlockPos corner(int y) const {
        return {key.min_x(), y * section_size, key.min_z()};
    }
};

/// First refuses a box that leaves the world or is too large.
Status for_each_column(const Box& box, ProgressFn advance,
                       absl::FunctionRef<Status(const ColumnPart&)> visit);

/// The blocks of a box, as the columns that held them.
struct Region {
    Box box;
    absl::flat_hash_map<NodeKey, SharedColumn> columns;
    std::weak_ptr<const void> world;  ///< Whose ids they are.

    [[nodiscard]] const Section& section(BlockPos position) const {
        return columns.at({0, position.x, position.z})->section(position.y);
    }
};

Result<Region> copy_region(BlockReader& reader, const Box& box, ProgressFn advance);
Result<std::uint64_t> count_blocks(BlockReader& reader, const Box& box,
                                   std::span<const BlockId> ids, ProgressFn advance);
/// Depends on the box's size and the names in it, and not on where it is or on any id.
Result<std::uint64_t> hash_blocks(BlockReader& reader, const Box& box, const BlockRegistry& blocks,
                                  ProgressFn advance);
/// The y of the highest block that is not air.
Result<std::optional<int>> highest_block(BlockReader& reader, int x, int z);

}  // namespace talus
