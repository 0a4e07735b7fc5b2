#pragma once

#include <talus/render_settings.hpp>

#include "render/ambient_occlusion.hpp"
#include "render/bloom.hpp"
#include "render/effects.hpp"
#include "render/effects/effect_renderer.hpp"
#include "render/frame_uniforms.hpp"
#include "render/materials.hpp"
#include "render/outlines.hpp"
#include "render/pass_timer.hpp"
#include "render/shadow_maps.hpp"

namespace talus {

struct DrawOptions {
    const RenderSettings& settings;
    Effects effects;
    double seconds;  ///< For clouds, waves, wind and animated textures.
    bool is_capture;
    /// Whether the terrain's quads may be culled against each other, from the frame's camera.
    bool culls_quads;
};

/// The back end: GPU resources, and the passes that draw a Frame with them. Its parts are open to
/// the debug UI.
class FrameRenderer {
public:
    explicit FrameRenderer(std::size_t pool_bytes) : pool(pool_bytes) {}

    /// `materials` must know every block in the frame. After a failure the shadow maps are not to
    /// be relied on.
    [[nodiscard]] Status draw(const Frame& frame, const DrawOptions& options,
                              const RenderTarget& target);
    /// Reports, once, meshes or models that were left out for lack of GPU memory.
    [[nodiscard]] Status take_shortage();

    FrameStats stats;
    PassTimer timer;
    Programs programs;
    MeshPool pool;
    TerrainBatches batches;
    BodyBatches bodies;
    PropBatches props;
    Materials materials;
    ShadowMaps shadows;
    AmbientOcclusion occlusion;
    Bloom bloom;
    Outlines outlines;
    RenderBuffers scene;
    RenderBuffers visibility_buffer;
    RenderBuffers scene_copy;  ///< A resolved copy, for passes that read the scene.

private:
    /// Everything that the result of culling quads depends on.
    struct CullKey {
        Camera camera;
        Size size;
        std::uint64_t tree_version;
        TerrainBatches::Reach reach;
        std::vector<SectionDraw> sections;

        friend bool operator==(const CullKey&, const CullKey&) = default;
    };

    [[nodiscard]] Status size_buffers(const RenderTarget& target, bool is_capture);
    [[nodiscard]] FrameUniforms uniforms_for(const Frame& frame, const Daylight& day,
                                             double seconds);
    void build_batches(const Frame& frame, const FrameUniforms& uniforms, bool culls_quads);
    void clear() const;
    [[nodiscard]] bool use_lit(std::string_view shader, const char* variant, bool lamps, bool holes,
                               Define option = {"", false});
    void draw_terrain(TerrainPass pass, bool as_ids = false);
    void draw_bodies(TerrainPass pass);
    void draw_solids();
    void draw_props(PropBatches::Pass pass);
    void draw_sky(bool is_night, Range rows);
    void draw_translucent();
    [[nodiscard]] Status prepare_effects(const Frame& frame);
    void draw_effects(const Frame& frame, EffectPass pass);
    void draw_held(const Frame& frame, FrameUniforms uniforms);
    void present(const RenderTarget& target);

    std::optional<EffectRenderer> effect_renderer_;  ///< Made for the first frame that needs it.
    bool has_moving_lights_ = false;
    QuadCuller quad_culler_;
    std::optional<CullKey> culled_for_;
    RenderSettings settings_;
    Effects effects_{settings_};
    bool is_software_ = gl::is_software();
    gl::Buffer uniforms_ = gl::make_buffer();
    gl::Texture noise_;
};

}  // namespace talus
