#include "render/outlines.hpp"

#include <glm/glm.hpp>

namespace talus {

void Outlines::add(const Bounds& box, Colour colour, bool through_blocks, const Affine& pose) {
    // The list is bounded, for a host that marks boxes and does not draw.
    constexpr std::size_t most_outlines = 65'536;
    if (is_finite(box.min) && is_finite(pose * box.max) && waiting_.size() < most_outlines)
        waiting_.push_back({box, colour, through_blocks, pose});
}

void Outlines::add_nodes(std::span<const NodeBounds> nodes) {
    for (const NodeBounds& node : nodes) {
        const auto channel = [&](double phase) {
            return static_cast<std::uint8_t>(153 + 102 * std::cos(node.lod * 1.9 + phase));
        };
        add({to_vec3d(node.blocks.min), to_vec3d(node.blocks.max)},
            {channel(0), channel(2.1), channel(4.2)}, false);
    }
}

void Outlines::draw(Vec3d eye, bool hdr, Programs& programs) {
    const std::vector<Outline> outlines = std::exchange(waiting_, {});
    if (outlines.empty() || !programs.use("outline", {{"HDR", hdr}})) return;
    constexpr GLuint attributes = 6;
    if (layout_ == 0) {
        boxes_ = gl::make_buffer();
        layout_ = gl::make_vertex_array();
        glVertexArrayVertexBuffer(layout_, 0, boxes_, 0, attributes * sizeof(glm::vec4));
        glVertexArrayBindingDivisor(layout_, 0, 1);
        for (GLuint attribute = 0; attribute < attributes; ++attribute) {
            glVertexArrayAttribFormat(layout_, attribute, 4, GL_FLOAT, GL_FALSE,
                                      attribute * GLuint{sizeof(glm::vec4)});
            glVertexArrayAttribBinding(layout_, attribute, 0);
            glEnableVertexArrayAttrib(layout_, attribute);
        }
    }
    glBindVertexArray(layout_);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (const bool hidden : {true, false}) {
        std::vector<glm::vec4> instances;
        for (const auto& [box, colour, through_blocks, pose] : outlines) {
            if (hidden && !through_blocks) continue;
            Vec3d own_eye;
            for (int axis = 0; axis < 3; ++axis)
                own_eye[axis] = dot(eye - pose.origin, pose.axes[axis]);
            for (const Vec3d corner : {box.min - own_eye, box.max - own_eye})
                instances.emplace_back(corner.x, corner.y, corner.z, 0);
            instances.push_back(
                glm::vec4(colour.r, colour.g, colour.b, colour.a * (hidden ? 0.3 : 1)) / 255.0F);
            for (const Vec3d axis : pose.axes) instances.emplace_back(axis.x, axis.y, axis.z, 0);
        }
        if (instances.empty()) continue;
        gl::stream(boxes_, instances);
        glDepthFunc(hidden ? GL_LEQUAL : GL_GREATER);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 12 * 6,
                              static_cast<GLsizei>(instances.size() / attributes));
    }
    glDisable(GL_BLEND);
}

}  // namespace talus
