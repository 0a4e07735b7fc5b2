// FrameRenderer's passes for effects.
#include "render/frame_renderer.hpp"

namespace talus {

Status FrameRenderer::prepare_effects(const Frame& frame) {
    if (!effect_renderer_ && !frame.effects.empty()) effect_renderer_.emplace();
    return effect_renderer_ ? effect_renderer_->prepare(frame.effects) : Status();
}

void FrameRenderer::draw_effects(const Frame& frame, EffectPass pass) {
    if (frame.effects.particles.empty() && frame.effects.decals.empty()) return;
    effect_renderer_->draw(frame.effects, pass, frame.camera.position,
                           [&](std::string_view shader, const char* variant) {
                               return use_lit(shader, variant, Features::all);
                           });
    timer.lap("effects");
}

void FrameRenderer::draw_held(const Frame& frame, FrameUniforms uniforms) {
    if (frame.held.empty()) return;
    // Rows 0 and 1 of the projection hold the field of view, and row 2 the near plane.
    const auto zoom = static_cast<float>(std::tan(frame.camera.fov * radians_per_degree / 2) /
                                         std::tan(Camera().fov * radians_per_degree / 2));
    for (int column = 0; column < 3; ++column)
        uniforms.clip_from_eye[column] *= glm::vec4(zoom, zoom, 1, 1);
    uniforms.clip_from_eye[3][2] = static_cast<float>(0.02 * held_item_scale);
    gl::stream(uniforms_, std::array{uniforms});
    props.build(frame.held, frame.camera.position);

    // The land reaches these depths only as it touches the near plane.
    glDepthRange(0.99, 1);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    draw_props(PropBatches::Pass::solid);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    draw_props(PropBatches::Pass::blended);
    glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ZERO);
    glDepthRange(0, 1);
    timer.lap("held");
}

}  // namespace talus
