// How a Renderer draws, where to, and what a frame cost. <talus/renderer.hpp> includes this.
//
//     renderer.settings().time_of_day = 18;
//
// These are plain values, which any thread may use.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <talus/camera.hpp>
#include <talus/types.hpp>

namespace talus {

enum class Quality : std::uint8_t {
    low,     ///< Textures, smooth light, corner shading, fog and plain water.
    medium,  ///< Adds shadows.
    high,    ///< Adds every other effect.
};

enum class View : std::uint8_t {
    lit,
    mask,       ///< White where anything is drawn, and black elsewhere.
    normals,    ///< Coloured by facing, as normal / 2 + 1/2, and black elsewhere.
    levels,     ///< Coloured by detail level.
    wireframe,  ///< The outline of every quad.
};

struct RenderSettings {
    Quality quality = Quality::high;
    View view = View::lit;
    double time_of_day = 9;  ///< In hours, from 0 to 24.
    /// Seconds, for clouds, waves and wind. Unset: `draw` follows the clock.
    std::optional<double> animation_time = {};

    // Effects. Unset, each follows `quality`.
    std::optional<bool> shadows = {}, ssao = {}, bloom = {}, clouds = {}, msaa = {};
    std::optional<bool> fine_water = {};  ///< Waves, reflections and colour that deepens.
    std::optional<bool> sway = {};        ///< Of grass and leaves.
    std::optional<int> shadow_size = {};  ///< Of each map, from 256 to 4,096.

    // Tuning. docs/settings.md has the ranges.
    double latitude = 31;  ///< Degrees by which the noon sun leans to the south.
    double exposure = 1, haze = 1, wind = 1, cloud_cover = 0.45;
    double shadow_distance = 8'192, shadow_softness = 1;
    double ssao_strength = 1, bloom_strength = 1;

    bool fog = true;
    std::optional<Colour> background = {};  ///< A plain colour in place of the sky.
    bool culling = true;                    ///< Never changes a pixel, only the time taken.
    bool occlusion = true;                  ///< The part of culling that skips what ground hides.
    /// Bytes of GPU memory for meshes, at least 1 MiB. Past it, the world lowers its detail.
    /// Read only by `create`.
    std::size_t mesh_budget = std::size_t{128} << 20;
};

/// The planes of an ordinary OpenGL projection, in blocks ahead of the camera. They do not clip the
/// land. Depth is 0 at the near one and 1 at the far one, and is finer the further off the near is.
struct DepthRange {
    double near_plane = 0.1, far_plane = Camera::max_distance;
};

struct RenderTarget {
    Size size;                 ///< In pixels. If it is empty, nothing is drawn.
    unsigned framebuffer = 0;  ///< An OpenGL name, not multisampled. 0 is the window.
    /// If set, `draw` also fills the target's depth buffer, and fails if it has none. Water and
    /// other translucent things leave no depth, so what you draw behind them is not tinted.
    std::optional<DepthRange> depth = {};
};

/// The matrix that agrees with a target's depth, column by column as OpenGL takes it. Subtract the
/// camera's position from a point first, in doubles, so that it is as exact far from the origin.
/// Fails on a bad camera, an empty size, or unless 0 < near plane < far plane.
[[nodiscard]] Result<std::array<float, 16>> view_projection(const Camera& camera, Size size,
                                                            DepthRange range);

/// About the last frame.
struct FrameStats {
    int terrain_draw_calls = 0;
    int chunks_drawn = 0;
    std::size_t quads_drawn = 0;
    int visibility_tests = 0;  ///< Of nodes and sections against the frustum.
    int props_drawn = 0, prop_draw_calls = 0;
    int shadow_maps_drawn = 0;  ///< Only those that the sun, the camera or the blocks called for.
    std::size_t gpu_bytes = 0;  ///< The mesh pool, textures and frame buffers.
};

}  // namespace talus
