#include "render/buffer_previews.hpp"

#include "render/scoped_gl_state.hpp"

namespace talus {

GLuint BufferPreviews::draw(FrameRenderer& renderer, Buffer buffer, Size size) {
    const auto index = static_cast<std::size_t>(buffer);
    const std::array sources{
        renderer.shadows.texture(),
        (renderer.scene.is_multisampled() ? renderer.scene_copy : renderer.scene).depth(),
        renderer.occlusion.estimates().colour()};
    constexpr std::array variants{"SHADOW", "DEPTH", "OCCLUSION"};
    if (sources[index] == 0 || !pictures_[index].resize(size, {})) return 0;

    const ScopedGlState state;
    const auto target = static_cast<GLuint>(gl::integer(GL_DRAW_FRAMEBUFFER_BINDING));
    pictures_[index].bind();
    glBindTextureUnit(unit::source, sources[index]);
    if (renderer.programs.use("preview", {{variants[index]}})) renderer.programs.draw_full_screen();
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    return pictures_[index].colour();
}

}  // namespace talus
