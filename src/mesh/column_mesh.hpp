#pragma once

#include <array>
#include <climits>
#include <memory>
#include <vector>

#include "blocks/block_kinds.hpp"
#include "blocks/column.hpp"
#include "light/lighter.hpp"
#include "mesh/section_mesh.hpp"

namespace talus {

inline constexpr Range every_section{INT_MIN, INT_MAX};

/// The meshes of one node. Sections are shared, so remeshing one leaves the others on the GPU.
struct ColumnMesh {
    struct Entry {
        int y;
        std::shared_ptr<const SectionMesh> mesh;
        std::uint64_t light = 0;  ///< A digest of the light that it was made in.
    };
    /// A stretch of one tile in which every cell is opaque.
    struct Occluder {
        int tile;
        Range cells;
    };

    std::vector<Entry> sections;  ///< From the bottom up. Those with nothing in them are left out.
    std::vector<Occluder> occluders;
    Range meshed;  ///< The sections that were looked at.
    Box bounds;    ///< In the node's cells, around every quad but the skirts.

    [[nodiscard]] std::size_t payload_bytes() const;
    [[nodiscard]] std::size_t translucent_quads() const;
    [[nodiscard]] std::size_t bytes() const;
};

/// The sections of a mesh that are out of date.
struct Staleness {
    Range light = every_section;  ///< Their light may have changed. It includes the others.
    Range blocks = every_section;

    [[nodiscard]] bool any() const { return !light.empty(); }
};
inline constexpr Staleness up_to_date{{}, {}};

/// Lights and meshes a column. Sections that have not changed are taken from `previous`.
ColumnMesh mesh_column(const Surroundings& around, const BlockKinds& kinds,
                       const ColumnMesh* previous = nullptr, Staleness stale = {});

}  // namespace talus
