#pragma once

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

    [[nodiscard]] GLuint texture() const { return maps_; }
    [[nodiscard]] std::size_t bytes() const {
        return std::size_t{2} * max_cascades * size_ * size_;
    }

private:
    TerrainBatches batches_;
    BodyBatches bodies_;
    gl::Texture maps_;
    gl::Sampler comparer_;
    gl::Framebuffer framebuffer_;
    int size_ = 0;
};

}  // namespace talus
