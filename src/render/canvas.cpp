#include "render/canvas.hpp"

#include "core/error.hpp"

namespace talus {

Status Canvas::resize(Size size, int samples, Depth depth) {
    if (size == size_ && samples == samples_) return {};
    const int limit = gl::integer(GL_MAX_RENDERBUFFER_SIZE);
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > limit) {
        return fail("cannot draw a picture of {}x{}: each side must be from 1 to {} pixels",
                    size.width, size.height, limit);
    }
    *this = Canvas();
    framebuffer_ = gl::make_framebuffer();
    colour_ = gl::make_renderbuffer(GL_RGBA8, size, samples);
    glNamedFramebufferRenderbuffer(framebuffer_, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour_);
    if (depth == Depth::floating) {
        depth_ = gl::make_renderbuffer(GL_DEPTH_COMPONENT32F, size, samples);
        glNamedFramebufferRenderbuffer(framebuffer_, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
    }
    if (gl::ran_out_of_memory() ||
        glCheckNamedFramebufferStatus(framebuffer_, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return fail("the graphics driver has no room for a picture of {}x{}: try a smaller size{}",
                    size.width, size.height, samples > 1 ? ", or msaa off" : "");
    }
    size_ = size;
    samples_ = samples;
    return {};
}

void Canvas::copy_to(GLuint target) const {
    glBlitNamedFramebuffer(framebuffer_, target, 0, 0, size_.width, size_.height, 0, 0, size_.width,
                           size_.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

std::size_t Canvas::bytes() const {
    return static_cast<std::size_t>(size_.width) * size_.height * samples_ * (depth_ != 0 ? 8 : 4);
}

}  // namespace talus
