#pragma once

#include "render/gl.hpp"
#include "scene/culler.hpp"

namespace talus {

/// Outlines the nodes that are drawn, coloured by level.
class BoundsOverlay {
public:
    [[nodiscard]] Status draw(const DrawList& list, BlockPos eye_block);

private:
    gl::Program program_;
    gl::Buffer boxes_;
    gl::VertexArray layout_;
};

}  // namespace talus
