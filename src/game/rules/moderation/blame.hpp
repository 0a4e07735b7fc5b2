#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "game/rules/moderation/cubes.hpp"

namespace talus {

/// Whose edit has set off what a tick does: a torch drops with its wall, sand falls, lava runs. A
/// cell's change goes to whoever last changed it or a neighbour. Only the latest edits are known.
class Blame {
public:
    struct Culprit {
        std::string name;
        int steps = 0;  ///< The ticks' changes that lie between their edit and this one.
        auto operator<=>(const Culprit&) const = default;
    };
    /// Cells in a row, in order.
    using Runs = std::vector<std::pair<int, int>>;

    void note(Cube cube, Culprit culprit, Runs runs);
    /// False if nothing in that cube can have a culprit.
    [[nodiscard]] bool is_near(Cube cube) const;
    /// Null if there is none.
    [[nodiscard]] const Culprit* find(BlockPos cell) const;

private:
    struct Mark {
        std::uint64_t serial = 0;
        Culprit culprit;
        Runs runs;
    };
    [[nodiscard]] const Mark* newest_at(BlockPos cell) const;

    std::map<Cube, std::deque<Mark>> marks_;
    std::deque<Cube> order_;  ///< Each mark's cube, the oldest first.
    std::uint64_t serial_ = 0;
    std::size_t run_count_ = 0;
};

}  // namespace talus
