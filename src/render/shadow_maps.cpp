#include "render/shadow_maps.hpp"

#include "core/error.hpp"
#include "render/frame_uniforms.hpp"
#include "render/texture_units.hpp"

namespace talus {
namespace {

constexpr int tint_map_size = 1024;

bool use_caster(Programs& programs, TerrainPass pass, bool has_parts) {
    if (pass == TerrainPass::ground) return programs.use("ground", {{"CASTER"}});
    return programs.use("terrain",
                        {{"CASTER"}, {"HOLES", pass == TerrainPass::cutout}, {"PARTS", has_parts}});
}

bool use_tinting(Programs& programs) {
    return programs.use("terrain", {{"CASTER"}, {"TINTING"}, {"PARTS"}});
}

}  // namespace

void ShadowMaps::link(Programs& programs) {
    for (const bool option : {false, true}) {
        programs.use("prop", {{"CASTER"}, {"SKINNED", option}});
        programs.use("body", {{"CASTER"}, {"HOLES", option}});
        for (const auto pass : {TerrainPass::near, TerrainPass::cutout, TerrainPass::ground})
            use_caster(programs, pass, option || !programs.relays_uniforms);
    }
    use_tinting(programs);
}

/// Multiplies the colours of the glass that lies in front of the layer's casters.
bool ShadowMaps::draw_tints(int layer, const glm::mat4& projection, Programs& programs) {
    if (tints_ == 0) {
        gl::Texture made = gl::make_texture(GL_TEXTURE_2D_ARRAY);
        if (!gl::try_allocate([&] {
                glTextureStorage3D(made, 1, GL_RGBA8, tint_map_size, tint_map_size,
                                   tinted_cascades);
            }))
            return false;
        gl::set_sampling(made, GL_LINEAR, GL_CLAMP_TO_EDGE);
        tints_ = std::move(made);
    }
    if (!use_tinting(programs)) return false;
    glNamedFramebufferTextureLayer(tint_framebuffer_, GL_COLOR_ATTACHMENT0, tints_, 0, layer);
    glBindFramebuffer(GL_FRAMEBUFFER, tint_framebuffer_);
    glViewport(0, 0, tint_map_size, tint_map_size);
    const glm::vec4 white(1);
    glClearBufferfv(GL_COLOR, 0, &white.x);
    glBindTextureUnit(unit::shadow_maps, maps_);
    glBindSampler(unit::shadow_maps, comparer_);
    glUniformMatrix4fv(0, 1, GL_FALSE, &projection[0].x);
    glUniform1f(12, static_cast<float>(layer));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    batches_.draw(TerrainPass::translucent);
    glBlendFunc(GL_ONE, GL_ZERO);
    glDisable(GL_BLEND);
    return true;
}

void ShadowMaps::release() {
    if (size_ == 0) return;
    framebuffer_ = {};
    maps_ = {};
    tints_ = {};
    is_tinted_ = {};
    size_ = 0;
}

Status ShadowMaps::resize(int size) {
    if (size_ == size) return {};
    release();
    size_ = size;
    maps_ = gl::make_texture(GL_TEXTURE_2D_ARRAY);
    // A map is as deep as it is wide, so 16 bits resolve a small part of a texel.
    if (!gl::try_allocate([&] {
            glTextureStorage3D(maps_, 1, GL_DEPTH_COMPONENT16, size_, size_, shadow_layers);
        })) {
        release();
        return fail(ErrorCode::graphics,
                    "the GPU has no room for shadow maps of {0}x{0}: lower shadow_size", size);
    }
    gl::set_sampling(maps_, GL_NEAREST, GL_CLAMP_TO_EDGE);
    comparer_ = gl::make_sampler();
    for (const auto& [name, value] : {std::pair{GL_TEXTURE_MIN_FILTER, GL_LINEAR},
                                      {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                                      {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                                      {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
                                      {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE},
                                      {GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL}}) {
        glSamplerParameteri(comparer_, name, value);
    }
    framebuffer_ = gl::make_framebuffer();
    glNamedFramebufferDrawBuffer(framebuffer_, GL_NONE);
    glNamedFramebufferReadBuffer(framebuffer_, GL_NONE);
    return {};
}

void ShadowMaps::draw(const Frame& frame, MeshPool& pool, PropBatches& props, Programs& programs) {
    commands_ = 0;
    if (frame.shadow_passes.empty()) return;
    const Vec3d eye = frame.camera.position;
    glDisable(GL_CULL_FACE);
    glDepthFunc(GL_LESS);
    // Casters nearer the sun than the map reaches are flattened onto its front.
    glEnable(GL_DEPTH_CLAMP);
    for (const auto& [cascade, clears, casters, casting_props, bodies, has_glass] :
         frame.shadow_passes) {
        glBindTextureUnit(unit::shadow_maps, 0);
        glViewport(0, 0, size_, size_);
        glNamedFramebufferTextureLayer(framebuffer_, GL_DEPTH_ATTACHMENT, maps_, 0, cascade.layer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        const float furthest = 1;
        if (clears) glClearBufferfv(GL_DEPTH, 0, &furthest);

        const bool resolves_holes = cascade.texel() < 0.125;
        batches_.build(casters, eye,
                       {.textures = resolves_holes ? 1.0F : 0.0F,
                        .plants = 0,
                        .translucent = has_glass,
                        .unsorted = true},
                       pool);
        commands_ += batches_.commands();
        bodies_.build(bodies, eye, {.textures = 0, .plants = 0, .translucent = false}, pool);
        pool.bind();
        const glm::mat4 projection = clip_from_eye_for(cascade, eye);
        props.build(casting_props, eye);
        props.draw(PropBatches::Pass::solid, false, [&](bool is_skinned) {
            if (!programs.use("prop", {{"CASTER"}, {"SKINNED", is_skinned}})) return false;
            glUniformMatrix4fv(0, 1, GL_FALSE, &projection[0].x);
            return true;
        });
        for (const auto pass : {TerrainPass::near, TerrainPass::cutout}) {
            const bool has_holes = pass == TerrainPass::cutout && resolves_holes;
            if (!bodies_.has(pass) || !programs.use("body", {{"CASTER"}, {"HOLES", has_holes}}))
                continue;
            glUniformMatrix4fv(0, 1, GL_FALSE, &projection[0].x);
            bodies_.draw(pass, BodyBatches::Shading::none);
        }
        for (const auto pass :
             {TerrainPass::near, TerrainPass::far, TerrainPass::cutout, TerrainPass::ground}) {
            if (!batches_.has(pass) ||
                !use_caster(programs, pass,
                            batches_.has_lamps_or_parts() || !programs.relays_uniforms))
                continue;
            glUniformMatrix4fv(0, 1, GL_FALSE, &projection[0].x);
            batches_.draw(pass);
        }
        if (cascade.layer < tinted_cascades)
            is_tinted_[cascade.layer] =
                has_glass && draw_tints(cascade.layer, projection, programs);
    }
    glDisable(GL_DEPTH_CLAMP);
    glDepthFunc(GL_GREATER);
}

void ShadowMaps::bind() const {
    if (has_tints()) {
        glBindTextureUnit(unit::sun_tints, tints_);
        glBindSampler(unit::sun_tints, 0);
    }
    glBindTextureUnit(unit::shadow_maps, maps_);
    glBindSampler(unit::shadow_maps, comparer_);
}

}  // namespace talus
