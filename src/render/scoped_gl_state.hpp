#pragma once

#include "render/gl.hpp"
#include "render/texture_units.hpp"

namespace talus {

/// Sets what a frame relies on, whatever the host left, and ends with OpenGL's defaults.
class ScopedGlState {
public:
    ScopedGlState() {
        set_defaults();
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glDepthFunc(GL_GREATER);
    }
    ScopedGlState(const ScopedGlState&) = delete;
    ScopedGlState& operator=(const ScopedGlState&) = delete;
    ~ScopedGlState() { set_defaults(); }

private:
    static void set_defaults() {
        for (const GLenum test :
             {GL_BLEND, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST,
              GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL, GL_PRIMITIVE_RESTART,
              GL_RASTERIZER_DISCARD, GL_POLYGON_SMOOTH, GL_SAMPLE_ALPHA_TO_COVERAGE,
              GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING,
              GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
            glDisable(test);
        }
        for (GLenum plane = GL_CLIP_DISTANCE0; plane <= GL_CLIP_DISTANCE7; ++plane)
            glDisable(plane);
        glEnable(GL_MULTISAMPLE);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        glDepthFunc(GL_LESS);
        glDepthMask(GL_TRUE);
        glDepthRange(0, 1);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glBlendFunc(GL_ONE, GL_ZERO);
        glBlendEquation(GL_FUNC_ADD);
        glCullFace(GL_BACK);
        glFrontFace(GL_CCW);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        gl::reset_pixel_transfers();
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
        glBindSamplers(0, unit::count, nullptr);
        glBindVertexArray(0);
        glUseProgram(0);
    }
};

}  // namespace talus
