#pragma once

#include <chrono>
#include <deque>
#include <talus/renderer.hpp>

#include "render/frame_renderer.hpp"
#include "renderer/scale_governor.hpp"
#include "scene/extractor.hpp"

namespace talus {

class EffectScene;

[[nodiscard]] SceneSource scene_source_of(const WorldState& world);

/// What is behind a Renderer. It is the only place where a world meets the back end.
struct RendererState {
    RendererState(std::shared_ptr<const WorldState> drawn, const RenderSettings& initial,
                  std::size_t pool_bytes)
        : world(std::move(drawn)), settings(initial), backend(pool_bytes) {}

    static RendererState& of(const Renderer& renderer) { return *renderer.state_; }

    /// `exact` brings every shadow and every prop's light up to date.
    [[nodiscard]] Frame extract(const Camera& camera, Size size, const Effects& effects,
                                bool exact);
    /// A capture is exact, and does not move the animation on.
    [[nodiscard]] Status draw_frame(const Camera& camera, const RenderTarget& target,
                                    const Effects& effects, bool is_capture);
    /// If the driver fails a frame, draws it again with fewer effects, and keeps to those until the
    /// settings ask for others.
    [[nodiscard]] Status draw_or_fall_back(const Camera& camera, const RenderTarget& target);
    /// The bytes of meshes that the pool can hold, less an eighth for the gaps between ranges.
    [[nodiscard]] std::size_t room_for_meshes() const { return backend.pool.budget() / 8 * 7; }

    std::shared_ptr<const WorldState> world;
    RenderSettings settings;
    FrameExtractor extractor;
    std::shared_ptr<EffectScene> effect_scene;  ///< Null until there is a ViewEffects.
    FrameRenderer backend;
    RenderBuffers capture_buffers;
    std::deque<std::shared_ptr<std::remove_pointer_t<GLsync>>>
        frames_in_flight;  ///< Of `draw_offscreen`.
    /// The world's view reads this in each update, for as long as the renderer lives.
    std::shared_ptr<std::size_t> mesh_budget = std::make_shared<std::size_t>(room_for_meshes());
    std::vector<std::string> notices;
    std::string device{gl::text(GL_RENDERER)};

    /// The world's, which `weather_watcher` keeps up to date.
    Weather world_weather = Weather::clear;
    std::shared_ptr<
        const std::function<void(const std::string&, const std::optional<std::string>&)>>
        weather_watcher;
    bool links_ahead = true;

    // For the debug UI.
    bool show_node_bounds = false;
    std::optional<Camera> frozen_culling_camera;

private:
    /// Moves the clock and the weather on, and says how to draw.
    [[nodiscard]] DrawOptions options_for(Effects effects, const RenderTarget& target,
                                          bool is_capture);

    bool is_software_ = gl::is_software();
    std::optional<WeatherLook> weather_;  ///< Empty until the first frame.
    ScaleGovernor governor_;
    Effects effects_wanted_{settings};
    Quality quality_limit_ = Quality::high;
    std::optional<std::chrono::steady_clock::time_point> first_frame_;
    double seconds_ = 0;
};

}  // namespace talus
