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
#include <talus/weather.hpp>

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

enum class Antialiasing : std::uint8_t {
    none,
    msaa,  ///< Four samples a pixel. Every quad is then shaded as it is drawn, which costs far
           ///< more.
    taa,   ///< Temporal: frames are jittered and blended. A capture draws four.
};

/// A game's own sky. What is unset follows the time of day. Weather acts on top.
struct Sky {
    std::optional<Colour> zenith = {}, horizon = {};  ///< As they are displayed.
    /// The direct light, and the light from all around. White is about as bright as noon's.
    std::optional<Colour> sunlight = {}, ambient = {};
    std::optional<Vec3d> sun = {};  ///< The direction towards it, of any length but 0.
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

    // Tuning. docs/playing/settings.md has the ranges.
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

    /// Unset: `msaa` decides if it is set, and otherwise it is `taa` at high quality.
    std::optional<Antialiasing> antialiasing = {};
    /// From 0.25 to 2: the frame is drawn at this share of the target's width, and then stretched.
    /// Unset: 1, or down to 0.5 to hold `frame_rate`.
    std::optional<double> render_scale = {};
    double frame_rate = 0;  ///< What `draw` tries to hold, by the GPU's timer. 0: nothing.
    std::optional<bool> sun_shafts = {};  ///< An effect. It needs shadows and fog.
    std::optional<Weather> weather = {};  ///< In place of the world's own.
    Sky sky = {};
    /// Arranges the same picture to suit a driver that draws on the CPU. Unset: by the driver's
    /// name.
    std::optional<bool> software_tuning = {};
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
    /// The depth is never scaled or jittered, so `render_scale` is then 1, and `msaa` stands in for
    /// `taa`.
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
    int draw_commands = 0;      ///< Within the terrain's multi-draws, for the view and for shadows.
    int shader_links =
        0;  ///< Programs that had to be built. The first `draw` builds all that it may need.
    Antialiasing antialiasing = Antialiasing::none;
    double render_scale = 1;
    bool software_tuning = false;
};

}  // namespace talus
