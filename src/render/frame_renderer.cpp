#include "render/frame_renderer.hpp"

#include "core/error.hpp"
#include "render/scoped_gl_state.hpp"
#include "render/sky/noise_texture.hpp"

namespace talus {

/// Sizes the render targets, and frees those of disabled effects.
Status FrameRenderer::size_buffers(const RenderTarget& target, double scale) {
    const auto scaled = [&](int side) {
        return side < 1 ? side : std::max(static_cast<int>(std::lround(side * scale)), 1);
    };
    const Size size{scaled(target.size.width), scaled(target.size.height)};
    const Size quarter{(size.width + 3) / 4, (size.height + 3) / 4};
    const GLenum colour = effects_.hdr() ? GL_RGBA16F : GL_RGBA8;
    Status sized = scene.resize(size, {colour, true, effects_.msaa ? 4 : 1});
    const auto fit = [&](auto& buffers, bool is_used, auto... shape) {
        if (!is_used) buffers = {};
        if (is_used && sized) sized = buffers.resize(shape...);
    };
    using Format = RenderBuffers::Format;
    fit(scene_copy, effects_.hdr(), size, Format{colour, true});
    fit(visibility_buffer, effects_.uses_visibility_buffer(), size, Format{GL_R32UI});
    fit(displayed_, effects_.taa || size != target.size, size, Format{});
    fit(temporal_aa_, effects_.taa, size);
    fit(occlusion, effects_.ssao, size);
    fit(bloom, effects_.bloom, size);
    if (sized && noise_ == 0 && (effects_.clouds || effects_.fine_water))
        sized = make_noise_texture().map([&](gl::Texture noise) { noise_ = std::move(noise); });
    fit(clouds_, effects_.clouds, quarter, Format{GL_RGBA16F});
    fit(shafts_, effects_.sun_shafts, quarter, Format{GL_RGBA8});
    if (!effects_.shadows) shadows.release();
    if (sized && effects_.uses_visibility_buffer()) visibility_buffer.share_depth_of(scene);
    if (sized && effects_.shadows) sized = shadows.resize(effects_.shadow_size);
    return sized;
}

FrameUniforms FrameRenderer::uniforms_for(const Frame& frame, const Daylight& day,
                                          const DrawOptions& options) {
    FrameUniforms uniforms(frame.camera, scene.size(), settings_, day, options.seconds);
    if (effects_.shadows)
        uniforms.set_shadows(frame.cascades, frame.camera.position, settings_.shadow_softness);
    if (effects_.taa) {
        const auto [pixels, number] = temporal_aa_.jitter(options.sample);
        uniforms.jitter(pixels, number, scene.size());
    }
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

void FrameRenderer::draw_terrain(TerrainPass pass, bool as_ids) {
    const TerrainPassInfo& info = info_of(pass);
    if (batches.has(pass) && use_terrain(pass, features_, as_ids)) {
        if (!effects_.lit && pass != TerrainPass::ground) glUniform1i(0, info.has_holes ? 1 : 0);
        const bool two_sided =
            info.two_sided || (pass == TerrainPass::cutout && effects_.leaf_backs);
        (two_sided ? glDisable : glEnable)(GL_CULL_FACE);
        // A software renderer fills pixels only once it is flushed, and can meanwhile take in more.
        stats.terrain_draw_calls +=
            batches.draw(pass, is_tuned_for_software_ && as_ids ? info.pieces : 1);
    }
    timer.lap(info.name);
}

void FrameRenderer::draw_bodies(TerrainPass pass) {
    const TerrainPassInfo& info = info_of(pass);
    if (!bodies.has(pass) || !use_body(pass)) return;
    if (!effects_.lit) glUniform1i(0, info.has_holes ? 1 : 0);
    const bool two_sided = info.two_sided || (pass == TerrainPass::cutout && effects_.leaf_backs);
    (two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    stats.terrain_draw_calls +=
        bodies.draw(pass, effects_.lit ? BodyBatches::Shading::lit : BodyBatches::Shading::debug);
}

void FrameRenderer::draw_solids() {
    const bool deferred = effects_.uses_visibility_buffer() && batches.fits_visibility_buffer();
    if (deferred) visibility_buffer.bind();
    for (const auto pass : {TerrainPass::near, TerrainPass::cutout, TerrainPass::far})
        draw_terrain(pass, deferred);
    scene.bind();
    if (deferred && batches.quads() > 0 && use_lit("visibility_shading", "PLAIN", features_)) {
        glBindTextureUnit(unit::visibility, visibility_buffer.colour());
        glBindTextureUnit(unit::sections, batches.sections());
        // The pass reads the depth that it is tested against, and does not write it.
        if (effects_.filtered) {
            glBindTextureUnit(unit::slope_depth, scene.depth());
            glTextureBarrier();
        }
        glDepthFunc(GL_LESS);
        glDepthMask(GL_FALSE);
        programs.draw_full_screen();
        glDepthMask(GL_TRUE);
        glDepthFunc(GL_GREATER);
        glBindTextureUnit(unit::slope_depth, 0);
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
    stats.prop_draw_calls += props.draw(
        pass, true, [&](bool is_skinned) { return use_prop(pass, is_skinned, features_); });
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

void FrameRenderer::build_batches(const Frame& frame, const FrameUniforms& uniforms,
                                  bool culls_quads) {
    const TerrainBatches::Reach reach{.textures = uniforms.texture_reach,
                                      .plants = uniforms.plant_reach,
                                      .cutout_backs = effects_.leaf_backs,
                                      .sways = effects_.sway};
    bodies.build(frame.bodies, frame.camera.position, reach, pool);
    CullKey key{frame.camera,          scene.size(),
                culls_quads,           culls_quads ? uniforms.temporal : glm::vec4(0),
                frame.terrain_version, reach,
                frame.sections};
    if (key == culled_for_ && batches.repeat(frame.sections, pool)) return;
    if (culls_quads) quad_culler_.begin_frame(uniforms, scene.size());
    batches.build(frame.sections, frame.camera.position, reach, pool,
                  culls_quads ? &quad_culler_ : nullptr);
    culled_for_ = std::move(key);
}

void FrameRenderer::count(const Frame& frame, const DrawOptions& options) {
    const Antialiasing unblended = effects_.msaa ? Antialiasing::msaa : Antialiasing::none;
    stats = {
        .chunks_drawn = frame.nodes,
        .quads_drawn = batches.quads() + bodies.quads(),
        .visibility_tests = frame.frustum_tests,
        .props_drawn = static_cast<int>(frame.props.size()),
        .shadow_maps_drawn =
            static_cast<int>(std::ranges::count(frame.shadow_passes, true, &ShadowPass::clears)),
        .gpu_bytes = pool.ranges().capacity() + materials.bytes() + props.bytes() +
                     shadows.bytes() + occlusion.bytes() + bloom.bytes() + temporal_aa_.bytes(),
        .draw_commands = batches.commands() + shadows.commands(),
        .antialiasing = effects_.taa ? Antialiasing::taa : unblended,
        .render_scale = options.scale,
        .software_tuning = is_tuned_for_software_};
    for (const RenderBuffers* buffers :
         {&scene, &visibility_buffer, &scene_copy, &displayed_, &clouds_, &shafts_})
        stats.gpu_bytes += buffers->bytes();
    if (effect_renderer_) stats.gpu_bytes += effect_renderer_->bytes();
}

Status FrameRenderer::draw(const Frame& frame, const DrawOptions& options,
                           const RenderTarget& target) {
    const Camera& camera = frame.camera;
    const ScopedGlState state;
    settings_ = options.settings;
    options.weather.stir(settings_);
    effects_ = options.effects;
    effects_.shadows = effects_.shadows && !frame.cascades.empty();
    effects_.sun_shafts = effects_.sun_shafts && effects_.shadows;
    programs.relays_uniforms = is_tuned_for_software_ = options.is_tuned_for_software;
    programs.links = 0;
    if (Status sized = size_buffers(target, options.scale); !sized) return sized;
    if (const std::pair wanted{effects_, is_tuned_for_software_};
        options.links_ahead && effects_.lit && std::exchange(linked_for_, wanted) != wanted) {
        link_everything();
        // A program that the driver rejects fails only the frames that need it.
        std::ignore = programs.take_failure();
    }
    Daylight day(settings_);
    options.weather.dim(day, options.seconds);
    std::array uniforms{uniforms_for(frame, day, options)};

    if (Status ready = prepare_effects(frame); !ready) return ready;
    materials.animate(options.seconds);
    pool.begin_frame(frame.terrain_version);
    const bool culls_quads = is_tuned_for_software_ && options.culls_quads && !effects_.msaa;
    uniforms[0].set_extras(frame, options.weather, {});
    gl::stream(uniforms_, uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_);
    glBindTextureUnit(unit::noise, noise_);
    glEnable(GL_DEPTH_TEST);
    scene.bind();
    clear();
    // The rows that were all sky in the last frame keep a software renderer busy while quads are
    // culled.
    const bool has_sky_extras = day.stars > 0 || options.weather.fog > 0;
    const int height = scene.size().height;
    const int skyline = culls_quads ? std::min(quad_culler_.skyline(), height) : height;
    draw_sky(has_sky_extras, {skyline, height});
    if (culls_quads) glFlush();
    timer.lap("clear");

    build_batches(frame, uniforms[0], culls_quads);
    materials.bind(effects_.filtered);
    timer.lap("upload");

    props.sweep();
    props.upload_poses(frame.poses);
    shadows.draw(frame, pool, props, programs);
    props.build(frame.props, camera.position, effects_.lit);
    if (effects_.shadows) shadows.bind();
    if (shadows.has_tints()) {
        uniforms[0].set_extras(frame, options.weather, shadows.tinted());
        gl::stream(uniforms_, uniforms);
    }
    if (frame.side_light) side_light_.bind(*frame.side_light, unit::side_light);
    timer.lap("shadows");

    features_ = batches.has_lamps_or_parts() ? Features::lamps_and_parts : Features::none;
    if (!is_tuned_for_software_ || !frame.effects.lights.empty() || frame.side_light ||
        shadows.has_tints() || options.weather.marks_the_land())
        features_ = Features::all;
    count(frame, options);
    pool.bind();
    scene.bind();
    draw_solids();
    draw_effects(frame, EffectPass::solid);
    // The sky comes after the land, so that only the pixels left over pay for it.
    draw_sky(has_sky_extras, {0, skyline});
    timer.lap("sky");
    const bool has_clouds = effects_.clouds && !frame.submersion && !settings_.background;
    const bool is_in_clouds = camera.position.y > cloud_base;
    if (has_clouds && !is_in_clouds) draw_clouds(false);
    draw_effects(frame, EffectPass::before_translucent);
    draw_translucent();
    draw_effects(frame, EffectPass::after_translucent);
    if (has_clouds && is_in_clouds) draw_clouds(true);
    if (options.sample.value_or(0) == 0) outlines.add_nodes(frame.outlined_nodes);
    outlines.draw(camera.position, effects_.hdr(), programs);
    draw_held(frame, uniforms[0]);
    if (!frame.held.empty()) gl::stream(uniforms_, uniforms);
    present(frame, options, target);
    stats.shader_links = programs.links;
    return programs.take_failure();
}

Status FrameRenderer::take_shortage() {
    const Status meshes = pool.take_failure();
    return meshes ? props.take_failure() : meshes;
}

}  // namespace talus
