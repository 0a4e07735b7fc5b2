#pragma once

#include "render/programs.hpp"
#include "scene/culler.hpp"

namespace talus {

/// Boxes whose edges are drawn over the next frame.
class Outlines {
public:
    void add(const Bounds& box, Colour colour, bool through_blocks);
    /// The nodes that are drawn, coloured by LOD.
    void add_nodes(const DrawList& list);
    void forget() { waiting_.clear(); }
    /// And forgets them.
    void draw(Vec3d eye, bool hdr, Programs& programs);

private:
    struct Outline {
        Bounds box;
        Colour colour;
        bool through_blocks;
    };

    std::vector<Outline> waiting_;
    gl::Buffer boxes_;
    gl::VertexArray layout_;
};

}  // namespace talus
