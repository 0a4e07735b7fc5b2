#include "render/ambient_occlusion.hpp"

#include "render/texture_units.hpp"

namespace talus {

void AmbientOcclusion::apply(const RenderBuffers& scene, double strength,
                             Programs& programs) const {
    glBindTextureUnit(unit::source, 0);
    estimates_.bind();
    if (programs.use("occlusion", {{"ESTIMATE"}})) programs.draw_full_screen();

    scene.bind();
    if (!programs.use("occlusion", {{"APPLY"}})) return;
    glBindTextureUnit(unit::source, estimates_.colour());
    glUniform1f(0, static_cast<float>(strength));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    programs.draw_full_screen();
    glDisable(GL_BLEND);
}

}  // namespace talus
