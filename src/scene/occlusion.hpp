#pragma once

#include <array>
#include <cstdint>

#include "scene/frustum.hpp"

namespace talus {

/// An occlusion buffer of the directions from the eye that are already blocked by solid ground: one
/// bit for each bearing and slope. It keeps no depths, so things must come front to back. Upright
/// boxes are rectangles in these coordinates, whichever way the camera is turned.
///
/// Occluders round inwards and tests outwards, so nothing visible is ever reported hidden.
class OcclusionMap {
public:
    /// A box's ground plan, as the eye sees it.
    struct Footprint {
        float first_bearing, last_bearing;  ///< In bins. The last may be past a full turn.
        float nearest, furthest;
        [[nodiscard]] bool surrounds_eye() const { return nearest == 0; }
    };
    static Footprint footprint(const Extent& box);

    void clear() { blocked_ = {}; }
    /// Everything between these heights over the footprint is solid.
    void add(const Footprint& plan, float bottom, float top);
    [[nodiscard]] bool hides(const Extent& box) const;

private:
    static constexpr int bearings = 512;
    static constexpr int slopes = 256;
    using Slopes = std::array<std::uint64_t, slopes / 64>;

    static float slope_bin(float height, float distance);
    static Slopes span(int first, int end);

    std::array<Slopes, bearings> blocked_{};
};

}  // namespace talus
