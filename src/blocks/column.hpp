#pragma once

#include <vector>

#include "blocks/section.hpp"

namespace talus {

/// The sections of one node, from the bottom of the world to the top. It is kept as runs, so
/// that a stretch of equal uniform sections costs one entry however tall it is.
class Column {
public:
    /// Sections from `first` up to the next run's `first` are all `section`.
    struct Run {
        int first;
        Section section;
    };

    explicit Column(BlockId everywhere = air_id) : below_(everywhere) {}

    [[nodiscard]] const Section& section(int y) const {
        const Section* found = &below_;
        if (runs_.size() > 8) {
            const auto next = std::ranges::upper_bound(runs_, y, {}, &Run::first);
            return next == runs_.begin() ? below_ : (next - 1)->section;
        }
        for (const Run& run : runs_) found = run.first <= y ? &run.section : found;
        return *found;
    }

    /// x and z are within the column, and y is any cell height.
    [[nodiscard]] BlockId get(BlockPos cell) const {
        return section(cell.y >> section_shift).get(cell & section_mask);
    }

    void set(BlockPos cell, BlockId id);
    void put(int y, Section section);
    /// Makes every section from `y` upwards uniform.
    void fill_from(int y, BlockId id);

    /// What lies under the first run, all the way down. Always uniform.
    [[nodiscard]] const Section& below() const { return below_; }
    [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
    /// The sections between the two endless runs at the bottom and the top.
    [[nodiscard]] Range extent() const {
        return runs_.empty() ? Range{} : Range{runs_.front().first, runs_.back().first};
    }

    void shrink_to_fit() { runs_.shrink_to_fit(); }
    /// With what the allocator adds.
    [[nodiscard]] std::size_t bytes() const;

    friend bool operator==(const Column& a, const Column& b);

private:
    /// The index of a run that starts exactly at `y`.
    std::size_t split_at(int y);
    void join_with_previous(std::size_t index);

    Section below_;
    std::vector<Run> runs_;
};

/// A column never changes while it is shared, so any thread may read one that it holds.
using SharedColumn = std::shared_ptr<const Column>;

inline SharedColumn share(Column column) {
    return std::make_shared<Column>(std::move(column));
}

/// Copy on write: points `column`, which came from `share`, at a copy unless it is the only owner.
Column& unshared(SharedColumn& column);

/// A column and the eight around it, x fastest.
using ColumnNeighbourhood = std::array<const Column*, 9>;
inline constexpr int own_column = 4;

}  // namespace talus
