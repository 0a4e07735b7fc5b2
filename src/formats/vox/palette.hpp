#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "blocks/paint.hpp"

namespace talus {

struct PaintUse {
    Paint paint;
    std::uint64_t count;
};

struct ReducedPalette {
    std::vector<Paint> paints;
    std::vector<std::size_t> index_of;  ///< For each paint that was given.
};

/// At most `limit` paints that stand for the given ones, and are the given ones if they fit. Glass,
/// glowing and plain paints are never mixed.
ReducedPalette reduce_palette(std::span<const PaintUse> uses, std::size_t limit);

}  // namespace talus
