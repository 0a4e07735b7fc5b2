#pragma once

#include <deque>

#include "core/coords.hpp"

namespace talus {

/// Boxes in which edits may have set something in motion, in and around one region. When it is
/// full, the boxes in each column are joined.
class WakeList {
public:
    static constexpr std::size_t capacity = 256;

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

private:
    void make_room();

    std::deque<Area> areas_;
};

}  // namespace talus
