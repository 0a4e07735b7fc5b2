#pragma once

#include "render/programs.hpp"
#include "render/render_buffers.hpp"

namespace talus {

/// SSAO at half size.
class AmbientOcclusion {
public:
    /// It is given the scene's size.
    [[nodiscard]] Status resize(Size size);
    /// Darkens `scene`, and leaves it bound. A copy of its colour and depth must be bound to read.
    void apply(const RenderBuffers& scene, double strength, Programs& programs) const;

    [[nodiscard]] const RenderBuffers& estimates() const { return blurred_; }
    [[nodiscard]] std::size_t bytes() const { return noisy_.bytes() + blurred_.bytes(); }

private:
    RenderBuffers noisy_, blurred_;
};

}  // namespace talus
