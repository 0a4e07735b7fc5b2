#pragma once

#include "render/gl.hpp"

namespace talus {

/// A frame buffer of our own. Reversed depth needs floats, which a window's seldom has.
class Canvas {
public:
    enum class Depth : std::uint8_t { none, floating };

    /// Does nothing if it is already so.
    [[nodiscard]] Status resize(Size size, int samples, Depth depth);
    /// The target has the same size, and is not multisampled.
    void copy_to(GLuint target) const;

    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    gl::Framebuffer framebuffer_;
    gl::Renderbuffer colour_, depth_;
    Size size_;
    int samples_ = 0;
};

}  // namespace talus
