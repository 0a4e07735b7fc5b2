#include "render/post/ambient_occlusion.hpp"

#include "render/texture_units.hpp"

namespace talus {

Status AmbientOcclusion::resize(Size size) {
    const Size half{(size.width + 1) / 2, (size.height + 1) / 2};
    return noisy_.resize(half, {GL_RGBA8}).and_then([&] { return blurred_.resize(half, {GL_R8}); });
}

void AmbientOcclusion::apply(const RenderBuffers& scene, double strength,
                             Programs& programs) const {
    glBindTextureUnit(unit::source, 0);
    noisy_.bind();
    if (programs.use("occlusion", {{"ESTIMATE"}})) programs.draw_full_screen();

    glBindTextureUnit(unit::source, noisy_.colour());
    blurred_.bind();
    if (programs.use("occlusion", {{"BLUR"}})) programs.draw_full_screen();

    scene.bind();
    if (!programs.use("occlusion", {{"APPLY"}})) return;
    glBindTextureUnit(unit::source, blurred_.colour());
    glUniform1f(0, static_cast<float>(strength));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    programs.draw_full_screen();
    glDisable(GL_BLEND);
}

}  // namespace talus
