// Draws a World with OpenGL 4.5.
//
//     auto renderer = must(talus::Renderer::create(world, {.quality = talus::Quality::high}));
//     world.update(camera);
//     renderer.draw(camera, {.size = {1280, 720}});
//
// Create, use and destroy it on the world's thread, with one OpenGL context current throughout.
// It keeps the world's data alive, so the two may be destroyed in either order.
//
// Drawing sets the state it needs and leaves OpenGL's defaults behind, with two exceptions: the
// target is bound with its viewport, and texture units 0 to 9 and uniform buffer 0 hold its own.
// After `capture`, framebuffer 0 is bound, with the picture's viewport.
//
// To draw things of your own among the blocks, ask for depth, and then draw with an ordinary depth
// test, as examples/sdl_host does:
//
//     const talus::RenderTarget target{.size = {1280, 720}, .depth = talus::DepthRange{}};
//     renderer.draw(camera, target);
//     const auto matrix = must(talus::view_projection(camera, target.size, *target.depth));
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <talus/world.hpp>
#include <vector>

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

struct RendererState;

class Renderer {
public:
    /// Fails if the current context is older than OpenGL 4.5, or has no room for the mesh pool.
    [[nodiscard]] static Result<Renderer> create(World& world, const RenderSettings& settings = {});

    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Draws whatever the world has loaded, over the whole target. If the driver rejects a shader
    /// or runs short of memory, it draws with fewer effects or less detail, and leaves a notice.
    /// Fails on a bad camera, setting or size, or if not even low quality can be drawn. A later
    /// frame may still work.
    Status draw(const Camera& camera, const RenderTarget& target);
    /// Draws into an image instead, with every shadow up to date, and waits for the GPU. It fails
    /// rather than leave anything out.
    [[nodiscard]] Result<Image> capture(const Camera& camera, Size size);
    /// What `draw` has had to give up since the last call, and why, fit to show to a user.
    [[nodiscard]] std::vector<std::string> take_notices();

    /// Marks the edges of a box in the next frame only. With `through_blocks`, hidden edges show
    /// faintly too.
    void outline(const Bounds& box, Colour colour, bool through_blocks = false);

    /// Changes take effect in the next frame.
    [[nodiscard]] RenderSettings& settings();
    [[nodiscard]] FrameStats stats() const;
    /// The driver's name for the GPU.
    [[nodiscard]] std::string device() const;
    /// For the current context: high on a GPU, and low on a software renderer.
    [[nodiscard]] static Quality suitable_quality();

private:
    friend RendererState;
    explicit Renderer(std::unique_ptr<RendererState> state);
    std::unique_ptr<RendererState> state_;
};

}  // namespace talus
