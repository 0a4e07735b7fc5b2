#pragma once

#include <vector>

#include "render/programs.hpp"
#include "render/render_buffers.hpp"

namespace talus {

class Bloom {
public:
    [[nodiscard]] Status resize(Size size);
    /// Blurs the bright parts of a texture into `result`. Bad values in it are left out.
    void blur(GLuint light, Programs& programs) const;

    [[nodiscard]] const RenderBuffers& result() const { return halves_.front(); }
    [[nodiscard]] std::size_t bytes() const {
        return halves_.empty() ? 0 : result().bytes() * 4 / 3;
    }

private:
    std::vector<RenderBuffers> halves_;
};

}  // namespace talus
