#include "render/bounds_overlay.hpp"

#include <glm/vec4.hpp>

namespace talus {

void BoundsOverlay::draw(const DrawList& list, BlockPos eye_block, Programs& programs) {
    if (layout_ == 0) {
        boxes_ = gl::make_buffer();
        layout_ = gl::make_vertex_array();
        glVertexArrayVertexBuffer(layout_, 0, boxes_, 0, 2 * sizeof(glm::vec4));
        glVertexArrayBindingDivisor(layout_, 0, 1);
        for (const GLuint attribute : {0, 1}) {
            glVertexArrayAttribFormat(layout_, attribute, 4, GL_FLOAT, GL_FALSE,
                                      attribute * GLuint{sizeof(glm::vec4)});
            glVertexArrayAttribBinding(layout_, attribute, 0);
            glEnableVertexArrayAttrib(layout_, attribute);
        }
    }
    if (list.nodes.empty() || !programs.use("bounds")) return;
    std::vector<glm::vec4> corners;
    for (const Node* node : list.nodes) {
        const Box box = moved(node->bounds, eye_block * -1);
        corners.emplace_back(box.min.x, box.min.y, box.min.z, node->key.level);
        corners.emplace_back(box.max.x, box.max.y, box.max.z, 0);
    }
    gl::stream(boxes_, corners);

    glBindVertexArray(layout_);
    glDrawArraysInstanced(GL_LINES, 0, 24, static_cast<GLsizei>(list.nodes.size()));
}

}  // namespace talus
