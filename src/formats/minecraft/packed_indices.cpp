#include "formats/minecraft/packed_indices.hpp"

#include <algorithm>

#include "formats/nbt/nbt.hpp"

namespace talus {

bool PackedIndices::unpack(std::span<const std::uint16_t> palette,
                           std::span<std::uint16_t> out) const {
    if (palette.empty()) return out.empty();
    const std::uint64_t mask = (std::uint64_t{1} << bits) - 1, last = palette.size() - 1;
    std::uint64_t highest = 0;
    const auto look_up = [&](std::uint64_t index) {
        highest = std::max(highest, index & mask);
        return palette[std::min(index & mask, last)];
    };
    if (spans_longs && 64 % bits != 0) {
        for (std::size_t i = 0, at = 0; i < out.size(); ++i, at += bits) {
            const std::uint8_t* word = &longs[at / 64 * 8];
            std::uint64_t index = big_endian_64(word) >> (at % 64);
            if (at % 64 + bits > 64) index |= big_endian_64(word + 8) << (64 - at % 64);
            out[i] = look_up(index);
        }
        return highest <= last;
    }
    const std::size_t per_long = 64 / bits;
    for (std::size_t i = 0, at = 0; i < out.size(); at += 8) {
        std::uint64_t word = big_endian_64(&longs[at]);
        for (const std::size_t end = std::min(i + per_long, out.size()); i < end;
             ++i, word >>= bits)
            out[i] = look_up(word);
    }
    return highest <= last;
}

}  // namespace talus
