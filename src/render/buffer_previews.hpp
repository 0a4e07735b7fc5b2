#pragma once

#include "render/frame_renderer.hpp"

namespace talus {

/// The renderer's own buffers as small grey pictures.
class BufferPreviews {
public:
    enum class Buffer : std::uint8_t { shadow, depth, occlusion };

    /// A texture with its top row last, or 0 if the last frame had no such buffer.
    GLuint draw(FrameRenderer& renderer, Buffer buffer, Size size);

private:
    std::array<RenderBuffers, 3> pictures_;
};

}  // namespace talus
