#pragma once

#include <array>
#include <span>
#include <vector>

#include "mesh/quad.hpp"

namespace talus {

/// A section is cut into upright tiles for occlusion culling, x fastest.
inline constexpr int tile_size = 8;
inline constexpr int tiles_across = section_size / tile_size;
inline constexpr int tile_count = tiles_across * tiles_across;

struct SectionMesh {
    std::vector<Quad> quads;
    /// The sky's light. Near a lamp, tables of red, green and blue follow it, `lamp_stride` apart.
    std::vector<Shade> shades;
    std::uint32_t lamp_stride = 0;
    /// Also when a lamp here lights no face, since its own must still glow.
    bool is_near_lamp = false;
    /// It has translucent blocks of several kinds, whose faces are left unmerged to be sorted.
    bool needs_sorting = false;
    GroupStarts starts{};
    Box bounds;  ///< In cells, around every quad but the walls.
    /// For each tile, a bit for each layer in which all its cells are opaque.
    std::array<std::uint32_t, tile_count> solid_layers{};

    /// The quads of the groups from `first` up to `end`.
    [[nodiscard]] std::span<const Quad> groups(int first, int end) const {
        return std::span(quads).subspan(starts[first], starts[end] - starts[first]);
    }
    [[nodiscard]] std::size_t payload_bytes() const {
        return quads.size() * sizeof(Quad) + shades.size() * sizeof(Shade);
    }

    friend bool operator==(const SectionMesh&, const SectionMesh&) = default;
};

}  // namespace talus
