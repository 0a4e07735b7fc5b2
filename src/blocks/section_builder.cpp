// Building a section in its smallest form.
#include <algorithm>
#include <optional>

#include "blocks/section.hpp"

namespace talus {

using namespace section_tree;

class Section::Builder {
public:
    /// Empty if the cells are too varied for a tree.
    std::optional<Section> build_tree(absl::FunctionRef<Brick(BlockPos)> brick_at) {
        for (int slot = 0; slot < root_words; ++slot) {
            std::array<Word, branch_words> entries{};
            for (int i = 0; i < branch_words; ++i) {
                const BlockPos corner = root_corner(slot) + branch_corner(i);
                const Brick brick = brick_at(corner);
                entries[i] = add_brick(brick, corner.y);
                note_air(brick.cells_of(air_id), corner);
            }
            if (used_ > max_tree_words || palette_size_ > max_tree_palette) return std::nullopt;
            words_[slot] = add_branch(entries);
        }
        return finish();
    }

    static Section build_dense(absl::FunctionRef<Brick(BlockPos)> brick_at) {
        Section section;
        section.words_ = allocate(section_volume);
        section.capacity_ = section_volume;
        section.set_varied_layers({0, section_size});
        for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos position) {
            const BlockPos corner = position * brick_size;
            brick_at(corner).to_grid(&section.words_[cell_index(corner.x, corner.y, corner.z)],
                                     section_size, section_area);
        });
        return section;
    }

private:
    static constexpr int shared_slots = 1024;

    struct Stretch {
        Word offset, count;
    };

    int index_of(BlockId id) {
        if (palette_[last_index_] == id && palette_size_ > 0) return last_index_;
        last_index_ = 0;
        while (last_index_ < palette_size_ && palette_[last_index_] != id) ++last_index_;
        if (last_index_ == palette_size_) palette_[palette_size_++] = id;
        return last_index_;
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

    Word add_brick(const Brick& brick, int y) {
        if (brick.uniform()) {
            const BlockId id = brick.parts()[0].id;
            for (int layer = 0; layer < brick_size; ++layer) note_layer(y + layer, id);
            return static_cast<Word>(index_of(id));
        }
        note_layers(brick, y);
        const int kind =
            encode_leaf(brick, [&](BlockId id) { return index_of(id); }, &words_[used_]);
        return make_entry(kind, keep(leaf_words(kind)));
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
        section.words_ = allocate(section.capacity_);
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
    int last_index_ = 0;
    std::array<Stretch, shared_slots> shared_{};
    std::array<std::uint32_t, section_size> any_bits_{}, missing_bits_{};
    std::array<std::uint16_t, 64> air_under_{};
    BrickMask air_under_blocks_ = 0;
};

Section Section::build(absl::FunctionRef<Brick(BlockPos)> brick_at) {
    Builder builder;
    if (auto tree = builder.build_tree(brick_at)) return std::move(*tree);
    return Builder::build_dense(brick_at);
}

Section Section::pack(const DenseSection& cells) {
    if (std::equal(cells.begin() + 1, cells.end(), cells.begin())) return Section(cells[0]);
    return build([&](BlockPos corner) {
        return Brick::from_dense(&cells[cell_index(corner.x, corner.y, corner.z)]);
    });
}

}  // namespace talus
