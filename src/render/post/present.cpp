// FrameRenderer's passes from the scene's light to the target.
#include "render/frame_renderer.hpp"
#include "render/post/host_depth.hpp"
#include "render/texture_units.hpp"

namespace talus {

bool FrameRenderer::use_tone_map() {
    return programs.use("tone_map", {{"BLOOM", effects_.bloom}, {"SHAFTS", effects_.sun_shafts}});
}

void FrameRenderer::tone_map(GLuint framebuffer) {
    GLuint light = scene.colour();
    if (effects_.msaa) {
        scene.copy_to(scene_copy.framebuffer());
        light = scene_copy.colour();
    }
    if (effects_.sun_shafts) draw_sun_shafts();
    if (effects_.bloom) bloom.blur(light, programs);
    timer.lap("bloom");

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, scene.size().width, scene.size().height);
    if (!use_tone_map()) return;
    glBindTextureUnit(unit::scene_colour, light);
    if (effects_.bloom) {
        glBindTextureUnit(unit::source, bloom.result().colour());
        glUniform1f(0, static_cast<float>(0.45 * settings_.bloom_strength));
    }
    programs.draw_full_screen();
}

void FrameRenderer::present(const Frame& frame, const DrawOptions& options,
                            const RenderTarget& target) {
    glDisable(GL_DEPTH_TEST);
    const bool is_direct = displayed_.framebuffer() == 0;
    const GLuint first_stop = is_direct ? target.framebuffer : displayed_.framebuffer();
    GLuint picture = displayed_.colour();
    if (effects_.hdr()) {
        tone_map(first_stop);
    } else if (is_direct || effects_.msaa) {
        scene.copy_to(first_stop);
    } else {
        picture = scene.colour();
    }
    if (effects_.taa) {
        glBindTextureUnit(unit::scene_colour, picture);
        glBindTextureUnit(unit::scene_depth, scene.depth());
        picture = temporal_aa_.resolve(frame.camera, options.sample, programs).colour();
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glViewport(0, 0, target.size.width, target.size.height);
    if (options.sample.value_or(TemporalAa::capture_samples - 1) ==
        TemporalAa::capture_samples - 1) {
        glBindTextureUnit(unit::scene_colour, picture);
        if (!is_direct && programs.use("stretch")) programs.draw_full_screen();
        draw_precipitation(frame, options.weather);
    }
    if (target.depth) write_host_depth(scene, *target.depth, programs);
    // The next frame draws into these.
    glBindTextures(unit::scene_colour, 2, nullptr);
    timer.lap("resolve");
}

}  // namespace talus
