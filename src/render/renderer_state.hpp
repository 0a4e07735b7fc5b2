#pragma once

#include <talus/renderer.hpp>

#include "render/bounds_overlay.hpp"
#include "render/canvas.hpp"
#include "render/materials.hpp"
#include "render/pass_clock.hpp"
#include "render/terrain_batches.hpp"
#include "world/world_state.hpp"

namespace talus {

/// What is behind a Renderer, and the passes of a frame.
struct RendererState {
    RendererState(std::shared_ptr<WorldState> drawn, const RenderSettings& initial,
                  std::size_t pool_bytes);

    static RendererState& of(const Renderer& renderer) { return *renderer.state_; }

    [[nodiscard]] Status build_programs();
    /// Leaves an eighth for the gaps between ranges.
    void limit_world_to_pool() const { world->streamer.limit_mesh_bytes(pool.budget() / 8 * 7); }
    /// Leaves the picture in `canvas`.
    [[nodiscard]] Status draw_frame(const Camera& camera, Size size);

    std::shared_ptr<WorldState> world;
    RenderSettings settings;
    FrameStats stats;
    std::string device{gl::text(GL_RENDERER)};

    // For the debug UI.
    bool show_node_bounds = false;
    std::optional<Camera> frozen_culling_camera;
    PassClock clock;

    Culler culler;
    MeshPool pool;
    TerrainBatches batches;
    Materials materials;
    Canvas canvas, capture_canvas;

private:
    [[nodiscard]] Status draw_passes(const DrawList& list, BlockPos eye_block);
    void draw_terrain(TerrainPass pass);
    void clear() const;

    std::array<gl::Program, terrain_pass_count> terrain_programs_;
    gl::Program debug_program_, sky_program_;
    gl::Buffer uniforms_;
    gl::VertexArray no_attributes_;
    BoundsOverlay bounds_;
};

}  // namespace talus
