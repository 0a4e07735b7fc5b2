// Software occlusion culling. A software renderer spends half a microsecond on a quad even if it is
// hidden or misses every pixel centre, as most do. Testing it here costs a small part of that.
#pragma once

#include <span>

#include "mesh/quad.hpp"
#include "render/frame_uniforms.hpp"
#include "render/software_occlusion/coverage_buffer.hpp"

namespace talus {

/// Takes sections from front to back, and projects their quads as `terrain.vert` does. It assumes
/// one sample a pixel.
class QuadCuller {
public:
    enum class Faces : std::uint8_t { opaque, cutout, two_sided, all /* are kept */ };

    /// The rows from here up had no opaque quad in the last frame.
    [[nodiscard]] int skyline() const { return coverage_.rows_in_use(); }
    void begin_frame(const FrameUniforms& frame, Size size);
    /// `corner` is from the eye's block. From here on, the last section's quads hide others.
    void begin_section(BlockPos corner, int lod);
    /// Returns false if nothing in these cells of that section can be seen.
    [[nodiscard]] bool may_be_visible(const Box& cells) const;
    /// Appends six indices for each quad that may show, all of one group. `first` is the first
    /// one's number.
    void cull(std::span<const Quad> quads, std::uint32_t first, Faces faces,
              std::vector<std::uint32_t>& indices);

private:
    using Corners = std::array<Float4, 3>;  ///< From the eye, by axis.

    template <int Axis>
    [[nodiscard]] bool may_be_visible(Quad quad, Faces faces);
    [[nodiscard]] bool plant_may_be_visible(Quad quad) const;
    /// Returns false if a corner is too near, or behind the eye.
    [[nodiscard]] bool project(const Corners& corners, ScreenQuad& on_screen) const;

    CoverageBuffer coverage_;
    std::vector<ScreenQuad> occluders_;
    /// For each axis, what a block along it adds to x and y in pixels, times depth, and to depth.
    std::array<glm::vec3, 3> rows_{};
    glm::vec3 eye_fraction_{}, origin_{};
    float pixel_angle_ = 0, scale_ = 1;
};

}  // namespace talus
