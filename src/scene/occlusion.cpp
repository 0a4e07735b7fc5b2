#include "scene/occlusion.hpp"

#include <algorithm>

namespace talus {
namespace {

/// A pseudo-angle: it rises from 0 to 1 over a turn, though not evenly, which is all the bins need.
float turn_of(float x, float z) {
    const float share = z / (std::abs(x) + std::abs(z));
    return (x >= 0 ? 1 + share : 3 - share) / 4;
}

/// A margin in bins, greater than any rounding error.
constexpr float margin = 0.02F;

}  // namespace

OcclusionMap::Footprint OcclusionMap::footprint(const Extent& box) {
    const auto x0 = static_cast<float>(box.min.x);
    const auto x1 = static_cast<float>(box.max.x);
    const auto z0 = static_cast<float>(box.min.z);
    const auto z1 = static_cast<float>(box.max.z);
    const float near_x = std::max({x0, -x1, 0.0F});
    const float near_z = std::max({z0, -z1, 0.0F});
    const float far_x = std::max(-x0, x1);
    const float far_z = std::max(-z0, z1);
    Footprint plan{0, bearings, std::sqrt(near_x * near_x + near_z * near_z),
                   std::sqrt(far_x * far_x + far_z * far_z)};
    if (plan.surrounds_eye()) return plan;

    // The two corners on the outline depend only on which of the eight regions the box is in.
    const bool east = x0 > 0;
    const bool west = x1 < 0;
    const bool south = z0 > 0;
    const bool north = z1 < 0;
    plan.first_bearing =
        bearings * turn_of(south || (!north && west) ? x1 : x0, west || (!east && north) ? z1 : z0);
    plan.last_bearing =
        bearings * turn_of(north || (!south && west) ? x1 : x0, east || (!west && north) ? z1 : z0);
    if (plan.last_bearing < plan.first_bearing - bearings / 4.0F) plan.last_bearing += bearings;
    return plan;
}

/// The bins are finest at the horizon, where most of the land is.
float OcclusionMap::slope_bin(float height, float distance) {
    constexpr float half_way_slope = 0.4F;
    return (1 + height / (std::abs(height) + half_way_slope * distance + 1e-9F)) * (slopes / 2.0F);
}

OcclusionMap::Slopes OcclusionMap::span(int first, int end) {
    const auto under = [](int bit) {
        return bit >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << std::max(bit, 0)) - 1;
    };
    Slopes bits;
    for (int word = 0; word < slopes / 64; ++word)
        bits[word] = under(end - 64 * word) & ~under(first - 64 * word);
    return bits;
}

void OcclusionMap::add(const Footprint& plan, float bottom, float top) {
    if (plan.surrounds_eye()) return;
    // The slopes that are within the slab wherever they cross the footprint.
    const int first =
        static_cast<int>(slope_bin(bottom, bottom > 0 ? plan.nearest : plan.furthest) + margin) + 1;
    const int end =
        static_cast<int>(slope_bin(top, top > 0 ? plan.furthest : plan.nearest) - margin);
    if (first >= end) return;
    const Slopes bits = span(first, end);
    const int end_bearing = static_cast<int>(plan.last_bearing - margin);
    for (int bearing = static_cast<int>(plan.first_bearing + margin) + 1; bearing < end_bearing;
         ++bearing) {
        Slopes& blocked = blocked_[bearing & (bearings - 1)];
        for (std::size_t word = 0; word < bits.size(); ++word) blocked[word] |= bits[word];
    }
}

bool OcclusionMap::hides(const Extent& box) const {
    const Footprint plan = footprint(box);
    if (plan.surrounds_eye()) return false;
    const auto bottom = static_cast<float>(box.min.y);
    const auto top = static_cast<float>(box.max.y);
    const Slopes bits =
        span(static_cast<int>(slope_bin(bottom, bottom > 0 ? plan.furthest : plan.nearest)),
             static_cast<int>(slope_bin(top, top > 0 ? plan.nearest : plan.furthest)) + 1);
    const int last_bearing = static_cast<int>(plan.last_bearing);
    for (int bearing = static_cast<int>(plan.first_bearing); bearing <= last_bearing; ++bearing) {
        const Slopes& blocked = blocked_[bearing & (bearings - 1)];
        std::uint64_t open = 0;
        for (std::size_t word = 0; word < bits.size(); ++word) open |= bits[word] & ~blocked[word];
        if (open != 0) return false;
    }
    return true;
}

}  // namespace talus
