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

/// A point of smooth ground. `ground.glsl` reads this.
struct PatchVertex {
    static constexpr int steps_a_block = 256, height_bias = 32'768;

    std::uint32_t height_and_sky;  ///< 24 bits of steps from `-height_bias`, over 8 of sky light.
    BlockId cover;
    std::int8_t normal_x, normal_z;

    friend bool operator==(PatchVertex, PatchVertex) = default;
};
static_assert(sizeof(PatchVertex) == sizeof(Quad));

struct SectionMesh {
    std::vector<Quad> quads;
    /// The sky's light. Near a lamp, tables of red, green and blue follow it, `lamp_stride` apart.
    std::vector<Shade> shades;
    std::uint32_t lamp_stride = 0;
    /// In place of quads, a node's smooth ground. It may rise above its section, to whose floor its
    /// skirts reach.
    std::vector<PatchVertex> patch;
    /// Also when a lamp here lights no face, since its own must still glow.
    bool is_near_lamp = false;
    /// It has translucent blocks of several kinds, whose faces are left unmerged to be sorted.
    bool needs_sorting = false;
    bool has_parts = false;
    /// Some face of a model is turned, so that it may be seen from where its group cannot.
    bool has_turned_faces = false;
    GroupStarts starts{};
    Box bounds;  ///< In cells, around every quad but the skirts.
    /// For each tile, a bit for each layer in which all its cells are opaque.
    std::array<std::uint32_t, tile_count> solid_layers{};

    /// The quads of the groups from `first` up to `end`.
    [[nodiscard]] std::span<const Quad> groups(int first, int end) const {
        return std::span(quads).subspan(starts[first], starts[end] - starts[first]);
    }
    [[nodiscard]] std::size_t payload_bytes() const {
        return (quads.size() + patch.size()) * sizeof(Quad) + shades.size() * sizeof(Shade);
    }

    friend bool operator==(const SectionMesh&, const SectionMesh&) = default;
};

}  // namespace talus
