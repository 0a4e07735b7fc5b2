// How a mixed section lies in memory: one array of 16-bit words.
//
//     root: 64 entries, one for each 8³ cells
//     branches (8 entries, one for each brick) and leaves, in any order; equal ones are shared
//     room to grow
//     the section's palette, from the last word downwards
//
// An entry is a palette index if all its cells are alike, and otherwise a kind and an offset.
// Only section*.cpp and Section::get know this.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "blocks/brick.hpp"

namespace talus::section_tree {

using Word = std::uint16_t;

inline constexpr int root_words = 64;
inline constexpr int branch_words = 8;
inline constexpr int max_palette = 256;

inline constexpr int kind_shift = 14;
inline constexpr int offset_limit = 1 << kind_shift;

// A tree is built only this large, which leaves room for many writes before it is built again.
inline constexpr int max_tree_words = offset_limit - 2048;
inline constexpr int max_tree_palette = max_palette - 8;

enum Kind : std::uint8_t {
    uniform = 0,
    branch = 1,       ///< In the root.
    two_blocks = 1,   ///< In a branch, as are the rest: 2 palette indices, then 1 bit a cell.
    four_blocks = 2,  ///< 4 palette indices, then two planes of 1 bit a cell.
    many_blocks = 3,  ///< A palette index for each cell.
};

inline constexpr int max_leaf_words = 32;
constexpr int leaf_words(int kind) {
    return kind == two_blocks ? 5 : (kind == four_blocks ? 10 : max_leaf_words);
}

constexpr int kind_of(Word entry) {
    return entry >> kind_shift;
}
constexpr int offset_of(Word entry) {
    return entry & (offset_limit - 1);
}
constexpr Word make_entry(int kind, int offset) {
    return static_cast<Word>(kind << kind_shift | offset);
}

constexpr int root_slot(BlockPos cell) {
    return cell.x >> 3 | (cell.z >> 3) << 2 | (cell.y >> 3) << 4;
}
constexpr int branch_slot(BlockPos cell) {
    return (cell.x >> 2 & 1) | (cell.z >> 1 & 2) | (cell.y & 4);
}
constexpr BlockPos root_corner(int slot) {
    return brick_cell(slot) * 8;
}
constexpr BlockPos branch_corner(int slot) {
    return {(slot & 1) << 2, slot & 4, (slot & 2) << 1};
}

inline const std::uint8_t* bytes_of(const Word* words) {
    return reinterpret_cast<const std::uint8_t*>(words);
}
inline BrickMask load_plane(const Word* words) {
    BrickMask plane = 0;
    std::memcpy(&plane, words, sizeof(plane));
    return plane;
}

/// The entry of the brick that holds `cell`.
inline Word brick_entry(const Word* words, BlockPos cell) {
    const Word entry = words[root_slot(cell)];
    return kind_of(entry) == uniform ? entry : words[offset_of(entry) + branch_slot(cell)];
}

inline int palette_index(const Word* words, BlockPos cell) {
    const Word entry = brick_entry(words, cell);
    if (kind_of(entry) == uniform) return entry;
    const Word* leaf = words + offset_of(entry);
    const int bit = brick_bit(cell);
    switch (kind_of(entry)) {
        case two_blocks: return bytes_of(leaf)[load_plane(leaf + 1) >> bit & 1];
        case four_blocks:
            return bytes_of(
                leaf)[(load_plane(leaf + 2) >> bit & 1) | (load_plane(leaf + 6) >> bit & 1) << 1];
        default: return bytes_of(leaf)[bit];
    }
}

/// Writes a mixed brick to `leaf` and returns its kind. `index_of` maps an id to the palette.
template <class IndexOf>
int encode_leaf(const Brick& brick, IndexOf index_of, Word* leaf) {
    const auto parts = brick.parts();
    auto* indices = reinterpret_cast<std::uint8_t*>(leaf);
    if (parts.size() > 4) {
        for (const Brick::Part& part : parts) {
            const auto index = static_cast<std::uint8_t>(index_of(part.id));
            for (BrickMask left = part.cells; left != 0; left &= left - 1) {
                indices[std::countr_zero(left)] = index;
            }
        }
        return many_blocks;
    }
    // Ordered by id, so that equal bricks give equal words and can be shared.
    std::array<BrickMask, 4> cells{};
    std::memset(indices, 0, 4);
    for (const Brick::Part& part : parts) {
        std::size_t rank = 0;
        for (const Brick::Part& other : parts) rank += other.id < part.id ? 1 : 0;
        cells[rank] = part.cells;
        indices[rank] = static_cast<std::uint8_t>(index_of(part.id));
    }
    const std::array<BrickMask, 2> planes{cells[1] | cells[3], cells[2] | cells[3]};
    if (parts.size() == 2) {
        std::memcpy(leaf + 1, planes.data(), sizeof(BrickMask));
        return two_blocks;
    }
    std::memcpy(leaf + 2, planes.data(), sizeof(planes));
    return four_blocks;
}

}  // namespace talus::section_tree
