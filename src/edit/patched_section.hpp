#pragma once

#include <absl/container/inlined_vector.h>

#include "blocks/column.hpp"

namespace talus {

/// A section with a few writes that have not been made yet. The section is shared with the edit
/// layer, so making them would copy it, at a cost that grows with all that it holds.
class PatchedSection {
public:
    PatchedSection(Section section) : base_(std::move(section)) {}

    [[nodiscard]] BlockId get(BlockPos cell) const {
        for (const auto [index, id] : patches_) {
            if (index == cell_index(cell)) return id;
        }
        return base_.get(cell);
    }

    void set(BlockPos cell, BlockId id) {
        for (Patch& patch : patches_) {
            if (patch.index != cell_index(cell)) continue;
            patch.id = id;
            return;
        }
        if (!is_own_copy_ && patches_.size() < most_patches) {
            patches_.push_back({static_cast<std::uint16_t>(cell_index(cell)), id});
            return;
        }
        if (!std::exchange(is_own_copy_, true)) {
            base_ = flattened();
            patches_.clear();
        }
        base_.set(cell, id);
    }

    [[nodiscard]] Section flattened() const {
        Section section = base_;
        for (const auto [index, id] : patches_) section.set(cell_at(index), id);
        return section;
    }

    /// Makes it that section of a column. If the column holds its base, and nothing else does, the
    /// writes are made in place.
    void move_into(Column& column, int y) && {
        if (patches_.empty() || !column.section(y).shares_words_with(base_))
            return column.put(y, flattened());
        base_ = {};
        for (const auto [index, id] : patches_)
            column.set(cell_at(index) + BlockPos{0, y * section_size, 0}, id);
    }

private:
    struct Patch {
        std::uint16_t index;
        BlockId id;
    };
    static constexpr std::size_t most_patches = 4;

    Section base_;
    absl::InlinedVector<Patch, most_patches> patches_;
    bool is_own_copy_ = false;
};

}  // namespace talus
