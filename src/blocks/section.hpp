#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>

#include "blocks/brick.hpp"
#include "blocks/section_tree.hpp"
#include "blocks/shared_words.hpp"
#include "core/coords.hpp"

namespace talus {

/// A section's cells, unpacked, in the order of `cell_index`.
using DenseSection = std::array<BlockId, section_volume>;

/// A row of bricks in a form that vectors can expand. Each brick has four ids packed in a word,
/// and its cell i is the one numbered `(low >> i & 1) + 2 * (high >> i & 1)`.
struct BrickPlanes {
    static constexpr std::size_t capacity = 12;
    alignas(32) std::array<std::uint64_t, capacity> ids{}, low{}, high{};
};

/// 32³ cells in which anything uniform costs almost nothing. A value: copies share their words
/// until one is written to.
///
/// It takes one of three forms by itself: a single id; a tree (see section_tree.hpp); or, for
/// noise that no tree would shrink, a dense array.
class Section {
public:
    Section() = default;
    explicit Section(BlockId id) : id_(id) {}

    static Section pack(const DenseSection& cells);
    /// Asks for each brick by its lowest corner, perhaps more than once.
    static Section build(absl::FunctionRef<Brick(BlockPos)> brick_at);

    [[nodiscard]] BlockId get(BlockPos cell) const {
        if (!words_) return id_;
        if (is_dense()) [[unlikely]] {
            return words_[cell_index(cell.x, cell.y, cell.z)];
        }
        return palette(section_tree::palette_index(words_.get(), cell));
    }
    /// The brick that holds `cell`.
    [[nodiscard]] Brick brick(BlockPos cell) const;

    /// Calls `visit(cells, id)` for the blocks of the brick at `corner`. Some masks may be empty.
    template <class Visit>
    void for_each_part(BlockPos corner, Visit visit) const;
    /// Reads `Count` bricks along x into `out`, from `place` on. Returns a bit for each place whose
    /// brick has more than four blocks, and so has been left out.
    template <int Count>
    [[nodiscard]] unsigned read_planes(BlockPos first, BrickPlanes& out, int place) const;
    void unpack(DenseSection& cells) const;

    void set(BlockPos cell, BlockId id);
    void fill(const Box& box, BlockId id);
    /// Gives back the spare room that `set` keeps.
    void compact();

    [[nodiscard]] bool is_uniform() const { return !words_; }
    [[nodiscard]] bool is_all(BlockId id) const { return !words_ && id_ == id; }
    /// The layers that may vary. Every cell under them is `floor()`, and over them `ceiling()`.
    [[nodiscard]] Range varied_layers() const {
        return words_ ? Range{id_ & 0xff, id_ >> 8} : Range{};
    }
    [[nodiscard]] BlockId floor() const { return get({0, 0, 0}); }
    [[nodiscard]] BlockId ceiling() const { return get({0, section_mask, 0}); }

    /// True only if no air lies under a block. After writes it may fail to notice.
    [[nodiscard]] bool is_heap() const { return !words_ || is_heap_ != 0; }

    [[nodiscard]] bool holds(BlockId id) const;
    /// Visits every id in the section, and perhaps some that have gone, perhaps more than once.
    template <class Visit>
    void for_each_id(Visit visit) const {
        if (!words_) {
            visit(id_);
        } else if (is_dense()) {
            for (int i = 0; i < section_volume; ++i) visit(words_[i]);
        } else {
            for (int i = 0; i < palette_size_; ++i) visit(palette(i));
        }
    }

    [[nodiscard]] std::size_t heap_bytes() const {
        return words_ ? SharedWords::header_bytes + capacity_ * sizeof(section_tree::Word) : 0;
    }
    /// True if one is an unchanged copy of the other, which takes no memory of its own.
    [[nodiscard]] bool shares_words_with(const Section& other) const {
        return words_ && words_.get() == other.words_.get();
    }

    /// Compares cells, whatever forms hold them.
    friend bool operator==(const Section& a, const Section& b);

private:
    class Builder;
    using Word = section_tree::Word;
    [[nodiscard]] bool is_dense() const { return palette_size_ == 0; }
    [[nodiscard]] BlockId palette(int index) const { return words_[capacity_ - 1 - index]; }
    [[nodiscard]] int find_in_palette(BlockId id) const;
    void set_varied_layers(Range layers) {
        id_ = static_cast<BlockId>(layers.begin | layers.end << 8);
    }
    void unshare();
    void make_room_to_write();
    [[nodiscard]] bool has_room_to_write() const;
    Word write_leaf(BlockPos cell, BlockId id);
    void set_in_tree(BlockPos cell, BlockId id);
    void drop_orphans();

    SharedWords words_;
    BlockId id_ = air_id;  ///< The one id if uniform; otherwise the varied layers, a byte each.
    Word used_ = 0;        ///< Words of a tree in use; writes to a dense array since it was made.
    Word capacity_ = 0;
    Word palette_size_ : 15 = 0;
    Word is_heap_ : 1 = 0;
};

template <class Visit>
[[gnu::always_inline]] inline void Section::for_each_part(BlockPos corner, Visit visit) const {
    using namespace section_tree;
    if (!words_) return visit(whole_brick, id_);
    const Word entry = is_dense() ? make_entry(many_blocks, 0) : brick_entry(words_.get(), corner);
    if (kind_of(entry) == uniform) return visit(whole_brick, palette(entry));
    const Word* leaf = &words_[offset_of(entry)];
    const auto id = [&](int part) { return palette(bytes_of(leaf)[part]); };
    if (kind_of(entry) == two_blocks) {
        visit(~load_plane(leaf + 1), id(0));
        visit(load_plane(leaf + 1), id(1));
    } else if (kind_of(entry) == four_blocks) {
        const BrickMask low = load_plane(leaf + 2);
        const BrickMask high = load_plane(leaf + 6);
        visit(~low & ~high, id(0));
        visit(low & ~high, id(1));
        visit(~low & high, id(2));
        visit(low & high, id(3));
    } else {
        const Brick varied = brick(corner);
        for (const Brick::Part& part : varied.parts()) visit(part.cells, part.id);
    }
}

template <int Count>
inline unsigned Section::read_planes(BlockPos first, BrickPlanes& out, int place) const {
    using namespace section_tree;
    const Range varied = varied_layers();
    if (first.y >= varied.end || first.y + brick_size <= varied.begin) {
        std::fill_n(&out.ids[place], Count, get(first) * std::uint64_t{0x0001'0001'0001'0001});
        return 0;
    }
    if (is_dense()) return ((1U << Count) - 1) << place;

    const Word* words = words_.get();
    const Word* last = words + capacity_ - 1;
    // Which kind comes next cannot be predicted, so this masks rather than branches. Most bricks
    // are uniform, and are done with first.
    std::array<Word, Count> entries;
    unsigned mixed = 0;
    const Word* roots = words + root_slot(first);
#pragma GCC unroll 4
    for (int i = 0; i < Count; i += 2) {
        const std::ptrdiff_t root = roots[i / 2];
        const std::ptrdiff_t in_branch = root >> kind_shift;
        const Word* pair =
            in_branch != 0 ? words + (root - offset_limit) + branch_slot(first) : roots + i / 2;
        for (int half = 0; half < std::min(Count, 2); ++half) {
            const std::ptrdiff_t entry = pair[half * in_branch];
            const std::ptrdiff_t is_uniform = (entry - offset_limit) >> 16;
            entries[i + half] = static_cast<Word>(entry);
            out.ids[place + i + half] = last[-(entry & is_uniform)];
            mixed |= static_cast<unsigned>(~is_uniform) & 1U << (i + half);
        }
    }
    std::fill_n(&out.low[place], Count, 0);
    std::fill_n(&out.high[place], Count, 0);

    unsigned left_out = 0;
    for (; mixed != 0; mixed &= mixed - 1) {
        const int i = std::countr_zero(mixed);
        const int kind = kind_of(entries[i]);
        const std::int64_t wide = -std::int64_t{kind >> 1};
        const Word* leaf = words + offset_of(entries[i]);
        const auto id = [&](int part, std::int64_t mask) -> std::uint64_t {
            return last[-(bytes_of(leaf)[part] & mask)];
        };
        out.ids[place + i] = id(0, -1) | id(1, -1) << 16 | id(2, wide) << 32 | id(3, wide) << 48;
        out.low[place + i] = load_plane(leaf + kind);
        out.high[place + i] = load_plane(leaf + (6 & wide)) & wide;
        left_out |= static_cast<unsigned>((kind + 1) >> 2) << i;
    }
    return left_out << place;
}

}  // namespace talus
