#include "render/frame_renderer.hpp"

#include "core/error.hpp"
#include "render/host_depth.hpp"
#include "render/noise_texture.hpp"
#include "render/scoped_gl_state.hpp"

namespace talus {
namespace {

struct PassInfo {
    const char* name;
    const char* variant;
    bool two_sided, has_holes;
    int pieces = 1;
};
constexpr std::array<PassInfo, terrain_pass_count> terrain_passes{{
    {"near", "NEAR", false, false, 3},
    {"cutout", "CUTOUT", false, true},
    {"plants", "PLANTS", true, true},
    {"far", "FAR", false, false, 2},
    {"translucent", "TRANSLUCENT", true, false},
    {"ground", "LIT", false, false},
}};

}  // namespace

/// Sizes the render targets, and frees those of disabled effects.
Status FrameRenderer::size_buffers(const RenderTarget& target, bool is_capture) {
    const Size size = target.size;
    // A top-down buffer suits only frames in which no later pass samples the scene. A capture is
    // drawn as a window would show it.
    const bool like_a_window = is_software_ && (target.framebuffer == 0 || is_capture) &&
                               !target.depth && !effects_.hdr() && !effects_.msaa;
    if (!effects_.shadows) shadows.release();
    if (!effects_.ssao) occlusion = {};
    if (!effects_.bloom) bloom = {};
    if (!effects_.hdr()) scene_copy = {};
    if (!effects_.uses_visibility_buffer()) visibility_buffer = {};
    const GLenum colour = effects_.hdr() ? GL_RGBA16F : GL_RGBA8;
    Status sized = scene.resize(size, {colour, true, effects_.msaa ? 4 : 1, like_a_window});
    if (sized && effects_.hdr()) sized = scene_copy.resize(size, {colour, true});
    if (sized && effects_.uses_visibility_buffer())
        sized = visibility_buffer.resize(size, {GL_R32UI, false, 1, like_a_window}).map([&] {
            visibility_buffer.share_depth_of(scene);
        });
    if (sized && effects_.shadows) sized = shadows.resize(effects_.shadow_size);
    if (sized && effects_.ssao) sized = occlusion.resize(size);
    if (sized && effects_.bloom) sized = bloom.resize(size);
    if (sized && noise_ == 0 && (effects_.clouds || effects_.fine_water))
        sized = make_noise_texture().map([&](gl::Texture noise) { noise_ = std::move(noise); });
    return sized;
}

FrameUniforms FrameRenderer::uniforms_for(const Frame& frame, const Daylight& day, double seconds) {
    FrameUniforms uniforms(frame.camera, scene.size(), settings_, day, seconds);
    if (effects_.shadows)
        uniforms.set_shadows(frame.cascades, frame.camera.position, settings_.shadow_softness);
    if (frame.submersion) {
        const auto& [liquid, fog, murk, glow, sky_light] = *frame.submersion;
        Colour colour = materials.plain_colour(liquid);
        if (fog) colour = {fog->r, fog->g, fog->b, colour.a};
        uniforms.submerge({colour, static_cast<float>(glow) / full_light}, murk,
                          static_cast<float>(sky_light) / full_light);
    }
    return uniforms;
}

void FrameRenderer::clear() const {
    const Colour colour = effects_.lit ? settings_.background.value_or(Colour{}) : Colour{};
    const glm::vec4 rgba = effects_.hdr()
                               ? glm::vec4(light_displayed_as(colour, settings_.exposure), -1)
                               : glm::vec4(colour.r, colour.g, colour.b, 255) / 255.0F;
    const float furthest = 0;
    // The sky is drawn wherever nothing else is.
    if (!effects_.lit || settings_.background) glClearBufferfv(GL_COLOR, 0, &rgba.x);
    glClearBufferfv(GL_DEPTH, 0, &furthest);
}

bool FrameRenderer::use_lit(std::string_view shader, const char* variant, bool lamps, bool holes,
                            Define option) {
    return programs.use(shader,
                        {{variant},
                         {"RELAYED", is_software_ && (shader == "terrain" || shader == "body")},
                         {"HOLES", holes},
                         option,
                         {"LAMPS", lamps},
                         {"MOVING_LIGHTS", has_moving_lights_},
                         {"PARTS", batches.has_parts() && shader != "prop"},
                         {"HDR", effects_.hdr()},
                         {"SHADOWS", effects_.shadows},
                         {"SOFT_SHADOWS", effects_.soft_shadows},
                         {"CLOUDS", effects_.clouds},
                         {"FINE_WATER", effects_.fine_water},
                         {"SWAY", effects_.sway},
                         {"MULTISAMPLED", effects_.msaa}});
}

void FrameRenderer::draw_terrain(TerrainPass pass, bool as_ids) {
    const PassInfo& info = terrain_passes[static_cast<std::size_t>(pass)];
    const bool is_ground = pass == TerrainPass::ground;
    const char* shader = is_ground ? "ground" : "terrain";
    const Define parts{"PARTS", batches.has_parts()};
    const auto use_program = [&] {
        if (!effects_.lit) return programs.use(shader, {{"DEBUG"}, parts});
        if (as_ids)
            return programs.use("terrain", {{"QUAD_IDS"}, {"HOLES", info.has_holes}, parts});
        return use_lit(shader, info.variant, batches.has_lamps(pass), info.has_holes);
    };
    if (batches.has(pass) && use_program()) {
        if (!effects_.lit && !is_ground) glUniform1i(0, info.has_holes ? 1 : 0);
        const bool two_sided =
            info.two_sided || (pass == TerrainPass::cutout && effects_.leaf_backs);
        (two_sided ? glDisable : glEnable)(GL_CULL_FACE);
        // A software renderer fills pixels only once it is flushed, and can meanwhile take in more.
        stats.terrain_draw_calls += batches.draw(pass, is_software_ && as_ids ? info.pieces : 1);
    }
    timer.lap(info.name);
}

void FrameRenderer::draw_bodies(TerrainPass pass) {
    const PassInfo& info = terrain_passes[static_cast<std::size_t>(pass)];
    if (!bodies.has(pass) || !(effects_.lit ? use_lit("body", info.variant, true, info.has_holes)
                                            : programs.use("body", {{"DEBUG"}})))
        return;
    if (!effects_.lit) glUniform1i(0, info.has_holes ? 1 : 0);
    const bool two_sided = info.two_sided || (pass == TerrainPass::cutout && effects_.leaf_backs);
    (two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    stats.terrain_draw_calls +=
        bodies.draw(pass, effects_.lit ? BodyBatches::Shading::lit : BodyBatches::Shading::debug);
}

void FrameRenderer::draw_solids() {
    const bool deferred = effects_.uses_visibility_buffer() && batches.fits_visibility_buffer();
    if (deferred) visibility_buffer.bind();
    bool lamps = false;
    for (const auto pass : {TerrainPass::near, TerrainPass::cutout, TerrainPass::far}) {
        draw_terrain(pass, deferred);
        lamps = lamps || batches.has_lamps(pass);
    }
    scene.bind();
    if (deferred && batches.quads() > 0 && use_lit("visibility_shading", "PLAIN", lamps, false)) {
        glBindTextureUnit(unit::visibility, visibility_buffer.colour());
        glBindTextureUnit(unit::sections, batches.sections());
        glDepthFunc(GL_LESS);
        glDepthMask(GL_FALSE);
        programs.draw_full_screen();
        glDepthMask(GL_TRUE);
        glDepthFunc(GL_GREATER);
    }
    timer.lap("shading");
    draw_terrain(TerrainPass::ground);
    draw_terrain(TerrainPass::plants);
    for (const auto pass : {TerrainPass::near, TerrainPass::cutout, TerrainPass::plants})
        draw_bodies(pass);
    draw_props(PropBatches::Pass::solid);
    timer.lap("props");
}

void FrameRenderer::draw_props(PropBatches::Pass pass) {
    const char* variant = pass == PropBatches::Pass::blended ? "BLENDED" : "SOLID";
    stats.prop_draw_calls += props.draw(pass, true, [&](bool is_skinned) {
        return effects_.lit ? use_lit("prop", variant, true, false, {"SKINNED", is_skinned})
                            : programs.use("prop", {{"DEBUG"}, {"SKINNED", is_skinned}});
    });
}

void FrameRenderer::draw_sky(bool is_night, Range rows) {
    if (effects_.lit && !settings_.background && !rows.empty() &&
        programs.use("sky",
                     {{"HDR", effects_.hdr()}, {"CLOUDS", effects_.clouds}, {"NIGHT", is_night}})) {
        glEnable(GL_SCISSOR_TEST);
        scene.scissor_rows(rows);
        glDepthFunc(GL_GEQUAL);
        programs.draw_full_screen();
        glDepthFunc(GL_GREATER);
        glDisable(GL_SCISSOR_TEST);
    }
}

void FrameRenderer::draw_translucent() {
    if (effects_.ssao || effects_.fine_water) {
        scene.copy_to(scene_copy.framebuffer(), GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glBindTextureUnit(unit::scene_colour, scene_copy.colour());
        glBindTextureUnit(unit::scene_depth, scene_copy.depth());
    }
    if (effects_.ssao) {
        glDisable(GL_DEPTH_TEST);
        occlusion.apply(scene, settings_.ssao_strength, programs);
        glEnable(GL_DEPTH_TEST);
        glBindTextureUnit(unit::noise, noise_);
    }
    timer.lap("ssao");

    if (effects_.lit) {
        glEnable(GL_BLEND);
        const GLenum kept = effects_.fine_water ? GL_SRC1_COLOR : GL_ONE_MINUS_SRC_ALPHA;
        glBlendFuncSeparate(GL_ONE, kept, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
    }
    draw_terrain(TerrainPass::translucent);
    draw_bodies(TerrainPass::translucent);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_props(PropBatches::Pass::blended);
    glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ZERO);
}

void FrameRenderer::present(const RenderTarget& target) {
    glDisable(GL_DEPTH_TEST);
    GLuint light = scene.colour();
    if (effects_.hdr() && effects_.msaa) {
        scene.copy_to(scene_copy.framebuffer());
        light = scene_copy.colour();
    }
    if (effects_.bloom) bloom.blur(light, programs);
    timer.lap("bloom");

    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glViewport(0, 0, target.size.width, target.size.height);
    if (!effects_.hdr()) {
        scene.copy_to(target.framebuffer);
    } else if (programs.use("tone_map", {{"BLOOM", effects_.bloom}})) {
        glBindTextureUnit(unit::scene_colour, light);
        if (effects_.bloom) {
            glBindTextureUnit(unit::source, bloom.result().colour());
            glUniform1f(0, static_cast<float>(0.45 * settings_.bloom_strength));
        }
        programs.draw_full_screen();
    }
    if (target.depth) write_host_depth(scene, *target.depth, programs);
    timer.lap("resolve");
}

void FrameRenderer::build_batches(const Frame& frame, const FrameUniforms& uniforms,
                                  bool culls_quads) {
    const TerrainBatches::Reach reach{uniforms.texture_reach, uniforms.plant_reach,
                                      effects_.leaf_backs};
    bodies.build(frame.bodies, frame.camera.position, reach, pool);
    std::optional<CullKey> key;
    if (culls_quads)
        key = {frame.camera, scene.size(), frame.terrain_version, reach, frame.sections};
    if (key && key == culled_for_ && batches.repeat(frame.sections, pool)) return;
    if (culls_quads) quad_culler_.begin_frame(uniforms, scene.size());
    batches.build(frame.sections, frame.camera.position, reach, pool,
                  culls_quads ? &quad_culler_ : nullptr);
    culled_for_ = std::move(key);
}

Status FrameRenderer::draw(const Frame& frame, const DrawOptions& options,
                           const RenderTarget& target) {
    const Camera& camera = frame.camera;
    const ScopedGlState state;
    settings_ = options.settings;
    effects_ = options.effects;
    effects_.shadows = effects_.shadows && !frame.cascades.empty();
    effects_.clouds = effects_.clouds && !frame.submersion;
    if (Status sized = size_buffers(target, options.is_capture); !sized) return sized;
    const Daylight day(settings_.time_of_day, settings_.latitude);
    const std::array uniforms{uniforms_for(frame, day, options.seconds)};

    if (Status ready = prepare_effects(frame); !ready) return ready;
    materials.animate(options.seconds);
    pool.begin_frame(frame.terrain_version);
    const bool culls_quads =
        is_software_ && options.culls_quads && !effects_.msaa && !effects_.sway;
    gl::stream(uniforms_, uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_);
    glBindTextureUnit(unit::noise, noise_);
    glEnable(GL_DEPTH_TEST);
    scene.bind();
    clear();
    // The rows that were all sky in the last frame keep a software renderer busy while quads are
    // culled.
    const int skyline =
        culls_quads ? std::min(quad_culler_.skyline(), target.size.height) : target.size.height;
    draw_sky(day.stars > 0, {skyline, target.size.height});
    if (culls_quads) glFlush();
    timer.lap("clear");

    build_batches(frame, uniforms[0], culls_quads);
    materials.bind(effects_.blend_mipmaps);
    timer.lap("upload");

    props.sweep();
    props.upload_poses(frame.poses);
    shadows.draw(frame, pool, props, programs);
    props.build(frame.props, camera.position, effects_.lit);
    if (effects_.shadows) shadows.bind();
    timer.lap("shadows");

    stats = {.chunks_drawn = frame.nodes,
             .quads_drawn = batches.quads() + bodies.quads(),
             .visibility_tests = frame.frustum_tests,
             .props_drawn = static_cast<int>(frame.props.size()),
             .shadow_maps_drawn = static_cast<int>(frame.shadow_passes.size()),
             .gpu_bytes = pool.ranges().capacity() + materials.bytes() + props.bytes() +
                          shadows.bytes() + scene.bytes() + visibility_buffer.bytes() +
                          scene_copy.bytes() + occlusion.estimates().bytes() + bloom.bytes()};
    if (effect_renderer_) stats.gpu_bytes += effect_renderer_->bytes();
    pool.bind();
    scene.bind();
    draw_solids();
    draw_effects(frame, EffectPass::solid);
    // The sky comes after the land, so that only the pixels left over pay for it.
    draw_sky(day.stars > 0, {0, skyline});
    timer.lap("sky");
    draw_effects(frame, EffectPass::before_translucent);
    draw_translucent();
    draw_effects(frame, EffectPass::after_translucent);
    outlines.add_nodes(frame.outlined_nodes);
    outlines.draw(camera.position, effects_.hdr(), programs);
    draw_held(frame, uniforms[0]);
    present(target);
    return programs.take_failure();
}

Status FrameRenderer::take_shortage() {
    const Status meshes = pool.take_failure();
    return meshes ? props.take_failure() : meshes;
}

}  // namespace talus
