#pragma once

#include <talus/render_settings.hpp>

#include "render/effects.hpp"
#include "render/effects/effect_renderer.hpp"
#include "render/frame_uniforms.hpp"
#include "render/materials.hpp"
#include "render/outlines.hpp"
#include "render/pass_timer.hpp"
#include "render/post/ambient_occlusion.hpp"
#include "render/post/bloom.hpp"
#include "render/post/temporal_aa.hpp"
#include "render/shadow_maps.hpp"
#include "render/sky/cover_texture.hpp"

namespace talus {

struct DrawOptions {
    const RenderSettings& settings;
    Effects effects;
    double seconds;  ///< For clouds, waves, wind and animated textures.
    /// Whether the terrain's quads may be culled against each other, from the frame's camera.
    bool culls_quads;
    bool is_tuned_for_software = false;
    double scale = 1;
    WeatherLook weather = {};
    std::optional<int> sample =
        {};  ///< Which of a capture's frames this is, with temporal anti-aliasing.
    bool links_ahead = false;  ///< Builds every program that these effects may come to need.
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
    /// The options of the lit shaders. A software renderer pays for an option even where it does
    /// nothing, so there the land and props get only those that a frame needs.
    enum class Features : std::uint8_t { none, lamps_and_parts, all };

    /// Everything that the terrain's commands depend on.
    struct CullKey {
        Camera camera;
        Size size;
        bool culls_quads;
        glm::vec4 jitter;
        std::uint64_t tree_version;
        TerrainBatches::Reach reach;
        std::vector<SectionDraw> sections;

        friend bool operator==(const CullKey&, const CullKey&) = default;
    };

    [[nodiscard]] Status size_buffers(const RenderTarget& target, double scale);
    [[nodiscard]] FrameUniforms uniforms_for(const Frame& frame, const Daylight& day,
                                             const DrawOptions& options);
    void build_batches(const Frame& frame, const FrameUniforms& uniforms, bool culls_quads);
    void clear() const;
    void draw_terrain(TerrainPass pass, bool as_ids = false);
    void draw_bodies(TerrainPass pass);
    void draw_solids();
    void draw_props(PropBatches::Pass pass);
    void draw_translucent();
    void count(const Frame& frame, const DrawOptions& options);

    // frame_programs.cpp
    bool use_lit(std::string_view shader, const char* variant, Features features,
                 Define option = {"", false});
    bool use_terrain(TerrainPass pass, Features features, bool as_ids);
    bool use_body(TerrainPass pass);
    bool use_prop(PropBatches::Pass pass, bool is_skinned, Features features);
    void link_scene(Features features);
    void link_everything();

    // effects/effect_passes.cpp
    [[nodiscard]] Status prepare_effects(const Frame& frame);
    void draw_effects(const Frame& frame, EffectPass pass);
    void draw_held(const Frame& frame, FrameUniforms uniforms);

    // sky/sky_passes.cpp
    bool use_sky(bool has_extras);
    bool use_air_pass(std::string_view shader, const char* variant);
    void draw_sky(bool has_extras, Range rows);
    void draw_clouds(bool is_over_land);
    void draw_sun_shafts();
    void draw_precipitation(const Frame& frame, const WeatherLook& weather);

    // post/present.cpp
    bool use_tone_map();
    void tone_map(GLuint framebuffer);
    void present(const Frame& frame, const DrawOptions& options, const RenderTarget& target);

    std::optional<EffectRenderer> effect_renderer_;  ///< Made for the first frame that needs it.
    TemporalAa temporal_aa_;
    RenderBuffers
        displayed_;  ///< The tone mapped picture, unless that goes straight to the target.
    RenderBuffers clouds_, shafts_;  ///< At a quarter of the width.
    CoverTexture roofs_, side_light_;
    Features features_ = Features::all;  ///< Of this frame.
    std::optional<std::pair<Effects, bool>> linked_for_;
    QuadCuller quad_culler_;
    std::optional<CullKey> culled_for_;
    RenderSettings settings_;
    Effects effects_{settings_};
    bool is_tuned_for_software_ = false;
    gl::Buffer uniforms_ = gl::make_buffer();
    gl::Texture noise_;
};

}  // namespace talus
