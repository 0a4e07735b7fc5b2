// Working through a box of the world, a column at a time.
#pragma once

#include <absl/functional/function_ref.h>

#include "core/coords.hpp"

namespace talus {

/// For edits, copies, counts and hashes alike.
inline constexpr double max_sections_at_once = 65'536;

/// A progress callback: it is told the share of the work that is done, and stops it by failing.
using ProgressFn = absl::FunctionRef<Status(double)>;

inline Status no_progress(double /*share*/) {
    return {};
}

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

/// Where a block lies in an array of a box: x fastest, then z, then y.
constexpr std::size_t index_in(const Box& box, BlockPos position) {
    const BlockPos size = box.max - box.min;
    const BlockPos offset = position - box.min;
    return offset.x + size.x * (offset.z + size.z * static_cast<std::size_t>(offset.y));
}

/// First refuses a box that leaves the world or is too large.
Status for_each_column(const Box& box, ProgressFn advance,
                       absl::FunctionRef<Status(const ColumnPart&)> visit);

}  // namespace talus
