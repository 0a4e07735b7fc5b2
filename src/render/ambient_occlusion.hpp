#pragma once

#include "render/canvas.hpp"
#include "render/programs.hpp"

namespace talus {

class AmbientOcclusion {
public:
    [[nodiscard]] Status resize(Size size) { return estimates_.resize(size, {GL_R8}); }
    /// Darkens `scene`, and leaves it bound. A copy of its colour and depth must be bound to read.
    void apply(const Canvas& scene, double strength, Programs& programs) const;

    [[nodiscard]] const Canvas& estimates() const { return estimates_; }

private:
    Canvas estimates_;
};

}  // namespace talus
