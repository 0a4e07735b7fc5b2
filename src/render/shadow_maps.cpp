#include "render/shadow_maps.hpp"

#include "core/error.hpp"
#include "render/frame_uniforms.hpp"
#include "render/texture_units.hpp"

namespace talus {

void ShadowMaps::release() {
    if (size_ == 0) return;
    framebuffer_ = {};
    maps_ = {};
    size_ = 0;
}

Status ShadowMaps::resize(int size) {
    if (size_ == size) return {};
    release();
    size_ = size;
    maps_ = gl::make_texture(GL_TEXTURE_2D_ARRAY);
    // A map is as deep as it is wide, so 16 bits resolve a small part of a texel.
    if (!gl::try_allocate([&] {
            glTextureStorage3D(maps_, 1, GL_DEPTH_COMPONENT16, size_, size_, max_cascades);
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
    if (frame.shadow_passes.empty()) return;
    const Vec3d eye = frame.camera.position;
    glBindTextureUnit(unit::shadow_maps, 0);
    glViewport(0, 0, size_, size_);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDisable(GL_CULL_FACE);
    glDepthFunc(GL_LESS);
    // Casters nearer the sun than the map reaches are flattened onto its front.
    glEnable(GL_DEPTH_CLAMP);
    for (const auto& [index, casters, casting_props, bodies] : frame.shadow_passes) {
        const Cascade& cascade = frame.cascades[index];
        glNamedFramebufferTextureLayer(framebuffer_, GL_DEPTH_ATTACHMENT, maps_, 0, index);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        const float furthest = 1;
        glClearBufferfv(GL_DEPTH, 0, &furthest);

        const bool resolves_holes = cascade.texel() < 0.125;
        batches_.build(
            casters, eye,
            {.textures = resolves_holes ? 1.0F : 0.0F, .plants = 0, .translucent = false}, pool);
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
                !programs.use(pass == TerrainPass::ground ? "ground" : "terrain",
                              {{"CASTER"},
                               {"HOLES", pass == TerrainPass::cutout},
                               {"PARTS", batches_.has_parts()}}))
                continue;
            glUniformMatrix4fv(0, 1, GL_FALSE, &projection[0].x);
            batches_.draw(pass);
        }
    }
    glDisable(GL_DEPTH_CLAMP);
    glDepthFunc(GL_GREATER);
}

void ShadowMaps::bind() const {
    glBindTextureUnit(unit::shadow_maps, maps_);
    glBindSampler(unit::shadow_maps, comparer_);
}

}  // namespace talus
