// Coarse cells round heights, so level ground would have a ledge wherever the LOD changes. Each
// node is therefore drawn raised or lowered, by at most half a cell, to put its level ground at its
// true height.
#pragma once

#include <vector>

namespace talus {

/// Chooses the level area that a node is lifted for. Of several it takes the highest that is not
/// tiny beside the rest, since a ledge shows far more on a plateau's rim than at its foot.
class LevelGround {
public:
    explicit LevelGround(int lod) : lod_(lod) {}

    /// Notes a column of cells in which the ground may be level, by the y of its top block.
    void add(int top) {
        if (lod_ > 0) tops_.push_back(top);
    }
    /// The sea is at its true height at every LOD, so a node that has any stays where it is.
    void add_sea() { has_sea_ = true; }

    /// See `Land::lift`.
    [[nodiscard]] int lift();

private:
    int lod_;
    std::vector<int> tops_;
    bool has_sea_ = false;
};

/// How far the true surface of ground whose top block is at `top` lies over its cells.
[[nodiscard]] int lift_for(int top, int lod);

}  // namespace talus
