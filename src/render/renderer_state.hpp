#pragma once

#include <talus/renderer.hpp>

#include "render/ambient_occlusion.hpp"
#include "render/bloom.hpp"
#include "render/effects.hpp"
#include "render/frame_uniforms.hpp"
#include "render/materials.hpp"
#include "render/outlines.hpp"
#include "render/pass_clock.hpp"
#include "render/shadow_maps.hpp"
#include "world/world_state.hpp"

namespace talus {

/// What is behind a Renderer, and the passes of a frame.
struct RendererState {
    /// A still takes the time to bring every shadow up to date, and does not move the animation on.
    enum class Shot : std::uint8_t { moving, still };

    RendererState(std::shared_ptr<WorldState> drawn, const RenderSettings& initial,
                  std::size_t pool_bytes);
    /// Any other renderer sets its own limit again in its next frame.
    ~RendererState() { world->streamer.view().lift_mesh_limit(); }

    static RendererState& of(const Renderer& renderer) { return *renderer.state_; }

    /// Leaves an eighth for the gaps between ranges.
    void limit_world_to_pool() const {
        world->streamer.view().limit_mesh_bytes(pool.budget() / 8 * 7);
    }
    [[nodiscard]] Status draw_frame(const Camera& camera, const RenderTarget& target,
                                    const Effects& effects, Shot shot);
    /// If the driver fails a frame, draws it again with fewer effects, and keeps to those until the
    /// settings ask for others.
    [[nodiscard]] Status draw_or_fall_back(const Camera& camera, const RenderTarget& target);
    /// Reports, once, meshes or models that were left out for lack of GPU memory.
    [[nodiscard]] Status take_shortage();

    std::shared_ptr<WorldState> world;
    RenderSettings settings;
    FrameStats stats;
    std::vector<std::string> notices;
    std::string device{gl::text(GL_RENDERER)};
    bool is_software = gl::is_software();

    // For the debug UI.
    bool show_node_bounds = false;
    std::optional<Camera> frozen_culling_camera;

    PassClock clock;
    Programs programs;
    Culler culler;
    MeshPool pool;
    TerrainBatches batches;
    PropBatches props;
    Materials materials;
    ShadowMaps shadows;
    AmbientOcclusion occlusion;
    Bloom bloom;
    Outlines outlines;
    RenderBuffers scene;
    RenderBuffers quad_names;
    RenderBuffers scene_copy;  ///< For passes that read the scene. It is never multisampled.
    RenderBuffers capture_buffers;

private:
    /// All that the sieve's answer depends on.
    struct Sight {
        Camera camera;
        Size size;
        std::uint64_t tree_version;
        TerrainBatches::Reach reach;
        std::vector<SectionDraw> sections;

        friend bool operator==(const Sight&, const Sight&) = default;
    };

    [[nodiscard]] Status size_buffers(const RenderTarget& target, Shot shot);
    [[nodiscard]] FrameUniforms describe_frame(const Camera& camera, Size size, const Daylight& day,
                                               Shot shot);
    void build_batches(const DrawList& list, const Camera& camera, const FrameUniforms& frame,
                       bool sifts);
    void clear() const;
    [[nodiscard]] bool use_lit(std::string_view shader, const char* variant, bool lamps,
                               bool holes);
    void draw_terrain(TerrainPass pass, bool as_names = false);
    void draw_solids();
    void draw_props(PropBatches::Pass pass);
    void draw_sky(bool is_night, Range rows);
    void draw_translucent();
    void present(const RenderTarget& target);

    QuadSieve sieve_;
    std::optional<Sight> sifted_for_;
    Effects effects_{settings}, effects_wanted_{settings};
    Quality quality_limit_ = Quality::high;
    gl::Buffer uniforms_ = gl::make_buffer();
    gl::Texture noise_;

    std::optional<std::chrono::steady_clock::time_point> first_frame_;
    double seconds_ = 0;
};

}  // namespace talus
