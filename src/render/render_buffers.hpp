#pragma once

#include "core/coords.hpp"
#include "render/gl.hpp"

namespace talus {

/// An offscreen render target. Reversed depth needs floats, which a window's seldom has.
class RenderBuffers {
public:
    struct Format {
        GLenum colour = GL_RGBA8;
        bool has_depth = false;
        int samples = 1;

        friend bool operator==(const Format&, const Format&) = default;
    };

    /// Reallocates the attachments, unless they already have this size and format.
    [[nodiscard]] Status resize(Size size, Format format);
    /// Attaches another render target's depth texture.
    void share_depth_of(const RenderBuffers& other) const {
        glNamedFramebufferTexture(framebuffer_, GL_DEPTH_ATTACHMENT, other.depth_, 0);
    }
    /// Binds the frame buffer, with a viewport over all of it.
    void bind() const;
    /// Blits to a target of the same size that is not multisampled.
    void copy_to(GLuint target, GLbitfield buffers = GL_COLOR_BUFFER_BIT) const;

    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
    /// Textures, which shaders can read unless they are multisampled.
    [[nodiscard]] GLuint colour() const { return colour_; }
    [[nodiscard]] GLuint depth() const { return depth_; }
    [[nodiscard]] bool is_multisampled() const { return format_.samples > 1; }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    gl::Framebuffer framebuffer_;
    gl::Texture colour_, depth_;
    Size size_;
    Format format_;
};

}  // namespace talus
