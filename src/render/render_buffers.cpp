#include "render/render_buffers.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

gl::Texture make_attachment(GLenum format, Size size, int samples, GLint filter) {
    if (samples > 1) {
        gl::Texture texture = gl::make_texture(GL_TEXTURE_2D_MULTISAMPLE);
        glTextureStorage2DMultisample(texture, samples, format, size.width, size.height, GL_TRUE);
        return texture;
    }
    gl::Texture texture = gl::make_texture(GL_TEXTURE_2D);
    glTextureStorage2D(texture, 1, format, size.width, size.height);
    gl::set_sampling(texture, filter, GL_CLAMP_TO_EDGE);
    return texture;
}

}  // namespace

Status RenderBuffers::resize(Size size, Format format) {
    if (size == size_ && format == format_ && framebuffer_ != 0) return {};
    const int limit = gl::integer(GL_MAX_TEXTURE_SIZE);
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > limit) {
        return fail("cannot draw a picture of {}x{}: each side must be from 1 to {} pixels",
                    size.width, size.height, limit);
    }
    *this = RenderBuffers();
    const int samples = format.samples == 1
                            ? 1
                            : std::min({format.samples, gl::integer(GL_MAX_COLOR_TEXTURE_SAMPLES),
                                        gl::integer(GL_MAX_DEPTH_TEXTURE_SAMPLES)});
    framebuffer_ = gl::make_framebuffer();
    const bool has_room = gl::try_allocate([&] {
        colour_ = make_attachment(format.colour, size, samples,
                                  format.colour == GL_R32UI ? GL_NEAREST : GL_LINEAR);
        glNamedFramebufferTexture(framebuffer_, GL_COLOR_ATTACHMENT0, colour_, 0);
        if (format.has_depth) {
            depth_ = make_attachment(GL_DEPTH_COMPONENT32F, size, samples, GL_NEAREST);
            glNamedFramebufferTexture(framebuffer_, GL_DEPTH_ATTACHMENT, depth_, 0);
        }
    });
    if (!has_room ||
        glCheckNamedFramebufferStatus(framebuffer_, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        *this = RenderBuffers();
        return fail(
            ErrorCode::graphics,
            "the graphics driver has no room for a picture of {}x{}: try a smaller size or a lower "
            "quality",
            size.width, size.height);
    }
    size_ = size;
    format_ = format;
    return {};
}

void RenderBuffers::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size_.width, size_.height);
}

void RenderBuffers::copy_to(GLuint target, GLbitfield buffers) const {
    glBlitNamedFramebuffer(framebuffer_, target, 0, 0, size_.width, size_.height, 0, 0, size_.width,
                           size_.height, buffers, GL_NEAREST);
}

std::size_t RenderBuffers::bytes() const {
    const int colour_bytes = format_.colour == GL_RGBA16F || format_.colour == GL_RGBA16
                                 ? 8
                                 : (format_.colour == GL_R8 ? 1 : 4);
    return static_cast<std::size_t>(size_.width) * size_.height * format_.samples *
           (colour_bytes + (format_.has_depth ? 4 : 0));
}

}  // namespace talus
