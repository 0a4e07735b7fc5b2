// Building a section in its smallest form.
#include <algorithm>
#include <bitset>
#include <optional>

#include "blocks/section.hpp"
#include "core/hash.hpp"

namespace talus {

using namespace section_tree;

class Section::Builder {
public:
    /// `add(corner)` calls `add_brick` or `add_cells`, and returns what that does. Empty if the
    /// cells are too varied for a tree.
    template <class Add>
    std::optional<Section> build_tree(Add add) {
        for (int slot = 0; slot < root_words; ++slot) {
            std::array<Word, branch_words> entries{};
            for (int i = 0; i < branch_words; ++i)
                entries[i] = add(root_corner(slot) + branch_corner(i));
            if (used_ > max_tree_words || palette_size_ > max_tree_palette) return std::nullopt;
            words_[slot] = add_branch(entries);
        }
        return finish();
    }

    Word add_brick(const Brick& brick, BlockPos corner) {
        note_air(brick.cells_of(air_id), corner);
        if (brick.uniform()) {
            const BlockId id = brick.parts()[0].id;
            for (int layer = 0; layer < brick_size; ++layer) note_layer(corner.y + layer, id);
            return static_cast<Word>(index_of(id));
        }
        note_layers(brick, corner.y);
        const int kind =
            encode_leaf(brick, [&](BlockId id) { return index_of(id); }, &words_[used_]);
        return make_entry(kind, keep(leaf_words(kind)));
    }

    /// For a brick of more than four blocks, read from a dense array without grouping its cells.
    Word add_cells(const BlockId* cells, BlockPos corner) {
        auto* indices = reinterpret_cast<std::uint8_t*>(&words_[used_]);
        BrickMask air = 0;
        for (int layer = 0; layer < brick_size; ++layer) {
            const BlockId* first = cells + cell_index(0, layer, 0);
            bool is_mixed = false;
            for (int i = 0; i < 16; ++i) {
                const BlockId id = first[cell_index(i & 3, 0, i >> 2)];
                indices[16 * layer + i] = static_cast<std::uint8_t>(index_of(id));
                air |= BrickMask{id == air_id} << (16 * layer + i);
                is_mixed |= id != *first;
            }
            note_layer(corner.y + layer, is_mixed ? mixed_layer : *first);
        }
        note_air(air, corner);
        return make_entry(many_blocks, keep(max_leaf_words));
    }

    /// Its cells are left for the caller to fill.
    static Section dense_section() {
        Section section;
        section.words_ = SharedWords(section_volume);
        section.capacity_ = section_volume;
        section.set_varied_layers({0, section_size});
        return section;
    }

private:
    static constexpr int shared_slots = 1024;

    struct Stretch {
        Word offset, count;
    };

    int index_of(BlockId id) {
        Word& guess = guesses_[id % guesses_.size()];
        if (guess < palette_size_ && palette_[guess] == id) return guess;
        guess = 0;
        while (guess < palette_size_ && palette_[guess] != id) ++guess;
        if (guess == palette_size_) palette_[palette_size_++] = id;
        return guess;
    }

    /// Notes which layers hold something other than one id throughout.
    void note_layers(const Brick& brick, int y) {
        for (int layer = 0; layer < brick_size; ++layer) {
            std::uint32_t id = mixed_layer;
            for (const Brick::Part& part : brick.parts()) {
                id = (part.cells >> (16 * layer) & 0xffff) == 0xffff ? part.id : id;
            }
            note_layer(y + layer, id);
        }
    }

    /// Each stack of bricks is met from the bottom up.
    void note_air(BrickMask air, BlockPos corner) {
        std::uint16_t& under = air_under_[corner.x / brick_size + 2 * corner.z];
        air_under_blocks_ |= (air << 16 | under) & ~air;
        under = static_cast<std::uint16_t>(air >> 48);
    }

    void note_layer(int y, std::uint32_t id) {
        any_bits_[y] |= id;
        missing_bits_[y] |= ~id;
    }

    [[nodiscard]] Range varied_layers() const {
        const auto same = [&](int y, int as) {
            return any_bits_[y] == ~missing_bits_[y] && any_bits_[y] != mixed_layer &&
                   any_bits_[y] == any_bits_[as];
        };
        Range varied{0, section_size};
        while (varied.begin < section_size && same(varied.begin, 0)) ++varied.begin;
        while (varied.end > varied.begin && same(varied.end - 1, section_mask)) --varied.end;
        return varied;
    }

    Word add_branch(const std::array<Word, branch_words>& entries) {
        if (kind_of(entries[0]) == uniform && std::ranges::count(entries, entries[0]) == 8) {
            return entries[0];
        }
        std::ranges::copy(entries, &words_[used_]);
        return make_entry(branch, keep(branch_words));
    }

    /// Keeps the words just written past the end, unless the same ones are there already.
    int keep(int count) {
        const Word* fresh = &words_[used_];
        const std::uint64_t hash =
            (load_plane(fresh) * 0x9e37'79b9'7f4a'7c15 + load_plane(fresh + count - 4)) *
            0xd6e8'feb8'6659'fd93;
        auto slot = static_cast<std::size_t>(hash >> 54);
        for (; shared_[slot].count != 0; slot = (slot + 1) % shared_slots) {
            const Stretch old = shared_[slot];
            if (old.count == count && std::equal(fresh, fresh + count, &words_[old.offset])) {
                return old.offset;
            }
        }
        shared_[slot] = {static_cast<Word>(used_), static_cast<Word>(count)};
        used_ += count;
        return used_ - count;
    }

    [[nodiscard]] Section finish() const {
        if (palette_size_ == 1) return Section(palette_[0]);
        Section section;
        section.used_ = static_cast<Word>(used_);
        section.palette_size_ = palette_size_ & 0x7fff;
        section.is_heap_ = air_under_blocks_ == 0;
        section.capacity_ = static_cast<Word>(used_ + palette_size_);
        section.words_ = SharedWords(section.capacity_);
        std::copy_n(words_.data(), used_, section.words_.get());
        std::reverse_copy(palette_.data(), palette_.data() + palette_size_, &section.words_[used_]);
        section.set_varied_layers(varied_layers());
        return section;
    }

    static constexpr std::uint32_t mixed_layer = 0x10000;

    std::array<Word, offset_limit> words_;  // left uninitialised: only the used part is read
    int used_ = root_words;
    std::array<BlockId, max_palette + branch_words * brick_volume> palette_{};
    int palette_size_ = 0;
    std::array<Word, 256> guesses_{};  // the last palette index found, by the low bits of an id
    std::array<Stretch, shared_slots> shared_{};
    std::array<std::uint32_t, section_size> any_bits_{}, missing_bits_{};
    std::array<std::uint16_t, 64> air_under_{};
    BrickMask air_under_blocks_ = 0;
};

namespace {

/// True only if the brick at `cells` holds more than four blocks. It looks at five cells.
bool is_surely_varied(const BlockId* cells) {
    if (cells[0] == cells[cell_index(1, 1, 1)]) return false;
    const std::array ids{cells[0], cells[cell_index(1, 1, 1)], cells[cell_index(2, 2, 2)],
                         cells[cell_index(3, 3, 3)], cells[cell_index(3, 0, 2)]};
    bool differ = true;
    for (std::size_t i = 1; i < ids.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) differ &= ids[i] != ids[j];
    }
    return differ;
}

/// True if the section has too many different, varied bricks for a tree. It may miss some.
bool is_surely_noise(const DenseSection& cells) {
    std::bitset<4096> seen;
    for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos brick) {
        const BlockId* first = &cells[cell_index(brick.x, brick.y, brick.z) * std::size_t{4}];
        if (is_surely_varied(first)) seen.set(mix64(load_plane(first)) % seen.size());
    });
    return seen.count() * max_leaf_words > max_tree_words;
}

}  // namespace

Section Section::build(absl::FunctionRef<Brick(BlockPos)> brick_at) {
    Builder builder;
    if (auto tree = builder.build_tree(
            [&](BlockPos corner) { return builder.add_brick(brick_at(corner), corner); }))
        return std::move(*tree);
    Section section = Builder::dense_section();
    for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos position) {
        const BlockPos corner = position * brick_size;
        brick_at(corner).to_grid(&section.words_[cell_index(corner.x, corner.y, corner.z)],
                                 section_size, section_area);
    });
    return section;
}

Section Section::pack(const DenseSection& cells) {
    if (std::equal(cells.begin() + 1, cells.end(), cells.begin())) return Section(cells[0]);
    if (!is_surely_noise(cells)) {
        Builder builder;
        auto tree = builder.build_tree([&](BlockPos corner) {
            const BlockId* first = &cells[cell_index(corner.x, corner.y, corner.z)];
            return is_surely_varied(first) ? builder.add_cells(first, corner)
                                           : builder.add_brick(Brick::from_dense(first), corner);
        });
        if (tree) return std::move(*tree);
    }
    Section section = Builder::dense_section();
    std::ranges::copy(cells, section.words_.get());
    return section;
}

}  // namespace talus
