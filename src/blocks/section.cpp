// Reading and writing a section in place.
#include "blocks/section.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace talus {

using namespace section_tree;

namespace {

/// A dense section is checked for having become simple after this many writes.
constexpr int writes_between_repacks = 4096;
/// The most that one write adds: a leaf, a branch and a palette entry.
constexpr int words_for_one_write = max_leaf_words + branch_words + 1;

bool all_one_uniform_entry(const Word* entries, int count) {
    return kind_of(entries[0]) == uniform &&
           std::all_of(entries + 1, entries + count, [&](Word e) { return e == entries[0]; });
}

/// Which of a brick's 64 bytes equal `index`, eight at a time.
BrickMask cells_with(const std::uint8_t* indices, std::uint8_t index) {
    constexpr std::uint64_t ones = 0x0101'0101'0101'0101, low_bits = 0x7f * ones;
    BrickMask cells = 0;
    for (int first = 0; first < brick_volume; first += 8) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, indices + first, sizeof bytes);
        bytes ^= index * ones;
        const std::uint64_t zeros = ~(((bytes & low_bits) + low_bits) | bytes | low_bits);
        cells |= (zeros >> 7) * 0x0102'0408'1020'4080 >> 56 << first;
    }
    return cells;
}

}  // namespace

void Section::unshare() {
    if (!words_ || !words_.is_shared()) return;
    SharedWords own(capacity_);
    std::copy_n(words_.get(), is_dense() ? capacity_ : used_, own.get());
    std::copy_n(&words_[capacity_ - palette_size_], palette_size_, &own[capacity_ - palette_size_]);
    words_ = std::move(own);
}

Brick Section::brick(BlockPos cell) const {
    if (!words_) return Brick(id_);
    if (is_dense()) {
        return Brick::from_dense(&words_[cell_index(cell.x & ~3, cell.y & ~3, cell.z & ~3)]);
    }
    const Word entry = brick_entry(words_.get(), cell);
    if (kind_of(entry) == uniform) return Brick(palette(entry));

    const Word* leaf = &words_[offset_of(entry)];
    const std::uint8_t* indices = bytes_of(leaf);
    Brick brick;
    if (kind_of(entry) == many_blocks) {
        for (BrickMask left = whole_brick; left != 0;) {
            const std::uint8_t index = indices[std::countr_zero(left)];
            const BrickMask cells = cells_with(indices, index);
            brick.add(cells, palette(index));
            left &= ~cells;
        }
        return brick;
    }
    const bool four = kind_of(entry) == four_blocks;
    const BrickMask low = load_plane(leaf + (four ? 2 : 1));
    const BrickMask high = four ? load_plane(leaf + 6) : 0;
    const std::array<BrickMask, 4> cells{~low & ~high, low & ~high, ~low & high, low & high};
    for (int i = 0; i < 4; ++i) {
        if (cells[i] != 0) brick.add(cells[i], palette(indices[i]));
    }
    return brick;
}

void Section::unpack(DenseSection& cells) const {
    if (!words_) {
        cells.fill(id_);
        return;
    }
    if (is_dense()) {
        std::copy_n(words_.get(), section_volume, cells.begin());
        return;
    }
    for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos position) {
        const BlockPos corner = position * brick_size;
        BlockId* out = &cells[cell_index(corner.x, corner.y, corner.z)];
        const Word entry = brick_entry(words_.get(), corner);
        if (kind_of(entry) == uniform) {
            const BlockId id = palette(entry);
            for (int row = 0; row < 16; ++row)
                std::fill_n(out + cell_index(0, row >> 2, row & 3), brick_size, id);
        } else if (kind_of(entry) == many_blocks) {
            const std::uint8_t* indices = bytes_of(&words_[offset_of(entry)]);
            for (int bit = 0; bit < brick_volume; ++bit)
                out[cell_index(bit & 3, bit >> 4, bit >> 2 & 3)] = palette(indices[bit]);
        } else {
            brick(corner).to_grid(out, section_size, section_area);
        }
    });
}

bool Section::holds(BlockId id) const {
    if (!words_) return id_ == id;
    if (is_dense()) return std::count(words_.get(), words_.get() + section_volume, id) > 0;
    bool found = false;
    for (int i = 0; i < 512 && !found; ++i) {
        for_each_part(root_corner(i >> 3) + branch_corner(i & 7),
                      [&](BrickMask cells, BlockId held) { found |= cells != 0 && held == id; });
    }
    return found;
}

int Section::find_in_palette(BlockId id) const {
    int index = 0;
    while (index < palette_size_ && palette(index) != id) ++index;
    return index;
}

bool Section::has_room_to_write() const {
    const int needed = used_ + words_for_one_write;
    return needed + palette_size_ <= capacity_ && needed <= offset_limit &&
           palette_size_ < max_palette;
}

/// Packs together the leaves and branches that are still in use.
void Section::drop_orphans() {
    const std::vector<Word> old(words_.get(), words_.get() + used_);
    std::vector<Word> moved_to(old.size());
    used_ = root_words;
    // True if this is the first entry to lead to those words.
    const auto keep = [&](Word& entry, int count) {
        Word& place = moved_to[offset_of(entry)];
        const bool first = place == 0;
        if (first) {
            place = used_;
            std::copy_n(&old[offset_of(entry)], count, &words_[place]);
            used_ = static_cast<Word>(used_ + count);
        }
        entry = make_entry(kind_of(entry), place);
        return first;
    };
    for (Word& node : std::span(words_.get(), root_words)) {
        if (kind_of(node) == uniform || !keep(node, branch_words)) continue;
        for (Word& leaf : std::span(&words_[offset_of(node)], branch_words)) {
            if (kind_of(leaf) != uniform) keep(leaf, leaf_words(kind_of(leaf)));
        }
    }
}

/// Leaves as much room again as is in use, unless the section has to become dense.
void Section::make_room_to_write() {
    if (words_) drop_orphans();
    if (words_ && (used_ > max_tree_words || palette_size_ == max_palette)) compact();
    if (words_ && is_dense()) return;
    if (!words_) {
        words_ = SharedWords(root_words + 1);
        std::fill_n(words_.get(), root_words, Word{0});
        words_[root_words] = id_;
        used_ = root_words;
        capacity_ = root_words + 1;
        palette_size_ = 1;
        is_heap_ = 1;
        set_varied_layers({});
    }
    const int capacity = 2 * (used_ + palette_size_) + 4 * words_for_one_write;
    SharedWords roomy(capacity);
    std::copy_n(words_.get(), used_, roomy.get());
    std::copy_n(&words_[capacity_ - palette_size_], palette_size_,
                &roomy[capacity - palette_size_]);
    words_ = std::move(roomy);
    capacity_ = static_cast<Word>(capacity);
}

/// Writes the brick that holds a cell, with that cell changed, after the words in use.
Section::Word Section::write_leaf(BlockPos cell, BlockId id) {
    const int index = find_in_palette(id);
    if (index == palette_size_) words_[capacity_ - 1 - palette_size_++] = id;
    Word* leaf = &words_[used_];
    int kind = many_blocks;
    if (const Word old = brick_entry(words_.get(), cell); kind_of(old) == many_blocks) {
        // It stays a leaf of that kind until the section is next compacted.
        std::copy_n(&words_[offset_of(old)], max_leaf_words, leaf);
        auto* indices = reinterpret_cast<std::uint8_t*>(leaf);
        indices[brick_bit(cell)] = static_cast<std::uint8_t>(index);
        if (std::equal(indices + 1, indices + brick_volume, indices))
            return static_cast<Word>(index);
    } else {
        Brick changed = brick(cell);
        changed.paint(BrickMask{1} << brick_bit(cell), id);
        if (changed.uniform()) return static_cast<Word>(index);
        kind = encode_leaf(changed, [&](BlockId part) { return find_in_palette(part); }, leaf);
    }
    const Word entry = make_entry(kind, used_);
    used_ = static_cast<Word>(used_ + leaf_words(kind));
    return entry;
}

/// Leaves and branches may be shared, so the path to the cell is copied rather than changed.
void Section::set_in_tree(BlockPos cell, BlockId id) {
    // A block on a block, or air under air, leaves a heap a heap.
    const BlockPos beside = cell + BlockPos{0, id == air_id ? 1 : -1, 0};
    if (is_heap_ != 0 && section_box.contains(beside) && (get(beside) == air_id) != (id == air_id))
        is_heap_ = 0;
    const Word entry = write_leaf(cell, id);

    Word& root_entry = words_[root_slot(cell)];
    Word* entries = &words_[used_];
    if (kind_of(root_entry) == uniform) {
        std::fill_n(entries, branch_words, root_entry);
    } else {
        std::copy_n(&words_[offset_of(root_entry)], branch_words, entries);
    }
    entries[branch_slot(cell)] = entry;
    if (!all_one_uniform_entry(entries, branch_words)) {
        root_entry = make_entry(branch, used_);
        used_ += branch_words;
        return;
    }
    root_entry = entry;
    if (all_one_uniform_entry(words_.get(), root_words)) *this = Section(id);
}

void Section::set(BlockPos cell, BlockId id) {
    if (get(cell) == id) return;
    const bool was_uniform = !words_;
    unshare();
    if (was_uniform || (!is_dense() && !has_room_to_write())) make_room_to_write();
    if (is_dense()) {
        words_[cell_index(cell.x, cell.y, cell.z)] = id;
        if (++used_ == writes_between_repacks) compact();
        return;
    }
    const Range varied = varied_layers();
    set_varied_layers(
        was_uniform ? Range{cell.y, cell.y + 1}
                    : Range{std::min(varied.begin, cell.y), std::max(varied.end, cell.y + 1)});
    set_in_tree(cell, id);
}

void Section::fill(const Box& box, BlockId id) {
    const Box part = intersection(box, section_box);
    if (part.empty() || is_all(id)) return;
    if (part == section_box) {
        *this = Section(id);
        return;
    }
    if (words_ && is_dense()) {
        unshare();
        for_each_cell(part, [&](BlockPos at) { words_[cell_index(at.x, at.y, at.z)] = id; });
        compact();
        return;
    }
    *this = build([&](BlockPos corner) {
        Brick filled = brick(corner);
        if (const BrickMask cells = brick_mask(part, corner)) filled.paint(cells, id);
        return filled;
    });
}

void Section::compact() {
    if (!words_) return;
    DenseSection cells;
    unpack(cells);
    *this = pack(cells);
}

bool operator==(const Section& a, const Section& b) {
    if (a.is_uniform() && b.is_uniform()) return a.id_ == b.id_;
    if (a.shares_words_with(b)) return true;
    if (a.words_ && b.words_ && a.is_dense() && b.is_dense())
        return std::equal(a.words_.get(), a.words_.get() + section_volume, b.words_.get());
    for (int i = 0; i < 512; ++i) {
        const BlockPos corner = root_corner(i >> 3) + branch_corner(i & 7);
        const Brick ours = a.brick(corner);
        const Brick theirs = b.brick(corner);
        for (const Brick::Part& part : ours.parts()) {
            if (theirs.cells_of(part.id) != part.cells) return false;
        }
    }
    return true;
}

}  // namespace talus
