#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "core/coords.hpp"

namespace talus {

/// Boxes in which edits may have set something in motion. It is bounded: when it is full, boxes in
/// one column are joined, and then the oldest are forgotten.
class WakeList {
public:
    static constexpr std::size_t capacity = 4096;

    struct Area {
        Box cells;            ///< Within one column.
        int bricks_done = 0;  ///< How far the search through it has got.
    };

    /// `cells` may span a few columns.
    void add(const Box& cells);

    [[nodiscard]] std::size_t size() const { return areas_.size(); }
    [[nodiscard]] Area& newest() { return areas_.back(); }
    void finish_newest() { areas_.pop_back(); }
    void postpone_newest();

    /// A line of six numbers for each box.
    [[nodiscard]] std::string to_record() const;
    /// Skips any line that makes no sense.
    void add_record(std::string_view record);

private:
    void make_room();

    std::deque<Area> areas_;
};

}  // namespace talus
