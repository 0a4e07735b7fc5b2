#pragma once

#include <glm/mat4x4.hpp>

#include "frame/frame.hpp"
#include "render/bodies/body_batches.hpp"
#include "render/programs.hpp"
#include "render/prop_batches.hpp"
#include "render/terrain_batches.hpp"

namespace talus {

/// The cascades on the GPU, as the layers of one depth texture.
class ShadowMaps {
public:
    /// Allocates the maps, unless they have this size already.
    [[nodiscard]] Status resize(int size);
    /// Draws the frame's shadow passes. Its uniforms and the materials must be bound, and another
    /// frame buffer is left bound.
    void draw(const Frame& frame, MeshPool& pool, PropBatches& props, Programs& programs);
    void bind() const;
    void release();
    /// Builds every program that `draw` may use.
    static void link(Programs& programs);

    /// Which of the nearest cascades have sunlight that glass has coloured.
    [[nodiscard]] std::array<bool, tinted_cascades> tinted() const { return is_tinted_; }
    [[nodiscard]] bool has_tints() const {
        return is_tinted_ != std::array<bool, tinted_cascades>{};
    }
    /// Of the last `draw`.
    [[nodiscard]] int commands() const { return commands_; }
    [[nodiscard]] GLuint texture() const { return maps_; }
    [[nodiscard]] std::size_t bytes() const {
        return std::size_t{2} * shadow_layers * size_ * size_;
    }

private:
    [[nodiscard]] bool draw_tints(int layer, const glm::mat4& projection, Programs& programs);

    TerrainBatches batches_;
    BodyBatches bodies_;
    gl::Texture maps_, tints_;
    std::array<bool, tinted_cascades> is_tinted_{};
    int commands_ = 0;
    gl::Sampler comparer_;
    gl::Framebuffer framebuffer_, tint_framebuffer_ = gl::make_framebuffer();
    int size_ = 0;
};

}  // namespace talus
