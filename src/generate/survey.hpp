// What a place is like: its height, climate and woods. The surface, the trees and the search for a
// view all ask the same survey, so they agree at every LOD.
#pragma once

#include <memory>

#include "generate/relief.hpp"

namespace talus {

struct Site {
    float height;
    float slope;     ///< Rise over run.
    float dryness;   ///< Desert above `desert_dryness`, and dry grass somewhat below it.
    float woods;     ///< From 0 to 1: the chance of a tree, were the ground fit for one.
    float variety;   ///< Changes over hundreds of blocks. Picks among trees, flowers and rocks.
    float ragged;    ///< Changes over tens of blocks. Roughens every boundary.
    float openness;  ///< Caves may break the surface where it is positive.

    [[nodiscard]] int top() const { return static_cast<int>(height + 16'384.0) - 16'384; }
};

inline constexpr float desert_dryness = 0.3F;
inline constexpr float savanna_dryness = 0.18F;

class Survey {
public:
    Survey(std::unique_ptr<Relief> relief, std::uint64_t seed);

    /// Fills in all but the slope, which takes a point's neighbours.
    [[nodiscard]] std::vector<Site> sites(const Points& points, int lod) const;
    [[nodiscard]] const Relief& relief() const { return *relief_; }
    [[nodiscard]] const Zones& zones() const { return zones_; }

    static float slope(const Site& west, const Site& east, const Site& north, const Site& south,
                       int lod);

private:
    std::unique_ptr<Relief> relief_;
    Zones zones_;
    Fractal dryness_, woods_, variety_, ragged_, openness_;
};

}  // namespace talus
