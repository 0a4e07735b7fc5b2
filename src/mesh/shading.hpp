// Smooth light and corner shading. They live in a table beside the quads, a Shade for each face and
// channel, so that they never stop faces from merging.
#pragma once

#include <span>

#include "light/light_grid.hpp"
#include "mesh/face_masks.hpp"
#include "mesh/section_mesh.hpp"

namespace talus {

/// The light left at a corner with 0 to 3 blocks around it. Two that meet count as 3.
inline constexpr std::array<std::uint8_t, 4> corner_light{255, 201, 169, 144};

/// Every face of every cell, and the four skirts.
inline constexpr std::size_t max_faces = cube_facings * section_volume + 4 * section_area;

/// A corner's light is four times the sum of the four cells that meet in front of it, times its
/// corner shading. A cell that light cannot pass counts as the one that the face looks into. For
/// the sky that sum is of what is missing and is taken from 255, so even full darkness keeps its
/// shading.
class ShadeTable {
public:
    void start(const FaceMasks& masks, const LightGrid& light);

    /// Cube faces that all have one facing.
    void shade_faces(std::span<Quad> quads, bool darken_corners);
    /// Parts that all have one facing. Those of one cell share an entry, as if they were a whole
    /// face: its own side if light cannot pass through it, and else the opposite one.
    void shade_parts(std::span<Quad> quads, const CellGrid& grid, bool darken_corners);
    /// Quads that take the light of their own cell.
    void shade_plants(std::span<Quad> quads);

    void copy_to(SectionMesh& mesh) const;

private:
    static constexpr std::size_t capacity = std::size_t{1} << 18;  // as a Quad can name

    template <int Axis>
    void shade_all(std::span<Quad> quads, bool darken_corners);
    template <int Axis>
    void shade_one(Quad& face, int outwards, bool darken_corners);
    /// These write an entry for each face, and return the bits in which any differs from the first.
    /// The first is for faces that are each in full daylight or, if `MayBeDark`, in none.
    template <int Axis, bool MayBeDark>
    Shade write_unblended(Quad quad, int outwards);
    template <int Axis, int Channels>
    Shade write_lit(Quad quad, int outwards, bool darken_corners);
    /// Keeps as few of the entries just written as the quad needs.
    template <int Channels>
    void keep(Quad& quad, Shade differences);

    const FaceMasks* masks_ = nullptr;
    const LightGrid* light_ = nullptr;
    std::uint32_t used_ = 0;
    int spare_ = 0;  ///< Entries left for the liquid in waterlogged cells.
    bool has_lamps_ = false;
    std::array<std::array<Shade, capacity>, light_channels> tables_;
};

}  // namespace talus
