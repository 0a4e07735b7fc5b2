#pragma once

#include <span>

#include "frame/frame.hpp"
#include "render/programs.hpp"

namespace talus {

/// Boxes whose edges are drawn over the next frame.
class Outlines {
public:
    /// `pose` only turns and moves.
    void add(const Bounds& box, Colour colour, bool through_blocks, const Affine& pose = {});
    /// Outlines quadtree nodes, coloured by LOD.
    void add_nodes(std::span<const NodeBounds> nodes);
    void forget() { waiting_.clear(); }
    /// Draws the outlines, and forgets them.
    void draw(Vec3d eye, bool hdr, Programs& programs);

private:
    struct Outline {
        Bounds box;
        Colour colour;
        bool through_blocks;
        Affine pose;
    };

    std::vector<Outline> waiting_;
    gl::Buffer boxes_;
    gl::VertexArray layout_;
};

}  // namespace talus
