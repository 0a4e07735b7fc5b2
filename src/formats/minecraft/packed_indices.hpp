// Palette indices that are packed into an array of longs, from the low bits up.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "core/file.hpp"

namespace talus {

/// The fewest bits that can index so many entries, of which there is at least one.
constexpr int bits_for(std::size_t entries) {
    return static_cast<int>(std::bit_width(entries - 1));
}

struct PackedIndices {
    ByteSpan longs;    ///< Big-endian.
    int bits;          ///< From 1 to 32.
    bool spans_longs;  ///< Otherwise each long is padded, as in chunks since 1.16.

    [[nodiscard]] std::size_t capacity() const {
        return spans_longs ? longs.size() * 8 / bits : longs.size() / 8 * (64 / bits);
    }
    /// Looks up as many as `out` holds, which must not be over the capacity. False if the palette
    /// lacks one of them.
    [[nodiscard]] bool unpack(std::span<const std::uint16_t> palette,
                              std::span<std::uint16_t> out) const;
};

}  // namespace talus
