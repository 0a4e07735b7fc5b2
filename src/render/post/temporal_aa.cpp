#include "render/post/temporal_aa.hpp"

#include <glm/glm.hpp>

#include "render/texture_units.hpp"

namespace talus {

Status TemporalAa::resize(Size size) {
    if (history_[0].size() != size) last_camera_.reset();
    // At 8 bits, a history that keeps nine tenths would stop five steps short.
    return history_[0].resize(size, {GL_RGBA16}).and_then([&] {
        return history_[1].resize(size, {GL_RGBA16});
    });
}

std::pair<glm::vec2, int> TemporalAa::jitter(std::optional<int> sample) const {
    // The standard patterns of multisampling, in sixteenths of a pixel.
    constexpr std::array<std::array<float, 2>, 4> four{{{-2, -6}, {6, -2}, {-6, 2}, {2, 6}}};
    constexpr std::array<std::array<float, 2>, 8> eight{
        {{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7}}};
    const auto [x, y] = sample ? four[*sample] : eight[frame_];
    return {glm::vec2(x, y) / 16.0F, sample.value_or(frame_)};
}

const RenderBuffers& TemporalAa::resolve(const Camera& camera, std::optional<int> sample,
                                         Programs& programs) {
    std::swap(history_[0], history_[1]);
    glBindTextureUnit(unit::history, history_[1].colour());
    history_[0].bind();
    if (programs.use("temporal_aa", {{sample ? "MEAN" : "REPROJECT"}})) {
        if (sample) {
            glUniform1f(0, static_cast<float>(*sample) / static_cast<float>(*sample + 1));
        } else {
            const Camera last = last_camera_.value_or(camera);
            const Vec3d moved = camera.position - last.position;
            glm::mat4 last_clip = clip_from_eye_of(last, history_[0].size());
            last_clip[3] += last_clip * glm::vec4(moved.x, moved.y, moved.z, 0);
            glUniform1f(0, last_camera_ ? 1 : 0);
            glUniformMatrix4fv(1, 1, GL_FALSE, &last_clip[0].x);
        }
        programs.draw_full_screen();
    }
    glBindTextureUnit(unit::history, 0);
    last_camera_ = sample ? std::nullopt : std::optional(camera);
    if (!sample) frame_ = (frame_ + 1) % 8;
    return history_[0];
}

}  // namespace talus
