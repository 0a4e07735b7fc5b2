#pragma once

#include <array>
#include <climits>
#include <memory>
#include <vector>

#include "blocks/block_kinds.hpp"
#include "blocks/column.hpp"
#include "mesh/section_mesh.hpp"

namespace talus {

/// A column and the eight around it, x fastest.
using ColumnNeighbourhood = std::array<const Column*, 9>;
inline constexpr int own_column = 4;

inline constexpr Range every_section{INT_MIN, INT_MAX};

/// The meshes of one node. Sections are shared, so remeshing one leaves the others on the GPU.
struct ColumnMesh {
    struct Entry {
        int y;
        std::shared_ptr<const SectionMesh> mesh;
    };
    /// A stretch of one tile in which every cell is opaque.
    struct Occluder {
        int tile;
        Range cells;
    };

    std::vector<Entry> sections;  ///< From the bottom up. Those with nothing in them are left out.
    std::vector<Occluder> occluders;
    Range meshed;  ///< The sections that were looked at.
    Box bounds;    ///< In the node's cells, around every quad but the walls.

    [[nodiscard]] std::size_t payload_bytes() const;
    [[nodiscard]] std::size_t bytes() const;
};

/// Sections outside `stale` are taken from `previous` where it has them.
ColumnMesh mesh_column(const ColumnNeighbourhood& around, const BlockKinds& kinds,
                       const ColumnMesh* previous = nullptr, Range stale = every_section);

}  // namespace talus
