// Temporal anti-aliasing, after Karis's "High Quality Temporal Supersampling". It works on the tone
// mapped picture, so a lamp weighs no more than white.
#pragma once

#include <glm/vec2.hpp>

#include "render/frame_uniforms.hpp"
#include "render/programs.hpp"
#include "render/render_buffers.hpp"

namespace talus {

class TemporalAa {
public:
    /// A capture is the plain mean of this many frames.
    static constexpr int capture_samples = 4;

    [[nodiscard]] Status resize(Size size);
    /// The next frame's offset in pixels, and its number in the sequence. `sample` is a capture's.
    [[nodiscard]] std::pair<glm::vec2, int> jitter(std::optional<int> sample) const;
    /// Blends the picture on `unit::scene_colour` into the history, and returns that. The scene's
    /// depth must be bound.
    const RenderBuffers& resolve(const Camera& camera, std::optional<int> sample,
                                 Programs& programs);
    [[nodiscard]] std::size_t bytes() const { return 2 * history_[0].bytes(); }

private:
    std::array<RenderBuffers, 2> history_;
    std::optional<Camera> last_camera_;  ///< Empty if there is no history.
    int frame_ = 0;
};

}  // namespace talus
