#pragma once

#include "render/programs.hpp"
#include "render/render_buffers.hpp"

namespace talus {

class AmbientOcclusion {
public:
    [[nodiscard]] Status resize(Size size) { return estimates_.resize(size, {GL_R8}); }
    /// Darkens `scene`, and leaves it bound. A copy of its colour and depth must be bound to read.
    void apply(const RenderBuffers& scene, double strength, Programs& programs) const;

    [[nodiscard]] const RenderBuffers& estimates() const { return estimates_; }

private:
    RenderBuffers estimates_;
};

}  // namespace talus
