// Cells, sections and nodes. A cell at LOD L is 2^L blocks wide; a section is 32³ cells; a node
// is the column of sections that share a LOD, an x and a z.
#pragma once

#include <compare>
#include <cstdint>
#include <numbers>
#include <talus/types.hpp>
#include <utility>

namespace talus {

inline constexpr int section_shift = 5;
inline constexpr int section_size = 1 << section_shift;
inline constexpr int section_mask = section_size - 1;
inline constexpr int section_area = section_size * section_size;
inline constexpr int section_volume = section_area * section_size;

/// The coarsest LOD that holds cells. Nodes above it only group other nodes.
inline constexpr int max_lod = 10;

inline constexpr double radians_per_degree = std::numbers::pi / 180;

inline constexpr Box section_box{{0, 0, 0}, {section_size, section_size, section_size}};
inline constexpr Box world_box{{-max_horizontal, -max_vertical, -max_horizontal},
                               {max_horizontal + 1, max_vertical + 1, max_horizontal + 1}};

/// Where a cell lies in a section's dense array.
constexpr int cell_index(int x, int y, int z) {
    return x + section_size * (z + section_size * y);
}

constexpr int cell_index(BlockPos cell) {
    return cell_index(cell.x, cell.y, cell.z);
}
constexpr BlockPos cell_at(int index) {
    return {index & section_mask, index >> (2 * section_shift),
            index >> section_shift & section_mask};
}

// Shifts round down, so these hold on the negative side of every axis too.
constexpr BlockPos operator>>(BlockPos p, int shift) {
    return {p.x >> shift, p.y >> shift, p.z >> shift};
}
constexpr BlockPos operator&(BlockPos p, int mask) {
    return {p.x & mask, p.y & mask, p.z & mask};
}

/// The box that holds one cell.
constexpr Box box_of(BlockPos cell) {
    return {cell, cell + BlockPos{1, 1, 1}};
}

constexpr Box intersection(const Box& a, const Box& b) {
    return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)},
            {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)}};
}
constexpr bool contains(const Box& outer, const Box& inner) {
    return intersection(outer, inner) == inner;
}
constexpr Box enclosing(const Box& a, const Box& b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}
constexpr Box moved(const Box& box, BlockPos by) {
    return {box.min + by, box.max + by};
}
constexpr Box grown(const Box& box, int by) {
    return {box.min - BlockPos{by, by, by}, box.max + BlockPos{by, by, by}};
}
/// The cells of side 2^shift that a non-empty box touches.
constexpr Box coarsened(const Box& box, int shift) {
    constexpr BlockPos one{1, 1, 1};
    return {box.min >> shift, ((box.max - one) >> shift) + one};
}
/// As a double, because the whole world holds more blocks than 64 bits can count.
constexpr double volume(const Box& box) {
    if (box.empty()) return 0;
    return (static_cast<double>(box.max.x) - box.min.x) *
           (static_cast<double>(box.max.y) - box.min.y) *
           (static_cast<double>(box.max.z) - box.min.z);
}

template <class Visit>
constexpr void for_each_cell(const Box& box, Visit visit) {
    for (int y = box.min.y; y < box.max.y; ++y) {
        for (int z = box.min.z; z < box.max.z; ++z) {
            for (int x = box.min.x; x < box.max.x; ++x) visit(BlockPos{x, y, z});
        }
    }
}

/// Both ends included. NaN is not.
constexpr bool is_between(double value, double low, double high) {
    return value >= low && value <= high;
}

/// As `normalised`, but scaled first, so that squaring cannot overflow or vanish.
inline Vec3d direction_of(Vec3d v) {
    const double longest = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
    return longest > 0 ? normalised({v.x / longest, v.y / longest, v.z / longest}) : Vec3d{};
}

inline bool is_finite(Vec3d v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// The integers from `begin` up to, but not including, `end`.
struct Range {
    int begin = 0, end = 0;

    [[nodiscard]] constexpr bool empty() const { return begin >= end; }
    [[nodiscard]] constexpr int size() const { return empty() ? 0 : end - begin; }
    [[nodiscard]] constexpr bool contains(int v) const { return v >= begin && v < end; }
    [[nodiscard]] constexpr bool covers(Range r) const {
        return r.empty() || (r.begin >= begin && r.end <= end);
    }
    friend constexpr bool operator==(Range, Range) = default;
};

constexpr Range enclosing(Range a, Range b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}
constexpr Range intersection(Range a, Range b) {
    return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}
constexpr Range coarsened(Range r, int shift) {
    return r.empty() ? Range{} : Range{r.begin >> shift, ((r.end - 1) >> shift) + 1};
}

struct NodeKey {
    int lod = 0;
    int x = 0, z = 0;

    /// Its width in blocks.
    [[nodiscard]] constexpr int span() const { return section_size << lod; }
    [[nodiscard]] constexpr int min_x() const { return x * span(); }
    [[nodiscard]] constexpr int min_z() const { return z * span(); }
    [[nodiscard]] constexpr NodeKey parent() const { return {lod + 1, x >> 1, z >> 1}; }
    /// Bit 0 of `quarter` picks the east half, and bit 1 the south half.
    [[nodiscard]] constexpr NodeKey child(int quarter) const {
        return {lod - 1, 2 * x + (quarter & 1), 2 * z + (quarter >> 1)};
    }
    [[nodiscard]] constexpr NodeKey beside(int dx, int dz) const { return {lod, x + dx, z + dz}; }
    /// The blocks of this node between two heights.
    [[nodiscard]] constexpr Box box(Range heights) const {
        return {{min_x(), heights.begin, min_z()},
                {min_x() + span(), heights.end, min_z() + span()}};
    }

    friend constexpr auto operator<=>(const NodeKey&, const NodeKey&) = default;
    template <class H>
    friend H AbslHashValue(H state, NodeKey key) {  // NOLINT(readability-identifier-naming)
        return H::combine(std::move(state), key.lod, key.x, key.z);
    }
};

/// The full-detail column that holds a block.
constexpr NodeKey node_at(BlockPos position) {
    return {0, position.x >> section_shift, position.z >> section_shift};
}

/// From a point to the nearest part of a node, leaving out height.
inline double horizontal_distance(NodeKey key, Vec3d point) {
    const double dx = std::max({key.min_x() - point.x, point.x - key.min_x() - key.span(), 0.0});
    const double dz = std::max({key.min_z() - point.z, point.z - key.min_z() - key.span(), 0.0});
    return std::sqrt(dx * dx + dz * dz);
}

/// One section of one node.
struct SectionKey {
    NodeKey node;
    int y = 0;

    /// Its lowest corner, in the cells of its LOD.
    [[nodiscard]] constexpr BlockPos corner() const {
        return BlockPos{node.x, y, node.z} * section_size;
    }

    friend constexpr auto operator<=>(const SectionKey&, const SectionKey&) = default;
    template <class H>
    friend H AbslHashValue(H state, SectionKey key) {  // NOLINT(readability-identifier-naming)
        return H::combine(std::move(state), key.node, key.y);
    }
};

constexpr SectionKey section_at(BlockPos position) {
    return {node_at(position), position.y >> section_shift};
}

/// Where the lamps of a coarse node are kept among the edits, and back again.
constexpr NodeKey lamps_of(NodeKey key) {
    return {-key.lod, key.x, key.z};
}

}  // namespace talus
