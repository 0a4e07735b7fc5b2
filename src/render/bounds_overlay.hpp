#pragma once

#include "render/programs.hpp"
#include "scene/culler.hpp"

namespace talus {

/// Outlines the nodes that are drawn, coloured by level.
class BoundsOverlay {
public:
    void draw(const DrawList& list, BlockPos eye_block, Programs& programs);

private:
    gl::Buffer boxes_;
    gl::VertexArray layout_;
};

}  // namespace talus
