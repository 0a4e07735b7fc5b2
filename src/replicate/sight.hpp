// Which nodes one client may see. Both ends work it out from the same numbers.
#pragma once

#include <algorithm>
#include <talus/camera.hpp>

#include "core/coords.hpp"

namespace talus {

/// Whether any block of the world lies in a node.
constexpr bool is_node_of_world(NodeKey key) {
    if (key.lod < 0 || key.lod > max_lod) return false;
    const int shift = section_shift + key.lod;
    const Range across{world_box.min.x >> shift, ((world_box.max.x - 1) >> shift) + 1};
    return across.contains(key.x) && across.contains(key.z);
}

constexpr NodeKey ancestor_of(NodeKey key, int lod) {
    return {lod, key.x >> (lod - key.lod), key.z >> (lod - key.lod)};
}

/// A node's bit in its parent's mask of edited children.
constexpr std::uint8_t child_bit(NodeKey key) {
    return static_cast<std::uint8_t>(1 << ((key.x & 1) | (key.z & 1) << 1));
}

struct Sight {
    /// The place is set again when the player has gone this far from it.
    static constexpr double step = 16;

    int x = 0, z = 0;
    int detail = 256, radius = 128;
    bool sees_everywhere = false;

    [[nodiscard]] double distance_to(NodeKey key) const {
        return horizontal_distance(key, {static_cast<double>(x), 0, static_cast<double>(z)});
    }
    /// Whether its edits are sent unasked, and in a column also block data and entities.
    [[nodiscard]] bool is_near(NodeKey key) const { return distance_to(key) < radius + step; }
    [[nodiscard]] bool stays_near(NodeKey key) const {
        return distance_to(key) < radius + 3 * step;
    }
    [[nodiscard]] bool may_split(NodeKey key) const {
        return sees_everywhere || distance_to(key) < hysteresis * detail * (1 << key.lod) / 2 + lag;
    }
    /// True for every child of a node that it may split, and for those children's neighbours.
    [[nodiscard]] bool may_see(NodeKey key) const { return is_within(key, 1); }
    [[nodiscard]] bool may_keep(NodeKey key) const { return is_within(key, 1.125); }

    /// How far from a camera of that detail the nodes of a LOD are loaded.
    static double reach_of(double detail, int lod) {
        constexpr double two_diagonals = 2 * std::numbers::sqrt2 * section_size;
        return (hysteresis * detail + two_diagonals) * (1 << lod);
    }

    void fields(auto& f) {
        f(x, z, detail, radius, sees_everywhere);
        f.require(is_between(detail, Camera::min_detail, Camera::max_detail) &&
                  is_between(radius, Camera::min_detail, detail));
    }
    friend bool operator==(const Sight&, const Sight&) = default;

private:
    /// That of the terrain view.
    static constexpr double hysteresis = 1.1;
    /// A camera may be this far ahead of the place that it has been told of.
    static constexpr double lag = 3 * step;

    [[nodiscard]] bool is_within(NodeKey key, double share) const {
        // At any detail, the roots reach past the longest view.
        const double least = key.lod == max_lod ? 2.5 * Camera::max_distance : 0;
        return sees_everywhere ||
               distance_to(key) < share * std::max(reach_of(detail, key.lod) + lag, least);
    }
};

}  // namespace talus
